//! A small count, between a button that lowers it and one that raises it.

use std::ops::RangeInclusive;

use yew::prelude::*;

use super::{Entry, Field};
use crate::state::Bound;

/// `name` says what is counted, "Models left", and `after` follows the number: "of 5". The number can be typed too.
pub fn stepper(name: &str, value: &Bound<u32>, range: RangeInclusive<u32>, after: &str) -> Html {
    let (low, high) = (*range.start(), *range.end());
    // A button that was disabled at the end of the range would lose the focus.
    let step = |sign: &'static str, verb: &str, by: i32, end: u32| {
        let onclick = value.on(move |value| *value = value.saturating_add_signed(by).max(low).min(high));
        let (label, at_end) = (format!("{name}: {verb}"), (**value == end).then_some("true"));
        html! { <button type="button" aria-label={label} aria-disabled={at_end} {onclick}>{sign}</button> }
    };
    html! {
        <div class="stepper repeats" style={format!("--digits:{}", high.to_string().len())}>
            {step("−", "one fewer", -1, low)}
            <Field label={name.to_owned()} class="unlabelled" numeric=true value={Entry::within(value.clone(), range)} />
            <span aria-hidden="true">{after}</span>
            {step("+", "one more", 1, high)}
        </div>
    }
}
