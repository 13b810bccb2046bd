//! What can wait for a pause in the typing.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

/// `value`, once it has stayed the same for `delay_ms`. Until then, the one before, or at first `start`.
#[hook]
pub fn use_lagging<T: Clone + PartialEq + 'static>(value: T, start: T, delay_ms: u32) -> T {
    let settled = use_state_eq(|| start);
    let setter = settled.setter();
    use_effect_with(value, move |value| {
        let value = value.clone();
        let timer = Timeout::new(delay_ms, move || setter.set(value));
        move || drop(timer)
    });
    (*settled).clone()
}
