//! A unit's named rules and situations: those that it has, its detachments, and what the catalogue offers it.

mod chips;
mod offers;
mod words;

use attrition::wh40k::{NamedRule, Part, Phase, Setting, Unit};
use attrition_roster::faction_of;
pub use chips::RuleChips;
use offers::Offers;
pub use words::{effects, sentence};
use yew::prelude::*;

use super::{Hints, Situations};
use crate::{
    controls::{button, note},
    roster::{
        catalogue::{Factions, factions_of, use_catalogue},
        detachments::{self, Detachments},
    },
    state::{Bound, at},
};

#[derive(PartialEq, Properties)]
pub struct InPlayProps {
    pub unit: Bound<Unit>,
    pub part: Part,
    pub phase: Phase,
    /// Whether it is in no army. One in an army has the army's detachments, stratagems and leaders.
    #[prop_or_default]
    pub alone: bool,
    /// Shows only the chips, with the rest behind one button.
    #[prop_or_default]
    pub brief: bool,
    /// What the chips that are off would change, where the unit has an enemy.
    #[prop_or_default]
    pub hints: Option<Hints>,
    /// Whether the scenario states a distance.
    #[prop_or_default]
    pub measured: bool,
    /// Sets the distance that a rule waits for.
    #[prop_or_default]
    pub onwithin: Callback<u32>,
    /// More chips, after the situations.
    #[prop_or_default]
    pub chips: Html,
}

/// A unit's rules and situations, as one line of chips.
#[component]
pub fn InPlay(InPlayProps { unit, part, phase, alone, brief, hints, measured, onwithin, chips }: &InPlayProps) -> Html {
    let opened = use_state_eq(|| false);
    let loaded = use_catalogue(factions_of([&**unit]));
    let factions = loaded.clone().and_then(Result::ok);
    let outdated = factions.as_ref().filter(|factions| factions.catalogue().is_outdated(unit));
    let is_known = |factions: &Factions| unit.datasheet.iter().any(|id| factions.catalogue().datasheet(id).is_some());
    let offered = factions.clone().filter(|factions| *alone && outdated.is_none() && is_known(factions));
    let (open, only_chips) = (*opened, *brief && !*opened);

    // Typing a stat changes none of this, and a faction may have seventy detachments to list.
    let listed = offered.clone().filter(|_| !only_chips);
    let chosen = use_memo((unit.path(), unit.datasheet.clone(), unit.detachments.clone(), listed), |(.., listed)| {
        listed.clone().map(|factions| detachments(unit, factions))
    });
    let rules = if *alone { unit.named_rules(*part, *phase) } else { NamedRule::all(unit.all_switches()) };
    let bound = unit.clone();
    let onset = Callback::from(move |(rule, setting): (NamedRule, Setting)| {
        bound.edit(move |unit| rule.set(unit.all_switches_mut(), &setting));
    });
    let bound = unit.clone();
    let onremove = Callback::from(move |rule: NamedRule| bound.edit(move |unit| rule.remove_from(unit)));
    let opener = match () {
        () if !brief => offered.as_ref().map(|_| "+ stratagem or rule"),
        () if *alone && unit.datasheet.is_some() && unit.detachments.is_empty() => Some("+ detachment or rule"),
        () => Some("+ rule"),
    };
    html! {
        <div class="in-play">
            if let Some(factions) = outdated { {update(unit, factions.clone())} }
            <RuleChips {rules} {onset} {onremove} brief={only_chips} hints={hints.clone().unwrap_or_default()}>
                <Situations
                    situations={at!(unit.situation)} phase={*phase} attacks={*part != Part::Target}
                    hints={hints.clone()} measured={*measured} {onwithin} brief={only_chips}
                />
                <>{chips.clone()}</>
                if let Some(label) = opener {
                    <button type="button" class="quiet" aria-expanded={open.to_string()} onclick={move |_| opened.set(!open)}>
                        {label}
                    </button>
                }
            </RuleChips>
            <>{Option::clone(&chosen)}</>
            if let Some(factions) = offered.filter(|_| open) {
                <Offers unit={unit.clone()} {factions} part={*part} phase={*phase} />
            }
            if *alone && !only_chips && matches!(loaded, Some(Err(_))) {
                {note("The catalogue could not be loaded, so no other rules are on offer. The figures do not need it.")}
            }
        </div>
    }
}

fn update(unit: &Bound<Unit>, factions: Factions) -> Html {
    html! {
        <div class="outdated">
            <p>{"This unit was saved without its present rules. It plays as it was saved."}</p>
            {button("", "Bring it up to date", unit.on(move |unit| factions.catalogue().update(unit)))}
        </div>
    }
}

fn detachments(unit: &Bound<Unit>, factions: Factions) -> Html {
    let faction = faction_of(unit.datasheet.as_deref().unwrap_or_default()).to_owned();
    let offered = factions.catalogue().faction(&faction).map(detachments::names).unwrap_or_default();
    let bound = unit.clone();
    let onchange = Callback::from(move |names: Vec<String>| {
        detachments::remember(&faction, &names);
        let factions = factions.clone();
        bound.edit(move |unit| factions.catalogue().set_detachments(unit, &names));
    });
    html! { <Detachments {offered} chosen={unit.detachments.clone()} {onchange} /> }
}
