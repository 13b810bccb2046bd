//! The Attrition page. The same binary runs in the page and in its workers, so the solvers
//! are downloaded and compiled once.

// Parts of the toolkit wait for the pages that use them.
#![allow(dead_code, unused_imports)]

mod browser;
mod charts;
mod controls;
mod format;
mod pages;
mod roster;
mod shell;
mod state;
mod unit_form;
mod work;

fn main() {
    // A worker has no window. It waits for calls to `work::solve`.
    if let Some(root) = web_sys::window().and_then(|window| window.document()?.get_element_by_id("app")) {
        work::warm_up();
        yew::Renderer::<shell::App>::with_root(root).render();
    }
}
