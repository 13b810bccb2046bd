//! "Pick a unit": a search of the saved units, then of the catalogue.

mod fetch;
mod rows;

use attrition::wh40k::Unit;
use attrition_roster::Heading;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{
    catalogue::{Credits, faction_name, failure, failure_with, use_index},
    library::{self, use_library},
    open_faction_files, titled,
};
use crate::controls::{Dialog, button, keep_in_view, note, stepped};
use fetch::{Progress, use_fetch};
use rows::{Choice, Row, found, size_summary};

#[derive(PartialEq, Properties)]
pub struct PickerProps {
    #[prop_or(AttrValue::Static("Pick a unit"))]
    pub title: AttrValue,
    /// What the search box holds at first.
    #[prop_or_default]
    pub start: AttrValue,
    /// Whether the unit is to be in no army, and so takes the detachments last chosen for its faction.
    #[prop_or_default]
    pub alone: bool,
    /// Whether it offers only units that could join another.
    #[prop_or_default]
    pub characters: bool,
    /// Whether it stays open for more, until the player is done.
    #[prop_or_default]
    pub several: bool,
    /// Gets the ready unit. Unless it is for `several`, the owner then stops drawing the picker.
    pub onpick: Callback<Unit>,
    pub onclose: Callback<()>,
    /// Buttons for other ways to get a unit.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Picker(props: &PickerProps) -> Html {
    let PickerProps { title, start, alone, characters, several, onpick, onclose, children } = props;
    let state = use_state(|| (start.to_string(), 0_usize));
    let (text, active) = (*state).clone();
    let (index, shelf, list, input) = (use_index(), use_library(), use_node_ref(), use_node_ref());
    let saved = use_memo(shelf.revision, |_| library::units(&shelf.items));
    use_effect_with((list.clone(), active, text.clone()), |(list, ..)| {
        keep_in_view(list);
    });

    let typed = !text.trim().is_empty();
    let (searched, characters) = (index.clone().and_then(Result::ok), *characters);
    let factions = searched.clone().filter(|_| !typed);
    let search = move |text: &str| found(text, characters, &saved, searched.as_deref());
    let rows = search(&text);
    let (progress, fetch) = use_fetch(*alone, *several, onpick.clone());
    // The text stays selected, so that Enter adds the same again and typing starts a new search.
    let (node, several) = (input.clone(), *several);
    let choose = fetch.reform(move |choice| {
        let is_typing = |input: &HtmlInputElement| several && input.matches(":focus").unwrap_or(false);
        node.cast::<HtmlInputElement>().filter(is_typing).iter().for_each(HtmlInputElement::select);
        choice
    });
    let mut choices = Vec::new();
    let mut option = |label: String, content: Html, choice: &Choice| {
        let (place, chosen) = (choices.len(), choice.clone());
        choices.push(choice.clone());
        html! {
            <div
                role="option" id={format!("choice-{place}")} aria-label={label}
                aria-selected={(place == active).to_string()}
                onclick={choose.reform(move |_| chosen.clone())} onmousedown={|event: MouseEvent| event.prevent_default()}
            >
                {content}
            </div>
        }
    };
    let row = |Row { name, detail, choice, largest }: &Row| {
        let unit = option(format!("{name}, {detail}"), titled(name, detail), choice);
        let largest = largest.as_ref().map(|(size, choice)| {
            let price = size.points.map(|points| format!("{points} pts")).unwrap_or_default();
            option(format!("{name}, {}", size_summary(*size)), titled(&format!("× {}", size.models), &price), choice)
        });
        html! { <div role="presentation">{unit}{largest}</div> }
    };
    let rows: Vec<Html> = rows.iter().map(row).collect();

    let faction = |faction: &Heading| {
        let (setter, name, node) = (state.setter(), faction.name.clone(), input.clone());
        let onclick = move |event: MouseEvent| {
            setter.set((name.clone(), 0));
            // A finger needs no keyboard to scroll the list.
            _ = node.cast::<HtmlInputElement>().filter(|_| event.detail() == 0).map(|input| input.focus());
        };
        html! { <button type="button" class="chip" {onclick}>{&faction.name}</button> }
    };
    let factions: Option<Html> = factions.map(|index| index.factions.iter().map(faction).collect());
    let setter = state.setter();
    let oninput = move |event: InputEvent| setter.set((event.target_unchecked_into::<HtmlInputElement>().value(), 0));
    let (open, close, listed) = (!choices.is_empty(), onclose.clone(), text.clone());
    let onkeydown = move |event: KeyboardEvent| {
        // On a slow machine a key can come before the list has caught up with the ones before it.
        let latest = event.target_unchecked_into::<HtmlInputElement>().value();
        match (stepped(&event, active, choices.len()), event.key().as_str(), choices.get(active)) {
            (Some(next), ..) => state.set((latest, next)),
            (_, "Enter", _) if latest != listed => {
                search(&latest).into_iter().take(1).for_each(|row| choose.emit(row.choice));
            }
            (_, "Enter", Some(choice)) => choose.emit(choice.clone()),
            (_, "Escape", _) => close.emit(()),
            _ => return,
        }
        event.prevent_default();
    };
    let remark = match (&index, progress) {
        (_, Progress::Failed(fault, choice)) => failure_with(&fault, fetch.reform(move |_| choice.clone())),
        (_, Progress::Loading(faction)) => note(&format!("Loading {}…", faction_name(&faction))),
        (Some(Err(fault)), _) => failure(fault),
        (None, _) => note("Loading the catalogue…"),
        _ if typed && !open && characters => note("No character has a name like that."),
        _ if typed && !open => note("No unit has a name like that. Try one word of it."),
        (_, Progress::Added(name, 1)) => note(&format!("Added {name}. Pick another, or choose Done.")),
        (_, Progress::Added(name, count)) => note(&format!("Added {name}: {count} units so far.")),
        _ if open => Html::default(),
        _ => note("Type part of a unit’s name, or a faction to see all its units."),
    };
    html! {
        <Dialog {title} {onclose} class="picker">
            <input
                ref={input} type="text" role="combobox" value={text} {oninput} {onkeydown} autofocus=true
                placeholder="Unit or faction" autocomplete="off" autocapitalize="off" spellcheck="false"
                aria-label="Unit or faction" aria-autocomplete="list" aria-controls="choices"
                aria-expanded={open.to_string()} aria-activedescendant={open.then(|| format!("choice-{active}"))}
            />
            <div role="status">{remark}</div>
            <div ref={list} id="choices" role="listbox" aria-label="Units" hidden={!open} tabindex="-1">{for rows}</div>
            if let Some(factions) = factions { <div class="chips factions" role="group" aria-label="Factions">{factions}</div> }
            <div class="row">
                {children.clone()}{button("", "Load newer data…", open_faction_files())}
                if several { {button("primary", "Done", onclose.reform(|_| ()))} }
            </div>
            <Credits />
        </Dialog>
    }
}
