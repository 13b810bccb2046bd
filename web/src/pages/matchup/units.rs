//! The unit cards, and what lies between them.

use attrition::{
    input::Real,
    wh40k::{Edition, Matchup, Order, Part, Split, Unit, insight::Prospects},
};
use yew::prelude::*;

use super::{activation, play::Played, sides};
use crate::{
    controls::{Flip, Icon, button, icon_button},
    roster::UnitTools,
    state::{Bound, at},
    unit_form::{Hints, UnitCard, refitted},
    work::{self, Answered, Solving},
};

#[derive(PartialEq, Properties)]
pub struct UnitsProps {
    pub matchup: Bound<Matchup>,
    /// Whether the second unit attacks too.
    pub duel: bool,
    pub prospects: Solving<Matchup, Prospects>,
    pub played: Option<Played>,
}

/// For each card, the datasheet that Edit was pressed on, and to what end. The first two follow their units through a flip.
type Edits = [Option<(Option<String>, bool)>; Split::MAX_TARGETS + 1];

/// The first two places are the matchup's `units`, and the rest its `more_targets`.
fn unit_at(matchup: &Bound<Matchup>, place: usize) -> (Bound<Unit>, Callback<Unit>) {
    if let Some(index) = place.checked_sub(2) {
        let unit: Bound<Unit> = at!(matchup.more_targets[index]);
        let target = unit.clone();
        (unit, Callback::from(move |picked| target.set(Unit { situation: Vec::new(), ..picked })))
    } else {
        let target = matchup.clone();
        (at!(matchup.units[place]), Callback::from(move |picked| target.edit(move |it| it.put(place, picked))))
    }
}

#[component]
pub fn Units(UnitsProps { matchup, duel, prospects, played }: &UnitsProps) -> Html {
    let (flipping, edits) = (use_state_eq(|| false), use_state_eq(Edits::default));
    let (duel, has_rules) = (*duel, matchup.rules != Edition::Simple);
    let targets = if duel { 1 } else { 1 + matchup.more_targets.len().min(Split::MAX_TARGETS - 1) };
    let (parts, roles) = match matchup.order {
        _ if targets > 1 => ([Part::Attacker, Part::Target], ["Attacker", "Target 1"]),
        _ if !duel => (matchup.parts_in_attack(), ["Attacker", "Target"]),
        Order::Alternating => ([Part::Both; 2], ["Attacks first", "Replies"]),
        Order::Simultaneous => ([Part::Both; 2], ["First unit", "Second unit"]),
    };
    let activates = !duel && has_rules && targets == 1;
    let card = |place: usize| {
        let ((unit, onpick), side) = (unit_at(matchup, place), place.min(1));
        let role = roles.get(place).map_or_else(|| format!("Target {place}"), |&role| role.to_owned());
        let (tone, datasheet) = (sides(matchup)[side].tone, unit.datasheet.clone());
        let slot = if place < 2 { tone as usize } else { place };
        let chosen = edits[slot].as_ref().filter(|(then, _)| *then == datasheet);
        let editing = chosen.map_or(datasheet.is_none(), |(_, editing)| *editing);
        let state = edits.clone();
        let onedit = Callback::from(move |_| {
            let mut edits = (*state).clone();
            edits[slot] = Some((datasheet.clone(), !editing));
            state.set(edits);
        });
        let is_about_it = |last: &&Answered<Matchup, Prospects>| {
            last.input.flipped == matchup.flipped && last.input.units[side].datasheet == unit.datasheet
        };
        let hints = (targets == 1).then(|| {
            prospects.last.as_ref().filter(is_about_it).map(|last| Hints::new(last, side)).unwrap_or_default()
        });
        let used = played.as_ref().and_then(|played| played.used(matchup, side, &[true, false])).map(Into::into);

        let remove = matchup.on(move |matchup| remove_target(matchup, place));
        let tools = html! {
            <UnitTools unit={refitted(&unit)} role={role.clone()} {onpick}>
                <button type="button" aria-expanded={editing.to_string()} onclick={onedit}>{"Edit"}</button>
                if place > 0 && targets > 1 { {icon_button(Icon::Close, &format!("Remove target {place}"), Some(remove))} }
            </UnitTools>
        };
        let chips = html! { if place == 1 && activates { {activation::replies(matchup)} } };
        let distance = at!(matchup.distance);
        let onwithin = Callback::from(move |inches: u32| distance.set(Some(Real::clamped(inches.into()))));
        // A new key draws the card afresh after a flip, which starts its animation.
        html! {
            <UnitCard
                key={format!("{place} {}", matchup.flipped)} {unit} {role} {tone} edition={matchup.rules}
                phase={matchup.phase} part={parts[side]} {hints} {used} measured={matchup.distance.is_some()} {onwithin}
                {editing} {tools} {chips}
            />
        }
    };
    let setter = flipping.setter();
    let onclick = matchup.on(Matchup::flip).reform(move |_| setter.set(true));
    let waiting = matches!(prospects.status.phase, work::Phase::Busy(_));
    let old_hints = prospects.status.dimming().map(|_| "old-hints");
    let another = if targets == 1 { "+ a second target, to split fire" } else { "+ another target" };
    html! {
        <>
            <div class={classes!("pair", flipping.then_some("flipping"), old_hints)}>
                <>{card(0)}</>
                <div class="between">
                    {activation::phases(matchup, duel)}
                    if has_rules || matchup.distance.is_some() { {activation::distance(matchup)} }
                    <Flip {onclick} />
                    if activates { {activation::charge(matchup)} }
                    <div hidden=true aria-busy={waiting.to_string()} />
                </div>
                <>{for (1..=targets).map(card)}</>
            </div>
            if !duel && has_rules && targets < Split::MAX_TARGETS {
                {button("quiet another", another, matchup.on(add_target))}
            }
        </>
    }
}

/// A copy of the last target, so that there is an answer until the player picks another.
fn add_target(matchup: &mut Matchup) {
    if matchup.more_targets.len() + 1 < Split::MAX_TARGETS {
        matchup.more_targets.push(matchup.more_targets.last().unwrap_or(&matchup.units[1]).clone());
    }
}

fn remove_target(matchup: &mut Matchup, place: usize) {
    let index = place.saturating_sub(2);
    if index < matchup.more_targets.len() {
        let removed = matchup.more_targets.remove(index);
        if place == 1 {
            matchup.units[1] = removed;
        }
    }
}
