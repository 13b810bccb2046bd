//! What each model carries now, and the changes that no option offers.

use std::rc::Rc;

use attrition::wh40k::{MAX_MODELS, ModelGroup, Unit};
use attrition_roster::{Datasheet, Held, Rank, Swap};
use yew::prelude::*;

use super::{section, tally};
use crate::{
    controls::{Fold, Options, Select, button, note, stepper},
    format::prose,
    roster::titled,
    state::Bound,
};

#[derive(PartialEq, Properties)]
pub struct ModelsProps {
    pub unit: Bound<Unit>,
    /// The unit's datasheet, and that of each model group.
    pub own: Option<Rc<Datasheet>>,
    pub sheets: Vec<Option<Rc<Datasheet>>>,
}

fn label(held: &Held) -> String {
    match (held.is_missing, held.copies) {
        (true, _) => format!("{} (not found)", held.name),
        (false, 1) => held.name.clone(),
        (false, copies) => format!("{copies} × {}", held.name),
    }
}

#[component]
pub fn Models(ModelsProps { unit, own, sheets }: &ModelsProps) -> Html {
    // The form belongs to the groups as they were when it was opened.
    let (editing, groups) = (use_state_eq(|| None), unit.models.len());
    let row = |(place, (group, sheet)): (usize, (&ModelGroup, &Option<Rc<Datasheet>>))| {
        let held: Vec<String> = sheet.clone().unwrap_or_default().held(group).iter().map(label).collect();
        let name = format!("{} × {}", group.count, group.name);
        let (sheet, setter) = (sheet.clone().filter(|sheet| !sheet.wargear.is_empty()), editing.setter());
        let edit = Callback::from(move |place| setter.set(place));
        html! {
            <div role="group" aria-label={name.clone()}>
                {titled(&name, &held.join(", "))}
                if let Some(sheet) = sheet {
                    if *editing == Some((place, groups)) {
                        <SwapForm unit={unit.clone()} group={place} {sheet} ondone={edit.reform(|()| None)} />
                    } else {
                        {button("quiet", "Swap…", edit.reform(move |_| Some((place, groups))))}
                    }
                }
            </div>
        }
    };
    section(
        "Models",
        html! {
            <>
                <div class="listing">{for unit.models.iter().zip(sheets).enumerate().map(row)}</div>
                if let Some(sheet) = own.as_ref().filter(|it| it.sizes.last().is_some_and(|size| size.models > 1)) {
                    <Fold title="Other numbers of models">{ranks(unit, sheet, |rank| rank.min > 0 || sheet.sizes.len() == 1)}</Fold>
                }
                if sheets.iter().all(Option::is_none) {
                    {note("This unit is not from the catalogue, so its weapons are typed in.")}
                }
            </>
        },
    )
}

/// A count for each kind of model that is `wanted`.
pub fn ranks(unit: &Bound<Unit>, sheet: &Rc<Datasheet>, wanted: impl Fn(&Rank) -> bool) -> Html {
    let room = u32::try_from(MAX_MODELS.saturating_sub(unit.size())).unwrap_or(0);
    let row = |(kind, rank): (usize, &Rank)| {
        let sheet = sheet.clone();
        let number = tally(unit, rank.count, move |unit, count| sheet.set_rank(unit, kind, count));
        html! {
            <div class="count">
                <span>{prose(&rank.name)}</span>
                {stepper(&rank.name, &number, 0..=(rank.count + room).min(99).max(rank.count), &format!("of {}", rank.max))}
            </div>
        }
    };
    html! { <div>{for sheet.ranks(unit).iter().enumerate().filter(|(_, rank)| wanted(rank)).map(row)}</div> }
}

#[derive(PartialEq, Properties)]
struct SwapProps {
    unit: Bound<Unit>,
    group: usize,
    sheet: Rc<Datasheet>,
    ondone: Callback<()>,
}

#[component]
fn SwapForm(SwapProps { unit, group, sheet, ondone }: &SwapProps) -> Html {
    let models = &unit.models.get(*group).cloned().unwrap_or_default();
    let held = sheet.held(models);
    let is_new = |name: &String| held.iter().all(|it| it.name != *name);
    let taken = use_state_eq(|| sheet.wargear.iter().position(|item| is_new(&item.name)).unwrap_or_default());
    // Nothing is given up unless the player says so, but for what a list names and no datasheet has.
    let given_up = use_state_eq(|| held.iter().position(|it| it.is_missing).map_or(0, |place| place + 1));
    let offered: Vec<&str> = sheet.wargear.iter().map(|item| item.name.as_str()).chain(["Nothing"]).collect();
    let carried: Vec<&str> = ["Nothing"].into_iter().chain(held.iter().map(|it| it.name.as_str())).collect();
    let apply = |label: &str, models: u32| {
        let (group, sheet, ondone) = (*group, sheet.clone(), ondone.clone());
        let add = sheet.wargear.get(*taken).cloned().unwrap_or_default();
        let remove = given_up.checked_sub(1).and_then(|place| held.get(place)).map(|it| it.name.clone());
        let swap = unit.on(move |unit| sheet.swap(unit, &Swap { group, models, remove: remove.as_deref(), add: &add }));
        button("primary", label, swap.reform(move |_| ondone.emit(())))
    };
    let count = models.count.get();
    html! {
        <div class="stack">
            <div class="fields">
                <Select label="Take" options={Options::local(&offered, &taken)} />
                <Select label="In place of" options={Options::local(&carried, &given_up)} />
            </div>
            <div class="row">
                if count > 1 { {apply("On one model", 1)}{apply(&format!("On all {count}"), count)} } else { {apply("Swap", 1)} }
                {button("quiet", "Cancel", ondone.reform(|_| ()))}
            </div>
        </div>
    }
}
