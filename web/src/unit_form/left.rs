//! Steppers for what is left of a unit.

use attrition::wh40k::{Edition, ModelGroup, Remains, Unit};
use yew::prelude::*;

use crate::{controls::stepper, format::name, state::Bound};

#[derive(PartialEq, Properties)]
pub struct LeftProps {
    pub unit: Bound<Unit>,
    pub edition: Edition,
}

/// The models left, and the wounds on the one that is hit next. A unit of several groups can say which are left.
#[component]
pub fn Left(LeftProps { unit, edition }: &LeftProps) -> Html {
    let by_group = use_state_eq(|| false);
    let (edition, now) = (*edition, unit.remains(*edition));
    let remains = unit.through("left", now.clone(), move |unit, change| {
        let mut remains = unit.remains(edition);
        change(&mut remains);
        unit.set_remains(&remains);
    });
    let wounds = |label: &str, path: &str, place: usize| {
        let (full, left) = (unit.models[place].wounds.get(), now.groups()[place]);
        let read = move |remains: &Remains| remains.groups().get(place).map_or(1, |group| group.wounds);
        let value = count(&remains, path, read, move |remains, wounds| remains.set_wounds(place, wounds));
        // The simple rules know only whole models.
        let can_be_hurt = full > 1 && left.models > 0 && (edition != Edition::Simple || left.wounds < full);
        html! { if can_be_hurt { {stepper(label, &value, 1..=full, &format!("of {full} W"))} } }
    };
    let row = |(place, group): (usize, &ModelGroup)| {
        let (title, full) = (name(group.title()), group.count.get());
        let read = move |remains: &Remains| remains.groups().get(place).map_or(0, |group| group.models);
        let write = move |remains: &mut Remains, models| remains.set_group_models(place, models);
        let models = count(&remains, &format!("models[{place}]"), read, write);
        let fewest = u32::from(now.models() == *models);
        html! {
            <li>
                <span class="titled"><b>{&title}</b><small>{own_weapons(unit, group)}</small></span>
                {stepper(&format!("{title} left"), &models, fewest..=full, &format!("of {full}"))}
                {wounds(&format!("Wounds left on {title}"), &format!("wounds[{place}]"), place)}
            </li>
        }
    };
    let size: u32 = unit.models.iter().map(|group| group.count.get()).sum();
    let models = count(&remains, "models", Remains::models, Remains::set_models);
    let (open, several) = (*by_group, unit.models.len() > 1);
    html! {
        <>
            <div class="left">
                if size > 1 { {stepper("Models left", &models, 1..=size, &format!("of {size}"))} }
                if let Some(front) = now.front() { {wounds("Wounds left", "wounds", front)} }
                if several {
                    <button
                        type="button" class="quiet opener" aria-label="Which models are left"
                        aria-expanded={open.to_string()} onclick={move |_| by_group.set(!open)}
                    >{"Which"}</button>
                }
            </div>
            if open && several { <ul class="which">{for unit.models.iter().enumerate().map(row)}</ul> }
        </>
    }
}

/// Binds one count of what is left.
fn count(
    remains: &Bound<Remains>,
    path: &str,
    read: impl Fn(&Remains) -> u32 + 'static,
    write: impl Fn(&mut Remains, u32) + 'static,
) -> Bound<u32> {
    remains.through(path, read(remains), move |remains, change| {
        let mut count = read(remains);
        change(&mut count);
        write(remains, count);
    })
}

/// What tells a group from another of the same name.
fn own_weapons(unit: &Unit, group: &ModelGroup) -> String {
    let namesakes = || unit.models.iter().filter(|other| other.name == group.name);
    let has = |group: &ModelGroup, weapon: &str| group.weapons.iter().any(|other| other.name == weapon);
    let own = group.weapons.iter().filter(|weapon| !namesakes().all(|other| has(other, &weapon.name)));
    let mut names: Vec<String> = own.map(|weapon| name(weapon.profile_of.as_deref().unwrap_or(&weapon.name))).collect();
    names.dedup();
    names.join(", ")
}
