//! The controls of a unit's turn: its phase, the distance, the charge, and what its target does back.

use attrition::{
    input::{Real, Signed},
    wh40k::{
        Matchup, Phase, Situation,
        odds::{Charge, ChargeRules},
    },
};
use yew::prelude::*;

use crate::{
    controls::{Field, Segmented, between_steps, note, toggle_chip},
    state::{Bound, at},
};

/// The first step gives the charge of a unit that has just arrived, or else half the range of a rifle.
const USUAL_CHARGE: f64 = 9.0;
const USUAL_RANGE: f64 = 12.0;

pub fn phases(matchup: &Bound<Matchup>, duel: bool) -> Html {
    let both = if duel { "Shoot and fight" } else { "Shoot and charge" };
    let phases = [(Phase::Shooting, "Shoot"), (Phase::Fight, "Fight"), (Phase::Both, both)];
    let options = at!(matchup.phase).among_named(&phases);
    html! { <Segmented label="Phase" {options} /> }
}

/// Steps go to whole inches, and the one below 1 takes the distance away.
pub fn distance(matchup: &Bound<Matchup>) -> Html {
    let (distance, usual) =
        (at!(matchup.distance), if matchup.phase == Phase::Both { USUAL_CHARGE } else { USUAL_RANGE });
    let step = |next: fn(f64) -> f64| {
        let onclick = distance.on(move |distance| {
            let inches = distance.map_or(usual, |inches| next(inches.get()));
            *distance = (inches > 0.0).then(|| Real::clamped(inches));
        });
        (onclick, false)
    };
    let steps = [step(|inches| inches.ceil() - 1.0), step(|inches| inches.floor() + 1.0)];
    let field = html! {
        <Field label="Distance in inches" class="unlabelled" numeric=true placeholder="any" value={distance.optional()} />
    };
    between_steps("Distance", (field, 3), if matchup.distance.is_some() { "inches" } else { "range" }, steps)
}

fn chip(label: &str, explanation: &str, value: &Bound<bool>) -> Html {
    toggle_chip(label, Some(explanation.to_owned()), **value, value.on(|on| *on = !*on))
}

/// What is added to a charge that is rolled.
pub fn charge(matchup: &Bound<Matchup>) -> Html {
    if matchup.phase != Phase::Both || (matchup.distance.is_none() && matchup.charge == Charge::default()) {
        return Html::default();
    }
    let charge = at!(matchup.charge);
    let bonus = at!(charge.bonus);
    let step = |by: i32| (bonus.on(move |bonus| *bonus = Signed::clamped(bonus.get() + by)), false);
    let field = html! { <Field label="Bonus to the charge" class="unlabelled" value={bonus.clone()} /> };
    let why = ChargeRules::of(matchup).ok().map(|rules| rules.why.join(" and ")).filter(|why| !why.is_empty());
    html! {
        <div class="charge" role="group" aria-label="Charge roll">
            <span>{"Charge roll"}</span>
            {between_steps("Bonus to the charge", (field, 2), "bonus", [step(-1), step(1)])}
            {chip("Re-roll", "A failed charge is rolled again.", &at!(charge.reroll))}
            if let Some(why) = why { {note(&format!("It already counts {why}."))} }
        </div>
    }
}

/// The target's chips.
pub fn replies(matchup: &Bound<Matchup>) -> Html {
    let charges = matchup.phase == Phase::Both || matchup.units[0].is(Situation::Charged);
    html! {
        if matchup.phase != Phase::Shooting {
            if charges || matchup.overwatch {
                {chip("Fires Overwatch", "Its survivors shoot before the charge.", &at!(matchup.overwatch))}
            }
            {chip("Strikes back", "It fights too, in its turn.", &at!(matchup.strike_back))}
        }
    }
}
