//! Two of one ability, and two weapons that are one pool.

use serde_json::{Value, json};

use crate::{
    assert_close,
    build::{attack, flamer, gun, having, mean_wounds, model, placed, scenario, unit, wall, with},
    solve,
};

#[test]
fn a_second_value_of_an_ability_never_makes_an_attack_worse() {
    let targets = [wall(json!({"abilities": ["Half damage taken"]})), unit(json!({"wounds": 3})), wall(json!({}))];
    let pairs = [["2", "D3"], ["2", "D6"], ["3", "D6"], ["4", "D6"]];
    for ability in ["Melta", "Sustained Hits", "Rapid Fire", "Damage set to", "Attacks set to", "Strength set to"] {
        for (target, values) in targets.iter().flat_map(|target| pairs.map(|values| (target, values))) {
            let [flat, rolled] = values.map(|value| format!("{ability} {value}"));
            let mean = |abilities: &[&str]| {
                let attacker = placed(having(gun(json!({})), abilities), &["half range"]);
                let result: Value = solve(&scenario("attack", "11th", [attacker, target.clone()])).unwrap();
                result["mean_wounds_lost"].as_f64().unwrap()
            };
            assert_close(mean(&[&rolled, &flat]), mean(&[&flat]).max(mean(&[&rolled])));
        }
    }
}

#[test]
fn flat_melta_is_kept_where_halving_favours_it() {
    let attacker = placed(having(flamer(json!({})), &["Melta D3", "Melta 2"]), &["half range"]);
    // In 11th, 1 + 2 halves to 2, where 1 + D3 halves to 1, 2 or 2.
    assert_close(mean_wounds(&attacker, &wall(json!({"abilities": ["Half damage taken"]})))[1], 1.0);
}

#[test]
fn melta_counts_towards_the_limit_on_added_damage() {
    let attack = |melta: &str| {
        solve::<Value>(&scenario(
            "attack",
            "11th",
            [having(gun(json!({})), &["+100 Damage", "+50 Damage", melta]), wall(json!({}))],
        ))
    };
    assert!(attack("Melta 50").is_ok());
    assert_eq!(attack("Melta 51").unwrap_err().field, "units[0].abilities");
}

#[test]
fn choices_part_a_pool_only_if_they_change_a_roll() {
    let target = json!({"models": [model(json!({"save": 3})), model(json!({"save": 5}))]});
    let pools = |abilities: &[&str], choices: Value| {
        let weapon = gun(json!({"abilities": abilities}));
        let weapons = [weapon.clone(), with(weapon, json!({"choices": choices}))];
        attack("11th", unit(json!({"weapons": weapons})), target.clone()).working.len()
    };
    assert_eq!(pools(&[], json!({"hits": "never", "lethal_hits": "always", "attacks": "never"})), 1);
    assert_eq!(pools(&["Re-roll hits"], json!({"hits": "failed"})), 1);
    assert_eq!(pools(&["Re-roll hits"], json!({"hits": "never"})), 2);
}
