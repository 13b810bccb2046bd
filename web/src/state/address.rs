//! The address bar, whose hash is the whole scenario.

use std::{cell::RefCell, rc::Rc};

use attrition::{Calculator, InputError, Scenario, link};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsValue;

use crate::{browser::window, pages};

/// Compressing a link stays off the path from keystroke to answer, and Safari refuses more
/// than ten changes of address a second.
const WRITE_DELAY_MS: u32 = 120;

/// The scenario that the address names: a link, a calculator's example (`#duel`) or the first page.
pub fn read() -> Result<Scenario, InputError> {
    let hash = window().location().hash().unwrap_or_default();
    let hash = js_sys::decode_uri_component(&hash).map_or(hash, String::from);
    match hash.trim_start_matches('#') {
        "" => Ok(pages::home()),
        name => name.parse::<Calculator>().ok().and_then(pages::first_example).map_or_else(|| link::decode(&hash), Ok),
    }
}

thread_local! {
    /// There is one address bar.
    static BAR: RefCell<Bar> = RefCell::default();
}

#[derive(Default)]
struct Bar {
    shown: Option<Rc<Scenario>>,
    pending: Option<Timeout>,
}

/// The whole link to the scenario on screen, which the address bar may not have yet.
pub fn current_link() -> String {
    let here = window().location().href().unwrap_or_default();
    let hash = BAR.with_borrow(|bar| bar.shown.as_deref().map(link::encode)).unwrap_or_default();
    [here.split('#').next().unwrap_or_default(), &hash].concat()
}

/// Takes note of the scenario on screen, and writes it if the user has `edited` it.
/// Editing replaces the history entry; changing calculator adds one.
pub fn follow(scenario: Rc<Scenario>, edited: bool) {
    BAR.with_borrow_mut(|bar| {
        let was_edited = bar.pending.take().is_some();
        match bar.shown.replace(scenario.clone()) {
            _ if !edited => {}
            Some(before) if before.calculator() != scenario.calculator() => {
                if was_edited {
                    write(&before, false);
                }
                write(&scenario, true);
            }
            _ => bar.pending = Some(Timeout::new(WRITE_DELAY_MS, move || write(&scenario, false))),
        }
    });
}

fn write(scenario: &Scenario, new_entry: bool) {
    let (Ok(history), hash) = (window().history(), link::encode(scenario)) else { return };
    // A refusal leaves the address stale until the next edit; Copy link does not read it.
    let _ = if new_entry {
        history.push_state_with_url(&JsValue::NULL, "", Some(&hash))
    } else {
        history.replace_state_with_url(&JsValue::NULL, "", Some(&hash))
    };
}
