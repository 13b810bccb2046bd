//! What a unit's datasheet offers: its sizes, its other wargear and its leaders.

use std::rc::Rc;

use attrition::wh40k::{ModelGroup, Unit};
use attrition_roster::{Datasheet, Swap, attached_leaders, weapons_held};
use yew::prelude::*;

use super::{
    Open, Picker, alert,
    catalogue::{Credits, Factions, factions_of, use_catalogue},
    priced, titled, unit_summary, use_dialogs,
};
use crate::{
    controls::{Dialog, Options, Select, button, note, toggle_chip},
    format::counted,
    state::Bound,
};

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
    let dialogs = use_dialogs();
    let loaded = use_catalogue(factions_of([&**unit]));
    let factions = loaded.clone().and_then(Result::ok).unwrap_or_default();
    let find = |id: &Option<String>| factions.iter().find_map(|faction| faction.datasheet(id.as_ref()?));
    let own = find(&unit.datasheet);
    // An attached leader's models draw on the leader's datasheet.
    let sheet_of = |group: &ModelGroup| if group.datasheet.is_some() { find(&group.datasheet) } else { own };
    let sheets: Vec<_> = unit.models.iter().map(|group| sheet_of(group).cloned().map(Rc::new)).collect();
    let (target, at_hand) = (unit.clone(), factions.clone());
    let attach = Callback::from(move |leader| {
        let factions = at_hand.clone();
        target.edit(move |unit| factions.catalogue().attach(unit, leader));
    });
    html! {
        <Dialog title={unit.name.clone()} {onclose} class="loadout">
            <p class="note" role="status">{unit_summary(unit)}</p>
            if let Some(Err(fault)) = &loaded { {alert(fault)} }
            if let Some(sheet) = own.filter(|sheet| sheet.sizes.len() > 1) { {section("Size", sizes(unit, sheet))} }
            if loaded.is_some() { <Wargear unit={unit.clone()} {sheets} /> }
            if *leaders && loaded.is_some() {
                {section("Leaders", html! {
                    <>
                        {leader_chips(unit, &factions)}{button("quiet", "Another character…", dialogs.show(Open::Picker))}
                    </>
                })}
            }
            <div class="row accept">{button("primary", "Done", onclose.reform(|_| ()))}</div>
            <Credits />
            if *dialogs.0 == Open::Picker {
                <Picker title="Attach a character" onpick={dialogs.then(attach)} onclose={dialogs.close()} />
            }
        </Dialog>
    }
}

fn section(title: &'static str, chips: Html) -> Html {
    html! { <div role="group" aria-label={title}><h3>{title}</h3><div class="chips">{chips}</div></div> }
}

fn sizes(unit: &Bound<Unit>, sheet: &Datasheet) -> Html {
    let shared = Rc::new(sheet.clone());
    let chip = |size: &attrition_roster::Size| {
        let (sheet, models) = (shared.clone(), size.models);
        let label = priced(counted(models as usize, "model"), size.points);
        toggle_chip(&label, None, Datasheet::size_of(unit) == models, unit.on(move |unit| sheet.resize(unit, models)))
    };
    sheet.sizes.iter().map(chip).collect()
}

/// The characters that have joined the unit, and those that the catalogue says can.
fn leader_chips(unit: &Bound<Unit>, factions: &Factions) -> Html {
    let attached = attached_leaders(unit);
    let chip = |sheet: &Datasheet| {
        let on = attached.contains(&sheet.id);
        (on || unit.datasheet.as_ref().is_some_and(|id| sheet.leads.contains(id))).then(|| {
            let (leader, factions) = (sheet.clone(), factions.clone());
            let toggle = move |unit: &mut Unit| {
                let catalogue = factions.catalogue();
                if on { catalogue.detach(unit, &leader) } else { catalogue.attach(unit, leader.unit(None)) }
            };
            toggle_chip(&sheet.name, None, on, unit.on(toggle))
        })
    };
    factions.iter().flat_map(|faction| &faction.datasheets).filter_map(chip).collect()
}

