//! An army as a list to check and correct: its units, who leads whom, and what was not found.

use std::rc::Rc;

use attrition::wh40k::{Army, Phase, Unit, army::Unresolved};
use attrition_roster::{Datasheet, can_lead, enhancements_of};
use yew::prelude::*;

use super::{
    Open, Picker,
    army_rules::{Allegiance, Enhancements, in_step},
    army_summary, doubted, doubts,
    library::{self, Saved},
    loadout::Loadout,
    priced, titled, unit_summary, use_dialogs,
};
use crate::{
    controls::{Dialog, Field, Fold, Options, Row, RowMenu, Select, Toaster, Tone, button, note, use_rows},
    format::{self, counted, prose},
    state::{Bound, at},
    unit_form::UnitForm,
};

#[derive(PartialEq, Properties)]
pub struct ArmyListProps {
    pub army: Bound<Army>,
    /// Whether it has just been imported, so that everything is shown unfolded.
    #[prop_or_default]
    pub review: bool,
    #[prop_or_default]
    pub tone: Tone,
}

#[component]
pub fn ArmyList(ArmyListProps { army, review, tone }: &ArmyListProps) -> Html {
    let army = &in_step(army);
    let (rows, unresolved) = (use_rows(at!(army.units)), use_rows(at!(army.unresolved)));
    let titles: Rc<[String]> = army.titles().iter().map(|title| format::name(title)).collect();
    let units = html! {
        <div class="listing">
            for row in rows {
                <UnitRow key={row.key} army={army.clone()} row={row.clone()} titles={titles.clone()} tone={*tone} />
            }
        </div>
    };
    let short = army.units.len() <= 6;
    let mut left_out: Vec<&str> = army.units.iter().flat_map(|unit| &unit.unmodelled).map(String::as_str).collect();
    left_out.sort_unstable();
    left_out.dedup();
    let warnings = &army.warnings;
    html! {
        <>
            <div class="army-name">
                <Field label="Army name" class="text plain unlabelled" placeholder="Army name" value={at!(army.name)} />
                <p role="status">{army_summary(army)}</p>
            </div>
            <Allegiance army={army.clone()} review={*review} />
            if !army.unresolved.is_empty() {
                <div class="alert" role="group" aria-label="Not found">
                    <p>
                        {format!("No stats were found for {}, left out until picked:", counted(army.unresolved.len(), "unit"))}
                    </p>
                    <div class="listing">
                        for row in unresolved { <UnresolvedRow key={row.key} army={army.clone()} row={row.clone()} /> }
                    </div>
                </div>
            }
            <>{doubted([&**army])}</>
            if !warnings.is_empty() {
                <Fold title={format!("{} from the import", counted(warnings.len(), "note"))} open={*review}>
                    <ul class="note">{for warnings.iter().map(|warning| html! { <li>{prose(warning)}</li> })}</ul>
                </Fold>
            }
            if *review {
                {units}
            } else if !army.units.is_empty() {
                // A long army that takes the place of a short one starts folded.
                <><Fold key={short.to_string()} title="Units and leaders" open={short}>{units}</Fold></>
            }
            if !left_out.is_empty() {
                <Fold title={format!("{} not modelled", counted(left_out.len(), "rule"))}>
                    {note(&left_out.join(", "))}
                </Fold>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct UnitRowProps {
    army: Bound<Army>,
    row: Row<Unit>,
    /// Every unit's name, as the results number it.
    titles: Rc<[String]>,
    tone: Tone,
}

#[component]
fn UnitRow(UnitRowProps { army, row, titles, tone }: &UnitRowProps) -> Html {
    let (dialogs, toaster) = (use_dialogs(), use_context::<Toaster>().unwrap_or_default());
    let (unit, place, name) = (&row.value, row.index, &titles[row.index]);
    let leaders = army.attachments.iter().filter(|it| it.bodyguard == place).filter_map(|it| titles.get(it.leader));
    let leaders: Vec<&str> = leaders.map(String::as_str).collect();
    let led = if leaders.is_empty() { String::new() } else { format!(" · led by {}", leaders.join(" and ")) };
    let mut held = unit.models.iter().flat_map(|group| Datasheet::default().held(group));
    let missing = held.find(|held| held.is_missing).map(|held| held.name);
    let situations = unit.situation.iter().map(|situation| situation.word().to_owned());
    let remarks = enhancements_of(unit).into_iter().chain(situations).flat_map(|remark| [" · ".to_owned(), remark]);
    let detail = [unit_summary(unit), remarks.collect(), led].concat();
    let save = library::saver(&toaster, army.shared(), move |army| Saved::Unit(army.apart(army.units[place].clone())));
    let onclose = dialogs.close();
    html! {
        <div role="group" aria-label={name.clone()}>
            {titled(name, &detail)}
            if can_lead(unit) || army.bodyguard_of(place).is_some() { {bodyguards(army, place, titles)} }
            <RowMenu name={name.clone()}>
                {button("", "Size and wargear…", dialogs.show(Open::Loadout))}
                if unit.datasheet.is_some() { {button("", "Enhancement…", dialogs.show(Open::Enhancement))} }
                {button("", "Edit the stats…", dialogs.show(Open::Stats))}
                {button("", "Save to my units", save)}
                {button("", "Remove", row.removed_by(&army.on(move |army| army.remove(place))))}
            </RowMenu>
            <>{doubts(unit)}</>
            if let Some(missing) = missing {
                {button("quiet missing", &format!("Not found: {missing}. Pick it…"), dialogs.show(Open::Loadout))}
            }
            if *dialogs.0 == Open::Loadout {
                <Loadout unit={unit.clone()} {onclose} />
            } else if *dialogs.0 == Open::Enhancement {
                <Enhancements unit={unit.clone()} detachments={army.detachments.clone()} {onclose} />
            } else if *dialogs.0 == Open::Stats {
                <Dialog title="Edit the stats" {onclose}>
                    <UnitForm unit={unit.clone()} role="Unit" tone={*tone} phase={Phase::Both} />
                </Dialog>
            }
        </div>
    }
}

/// The choice of whom a character joins.
fn bodyguards(army: &Bound<Army>, leader: usize, titles: &[String]) -> Html {
    let current = army.bodyguard_of(leader);
    let is_offered = |&place: &usize| !can_lead(&army.units[place]) || current == Some(place);
    let places: Vec<Option<usize>> =
        [None].into_iter().chain((0..army.units.len()).filter(is_offered).map(Some)).collect();
    let label = |place: &Option<usize>| place.map_or("On its own".to_owned(), |it| format!("Leads {}", titles[it]));
    let (labels, chosen) = (places.iter().map(label).collect(), places.iter().position(|&place| place == current));
    let (bound, alone) = (army.clone(), places.len() == 1);
    let onchoose = Callback::from(move |choice: usize| {
        let bodyguard = places.get(choice).copied().flatten();
        bound.edit(move |army| army.attach(leader, bodyguard));
    });
    let label = format!("{} joins", titles[leader]);
    html! { if !alone { <Select {label} class="unlabelled" options={Options { labels, chosen, onchoose }} /> } }
}

#[derive(PartialEq, Properties)]
struct UnresolvedRowProps {
    army: Bound<Army>,
    row: Row<Unresolved>,
}

#[component]
fn UnresolvedRow(UnresolvedRowProps { army, row }: &UnresolvedRowProps) -> Html {
    let (dialogs, Unresolved { name, points }, place, bound) = (use_dialogs(), &*row.value, row.index, army.clone());
    let onpick = Callback::from(move |unit| bound.edit(move |army| army.resolve(place, unit)));
    html! {
        <div role="group" aria-label={name.clone()}>
            {titled(name, &priced("Not found".to_owned(), *points))}
            {button("", "Pick…", dialogs.show(Open::Picker))}
            {button("quiet", "Remove", row.remove())}
            if *dialogs.0 == Open::Picker {
                <Picker
                    title={format!("Pick a unit for {name}")} onpick={dialogs.then(onpick)} onclose={dialogs.close()}
                />
            }
        </div>
    }
}
