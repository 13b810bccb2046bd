//! What must hold of held dice for any units.

use attrition::wh40k::{AttackResult, DuelResult, Matchup, Question, within_work};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{select, subsequence},
};
use serde_json::{Value, json};

use super::brute::{
    self, Amount, Case, Does, Gun, Held,
    Roll::{self, Attacks, Damage, Hit, Save, Wound},
};
use crate::{
    build::{attack_of, duel_of, gun, model, scenario, with},
    property::for_all,
    random::matchup,
    solve,
};

const DICE: &[(&str, Does, &[Roll])] = &[
    ("Command Re-roll", Does::Reroll, &[Attacks, Hit, Wound, Save, Damage]),
    ("Single re-roll of hit or save", Does::Reroll, &[Hit, Save]),
    ("Single re-roll of wound or damage", Does::Reroll, &[Wound, Damage]),
    ("Miracle die 6", Does::Miracle(6), &[Hit, Wound, Save, Damage]),
    ("Miracle die 4", Does::Miracle(4), &[Hit, Wound, Save, Damage]),
    ("Set one hit, wound, save or damage to 6", Does::Six, &[Hit, Wound, Save, Damage]),
];
const GOALS: &[&str] = &["wounds", "models", "destroyed"];

fn figure(result: &AttackResult, goal: &str) -> f64 {
    match goal {
        "wounds" => result.mean_wounds_lost,
        "models" => result.mean_models_slain,
        _ => result.destroyed,
    }
}

prop_compose! {
    fn small_gun(wounds_on: u8)(
        attacks in select(&[Amount::Flat(1), Amount::Flat(2), Amount::Flat(2), Amount::D3(1)]),
        hits_on in 3..=5_u8,
        damage in select(&[Amount::Flat(1), Amount::Flat(2), Amount::D3(1), Amount::D3(2)]),
        mut abilities in subsequence(
            &["Sustained Hits 1", "Lethal Hits", "Devastating Wounds", "Precision", "Re-roll hits of 1"], 0..=4),
    ) -> Gun {
        // Six dice at once are too many to list.
        abilities.retain(|&ability| ability != "Sustained Hits 1" || matches!(attacks, Amount::Flat(_)));
        Gun { attacks, hits_on, wounds_on, damage, abilities }
    }
}

prop_compose! {
    /// A case, and the same as a scenario.
    fn small_case()(
        tenth in any::<bool>(),
        goal in select(GOALS),
        first in small_gun(4),
        second in prop::option::weighted(0.7, small_gun(3)),
        troops in (1..=2_usize, 1..=2_u8, 3..=5_u8),
        leader in (1..=3_u8, 3..=5_u8),
        feels_no_pain in prop::bool::weighted(0.3),
        dice in vec((select(DICE), prop::bool::weighted(0.35)), 1..=3),
    ) -> (Case, Value) {
        let guns: Vec<Gun> = [first].into_iter().chain(second).collect();
        let amount = |amount| match amount { Amount::Flat(flat) => flat.to_string(), Amount::D3(dice) => format!("{dice}D3") };
        let weapon = |it: &Gun| gun(json!({
            "attacks": amount(it.attacks), "skill": it.hits_on, "strength": 8 - it.wounds_on, "damage": amount(it.damage),
            "abilities": it.abilities, "choices": {"lethal_hits": "always"},
        }));
        let held = |of_target: bool| dice.iter().filter(|die| die.1 == of_target).map(|die| die.0.0).collect::<Vec<_>>();
        let defences = [held(true), Vec::from_iter(feels_no_pain.then_some("Feel No Pain 5+"))].concat();
        let units = [
            json!({"abilities": held(false), "models": [model(json!({"weapons": guns.iter().map(weapon).collect::<Vec<_>>()}))]}),
            json!({"abilities": defences, "models": [
                model(json!({"count": troops.0, "wounds": troops.1, "save": troops.2})),
                model(json!({"wounds": leader.0, "save": leader.1, "character": true})),
            ]}),
        ];
        let models = [vec![(troops.1, troops.2); troops.0], vec![leader]].concat();
        let dice = dice.iter().map(|&((_, does, rolls), is_targets)| Held { does, rolls, is_targets }).collect();
        let scenario = with(scenario("attack", if tenth { "10th" } else { "11th" }, units), json!({"goal": goal}));
        (Case { tenth, goal, guns, models, feels_no_pain, dice }, scenario)
    }
}

