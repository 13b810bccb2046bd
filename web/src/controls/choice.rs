//! One of a few, and on or off.

use std::fmt::Display;

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::When;
use crate::{
    format::{capitalised, prose},
    state::Bound,
};

/// The labels to choose from, and the one that is chosen.
#[derive(Clone, PartialEq)]
pub struct Options {
    pub labels: Vec<String>,
    pub chosen: Option<usize>,
    pub onchoose: Callback<usize>,
}

impl Options {
    /// A choice that is not part of the scenario, such as the view of a chart.
    pub fn local(labels: &[&str], state: &UseStateHandle<usize>) -> Self {
        let setter = state.setter();
        let labels = labels.iter().map(|&label| label.to_owned()).collect();
        Self { labels, chosen: Some(**state), onchoose: Callback::from(move |index| setter.set(index)) }
    }
}

impl<T: Clone + PartialEq + 'static> Bound<T> {
    /// A choice among `values`, each labelled as it prints.
    pub fn among(&self, values: &[T]) -> Options
    where
        T: Display,
    {
        self.among_labelled(values.iter().map(|value| (value.clone(), capitalised(&value.to_string()))).collect())
    }

    pub fn among_named(&self, choices: &[(T, &str)]) -> Options {
        self.among_labelled(choices.iter().map(|(value, label)| (value.clone(), (*label).to_owned())).collect())
    }

    pub fn among_labelled(&self, choices: Vec<(T, String)>) -> Options {
        let (values, labels): (Vec<T>, _) = choices.into_iter().unzip();
        let (bound, chosen) = (self.clone(), values.iter().position(|value| value == &**self));
        let onchoose = move |index: usize| {
            if let Some(value) = values.get(index) {
                bound.set(value.clone());
            }
        };
        Options { labels, chosen, onchoose: onchoose.into() }
    }
}

#[derive(PartialEq, Properties)]
pub struct ChoiceProps {
    pub label: AttrValue,
    pub options: Options,
    /// `unlabelled` hides a select's label from sight.
    #[prop_or_default]
    pub class: Classes,
}

/// Two to four choices side by side. Only screen readers get the label.
#[component]
pub fn Segmented(ChoiceProps { label, options, class }: &ChoiceProps) -> Html {
    let segment = |(index, label): (usize, &String)| {
        pressable("", label, None, options.chosen == Some(index), options.onchoose.reform(move |_| index))
    };
    html! {
        <div class={classes!("segmented", class.clone())} role="group" aria-label={label}>
            {for options.labels.iter().enumerate().map(segment)}
        </div>
    }
}

/// A drop-down list.
#[component]
pub fn Select(ChoiceProps { label, options, class }: &ChoiceProps) -> Html {
    let select = use_node_ref();
    let (node, chosen) = (select.clone(), options.chosen);
    // The `selected` attribute stops counting once the user has chosen, so undo needs the property.
    use_effect(move || {
        if let Some(select) = node.cast::<HtmlSelectElement>() {
            select.set_selected_index(chosen.and_then(|index| index.try_into().ok()).unwrap_or(-1));
        }
    });
    let onchange = options
        .onchoose
        .when(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index().try_into().ok());
    html! {
        <label class={classes!("field", "select", class.clone())}>
            <span>{label}</span>
            <select ref={select} {onchange} aria-label={label}>
                {for options.labels.iter().map(|label| html! { <option>{prose(label)}</option> })}
            </select>
        </label>
    }
}

/// A tick box.
pub fn toggle(label: &str, value: &Bound<bool>) -> Html {
    toggle_with(label, **value, value.on(|on| *on = !*on))
}

pub fn toggle_with(label: &str, checked: bool, onchange: Callback<Event>) -> Html {
    html! { <label class="toggle"><input type="checkbox" {checked} {onchange} />{label}</label> }
}

/// A chip that is filled while it is on.
pub fn toggle_chip(label: &str, explanation: Option<String>, on: bool, onclick: Callback<MouseEvent>) -> Html {
    pressable("chip", label, explanation, on, onclick)
}

fn pressable(class: &'static str, label: &str, title: Option<String>, on: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" {class} {title} aria-pressed={on.to_string()} {onclick}>{prose(label)}</button> }
}
