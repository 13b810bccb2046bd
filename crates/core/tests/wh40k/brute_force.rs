//! Best play against trying every choice, each fixed in a scenario that plays as listed.

use attrition::{
    Scenario,
    wh40k::{AttackResult, DuelResult, Tactics},
};
use itertools::Itertools;
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::{
    build::{EDITIONS, attack_of, duel_of, with},
    property::for_all,
    random::matchup,
    solve,
};

const GOALS: [&str; 3] = ["wounds", "models", "destroyed"];

fn figure(scenario: &Value, result: &AttackResult) -> f64 {
    match scenario["goal"].as_str() {
        Some("models") => result.mean_models_slain,
        Some("destroyed") => result.destroyed,
        _ => result.mean_wounds_lost,
    }
}

/// Without the round trip through a link, which is most of a small solve.
fn quickly<T: serde::de::DeserializeOwned>(scenario: &Value) -> T {
    let outcome = Scenario::from_json(&scenario.to_string()).unwrap().evaluate(|| 1).unwrap();
    serde_json::from_value(serde_json::to_value(outcome).unwrap()).unwrap()
}

fn as_listed(scenario: &Value, units: [&Value; 2]) -> Value {
    with(scenario.clone(), json!({"play": "as listed", "units": units}))
}

prop_compose! {
    /// Each has a Strength of its own, so that no two are one pool.
    fn gun(strength: u32, abilities: &'static [&'static [&'static str]])(
        attacks in select(&["1", "2", "3", "D3"]),
        skill in 2..=4,
        ap in -2..=0,
        damage in select(&["1", "2", "3", "D3"]),
        abilities in select(abilities),
    ) -> Value {
        json!({
            "name": format!("Gun {strength}"), "attacks": attacks, "skill": skill, "strength": strength, "ap": ap,
            "damage": damage, "abilities": abilities,
        })
    }
}

prop_compose! {
    fn group(character: bool)(count in 1..=2, toughness in 4..=5, save in 3..=6, wounds in 1..=3) -> Value {
        let count = if character { 1 } else { count };
        json!({"count": count, "toughness": toughness, "save": save, "wounds": wounds, "character": character})
    }
}

/// Every way to fix a weapon's dice, as its `choices`.
fn dice_choices(weapon: &Value) -> Vec<Value> {
    let has = |ability: &str| weapon["abilities"].as_array().unwrap().contains(&json!(ability));
    let mut ways = vec![json!({})];
    for (ability, field, words) in [
        ("Precision", "precision", &["always", "never"][..]),
        ("Lethal Hits", "lethal_hits", &["best", "always", "never"]),
        ("Re-roll hits", "hits", &["best", "failed", "non-critical"]),
        ("Twin-linked", "wounds", &["best", "failed", "non-critical"]),
    ] {
        if has(ability) {
            ways = ways
                .iter()
                .cartesian_product(words)
                .map(|(way, word)| with(way.clone(), json!({field: word})))
                .collect();
        }
    }
    ways
}

/// The first group with each of these sets of its weapons, in every order and with its dice played in every way.
fn every_volley(unit: &Value, loadouts: &[&[usize]]) -> Vec<Value> {
    let mut all = Vec::new();
    for order in loadouts.iter().flat_map(|loadout| loadout.iter().permutations(loadout.len())) {
        let weapons = order.iter().map(|&&place| &unit["models"][0]["weapons"][place]);
        let played = |weapon: &Value| {
            dice_choices(weapon)
                .into_iter()
                .map(|choices| with(weapon.clone(), json!({"choices": choices})))
                .collect_vec()
        };
        for weapons in weapons.map(played).multi_cartesian_product() {
            all.push(unit.clone());
            all.last_mut().unwrap()["models"][0]["weapons"] = weapons.into();
        }
    }
    all
}

fn every_order_of_losses(unit: &Value) -> Vec<Value> {
    let groups = unit["models"].as_array().unwrap();
    groups.iter().permutations(groups.len()).map(|models| with(unit.clone(), json!({"models": models}))).collect()
}

fn profiles(mut weapons: Vec<Value>, places: [usize; 2]) -> Vec<Value> {
    for place in places {
        weapons[place]["profile_of"] = "Cannon".into();
    }
    weapons
}

#[test]
fn an_attack_is_the_best_of_all_against_the_worst_order_of_losses() {
    const ABILITIES: &[&[&str]] = &[
        &[],
        &[],
        &[],
        &["Precision"],
        &["Lethal Hits", "Devastating Wounds"],
        &["Re-roll hits", "Sustained Hits 2"],
        &["Twin-linked", "Devastating Wounds"],
    ];
    let guns = [4, 5, 6, 8].map(|strength| gun(strength, ABILITIES));
    let target = (vec(group(false), 1..=2), vec(group(true), 0..=1));
    for_all(30, (guns, target, select(&EDITIONS), select(&GOALS)), |(guns, (troops, leaders), rules, goal)| {
        let weapons = profiles(guns.into(), [2, 3]);
        let attacker = json!({"models": [{"count": 2, "toughness": 4, "save": 3, "wounds": 2, "weapons": weapons}]});
        let target = json!({"models": ([troops, leaders].concat())});
        let scenario =
            json!({"version": 2, "calculator": "attack", "rules": rules, "goal": goal, "units": [attacker, target]});
        let against_the_worst = |attacker: &Value| {
            let score = |target: &Value| figure(&scenario, &quickly(&as_listed(&scenario, [attacker, target])));
            every_order_of_losses(&target).iter().map(score).fold(f64::INFINITY, f64::min)
        };
        let best = every_volley(&attacker, &[&[0, 1, 2], &[0, 1, 3]]).iter().map(against_the_worst).fold(0.0, f64::max);
        let result = attack_of(&scenario);
        assert!(result.proven_best, "{scenario}");
        assert!((figure(&scenario, &result) - best).abs() < 1e-10, "{best}: {scenario}");
    });
}

#[test]
fn a_duellist_takes_what_wins_most_often() {
    let guns = [gun(4, &[&[]]), gun(5, &[&[]]), gun(8, &[&["Hazardous"]])];
    let units = (guns, group(false), [group(false), group(false)], gun(5, &[&[]]));
    for_all(20, (units, select(&EDITIONS), 0..2_usize), |((guns, own, [front, back], enemy_gun), rules, side)| {
        let chooser = json!({"models": [with(own, json!({"weapons": profiles(guns.into(), [1, 2])}))]});
        let fixed = |group: Value, place: u32| with(group, json!({"weapons": [enemy_gun], "loss_order": place}));
        let enemy = json!({"models": [fixed(front, 2), fixed(back, 1)]});
        let units = |chooser| if side == 0 { [chooser, &enemy] } else { [&enemy, chooser] };
        let scenario = json!({"version": 2, "calculator": "duel", "rules": rules, "units": units(&chooser)});
        let all = every_volley(&chooser, &[&[0, 1], &[0, 2]]);
        let wins = |chooser| quickly::<DuelResult>(&as_listed(&scenario, units(chooser))).wins[side];
        let (best, result) = (all.iter().map(wins).fold(0.0, f64::max), duel_of(&scenario));
        assert!(result.proven_best, "{scenario}");
        assert!((result.wins[side] - best).abs() < 1e-10, "{best}: {scenario}");
    });
}

/// The scenario with these sides' choices written into it.
fn fixed(scenario: &Value, tactics: &[Tactics; 2], sides: &[usize]) -> Value {
    let Ok(Scenario::Attack(mut matchup) | Scenario::Duel(mut matchup)) = Scenario::from_json(&scenario.to_string())
    else {
        panic!("it is a matchup")
    };
    for &side in sides {
        tactics[side].fix(&mut matchup.units[side]);
    }
    with(scenario.clone(), json!({"units": matchup.units}))
}

#[test]
fn any_attack_agrees_with_dice_and_with_its_choices_written_back() {
    for_all(60, (matchup("attack"), select(&GOALS)), |(scenario, goal)| {
        let scenario = with(scenario, json!({"play": "best", "goal": goal}));
        let result = attack_of(&scenario);
        let (best, tactics) = (figure(&scenario, &result), result.tactics.unwrap());
        let score = |scenario: Value, play: &str| {
            figure(&scenario, &solve(&with(scenario.clone(), json!({"play": play}))).unwrap())
        };
        for play in ["as listed", "best"] {
            let written = score(fixed(&scenario, &tactics, &[0, 1]), play);
            assert!(
                written >= best - 1e-10 && (play == "best" || written <= best + 1e-10),
                "{written} {best}: {scenario}"
            );
        }
        // The target does no better with its losses as listed.
        let careless = score(fixed(&scenario, &tactics, &[0]), "as listed");
        assert!(careless >= best - 1e-10, "{careless} {best}: {scenario}");
    });
}

#[test]
fn a_proven_attack_does_not_depend_on_how_its_units_are_listed() {
    let mut proven = 0;
    for_all(60, (matchup("attack"), select(&GOALS)), |(scenario, goal)| {
        let scenario = with(scenario, json!({"play": "best", "goal": goal}));
        let mut reversed = scenario.clone();
        for unit in reversed["units"].as_array_mut().unwrap() {
            let groups = unit["models"].as_array_mut().unwrap();
            groups.reverse();
            for group in groups {
                group["weapons"].as_array_mut().unwrap().reverse();
            }
        }
        let [one, other] = [&scenario, &reversed].map(quickly::<AttackResult>);
        if one.proven_best && other.proven_best {
            proven += 1;
            assert!((figure(&scenario, &one) - figure(&scenario, &other)).abs() < 1e-10, "{scenario}");
        }
    });
    assert!(proven > 30);
}

#[test]
fn any_duel_agrees_with_dice_and_with_its_choices_written_back() {
    for_all(15, matchup("duel"), |scenario| {
        let scenario = with(scenario, json!({"play": "best", "method": "exact", "max_rounds": 4}));
        let result = duel_of(&scenario);
        let written = with(fixed(&scenario, &result.tactics.unwrap(), &[0, 1]), json!({"play": "as listed"}));
        assert!((quickly::<DuelResult>(&written).wins[0] - result.wins[0]).abs() < 1e-10, "{scenario}");
    });
}
