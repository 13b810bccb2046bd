//! One army, with every way to fill it.

use attrition::wh40k::{Army, Unit, army::MAX_UNITS};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{
    Imported, Open, Picker,
    army_list::ArmyList,
    army_rules::in_step,
    catalogue::{self, factions_of},
    import::Import,
    library::{self, LibraryDialog, Saved},
    use_dialogs,
};
use crate::{
    controls::{Card, RowMenu, Toaster, Tone, button, note},
    state::Bound,
};

#[derive(PartialEq, Properties)]
pub struct ArmyCardProps {
    pub army: Bound<Army>,
    pub side: Tone,
    pub title: AttrValue,
    /// Gets a list that is to take its place.
    pub onimport: Callback<Imported>,
    /// More buttons for its menu.
    #[prop_or_default]
    pub menu: Html,
    /// More controls, under its units.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn ArmyCard(ArmyCardProps { army, side, title, onimport, menu, children }: &ArmyCardProps) -> Html {
    let (dialogs, toaster) = (use_dialogs(), use_context::<Toaster>().unwrap_or_default());
    let (joined, replaced) = (in_step(army), army.clone());
    let enlist = Callback::from(move |unit: Unit| {
        let (army, ids) = (joined.clone(), factions_of([&unit]));
        spawn_local(async move {
            // A saved unit's faction may not be here yet. Without it, the army's rules stay as they are.
            if !ids.is_empty() {
                catalogue::load(|id| ids.iter().any(|wanted| wanted == id)).await;
            }
            army.edit(|army| army.enlist(unit));
        });
    });
    let (add, several) = (dialogs.then(enlist.clone()), army.units.len() + 1 < MAX_UNITS);
    let replace = dialogs.then(Callback::from(move |list| replaced.edit(|army| army.replace_with(list))));
    let onclose = dialogs.close();
    let dialog = match *dialogs.0 {
        Open::Import => html! { <Import action="Use this army" onimport={dialogs.then(onimport.clone())} {onclose} /> },
        Open::Picker => {
            let onpick = if several { enlist } else { add };
            html! { <Picker title="Add a unit" alone={army.faction.is_none()} {several} {onpick} {onclose} /> }
        }
        Open::Library => html! { <LibraryDialog onunit={add} onarmy={replace} {onclose} /> },
        _ => Html::default(),
    };
    let save = library::saver(&toaster, army.shared(), |army| Saved::Army(army.clone()));
    let actions = html! {
        <>
            {button("", "Import a list", dialogs.show(Open::Import))}
            {button("", "Add a unit", (army.units.len() < MAX_UNITS).then(|| dialogs.show(Open::Picker)))}
            <RowMenu name={title}>
                {button("", "Save to my armies", save)}
                {button("", "Load a saved army…", dialogs.show(Open::Library))}
                {button("", "Remove every unit", army.on(|army| *army = Army::default()))}
                {menu.clone()}
            </RowMenu>
        </>
    };
    html! {
        <Card {title} class={classes!("army", *side)} {actions}>
            <ArmyList army={army.clone()} tone={*side} />
            if army.units.is_empty() { {note("Import a list, or add units one by one.")} }
            {children.clone()}
            {dialog}
        </Card>
    }
}
