//! Containers and buttons.

use web_sys::{HtmlDetailsElement, HtmlElement};
use yew::prelude::*;

use super::{Icon, Menu};
use crate::state::Bound;

#[derive(PartialEq, Properties)]
pub struct CardProps {
    pub title: AttrValue,
    /// `wide` spans both columns of the results; a `Tone` gives the card a side's colour.
    #[prop_or_default]
    pub class: Classes,
    /// Controls beside the title.
    #[prop_or_default]
    pub actions: Html,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Card(CardProps { title, class, actions, children }: &CardProps) -> Html {
    html! {
        <section class={classes!("card", class.clone())} aria-label={title}>
            <header><h2>{title}</h2><div class="actions">{actions.clone()}</div></header>
            {children.clone()}
        </section>
    }
}

#[derive(PartialEq, Properties)]
pub struct FoldProps {
    pub title: AttrValue,
    /// Whether it starts open.
    #[prop_or_default]
    pub open: bool,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

/// Rare options and long explanations. Its content is not drawn, and asks no worker, until it is opened.
#[component]
pub fn Fold(props: &FoldProps) -> Html {
    let open = use_state_eq(|| props.open);
    let setter = open.setter();
    let ontoggle = move |event: Event| {
        if let Some(details) = event.target_dyn_into::<HtmlDetailsElement>() {
            setter.set(details.open());
        }
    };
    html! {
        <details class={classes!("fold", props.class.clone())} open={*open} {ontoggle}>
            <summary>{&props.title}</summary>
            if *open { <div class="stack">{props.children.clone()}</div> }
        </details>
    }
}

/// `class` is empty, `primary` or `quiet`. A button with no handler is disabled.
pub fn button(class: &'static str, label: &str, onclick: impl Into<Option<Callback<MouseEvent>>>) -> Html {
    fn view(class: &'static str, label: &str, onclick: Option<Callback<MouseEvent>>) -> Html {
        html! { <button type="button" {class} disabled={onclick.is_none()} {onclick}>{label}</button> }
    }
    view(class, label, onclick.into())
}

pub fn icon_button(icon: Icon, label: &str, onclick: Option<Callback<MouseEvent>>) -> Html {
    let (label, disabled) = (AttrValue::from(label.to_owned()), onclick.is_none());
    html! {
        <button type="button" class="quiet square" aria-label={&label} title={&label} {disabled} {onclick}>
            {icon.view()}
        </button>
    }
}

/// A button that opens the browser's file picker.
pub fn file_button(label: &'static str, onchange: Callback<Event>) -> Html {
    let input = NodeRef::default();
    let picker = input.clone();
    let open = Callback::from(move |_| picker.cast::<HtmlElement>().iter().for_each(HtmlElement::click));
    html! { <>{button("", label, open)}<input ref={input} type="file" hidden=true {onchange} /></> }
}

/// A small remark under a figure or a form.
pub fn note(text: &str) -> Html {
    html! { <p class="note">{text}</p> }
}

/// The menu of one row of a list: move, duplicate and remove. The list keeps at least `fewest` rows.
pub fn row_actions<T: Clone + 'static>(list: &Bound<Vec<T>>, index: usize, fewest: usize, name: &str) -> Html {
    row_menu(name, row_buttons(list, index, fewest))
}

pub fn row_menu(name: &str, buttons: Vec<Html>) -> Html {
    html! { <Menu label={format!("Options for {name}")} icon={Icon::More}>{for buttons}</Menu> }
}

/// The buttons of [`row_actions`], for a menu that has more.
pub fn row_buttons<T: Clone + 'static>(list: &Bound<Vec<T>>, index: usize, fewest: usize) -> Vec<Html> {
    let swap = |upper: Option<usize>| {
        let upper = upper.filter(|upper| upper + 1 < list.len())?;
        Some(list.on(move |rows| rows.get_mut(upper..upper + 2).unwrap_or_default().reverse()))
    };
    let duplicate = list.on(move |rows| {
        if let Some(row) = rows.get(index).cloned() {
            rows.insert(index, row);
        }
    });
    let remove = list.on(move |rows| {
        if index < rows.len() {
            rows.remove(index);
        }
    });
    let remove = (list.len() > fewest).then_some(remove);
    vec![
        button("", "Move up", swap(index.checked_sub(1))),
        button("", "Move down", swap(Some(index))),
        button("", "Duplicate", duplicate),
        button("", "Remove", remove),
    ]
}
