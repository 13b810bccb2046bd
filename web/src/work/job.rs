//! A job is a question about a scenario. The scenario crosses to the worker as JSON, through the
//! core's one reader; the job's detail and its answer cross as postcard.

use attrition::{InputError, Scenario};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::wasm_bindgen;

/// Implemented by each line of [`jobs!`].
pub trait Job: 'static {
    const NAME: &'static str;
    /// The calculator's input.
    type Input: Clone + PartialEq;
    /// Which question about the input, or which part of it.
    type Detail: Serialize;
    type Answer: DeserializeOwned;

    fn scenario(input: Self::Input) -> Scenario;
}

/// Declares each job once, as `Name: Calculator(Input), Detail => Answer, solver;`.
macro_rules! jobs {
    ($($(#[$doc:meta])* $name:ident: $calculator:ident($input:ty), $detail:ty => $answer:ty, $solve:expr;)+) => {
        $(
            $(#[$doc])*
            pub struct $name;

            impl $crate::work::Job for $name {
                const NAME: &'static str = stringify!($name);
                type Input = $input;
                type Detail = $detail;
                type Answer = $answer;

                fn scenario(input: $input) -> attrition::Scenario {
                    attrition::Scenario::$calculator(Box::new(input))
                }
            }
        )+

        pub(super) fn run(
            name: &str,
            scenario: &attrition::Scenario,
            detail: &[u8],
        ) -> Result<Vec<u8>, attrition::InputError> {
            use $crate::work::job::{garbled, pack, unpack};
            match (name, scenario) {
                $((stringify!($name), attrition::Scenario::$calculator(input)) => {
                    let solve: fn(&$input, $detail) -> Result<$answer, attrition::InputError> = $solve;
                    Ok(pack(&solve(input, unpack(detail)?)?))
                })+
                _ => Err(garbled()),
            }
        }
    };
}
pub(super) use jobs;

/// What a worker sends back.
pub(super) type Reply = Result<Vec<u8>, InputError>;

/// The worker's one entry point, called by `worker.js`.
#[wasm_bindgen]
pub fn solve(name: &str, scenario: &str, detail: &[u8]) -> Vec<u8> {
    pack::<Reply>(&Scenario::from_json(scenario).and_then(|scenario| super::jobs::run(name, &scenario, detail)))
}

/// A value that postcard cannot write gives no bytes, which [`unpack`] then reports.
pub(super) fn pack<T: Serialize>(value: &T) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap_or_default()
}

pub(super) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, InputError> {
    postcard::from_bytes(bytes).map_err(|_| garbled())
}

pub(super) fn garbled() -> InputError {
    InputError::new("", "the page could not read its solver's message")
}
