//! The inputs that Attack and Duel share.

use attrition::wh40k::{Edition, Matchup, Phase, Unit};
use yew::prelude::*;

use super::sides;
use crate::{
    controls::{Icon, Segmented},
    roster::UnitTools,
    state::{Bound, at},
    unit_form::UnitForm,
};

pub fn toolbar(matchup: &Bound<Matchup>) -> Html {
    html! {
        <>
            <Segmented label="Rules" options={at!(matchup.rules).among(Edition::ALL)} />
            <Segmented label="Phase" options={at!(matchup.phase).among(Phase::ALL)} />
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct UnitsProps {
    pub matchup: Bound<Matchup>,
    pub roles: [&'static str; 2],
    /// Whether the second unit attacks too.
    pub replies: bool,
}

#[component]
pub fn Units(UnitsProps { matchup, roles, replies }: &UnitsProps) -> Html {
    let flipping = use_state_eq(|| false);
    let form = |index: usize| {
        let (unit, tone) = (at!(matchup.units[index]), sides(matchup)[index].tone);
        let target = matchup.clone();
        let onpick = Callback::from(move |unit| target.edit(move |matchup| put(matchup, index, unit)));
        let tools = html! { <UnitTools unit={unit.clone()} role={roles[index]} {onpick} /> };
        // A new key draws the card afresh after a flip, which starts its animation.
        html! {
            <UnitForm
                key={format!("{index} {}", matchup.flipped)} {unit} role={roles[index]} {tone} phase={matchup.phase}
                attacks={index == 0 || *replies} {tools}
            />
        }
    };
    let setter = flipping.setter();
    let onclick = matchup.on(Matchup::flip).reform(move |_| setter.set(true));
    html! {
        <div class={classes!("inputs", flipping.then_some("flipping"))}>
            <>{form(0)}</>
            <button type="button" class="flip" {onclick}>{Icon::Flip.view()}{"Flip"}</button>
            <>{form(1)}</>
        </div>
    }
}

/// A picked unit stands where the old one stood. It has more to it than the simple rules can take.
fn put(matchup: &mut Matchup, index: usize, unit: Unit) {
    let situation = std::mem::take(&mut matchup.units[index].situation);
    matchup.units[index] = Unit { situation, ..unit };
    if matchup.rules == Edition::Simple {
        matchup.rules = Edition::default();
    }
}
