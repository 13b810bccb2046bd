//! What a unit's datasheet offers: its sizes, its wargear options and its leaders.

mod leaders;
mod models;
mod options;

use std::rc::Rc;

use attrition::wh40k::Unit;
use attrition_roster::{Datasheet, Size, attached_leaders};
use yew::prelude::*;

use super::{
    catalogue::{Credits, factions_of, failure, use_catalogue},
    priced, unit_summary,
};
use crate::{
    controls::{AnswerLine, Dialog, button, note, toggle_chip},
    format::{counted, prose},
    state::Bound,
};
use leaders::Leaders;
use models::Models;

#[derive(PartialEq, Properties)]
pub struct LoadoutProps {
    pub unit: Bound<Unit>,
    /// Whether leaders join it here. In an army they join from the army's list.
    #[prop_or_default]
    pub leaders: bool,
    pub onclose: Callback<()>,
}

#[component]
pub fn Loadout(LoadoutProps { unit, leaders, onclose }: &LoadoutProps) -> Html {
    let loaded = use_catalogue(factions_of([&**unit]));
    let factions = loaded.clone().and_then(Result::ok).unwrap_or_default();
    let catalogue = factions.catalogue();
    let find = |id: &String| catalogue.datasheet(id).cloned().map(Rc::new);
    let own = unit.datasheet.as_ref().and_then(find);
    let joined: Vec<Rc<Datasheet>> = attached_leaders(unit).iter().filter_map(find).collect();
    // An attached leader's models draw on the leader's datasheet.
    let sheet_of = |id: &Option<String>| match id {
        Some(id) => joined.iter().find(|sheet| sheet.id == *id).cloned(),
        None => own.clone(),
    };
    let sheets: Vec<_> = unit.models.iter().map(|group| sheet_of(&group.datasheet)).collect();
    let faults = catalogue.faults(unit);
    html! {
        <Dialog title={unit.name.clone()} {onclose} class="loadout">
            <p class="note" role="status">
                {unit_summary(unit)}
                if !faults.is_empty() { <b class="by-hand">{"Changed by hand"}</b> }
            </p>
            <div class="stack">
                if let Some(Err(fault)) = &loaded { {failure(fault)} }
                if loaded.is_none() { {note("Loading its datasheet…")} }
                if let Some(sheet) = own.as_ref().filter(|it| it.sizes.len() > 1) { {sizes(unit, sheet)} }
                if let Some(sheet) = &own { {options::view(unit, sheet, "Options")} }
                if *leaders && matches!(loaded, Some(Ok(_))) { <Leaders unit={unit.clone()} factions={factions.clone()} /> }
                <div class="stack">
                    for sheet in &joined { <div key={sheet.id.clone()}>{options::view(unit, sheet, &sheet.name)}</div> }
                </div>
                if loaded.is_some() { <Models unit={unit.clone()} {sheets} own={own.clone()} /> }
                if !faults.is_empty() {
                    {section("Beyond the datasheet", html! { <ul class="note">for it in &faults { <li>{prose(it)}</li> }</ul> })}
                }
            </div>
            <Credits />
            <div class="row accept"><AnswerLine />{button("primary", "Done", onclose.reform(|_| ()))}</div>
        </Dialog>
    }
}

fn section(title: &str, content: Html) -> Html {
    html! { <div class="part" role="group" aria-label={title.to_owned()}><h3>{prose(title)}</h3>{content}</div> }
}

/// The priced sizes, and the kinds of model that the unit can do without.
fn sizes(unit: &Bound<Unit>, sheet: &Rc<Datasheet>) -> Html {
    let chip = |size: &Size| {
        let (sheet, models) = (sheet.clone(), size.models);
        let label = priced(counted(models as usize, "model"), size.points);
        toggle_chip(&label, None, Datasheet::size_of(unit) == models, unit.on(move |unit| sheet.resize(unit, models)))
    };
    let optional = models::ranks(unit, sheet, |rank| rank.min == 0);
    section("Size", html! { <><div class="chips">{for sheet.sizes.iter().map(chip)}</div>{optional}</> })
}

/// A number that is worked out from a unit, with the way to bring the unit to another.
fn tally(unit: &Bound<Unit>, now: u32, set: impl Fn(&mut Unit, u32) + 'static) -> Bound<u32> {
    let (unit, set) = (unit.clone(), Rc::new(set));
    Bound::new(Rc::new(now), move |_, change| {
        let (mut wanted, set) = (now, set.clone());
        change(&mut wanted);
        if wanted != now {
            unit.edit(move |unit| set(unit, wanted));
        }
    })
}
