//! The warning that the browser's storage has refused something. It shows on every page.

use gloo_events::EventListener;
use yew::prelude::*;

use super::file;
use crate::{
    browser::{STORED, window},
    controls::button,
    format::counted,
    roster::library,
    state,
};

#[component]
pub fn Unkept() -> Html {
    let look = || (library::in_memory(), state::is_unkept());
    let unkept = use_state_eq(look);
    let setter = unkept.setter();
    use_effect_with((), move |()| {
        let listener = EventListener::new(&window(), STORED, move |_| setter.set(look()));
        move || drop(listener)
    });
    let (items, work) = *unkept;
    let what = [work.then(|| "your work here".to_owned()), (items > 0).then(|| counted(items, "saved item"))];
    let what = what.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    html! {
        if !what.is_empty() {
            <div class="notice unkept" role="status">
                <p>{format!("The browser’s storage is full or blocked, so {what} will be lost when this page closes.")}</p>
                if work { {button("", "Save this page as a file", Callback::from(|_| file::save()))} }
                if items > 0 { {button("", "Export my units and armies", Callback::from(|_| library::export()))} }
            </div>
        }
    }
}
