//! A small count, between a button that lowers it and one that raises it.

use std::ops::RangeInclusive;

use yew::prelude::*;

use super::{Entry, Field};
use crate::state::Bound;

/// `name` says what is counted, "Models left", and `after` follows the number: "of 5". The number can be typed too.
pub fn stepper(name: &str, value: &Bound<u32>, range: RangeInclusive<u32>, after: &str) -> Html {
    let (low, high) = (*range.start(), *range.end());
    let step = |by: i32, end: u32| {
        (value.on(move |value| *value = value.saturating_add_signed(by).max(low).min(high)), **value == end)
    };
    let steps = [step(-1, low), step(1, high)];
    let field = html! {
        <Field label={name.to_owned()} class="unlabelled" numeric=true value={Entry::within(value.clone(), range)} />
    };
    between_steps(name, (field, high.to_string().len()), after, steps)
}

/// The same around any field of so many characters. Each step has its handler, and whether the value is at its end.
pub fn between_steps(
    name: &str,
    (field, digits): (Html, usize),
    after: &str,
    [down, up]: [(Callback<MouseEvent>, bool); 2],
) -> Html {
    // A button that was disabled at the end of the range would lose the focus.
    let step = |sign: &'static str, verb: &str, (onclick, at_end): (Callback<MouseEvent>, bool)| {
        let (label, at_end) = (format!("{name}: {verb}"), at_end.then_some("true"));
        html! { <button type="button" aria-label={label} aria-disabled={at_end} {onclick}>{sign}</button> }
    };
    html! {
        <div class="stepper repeats" style={format!("--digits:{digits}")}>
            {step("−", "one fewer", down)}{field}<span aria-hidden="true">{after}</span>{step("+", "one more", up)}
        </div>
    }
}
