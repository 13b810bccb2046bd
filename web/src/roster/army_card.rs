//! One army, with every way to fill it.

use std::rc::Rc;

use attrition::wh40k::{Army, Unit, army::MAX_UNITS};
use yew::prelude::*;

use super::{
    Open, Picker,
    army_list::{ArmyList, use_bound},
    import::Import,
    library::{self, LibraryDialog, Saved},
    use_dialogs,
};
use crate::controls::{Card, Toaster, Tone, button, note, row_menu};

#[derive(PartialEq, Properties)]
pub struct ArmyCardProps {
    pub army: Rc<Army>,
    pub side: Tone,
    pub on_change: Callback<Army>,
    #[prop_or(AttrValue::Static("Army"))]
    pub title: AttrValue,
    /// More buttons for its menu.
    #[prop_or_default]
    pub menu: Vec<Html>,
    /// More controls, under its units.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn ArmyCard(ArmyCardProps { army, side, on_change, title, menu, children }: &ArmyCardProps) -> Html {
    let (dialogs, toaster) = (use_dialogs(), use_context::<Toaster>().unwrap_or_default());
    let bound = use_bound(army.clone(), on_change.clone());
    let target = bound.clone();
    let add = dialogs.then(Callback::from(move |unit: Unit| target.edit(|army| army.units.push(unit))));
    let (replace, onclose) = (dialogs.then(on_change.clone()), dialogs.close());
    let dialog = match *dialogs.0 {
        Open::Picker => html! { <Picker title="Add a unit" onpick={add} {onclose} /> },
        Open::Import => html! { <Import action="Use this army" onimport={replace} {onclose} /> },
        Open::Library => html! { <LibraryDialog onunit={add} onarmy={replace} {onclose} /> },
        _ => Html::default(),
    };
    let own = [
        button("", "Save to my armies", library::saver(&toaster, army.clone(), |army| Saved::Army(army.clone()))),
        button("", "Load a saved army…", dialogs.show(Open::Library)),
        button("", "Remove every unit", on_change.reform(|_| Army::default())),
    ];
    let actions = html! {
        <>
            {button("", "Import a list", dialogs.show(Open::Import))}
            {button("", "Add a unit", (army.units.len() < MAX_UNITS).then(|| dialogs.show(Open::Picker)))}
            {row_menu(title, own.into_iter().chain(menu.clone()).collect())}
        </>
    };
    html! {
        <Card {title} class={classes!("army", *side)} {actions}>
            <ArmyList army={bound} tone={*side} />
            if army.units.is_empty() { {note("Import a list, or add units one by one.")} }
            {children.clone()}
            {dialog}
        </Card>
    }
}
