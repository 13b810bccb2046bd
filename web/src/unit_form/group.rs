//! A model group's line of a datasheet, with its weapons.

use attrition::wh40k::{ModelGroup, Save};
use yew::prelude::*;

use super::{Arms, Holder, abilities, cell, switches, tags, unmodelled, weapon::WeaponForm};
use crate::{
    controls::{Entry, button, row_buttons, row_menu, toggle},
    pages::parts::{Holds, entry, field},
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
    let name = group.title();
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
                    {field(Holds::Name, "Model name", "Model", entry!(group.name))}
                    if group.character { <span class="tag">{"Leader"}</span> }
                </div>
                {cell("Models", "Models", Holds::Whole, entry!(group.count))}
                {cell("T", "Toughness", Holds::Whole, entry!(group.toughness))}
                {cell("Sv", "Save", Holds::Whole, entry!(group.save))}
                {cell("Inv", "Invulnerable save", Holds::Whole, invulnerable)}
                {cell("W", "Wounds", Holds::Whole, entry!(group.wounds))}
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
