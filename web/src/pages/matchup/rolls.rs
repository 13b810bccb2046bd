//! The side panel of charge and battle-shock chances.

use attrition::wh40k::{
    Matchup,
    odds::{ChargeRules, TwoDiceTest},
};
use yew::prelude::*;

use super::{MatchupProps, sides};
use crate::{
    controls::{Field, Figure, Fold, figures, note, toggle},
    format::chance,
    state::{Bound, at},
};

/// The panel starts on the charge of a unit that has just arrived, and on a common Leadership.
const USUAL_GAP: u32 = 9;
const USUAL_LEADERSHIP: u32 = 6;

/// An attack rolls its own charge, so it has one here only from a link that states it.
pub fn panel(matchup: &Bound<Matchup>, duel: bool) -> Html {
    let with_charge = duel || matchup.charge_roll.is_some();
    let shock = at!(matchup.battle_shock_roll).or(TwoDiceTest::against(USUAL_LEADERSHIP));
    let passed = chance(shock.dice().passes_battle_shock(shock.needed.get()));
    let open = matchup.charge_roll.is_some() || matchup.battle_shock_roll.is_some();
    html! {
        <Fold title={if with_charge { "Charge and battle-shock" } else { "Battle-shock" }} class="card" {open}>
            if with_charge { <Charge input={matchup.clone()} />{note("Round a distance up to whole inches.")} }
            <Roll
                name="Battle-shock" needed="Leadership" test={shock}
                answer={Figure::new(passed, "to pass battle-shock")}
            />
        </Fold>
    }
}

/// The first unit's charge, with what the rules of both units do to it.
#[component]
fn Charge(MatchupProps { input }: &MatchupProps) -> Html {
    let test = at!(input.charge_roll).or(TwoDiceTest::against(USUAL_GAP));
    let rules = ChargeRules::of(input).ok();
    let made = |rules: &ChargeRules| chance(rules.with(test.dice()).charge(input.rules, test.needed.get().into()));
    let answer = Figure::new(rules.as_ref().map_or_else(|| "–".to_owned(), made), "to make the charge");
    let why = rules.map(|rules| rules.why.join(" and ")).filter(|why| !why.is_empty());
    html! {
        <>
            <Roll name="Charge" needed="Inches away" {test} {answer} />
            if let Some(why) = why { {note(&format!("For {}, this already counts {why}.", sides(input)[0].name))} }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct RollProps {
    name: &'static str,
    /// What the number to reach is called.
    needed: &'static str,
    test: Bound<TwoDiceTest>,
    answer: Figure,
}

#[component]
fn Roll(RollProps { name, needed, test, answer }: &RollProps) -> Html {
    html! {
        <div class="two-dice" role="group" aria-label={*name}>
            <div class="fields">
                <Field label={*needed} numeric=true value={at!(test.needed)} />
                <Field label="Modifier" value={at!(test.modifier)} />
                {toggle("Re-roll", &at!(test.reroll))}
            </div>
            {figures(std::slice::from_ref(answer))}
        </div>
    }
}
