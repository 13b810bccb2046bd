//! What surrounds every page: the store, the address bar, the keys and the top bar.

mod bar;
mod file;
mod handover;
mod theme;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::{
    browser::{document, window},
    controls::{Epoch, Examples, ToastArea},
    pages,
    state::{Action, Dispatch, address},
};

#[derive(PartialEq, Properties)]
struct AppProps {
    /// Swaps in another program.
    run: js_sys::Function,
}

#[component]
fn App(props: &AppProps) -> Html {
    let store = use_reducer(handover::kept);
    let dispatch = store.dispatcher();
    use_effect_with(dispatch.clone(), |dispatch| {
        let listeners = [follow_address(dispatch.clone()), undo_keys(dispatch.clone())];
        move || drop(listeners)
    });
    let current = (*store).clone();
    use_effect(move || {
        address::follow(current.scenario.clone(), current.edited);
        handover::keep(current);
    });
    let (run, sender) = (props.run.clone(), dispatch.clone());
    use_effect_with(store.leaving.clone(), move |leaving| {
        if let Some(leaving) = leaving {
            handover::leave(&run, leaving.clone(), sender);
        }
    });

    let page = pages::find(store.scenario.calculator());
    let title = page.map_or("No page", |page| page.title);
    use_effect_with(title, |title| document().set_title(&format!("{title} · Attrition")));
    let content = page.and_then(|page| page.content);
    let examples = Examples(content.map_or(&[], |content| content.examples));
    let content = content.and_then(|content| (content.view)(&store.scenario, &dispatch));
    html! {
        <ContextProvider<Dispatch> context={dispatch}>
            <ContextProvider<Epoch> context={Epoch(store.epoch)}>
                <ContextProvider<Examples> context={examples}>
                    <ToastArea>
                        <bar::Bar {title} undo={[store.can_undo(), store.can_redo()]} />
                        <main>
                            <h1 class="unseen">{title}</h1>
                            if let Some(refusal) = &store.refusal { <p class="alert" role="alert">{refusal}</p> }
                            {content}
                        </main>
                    </ToastArea>
                </ContextProvider<Examples>>
            </ContextProvider<Epoch>>
        </ContextProvider<Dispatch>>
    }
}

/// Back, Forward, and a link pasted into the address bar.
fn follow_address(dispatch: Dispatch) -> EventListener {
    EventListener::new(&window(), "hashchange", move |_| dispatch.dispatch(address::read()))
}

fn undo_keys(dispatch: Dispatch) -> EventListener {
    EventListener::new_with_options(
        &window(),
        "keydown",
        EventListenerOptions::enable_prevent_default(),
        move |event| {
            let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
            // Text that is not in the scenario keeps the browser's own undo.
            let outside = "dialog, textarea, [role=combobox], [aria-invalid]";
            let own_undo =
                event.target_dyn_into::<Element>().and_then(|target| target.closest(outside).ok()?).is_some();
            let action = match (event.key().as_str(), event.shift_key()) {
                _ if own_undo || event.alt_key() || !(event.ctrl_key() || event.meta_key()) => return,
                ("z" | "Z", false) => Action::Undo,
                ("z" | "Z", true) | ("y", false) => Action::Redo,
                _ => return,
            };
            event.prevent_default();
            dispatch.dispatch(action);
        },
    )
}
