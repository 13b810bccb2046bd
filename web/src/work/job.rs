//! A job is a question about a scenario. The scenario crosses to the worker as JSON, through the
//! core's one reader; the job's detail and its answer cross as postcard.

use attrition::{Calculator, InputError, Scenario};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::program::{self, Unread};

/// Implemented by each line of [`jobs!`].
pub trait Job: 'static {
    const NAME: &'static str;
    const CALCULATOR: Calculator;
    /// The calculator's input.
    type Input: PartialEq + Serialize;
    /// Which question about the input, or which part of it.
    type Detail: Serialize;
    type Answer: DeserializeOwned;
}

/// A job as a worker runs it.
#[derive(Clone, Copy)]
pub struct Solver {
    pub name: &'static str,
    pub calculator: Calculator,
    pub solve: fn(&Scenario, &[u8]) -> Reply,
}

/// Declares each job once, as `Name: Calculator(Input), Detail => Answer, solver;`.
macro_rules! jobs {
    ($($(#[$doc:meta])* $name:ident: $calculator:ident($input:ty), $detail:ty => $answer:ty, $solve:expr;)+) => {
        $(
            $(#[$doc])*
            pub struct $name;

            impl $crate::work::Job for $name {
                const NAME: &'static str = stringify!($name);
                const CALCULATOR: attrition::Calculator = attrition::Calculator::$calculator;
                type Input = $input;
                type Detail = $detail;
                type Answer = $answer;
            }
        )+

        /// Read only at compile time, like the page table.
        pub const SOLVERS: &[$crate::work::Solver] = &[$($crate::work::Solver {
            name: stringify!($name),
            calculator: attrition::Calculator::$calculator,
            solve: |scenario, detail| {
                use $crate::work::job::{garbled, pack, unpack};
                let attrition::Scenario::$calculator(input) = scenario else { return Err(garbled()) };
                let solve: fn(&$input, $detail) -> Result<$answer, attrition::InputError> = $solve;
                Ok(pack(&solve(input, unpack(detail)?)?))
            },
        }),+];
    };
}
pub(super) use jobs;

/// What a worker sends back.
pub(super) type Reply = Result<Vec<u8>, InputError>;

/// The worker's one entry point, called by `worker.js`.
#[wasm_bindgen]
pub fn solve(name: &str, scenario: &str, detail: &[u8]) -> Vec<u8> {
    let solver = program::running().solvers.iter().flatten().find(|solver| solver.name == name);
    pack::<Reply>(&match (solver, program::read(scenario)) {
        (Some(solver), Ok(scenario)) => (solver.solve)(&scenario, detail),
        (_, Err(Unread::Refused(error))) => Err(error),
        _ => Err(InputError::new("", format!("the job {name} belongs to another of the site's programs"))),
    })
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
