//! A list of chips, added and changed by typing with suggestions.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::When;

use super::{Icon, button, icon_button};

#[derive(Clone, PartialEq)]
pub struct Suggestion {
    pub text: String,
    pub explanation: String,
}

#[derive(PartialEq, Properties)]
pub struct TagsProps {
    /// What one of them is called: "ability".
    pub noun: &'static str,
    pub tags: Vec<Suggestion>,
    /// What typed text may mean, the likeliest first, or why it means nothing.
    pub suggest: Callback<String, Result<Vec<Suggestion>, String>>,
    /// Gets the tag at an index, or a new one past the end. `None` removes it.
    pub onchange: Callback<(usize, Option<String>)>,
    /// More chips and buttons for the same line.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Tags(TagsProps { noun, tags, suggest, onchange, children }: &TagsProps) -> Html {
    let editing = use_state_eq(|| None::<usize>);
    let adder = use_node_ref();
    let setter = editing.setter();
    let edit = Callback::from(move |index| setter.set(index));
    let chip = |(index, tag): (usize, &Suggestion)| {
        let remove = onchange.reform(move |_| (index, None));
        html! {
            <span class="chip" title={tag.explanation.clone()}>
                {button("quiet", &tag.text, edit.reform(move |_| Some(index)))}
                {icon_button(Icon::Close, &format!("Remove {}", tag.text), Some(remove))}
            </span>
        }
    };
    let combo = editing.map(|index| {
        let (onchange, adder) = (onchange.clone(), adder.clone());
        let ondone = edit.reform(move |text: Option<String>| {
            if text.is_some() {
                onchange.emit((index, text));
            }
            adder.cast::<HtmlElement>().map(|adder| adder.focus());
            None
        });
        let start = tags.get(index).map(|tag| tag.text.clone()).unwrap_or_default();
        let onleave = edit.reform(|()| None);
        html! { <Combo key={index} noun={*noun} {start} suggest={suggest.clone()} {ondone} {onleave} /> }
    });
    let end = tags.len();
    let add = edit.reform(move |_| Some(end));
    html! {
        <div class="chips">
            <>{for tags.iter().enumerate().map(chip)}</>
            <button type="button" class="quiet" ref={adder} onclick={add}>{format!("+ {noun}")}</button>
            {children.clone()}
            {combo}
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ComboProps {
    noun: &'static str,
    start: String,
    suggest: Callback<String, Result<Vec<Suggestion>, String>>,
    /// Gets the choice, or `None` for Escape.
    ondone: Callback<Option<String>>,
    onleave: Callback<()>,
}

#[component]
fn Combo(ComboProps { noun, start, suggest, ondone, onleave }: &ComboProps) -> Html {
    let state = use_state(|| (start.clone(), 0_usize));
    let (text, active) = (*state).clone();
    let (input, list) = (use_node_ref(), use_node_ref());
    use_effect_with(input.clone(), |input| {
        input.cast::<HtmlElement>().map(|input| input.focus());
    });
    use_effect_with((list.clone(), active), |(list, _)| {
        keep_in_view(list);
    });
    let (suggestions, fault) =
        suggest.emit(text.clone()).map_or_else(|fault| (Vec::new(), Some(fault)), |all| (all, None));

    let setter = state.setter();
    let oninput = move |event: InputEvent| setter.set((event.target_unchecked_into::<HtmlInputElement>().value(), 0));
    let (setter, typed, done) = (state.setter(), text.clone(), ondone.clone());
    let (chosen, count) = (suggestions.get(active).map(|choice| choice.text.clone()), suggestions.len());
    let onkeydown = move |event: KeyboardEvent| {
        match (stepped(&event, active, count), event.key().as_str()) {
            (Some(next), _) => setter.set((typed.clone(), next)),
            (_, "Enter") if chosen.is_some() => done.emit(chosen.clone()),
            (_, "Escape") => done.emit(None),
            _ => return,
        }
        event.prevent_default();
    };
    // What was typed and not yet chosen stays when the focus leaves.
    let untouched = text == *start || text.trim().is_empty();
    let onblur = onleave.when(move |_| untouched.then_some(()));
    let option = |(index, suggestion): (usize, &Suggestion)| {
        let text = suggestion.text.clone();
        html! {
            <li
                role="option" id={format!("suggestion-{index}")} aria-selected={(index == active).to_string()}
                onclick={ondone.reform(move |_| Some(text.clone()))}
            >
                {&suggestion.text}<small>{&suggestion.explanation}</small>
            </li>
        }
    };
    let open = !suggestions.is_empty();
    html! {
        <div class="combo field text">
            <input
                ref={input} type="text" role="combobox" value={text} {oninput} {onkeydown} {onblur}
                placeholder="Type to search" autocomplete="off" autocapitalize="off" spellcheck="false"
                aria-label={crate::format::capitalised(noun)} aria-autocomplete="list" aria-controls="suggestions"
                aria-expanded={open.to_string()} aria-activedescendant={open.then(|| format!("suggestion-{active}"))}
                aria-invalid={fault.as_ref().map(|_| "true")}
            />
            // Pressing an option must not take the focus from the box.
            <ul
                ref={list} id="suggestions" role="listbox" aria-label="Suggestions" hidden={!open} tabindex="-1"
                onmousedown={|event: MouseEvent| event.prevent_default()}
            >
                {for suggestions.iter().enumerate().map(option)}
            </ul>
            if let Some(fault) = fault { <p class="fault" role="status">{fault}</p> }
        </div>
    }
}

/// Where an arrow key moves in a list of `count` options.
pub fn stepped(event: &KeyboardEvent, active: usize, count: usize) -> Option<usize> {
    match event.key().as_str() {
        "ArrowDown" => (active + 1).checked_rem(count),
        "ArrowUp" => (active + count).saturating_sub(1).checked_rem(count),
        _ => None,
    }
}

/// Scrolls a list to its selected option.
pub fn keep_in_view(list: &NodeRef) -> Option<()> {
    let list = list.cast::<Element>()?;
    let option: HtmlElement = list.query_selector("[aria-selected=true]").ok()??.unchecked_into();
    list.set_scroll_top(option.offset_top() - list.client_height() / 2);
    Some(())
}
