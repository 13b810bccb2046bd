//! Opening and closing this program in the page, and asking `boot.js` for another.

use std::cell::RefCell;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Element;
use yew::{AppHandle, Renderer};

use super::{App, AppProps};
use crate::{
    state::{Action, Dispatch, Leaving, Store, address},
    work,
};

thread_local! {
    static APP: RefCell<Option<AppHandle<App>>> = const { RefCell::new(None) };
    /// The store while another program has the page, so that nothing is lost on the way back.
    static KEPT: RefCell<Option<Store>> = const { RefCell::new(None) };
}

/// Draws the page in `root`. `run` swaps in another program; `request` is as in [`Leaving`].
#[wasm_bindgen]
pub fn open(root: Element, run: Function, request: Option<String>) {
    address::enter(request.is_some());
    let action = match request {
        None => address::read(),
        Some(request) => request.parse().map_or_else(|_| Action::open_text("The file", request), Action::Visit),
    };
    keep(Store::resume(KEPT.take(), action));
    work::warm_up();
    APP.set(Some(Renderer::with_root_and_props(root, AppProps { run }).render()));
}

/// Clears the page and ends the workers.
#[wasm_bindgen]
pub fn close() {
    address::flush();
    APP.take().into_iter().for_each(AppHandle::destroy);
    work::shut_down();
}

pub(super) fn kept() -> Store {
    KEPT.take().expect("`open` leaves a store")
}

pub(super) fn keep(store: Store) {
    KEPT.set(Some(store));
}

pub(super) fn leave(run: &Function, Leaving { program, request }: Leaving, dispatch: Dispatch) {
    let started = run.call2(&JsValue::NULL, &program.name().into(), &request.into());
    wasm_bindgen_futures::spawn_local(async move {
        if JsFuture::from(started.map_or_else(|error| Promise::reject(&error), Promise::from)).await.is_err() {
            dispatch.dispatch(Action::refuse("That calculator", "it could not be downloaded; check the connection"));
        }
    });
}
