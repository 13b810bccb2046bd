//! The two unit cards, and what lies between them.

use std::rc::Rc;

use attrition::{
    input::Real,
    wh40k::{Edition, Matchup, Order, Part, Phase, insight::Prospects},
};
use yew::prelude::*;

use super::sides;
use crate::{
    controls::{Field, Flip, Segmented},
    roster::UnitTools,
    state::{Bound, at},
    unit_form::{Hints, UnitCard, refitted},
    work::{self, Answered, Solving},
};

/// The weapons that an answer has one unit use, with the matchup that it answers.
#[derive(Clone, PartialEq)]
pub struct Used(Rc<Matchup>, Rc<[[usize; 2]]>);

impl Used {
    pub fn new<A>(answered: &Answered<Matchup, A>, places: &[[usize; 2]]) -> Self {
        Self(answered.input.clone(), places.into())
    }

    /// An earlier answer's will do while the next is on its way, if the weapons are where they were.
    fn places(&self, matchup: &Matchup, side: usize) -> Option<Rc<[[usize; 2]]>> {
        let [then, now] = [&*self.0, matchup].map(|it| it.units[side].models.iter().map(|group| &group.weapons));
        (self.0.phase == matchup.phase && then.eq(now)).then(|| self.1.clone())
    }
}

#[derive(PartialEq, Properties)]
pub struct UnitsProps {
    pub matchup: Bound<Matchup>,
    /// Whether the second unit attacks too.
    pub duel: bool,
    pub prospects: Solving<Matchup, Prospects>,
    pub used: [Option<Used>; 2],
}

#[component]
pub fn Units(UnitsProps { matchup, duel, prospects, used }: &UnitsProps) -> Html {
    let flipping = use_state_eq(|| false);
    // By colour, so that it follows a unit through a flip: the datasheet that Edit was pressed on, and to what end.
    let edits = use_state_eq(<[Option<(Option<String>, bool)>; 2]>::default);
    let parts = if *duel { [Part::Both; 2] } else { [Part::Attacker, Part::Target] };
    let roles = match matchup.order {
        _ if !duel => ["Attacker", "Target"],
        Order::Alternating => ["Attacks first", "Replies"],
        Order::Simultaneous => ["First unit", "Second unit"],
    };
    let card = |side: usize| {
        let (unit, tone) = (at!(matchup.units[side]), sides(matchup)[side].tone);
        let (colour, datasheet) = (tone as usize, unit.datasheet.clone());
        let chosen = edits[colour].as_ref().filter(|(then, _)| *then == datasheet);
        let editing = chosen.map_or(datasheet.is_none(), |(_, editing)| *editing);
        let state = edits.clone();
        let onedit = Callback::from(move |_| {
            let mut edits = (*state).clone();
            edits[colour] = Some((datasheet.clone(), !editing));
            state.set(edits);
        });
        let is_about_it = |last: &&Answered<Matchup, Prospects>| {
            last.input.flipped == matchup.flipped && last.input.units[side].datasheet == unit.datasheet
        };
        let hints = prospects.last.as_ref().filter(is_about_it).map(|last| Hints::new(last, side)).unwrap_or_default();
        let used = used[side].as_ref().and_then(|used| used.places(matchup, side));

        let target = matchup.clone();
        let onpick = Callback::from(move |unit| target.edit(move |matchup| matchup.put(side, unit)));
        let tools = html! {
            <UnitTools unit={refitted(&unit)} role={roles[side]} {onpick}>
                <button type="button" aria-expanded={editing.to_string()} onclick={onedit}>{"Edit"}</button>
            </UnitTools>
        };
        let distance = at!(matchup.distance);
        let onwithin = Callback::from(move |inches: u32| distance.set(Some(Real::clamped(inches.into()))));
        // A new key draws the card afresh after a flip, which starts its animation.
        html! {
            <UnitCard
                key={format!("{side} {}", matchup.flipped)} {unit} role={roles[side]} {tone} edition={matchup.rules}
                phase={matchup.phase} part={parts[side]} {hints} {used} measured={matchup.distance.is_some()} {onwithin}
                {editing} {tools}
            />
        }
    };
    let setter = flipping.setter();
    let onclick = matchup.on(Matchup::flip).reform(move |_| setter.set(true));
    let waiting = matches!(prospects.status.phase, work::Phase::Busy(_));
    let old_hints = prospects.status.dimming().map(|_| "old-hints");
    html! {
        <div class={classes!("pair", flipping.then_some("flipping"), old_hints)}>
            <>{card(0)}</>
            <div class="between">
                <Segmented label="Phase" options={at!(matchup.phase).among(Phase::ALL)} />
                if matchup.rules != Edition::Simple || matchup.distance.is_some() {
                    <Field
                        label="Distance" name="Distance in inches" class="distance" numeric=true placeholder="inches"
                        value={at!(matchup.distance).optional()}
                    />
                }
                <Flip {onclick} />
                <div hidden=true aria-busy={waiting.to_string()} />
            </div>
            <>{card(1)}</>
        </div>
    }
}
