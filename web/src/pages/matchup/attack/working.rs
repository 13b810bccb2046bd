//! Where the attacks go, weapon by weapon.

use attrition::wh40k::{Roll, Working};
use yew::prelude::*;

use super::AttackProps;
use crate::{
    controls::{Meter, note, toggle_chip},
    format::{capitalised, chance, decimals},
    pages::{
        matchup::{remarks, sides},
        parts::{block, card, group, heading, table},
    },
};

/// A step's name, its mean and the reasons for it.
type Step = (String, f64, String);

fn steps(working: &Working) -> Vec<Step> {
    let step = |name: &str, mean: f64, why: &[String]| (name.to_owned(), mean, capitalised(&why.join("; ")));
    let roll = |name: &str, mean: f64, roll: &Roll| {
        let name = roll.needed.map_or_else(|| name.to_owned(), |face| format!("{name} {face}+"));
        let why: Vec<String> = [chance(roll.chance)].into_iter().chain(roll.why.iter().cloned()).collect();
        step(&name, mean, &why)
    };
    let mut steps = Vec::new();
    if let Some(rolls) = &working.rolls {
        let on = |name: &str, roll: &Roll| if roll.needed.is_some() { format!("{name} on") } else { name.to_owned() };
        steps.push(step("Attacks", rolls.attacks, &[]));
        steps.push(roll(&on("Hits", &rolls.hit), rolls.hits, &rolls.hit));
        steps.push(roll(&on("Wounds", &rolls.wound), rolls.wounds, &rolls.wound));
        let through = working.damage.map_or(f64::NAN, |damage| damage.through);
        steps.push(roll(
            if rolls.save.needed.is_some() { "Past a save of" } else { "With no save" },
            through,
            &rolls.save,
        ));
    }
    if let Some(damage) = working.damage {
        steps.push(step("Damage", damage.dealt, working.rolls.as_ref().map_or(&[], |rolls| &rolls.damage_why)));
        steps.extend((damage.ignored > 0.0).then(|| step("Ignored", damage.ignored, &["Feel No Pain".to_owned()])));
        steps.extend((damage.wasted > 0.0).then(|| step("Wasted as overkill", damage.wasted, &[])));
        steps.push(step("Models slain", damage.models_slain, &[]));
    }
    steps
}

/// Past the work budget, what gets through is not known by weapon.
fn printed(mean: f64) -> String {
    if mean.is_nan() { "–".to_owned() } else { decimals(mean, 2) }
}

#[component]
pub(super) fn WorkingCard(AttackProps { attack }: &AttackProps) -> Html {
    let as_table = use_state_eq(|| false);
    let pools: Vec<(&Working, Vec<Step>)> = attack.working.iter().map(|working| (working, steps(working))).collect();
    let most = pools.iter().flat_map(|(_, steps)| steps).fold(0.0, |most, step| step.1.max(most));
    let pool = |(working, steps): &(&Working, Vec<Step>)| {
        let meter = |(label, mean, remark): Step| {
            Meter { label, remark, share: mean / most, value: printed(mean), onclick: None }.view()
        };
        let choices = remarks::list(working.rolls.as_ref().map_or(&[], |rolls| &rolls.choices));
        let parts = [heading(&working.name)].into_iter().chain(steps.iter().cloned().map(meter)).chain([choices]);
        group("meters", &working.name, parts.collect())
    };
    let body = if pools.is_empty() {
        note("No weapon attacks. Check the phase, and that a weapon is ticked.")
    } else if *as_table {
        let rows = pools.iter().flat_map(|(working, steps)| {
            steps.iter().map(|(name, mean, _)| vec![working.name.clone(), name.clone(), printed(*mean)])
        });
        table("Where the attacks go", &["Weapon", "Step", "Mean"], rows.collect(), None)
    } else {
        block(sides(&attack.input)[0].tone.class(), vec![block("columns pools", pools.iter().map(pool).collect())])
    };
    let state = as_table.clone();
    let switch = toggle_chip("Table", None, *as_table, Callback::from(move |_| state.set(!*state)));
    card("Where the attacks go", "wide", vec![switch], vec![body, remarks::list(&attack.choices)])
}
