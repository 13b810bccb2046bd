//! The address bar, whose hash is the whole scenario.

use std::{cell::RefCell, rc::Rc};

use attrition::{Scenario, link};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsValue;

use super::{Action, Leaving};
use crate::{
    browser::window,
    pages,
    program::{self, Program, Unread},
};

/// Compressing a link stays off the path from keystroke to answer, and Safari refuses more
/// than ten changes of address a second.
const WRITE_DELAY_MS: u32 = 120;

/// Follows the address: a link, a calculator's example (`#duel`) or the first page.
pub fn read() -> Action {
    let hash = window().location().hash().unwrap_or_default();
    let hash = js_sys::decode_uri_component(&hash).map_or(hash, String::from);
    let name = hash.trim_start_matches('#');
    let named = if name.is_empty() { pages::all().next() } else { name.parse().ok().and_then(pages::find) };
    let opened = match named {
        Some(page) => pages::first_example(page.calculator).ok_or(Unread::Elsewhere(Program::of(page.calculator))),
        None => link::unpack(&hash).map_err(Unread::Refused).and_then(|json| program::read(&json)),
    };
    match opened {
        Ok(scenario) => Action::Arrive(scenario),
        Err(Unread::Elsewhere(program)) => Action::Leave(Leaving { program, request: None }),
        Err(Unread::Refused(error)) if error.field == "link" => Action::refuse("This link", &error.message),
        Err(Unread::Refused(error)) => Action::refuse("This link", &error.to_string()),
    }
}

thread_local! {
    /// There is one address bar.
    static BAR: RefCell<Bar> = RefCell::default();
}

#[derive(Default)]
struct Bar {
    shown: Option<Rc<Scenario>>,
    /// Writes `shown`. It stays after it has done so.
    pending: Option<Timeout>,
    /// The history entry belongs to another program.
    foreign: bool,
}

/// The scenario on screen.
pub fn shown() -> Option<Rc<Scenario>> {
    BAR.with_borrow(|bar| bar.shown.clone())
}

/// The whole link to the scenario on screen, which the address bar may not have yet.
pub fn current_link() -> String {
    let here = window().location().href().unwrap_or_default();
    let hash = shown().as_deref().map(fragment).unwrap_or_default();
    [here.split('#').next().unwrap_or_default(), &hash].concat()
}

/// Takes note of the scenario on screen, and writes it if the user has `edited` it.
/// Editing replaces the history entry; changing calculator adds one.
pub fn follow(scenario: Rc<Scenario>, edited: bool) {
    let moved =
        |bar: &Bar| bar.foreign || bar.shown.as_ref().is_some_and(|shown| shown.calculator() != scenario.calculator());
    let new_entry = edited && BAR.with_borrow(moved);
    if new_entry {
        flush();
        write(&scenario, true);
    }
    BAR.with_borrow_mut(|bar| {
        bar.foreign &= !edited;
        bar.shown = Some(scenario.clone());
        bar.pending = (edited && !new_entry).then(|| Timeout::new(WRITE_DELAY_MS, move || write(&scenario, false)));
    });
}

/// Writes at once what is waiting.
pub fn flush() {
    if let Some(shown) = BAR.with_borrow_mut(|bar| bar.pending.take().and(bar.shown.clone())) {
        write(&shown, false);
    }
}

/// Starts afresh as the program opens, on its own history entry or on a `foreign` one.
pub fn enter(foreign: bool) {
    BAR.set(Bar { foreign, ..Bar::default() });
}

fn fragment(scenario: &Scenario) -> String {
    link::pack(scenario.calculator(), &pages::json(scenario))
}

fn write(scenario: &Scenario, new_entry: bool) {
    let (Ok(history), hash) = (window().history(), fragment(scenario)) else { return };
    // A refusal leaves the address stale until the next edit; Copy link does not read it.
    let _ = if new_entry {
        history.push_state_with_url(&JsValue::NULL, "", Some(&hash))
    } else {
        history.replace_state_with_url(&JsValue::NULL, "", Some(&hash))
    };
}