#[test]
fn the_plan_is_as_good_as_expectimax() {
    for_all(80, small_case(), |(case, scenario)| {
        let (got, wanted) = (figure(&attack_of(&scenario), case.goal), brute::best(&case));
        assert!((got - wanted).abs() < 1e-9, "{got} is not {wanted}: {scenario}");
    });
}

fn dice() -> impl Strategy<Value = Vec<&'static str>> {
    vec(select(DICE).prop_map(|die| die.0), 1..=2)
}

/// Whether it is solved exactly with little work. Many awkward guns and dice together are not.
fn is_quick(scenario: &Value) -> bool {
    let mut fields = scenario.as_object().unwrap().clone();
    fields.retain(|name, _| name != "version" && name != "calculator");
    let matchup: Matchup = serde_json::from_value(with(fields.into(), json!({"play": "as listed"}))).unwrap();
    let solves = || match scenario["calculator"].as_str() {
        Some("duel") => DuelResult::exact(&matchup).unwrap().is_some(),
        _ => AttackResult::exact(&matchup).unwrap().is_some(),
    };
    within_work(10_000_000, solves) == Some(true)
}

#[test]
fn a_die_never_hurts_its_holder_and_one_that_nobody_wants_changes_nothing() {
    for_all(80, (matchup("attack"), select(GOALS), dice(), 0..2_usize), |(scenario, goal, dice, side)| {
        let mut scenario = with(scenario, json!({"goal": goal, "phase": "shooting"}));
        // Weapons are chosen by their own mean wounds, which is not this goal, so each group keeps to one.
        for group in scenario["units"][0]["models"].as_array_mut().unwrap() {
            let has_pistol = group.to_string().contains("Pistol") || group.to_string().contains("Close-quarters");
            group["weapons"].as_array_mut().unwrap().truncate(if has_pistol { 1 } else { 3 });
        }
        let without: AttackResult = solve(&scenario).unwrap();
        scenario["units"][side]["abilities"] = json!(dice);
        if !is_quick(&scenario) {
            return;
        }
        let gain = figure(&solve(&scenario).unwrap(), goal) - figure(&without, goal);
        assert!(if side == 0 { gain > -1e-9 } else { gain < 1e-9 }, "{gain}: {scenario}");

        // This die can never be used, so the planner must agree with the ordinary solver.
        scenario["units"][side]["abilities"] = json!(["Set one hit or save to 6: if S >= 99"]);
        let idle: AttackResult = solve(&scenario).unwrap();
        crate::assert_odds(&idle.wounds_lost, without.wounds_lost.chances());
    });
}

#[test]
fn dice_played_by_the_plan_agree_with_it() {
    let mut tried = [0; 2];
    for_all(80, (matchup("attack"), select(GOALS), dice(), dice()), |(scenario, goal, own, theirs)| {
        let mut scenario = with(scenario, json!({"goal": goal}));
        scenario["units"][0]["abilities"] = json!(own);
        scenario["units"][1]["abilities"] = json!(theirs[1..]);
        if !is_quick(&scenario) {
            return;
        }
        tried[0] += 1;
        let result = attack_of(&scenario);
        let lost: f64 =
            result.working.iter().filter_map(|line| line.damage).map(|it| it.dealt - it.ignored - it.wasted).sum();
        assert!((lost - result.mean_wounds_lost).abs() < 1e-9, "{scenario}");
    });
    for_all(25, (matchup("duel"), dice()), |(scenario, dice)| {
        let mut scenario = with(scenario, json!({"max_rounds": 3}));
        scenario["units"][0]["abilities"] = json!(dice[..1]);
        if is_quick(&scenario) {
            tried[1] += 1;
            duel_of(&scenario);
        }
    });
    assert!(tried[0] >= 40 && tried[1] >= 5, "{tried:?}");
}

#[test]
fn best_play_finds_the_order_that_suits_the_die() {
    for_all(40, small_case(), |(case, scenario)| {
        let mut swapped = scenario.clone();
        swapped["units"][0]["models"][0]["weapons"].as_array_mut().unwrap().reverse();
        let best: AttackResult = solve(&with(scenario.clone(), json!({"play": "best"}))).unwrap();
        for listed in [scenario, swapped].iter().filter(|_| best.proven_best) {
            assert!(figure(&best, case.goal) > figure(&solve(listed).unwrap(), case.goal) - 1e-9, "{listed}");
        }
    });
}
