//! A model group's line of a datasheet, with its weapons.

use attrition::wh40k::{ModelGroup, Save};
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
}

#[component]
pub(super) fn GroupForm(GroupFormProps { groups, index, arms }: &GroupFormProps) -> Html {
    let options = use_state_eq(|| false);
    let group = groups.item::<ModelGroup>(*index);
    let name = name_or(&group.name, "Models");
    let weapons = at!(group.weapons);
    let weapon = |index| html! { <WeaponForm weapons={weapons.clone()} {index} arms={*arms} /> };

    let state = options.clone();
    let mut menu = row_buttons(groups, *index, 1);
    menu.insert(0, button("", "Abilities and keywords", Callback::from(move |_| state.set(!*state))));
    let invulnerable = blank_for_none(at!(group.invulnerable));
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
                <Field label="Inv" name="Invulnerable save" numeric=true placeholder="–" value={invulnerable} />
                <Field label="W" name="Wounds" numeric=true value={at!(group.wounds)} />
                {row_menu(name, menu)}
            </div>
            if *options {
                {toggle("An attached character", &at!(group.character))}
                {tags::keywords(&at!(group.keywords))}
            }
            if *options || group.character || !group.abilities.is_empty() || !group.switches.is_empty() {
                {abilities(&at!(group.abilities), holder, switches(&at!(group.switches)))}
            }
            {unmodelled(&group.unmodelled)}
            <>{for (0..weapons.len()).map(weapon)}</>
        </div>
    }
}

/// A datasheet leaves the cell empty when a model has no invulnerable save.
fn blank_for_none(save: Bound<Save>) -> Entry {
    Entry::new(save, |save| save.0.map(|target| target.to_string()).unwrap_or_default(), Entry::parse)
}