#[derive(PartialEq, Properties)]
struct WargearProps {
    unit: Bound<Unit>,
    /// The datasheet of each model group.
    sheets: Vec<Option<Rc<Datasheet>>>,
}

#[component]
fn Wargear(WargearProps { unit, sheets }: &WargearProps) -> Html {
    let editing = use_state_eq(|| None);
    let row = |(place, (group, sheet)): (usize, (&ModelGroup, &Option<Rc<Datasheet>>))| {
        let is_missing = |name: &String| {
            group.unmodelled.contains(name) && sheet.iter().flat_map(|it| &it.wargear).all(|item| item.name != *name)
        };
        let held = sheet.as_ref().map_or_else(
            || [group.unmodelled.clone(), weapons_held(group)].concat(),
            |it| it.held(group).into_iter().map(|it| it.name).collect(),
        );
        let label = |name: String| if is_missing(&name) { format!("{name} (not found)") } else { name };
        let held: Vec<String> = held.into_iter().map(label).collect();
        let name = format!("{} × {}", group.count, group.name);
        let (sheet, setter) = (sheet.clone().filter(|sheet| !sheet.wargear.is_empty()), editing.setter());
        let edit = Callback::from(move |place| setter.set(place));
        html! {
            <div role="group" aria-label={name.clone()}>
                {titled(&name, &held.join(", "))}
                if let Some(sheet) = sheet {
                    if *editing == Some(place) {
                        <SwapForm unit={unit.clone()} group={place} {sheet} ondone={edit.reform(|()| None)} />
                    } else {
                        {button("", "Swap…", edit.reform(move |_| Some(place)))}
                    }
                }
            </div>
        }
    };
    html! {
        <div>
            <h3>{"Wargear"}</h3>
            <div class="listing">{for unit.models.iter().zip(sheets).enumerate().map(row)}</div>
            if sheets.iter().all(Option::is_none) {
                {note("This unit is not from the catalogue, so its weapons are typed in.")}
            }
        </div>
    }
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
    let models = &unit.models[*group];
    let held: Vec<String> = sheet.held(models).into_iter().map(|it| it.name).collect();
    let first_new = sheet.wargear.iter().position(|item| !held.contains(&item.name)).unwrap_or_default();
    // What to take, and what to give up if the player has said.
    let state = use_state_eq(|| (first_new, None));
    let (taken, given_up) = *state;
    let Some(item) = sheet.wargear.get(taken) else { return Html::default() };
    let likely = || models.unmodelled.first().filter(|name| held.first() == Some(name)).map(String::as_str);
    let given_up = given_up.or_else(|| held.iter().position(|name| Some(name.as_str()) == likely()));
    let given_up = given_up.unwrap_or(held.len());

    let (take, give_up) = (state.setter(), state.setter());
    let labels = sheet.wargear.iter().map(|item| item.name.clone()).collect();
    let offered = Options { labels, chosen: Some(taken), onchoose: (move |it| take.set((it, None))).into() };
    let labels = held.iter().cloned().chain(["Nothing".to_owned()]).collect();
    let replaced =
        Options { labels, chosen: Some(given_up), onchoose: (move |it| give_up.set((taken, Some(it)))).into() };
    let apply = |label: &str, models: u32| {
        let (group, add, remove, ondone) = (*group, item.clone(), held.get(given_up).cloned(), ondone.clone());
        let sheet = sheet.clone();
        let swap = unit.on(move |unit| sheet.swap(unit, &Swap { group, models, remove: remove.as_deref(), add: &add }));
        button("primary", label, swap.reform(move |_| ondone.emit(())))
    };
    let count = models.count.get();
    html! {
        <div class="stack">
            <div class="fields">
                <Select label="Take" options={offered} /><Select label="In place of" options={replaced} />
            </div>
            <div class="row">
                if count > 1 { {apply("On one model", 1)}{apply(&format!("On all {count}"), count)} } else { {apply("Swap", 1)} }
                {button("quiet", "Cancel", ondone.reform(|_| ()))}
            </div>
        </div>
    }
}
