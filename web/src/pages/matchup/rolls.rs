//! The side panel of charge and battle-shock chances.

use attrition::{
    input::{Signed, Whole},
    wh40k::{Edition, odds::TwoDice},
};
use yew::prelude::*;

use crate::{
    controls::{Figure, figures, note, toggle},
    format::chance,
    pages::parts::{Holds, block, entry, field, group},
    state::{Bound, at, use_bound},
};

/// A roll of 2D6 against a number.
#[derive(Clone, PartialEq)]
struct Test {
    needed: Whole<1, 24>,
    modifier: Signed<-12, 12>,
    reroll: bool,
}

#[derive(Clone, PartialEq)]
struct Tests {
    charge: Test,
    shock: Test,
}

#[derive(PartialEq, Properties)]
pub struct RollsProps {
    pub rules: Edition,
}

#[component]
pub fn Rolls(RollsProps { rules }: &RollsProps) -> Html {
    let tests = use_bound(|| {
        let test = |needed| Test { needed: Whole::clamped(needed), modifier: Signed::default(), reroll: false };
        Tests { charge: test(9), shock: test(6) }
    });
    let charge = dice(&tests.charge).charge(*rules, tests.charge.needed.get().into());
    let steady = dice(&tests.shock).passes_battle_shock(tests.shock.needed.get());
    html! {
        <>
            {form("Charge", "Inches away", &at!(tests.charge), Figure::new(chance(charge), "to make the charge"))}
            {form("Battle-shock", "Leadership", &at!(tests.shock), Figure::new(chance(steady), "to pass battle-shock"))}
            {note("Round a distance up to whole inches. These two rolls are not part of the link.")}
        </>
    }
}

fn dice(test: &Test) -> TwoDice {
    TwoDice { modifier: test.modifier.get(), reroll: test.reroll }
}

fn form(name: &str, needed: &'static str, test: &Bound<Test>, answer: Figure) -> Html {
    let fields = vec![
        field(Holds::Whole, needed, "", entry!(test.needed)),
        field(Holds::Number, "Modifier", "", entry!(test.modifier)),
        toggle("Re-roll", &at!(test.reroll)),
    ];
    group("two-dice", name, vec![block("fields", fields), figures(&[answer])])
}
