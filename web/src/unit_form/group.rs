//! A model group's line of a datasheet, with its weapons.

use attrition::wh40k::{ModelGroup, Phase, Range, Save, Weapon};
use yew::prelude::*;

use super::{Arms, Holder, abilities, name_or, switches, tags, unmodelled, weapon::WeaponForm};
use crate::{
    controls::{Entry, Field, button, row_buttons, row_menu, toggle},
    state::{Bound, at},
};

#[derive(PartialEq, Properties)]
pub(super) struct GroupFormProps {
    pub groups: Bound<Vec<ModelGroup>>,
    pub index: usize,
    pub arms: Arms,
    /// Unfolds the weapons that are not in use.
    pub reveal: Callback<bool>,
}

#[component]
pub(super) fn GroupForm(GroupFormProps { groups, index, arms, reveal }: &GroupFormProps) -> Html {
    let options = use_state_eq(|| false);
    let group = groups.item::<ModelGroup>(*index);
    let name = name_or(&group.name, "Models");
    let weapons = at!(group.weapons);
    let weapon = |index| html! { <WeaponForm weapons={weapons.clone()} {index} arms={*arms} /> };

    let range = if arms.phase == Phase::Fight { Range::Melee } else { Range::Unstated };
    let add = weapons.on(move |weapons| weapons.push(Weapon { name: "Weapon".to_owned(), range, ..Weapon::default() }));
    let (reveal, hidden) = (reveal.clone(), !arms.attacks);
    let add = add.reform(move |_| {
        if hidden {
            reveal.emit(true);
        }
    });
    let state = options.clone();
    let mut menu = row_buttons(groups, *index, 1);
    menu.insert(0, button("", "Character and keywords", Callback::from(move |_| state.set(!*state))));
    let holder = if group.character { Holder::Leader } else { Holder::Models };
    html! {
        <div class="group" role="group" aria-label={name.to_owned()}>
            <div class="line">
                <div class="name">
                    <Field label="Model name" class="text plain unlabelled" placeholder="Model" value={at!(group.name)} />
                    if group.character { <span class="tag">{"Leader"}</span> }
                </div>
                <Field label="Models" numeric=true value={at!(group.count)} />
                <Field label="T" name="Toughness" numeric=true value={at!(group.toughness)} />
                <Field label="Sv" name="Save" numeric=true value={at!(group.save)} />
                <Field label="Inv" name="Invulnerable save" numeric=true placeholder="–" value={blank_for_none(at!(group.invulnerable))} />
                <Field label="W" name="Wounds" numeric=true value={at!(group.wounds)} />
                {row_menu(name, menu)}
            </div>
            if *options {
                {toggle("An attached character", &at!(group.character))}
                {tags::keywords(&at!(group.keywords))}
            }
            {abilities(&at!(group.abilities), holder, html! { <>{switches(&at!(group.switches))}{button("quiet", "+ weapon", add)}</> })}
            {unmodelled(&group.unmodelled)}
            <>{for (0..weapons.len()).map(weapon)}</>
        </div>
    }
}

/// A datasheet leaves the cell empty when a model has no invulnerable save.
fn blank_for_none(save: Bound<Save>) -> Entry {
    Entry::new(save, |save| save.0.map(|target| target.to_string()).unwrap_or_default(), Entry::parse)
}
