//! Refusals name their field, and large input within the limits gets an answer.

use attrition::wh40k::{AttackResult, DuelResult, Method, Question};
use serde_json::{Value, json};

use crate::{
    assert_close,
    build::{armed, duel_of, gun, model, scenario, unit, with},
    solve,
};

#[track_caller]
fn assert_refused(scenario: &Value, field: &str) {
    assert_eq!(solve::<Value>(scenario).unwrap_err().field, field);
}

#[test]
fn refusals_name_the_field() {
    let attack = |rules: &str, attacker: Value| scenario("attack", rules, [attacker, unit(json!({}))]);
    let plain = attack("11th", armed(gun(json!({}))));
    assert_refused(&with(plain.clone(), json!({"max_rounds": 3})), "max_rounds");
    assert_refused(&with(plain.clone(), json!({"method": "expected value"})), "method");
    assert_refused(&with(plain, json!({"trials": 100_000_001})), "trials");
    assert_refused(&attack("11th", unit(json!({"count": 501}))), "units[0].models[0].count");
    assert_refused(&attack("11th", with(unit(json!({})), json!({"wounds_lost": 1}))), "units[0].wounds_lost");
    let swarm = unit(json!({"count": 500, "weapons": [gun(json!({"count": 500, "attacks": 10_000}))]}));
    assert_refused(&attack("10th", swarm), "units[0].models[0].weapons[0].attacks");
}

#[test]
fn the_simple_rules_ignore_nothing() {
    let attack = |attacker: Value| scenario("attack", "simple", [attacker, unit(json!({}))]);
    assert_refused(&attack(armed(gun(json!({"damage": "D3"})))), "units[0].models[0].weapons[0].damage");
    assert_refused(&attack(armed(gun(json!({"abilities": ["Blast"]})))), "units[0].models[0].weapons[0].abilities");
    assert_refused(&attack(json!({"models": [model(json!({})), model(json!({}))]})), "units[0].models");
    assert_refused(&attack(with(unit(json!({})), json!({"situation": ["in cover"]}))), "units[0].situation");
}

fn host() -> Value {
    unit(json!({"count": 500, "wounds": 100, "weapons": [gun(json!({"attacks": 10, "damage": 20}))]}))
}

#[test]
fn the_largest_attack_is_exact() {
    let result: AttackResult = solve(&scenario("attack", "11th", [host(), host()])).unwrap();
    assert_eq!(result.method, Method::Exact);
    assert_close(result.mean_wounds_lost, 5000.0 * 20.0 / 4.0);
    assert!(result.tails_cut);
}

#[test]
fn past_the_budget_auto_rolls_dice_and_says_so() {
    let duel = with(scenario("duel", "11th", [host(), host()]), json!({"trials": 20}));
    let result: DuelResult = solve(&duel).unwrap();
    assert_eq!(result.method, Method::MonteCarlo);
    assert!(result.sampling.unwrap().fell_back && result.estimates.is_some());
    assert_refused(&with(duel, json!({"method": "exact"})), "method");
}

#[test]
fn a_run_of_unstated_length_suits_its_dice() {
    let trials = |attacks: u32| {
        let swarm = unit(
            json!({"count": 500, "weapons": [gun(json!({"attacks": attacks, "abilities": ["Sustained Hits 100"]}))]}),
        );
        let matchup = serde_json::from_value(
            json!({"units": [if attacks == 1 { armed(gun(json!({}))) } else { swarm }, host()]}),
        );
        AttackResult::run(&matchup.unwrap(), || 0).unwrap().trials
    };
    assert_eq!(trials(1), 100_000);
    assert!(trials(40) < 1_000);
}

#[test]
fn a_duel_in_which_precision_makes_hundreds_of_states_is_exact() {
    let guns =
        |abilities: Value| json!([gun(json!({"attacks": 3, "abilities": abilities})), gun(json!({"damage": 2}))]);
    let snipers = unit(json!({"count": 3, "wounds": 2, "weapons": guns(json!(["Precision"]))}));
    let chief = |wounds: u32| model(json!({"character": true, "wounds": wounds, "save": 3}));
    let led = json!({"models": [model(json!({"count": 15, "wounds": 2})), chief(4), with(chief(6), json!({"weapons": guns(json!([]))}))]});
    assert_eq!(duel_of(&scenario("duel", "11th", [snipers, led])).method, Method::Exact);
}
