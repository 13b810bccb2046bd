//! What opens above the page.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement, Node};
use yew::prelude::*;

use super::{Icon, When, icon_button};
use crate::{browser::document, format::prose};

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    /// Called for the cross, Escape and a click outside. The owner then stops drawing the dialog.
    pub onclose: Callback<()>,
    /// Whether closing it would lose something that was typed. A stray click outside then leaves it open.
    #[prop_or_default]
    pub unsaved: bool,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

/// A modal dialog, open for as long as it is drawn. An element with `autofocus` gets the focus.
#[component]
pub fn Dialog(DialogProps { title, onclose, unsaved, class, children }: &DialogProps) -> Html {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        let opener = document().active_element();
        dialog.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
        move || focus(opener)
    });
    let (node, unsaved) = (dialog.clone(), *unsaved);
    let outside = move |event: MouseEvent| (!unsaved && event.target_dyn_into::<Node>() == node.get()).then_some(());
    html! {
        <dialog
            ref={dialog} class={class.clone()} aria-label={title}
            onclose={onclose.reform(|_| ())} onmousedown={onclose.when(outside)}
        >
            <div class="stack">
                <header>
                    <h2>{prose(title)}</h2>{icon_button(Icon::Close, "Close", Some(onclose.reform(|_| ())))}
                </header>
                {children.clone()}
            </div>
        </dialog>
    }
}

fn focus(element: Option<Element>) {
    // An element that has left the page cannot take the focus, and need not.
    let _ = element.map(|element| element.unchecked_into::<HtmlElement>().focus());
}

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub label: AttrValue,
    /// Shown in place of the label.
    #[prop_or_default]
    pub icon: Option<Icon>,
    #[prop_or_default]
    pub class: Classes,
    /// Buttons and links. A click on any closes the menu.
    pub children: Html,
}

#[component]
pub fn Menu(MenuProps { label, icon, class, children }: &MenuProps) -> Html {
    let (menu, opener) = (use_node_ref(), use_node_ref());
    let open = use_state_eq(|| false);
    let (node, setter) = (menu.clone(), open.setter());
    use_effect_with(*open, move |&open| {
        let listen = |kind| {
            let (node, setter) = (node.clone(), setter.clone());
            EventListener::new(&document(), kind, move |event| {
                if !node.get().is_some_and(|menu| menu.contains(event.target_dyn_into::<Node>().as_ref())) {
                    setter.set(false);
                }
            })
        };
        node.cast::<Element>().and_then(|menu| menu.query_selector(".items").ok()?).iter().for_each(keep_on_screen);
        let listeners = open.then(|| ["pointerdown", "focusin"].map(listen));
        move || drop(listeners)
    });
    let (node, setter) = (opener.clone(), open.setter());
    let close = Callback::from(move |()| {
        focus(node.cast());
        setter.set(false);
    });
    let onkeydown = close.when(|event: KeyboardEvent| (event.key() == "Escape").then_some(()));
    let state = open.clone();
    html! {
        <div class={classes!("menu", class.clone())} ref={menu} {onkeydown}>
            <button
                type="button" ref={opener} class={if icon.is_some() { "quiet square" } else { "opener" }}
                aria-label={icon.map(|_| label.clone())} title={icon.map(|_| label.clone())}
                aria-expanded={open.to_string()} onclick={move |_| state.set(!*state)}
            >
                {icon.map_or_else(|| label.into(), Icon::view)}
            </button>
            if *open { <div class="items" onclick={close.reform(|_| ())}>{children.clone()}</div> }
        </div>
    }
}

/// A menu hangs below and to the left of its button, which may be near the edge of the screen or of a dialog.
fn keep_on_screen(items: &Element) {
    let (menu, dialog) = (items.get_bounding_client_rect(), items.closest("dialog").ok().flatten());
    let frame = dialog.map(|dialog| dialog.get_bounding_client_rect());
    let overhang = (frame.as_ref().map_or(0.0, |frame| frame.left()) + 8.0 - menu.left()).max(0.0);
    let button = items.parent_element().map_or(menu.top(), |opener| opener.get_bounding_client_rect().top());
    let is_cut_off = frame.as_ref().is_some_and(|frame| menu.bottom() > frame.bottom());
    let fits_above = frame.is_some_and(|frame| button - menu.height() - 8.0 > frame.top());
    let above = if is_cut_off && fits_above { "top:auto;bottom:100%" } else { "" };
    let _ = items.set_attribute("style", &format!("right:-{overhang}px;{above}"));
    if is_cut_off && !fits_above {
        items.scroll_into_view_with_bool(false);
    }
}
