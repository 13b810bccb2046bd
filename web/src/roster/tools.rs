//! The controls above a unit's form.

use attrition::{Calculator, Scenario, wh40k::Unit};
use yew::prelude::*;

use super::{
    Imported, Open, Picker,
    import::Import,
    library::{self, LibraryDialog, Saved},
    loadout::Loadout,
    use_dialogs,
};
use crate::{
    controls::{Icon, RowMenu, Toaster, button},
    state::{Action, Bound, Dispatch},
};

#[derive(PartialEq, Properties)]
pub struct UnitToolsProps {
    pub unit: Bound<Unit>,
    /// Its part in the scenario: "Attacker".
    pub role: AttrValue,
    /// Gets the unit that is to take its place.
    pub onpick: Callback<Unit>,
    /// Offers only "Paste your list", which goes on to the picker.
    #[prop_or_default]
    pub paste: bool,
    /// More buttons, before the menu.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn UnitTools(UnitToolsProps { unit, role, onpick, paste, children }: &UnitToolsProps) -> Html {
    let (dialogs, toaster) = (use_dialogs(), use_context::<Toaster>().unwrap_or_default());
    let save = library::saver(&toaster, unit.shared(), |unit| Saved::Unit(unit.clone()));
    let others = html! {
        <>
            {button("", "Import a list…", dialogs.show(Open::Import))}
            {button("", "My units and armies…", dialogs.show(Open::Library))}
        </>
    };
    // An imported army is saved, which puts its units first in the picker.
    let (setter, dispatch) = (dialogs.0.setter(), use_context::<Dispatch>());
    let imported = Callback::from(move |Imported { army, edition }| {
        let change = Box::new(move |scenario: &mut Scenario| {
            if let Scenario::Attack(matchup) | Scenario::Duel(matchup) = scenario {
                matchup.rules = edition.unwrap_or(matchup.rules);
            }
        });
        if let Some(dispatch) = &dispatch {
            dispatch.dispatch(Action::Edit { desk: Calculator::Attack, typing: None, change });
        }
        if let Err(fault) = library::add(Saved::Army(army)) {
            toaster.say(fault);
        }
        setter.set(Open::Picker);
    });
    let onclose = dialogs.close();
    let dialog = match *dialogs.0 {
        Open::Picker => {
            html! { <Picker alone=true onpick={dialogs.then(onpick.clone())} {onclose}>{others.clone()}</Picker> }
        }
        Open::Loadout => html! { <Loadout unit={unit.clone()} leaders=true {onclose} /> },
        Open::Import => html! { <Import action="Save and pick a unit" onimport={imported} {onclose} /> },
        Open::Library => html! { <LibraryDialog onunit={dialogs.then(onpick.clone())} {onclose} /> },
        Open::Nothing | Open::Stats | Open::Enhancement => Html::default(),
    };
    html! {
        <>
            if *paste {
                {button("primary", "Paste your list", dialogs.show(Open::Import))}
            } else {
                <button type="button" aria-label="Pick a unit" onclick={dialogs.show(Open::Picker)}>
                    {Icon::Search.view()}<span>{"Pick"}<span class="roomy">{" a unit"}</span></span>
                </button>
                if unit.datasheet.is_some() { {button("", "Loadout", dialogs.show(Open::Loadout))} }
                {children.clone()}
                <RowMenu name={role}>{button("", "Save to my units", save)}{others}</RowMenu>
            }
            {dialog}
        </>
    }
}
