//! The worked cases of the rules, each chosen because calculators commonly get it wrong.

use attrition::wh40k::{Edition, odds::TwoDice};
use serde_json::{Value, json};

use crate::{
    assert_close, assert_odds,
    build::{EDITIONS, armed, attack, flamer, gun, mean_wounds, model, unit, wall, with},
};

#[track_caller]
pub fn assert_means(attacker: &Value, target: &Value, wanted: [f64; 2]) {
    mean_wounds(attacker, target).into_iter().zip(wanted).for_each(|(got, wanted)| assert_close(got, wanted));
}

fn sure(changes: Value) -> Value {
    with(flamer(json!({"strength": 8})), changes)
}

/// The odds of `models_slain` for exactly `wounds` wounds, untangled from attacks that wound on 2+.
fn given_wounds(rules: &str, wounds: usize, weapon: &Value, target: &Value) -> Vec<f64> {
    let mut known: Vec<Vec<f64>> = vec![vec![1.0, 0.0, 0.0, 0.0, 0.0, 0.0]];
    for attacks in 1..=wounds {
        let result = attack(rules, armed(with(sure(json!({"attacks": attacks})), weapon.clone())), target.clone());
        let counts = attrition::dice::Dist::certain(attacks).thinned(5.0 / 6.0);
        let rest = |slain: usize| (0..attacks).map(|count| counts.chance(count) * known[count][slain]).sum::<f64>();
        known.push(
            (0..6).map(|slain| (result.models_slain.chance(slain) - rest(slain)) / counts.chance(attacks)).collect(),
        );
    }
    known.swap_remove(wounds)
}

#[track_caller]
fn assert_slain(got: Vec<f64>, wanted: &[f64]) {
    assert_odds(&attrition::dice::Dist::new(got), wanted);
}

#[test]
fn cover_lies_outside_the_cap_in_11th() {
    let target = with(unit(json!({"save": 4})), json!({"situation": ["in cover"]}));
    assert_means(
        &armed(gun(json!({"skill": 3, "ap": -1, "abilities": ["-1 to hit"]}))),
        &target,
        [1.0 / 8.0, 1.0 / 9.0],
    );
}

#[test]
fn ignores_cover_cancels_stealth_only_in_11th() {
    let attacker = armed(gun(json!({"skill": 3, "abilities": ["Ignores Cover"]})));
    assert_means(&attacker, &unit(json!({"abilities": ["Stealth"]})), [1.0 / 4.0, 1.0 / 3.0]);
}

#[test]
fn indirect_fire() {
    let mortar = armed(gun(json!({"ap": -1, "abilities": ["Indirect Fire", "Re-roll failed hits"]})));
    let firing = |situation: Value| with(mortar.clone(), Value::from_iter([("situation", situation)]));
    assert_means(&firing(json!(["target unseen"])), &unit(json!({})), [5.0 / 18.0, 1.0 / 12.0]);
    assert_means(
        &firing(json!(["target unseen", "stationary", "target spotted"])),
        &unit(json!({})),
        [5.0 / 18.0, 1.0 / 6.0],
    );
}

#[test]
fn extra_hits_roll_to_wound() {
    for (reroll, mean) in [("Re-roll failed hits", 16.0 / 27.0), ("Re-roll hits", 35.0 / 54.0)] {
        let attacker =
            armed(gun(json!({"skill": 3, "strength": 3, "abilities": ["Sustained Hits 2", "Lethal Hits", reroll]})));
        assert_means(&attacker, &wall(json!({})), [mean; 2]);
    }
}

#[test]
fn lethal_hits_is_declined_when_it_hurts() {
    let attacker =
        armed(gun(json!({"skill": 3, "abilities": ["Lethal Hits", "Devastating Wounds", "Anti-Vehicle 4+"]})));
    assert_means(
        &attacker,
        &unit(json!({"toughness": 10, "save": 2, "keywords": ["Vehicle"]})),
        [5.0 / 18.0, 1.0 / 3.0],
    );
}

#[test]
fn melta_against_halved_and_zeroed_damage() {
    let attacker =
        with(armed(sure(json!({"damage": "D6", "abilities": ["Melta 2"]}))), json!({"situation": ["half range"]}));
    let means = |means: [f64; 2]| means.map(|mean| mean * 5.0 / 6.0);
    assert_means(&attacker, &wall(json!({"abilities": ["Half damage taken"]})), means([4.0, 3.0]));
    assert_means(&attacker, &wall(json!({"abilities": ["First failed save does 0 damage"]})), means([2.0, 0.0]));
}

#[test]
fn saves_are_sorted_in_11th() {
    let led = json!({"models": [model(json!({"count": 2, "save": 5})), model(json!({"save": 3, "character": true}))]});
    assert_slain(given_wounds("10th", 4, &json!({}), &led), &[1.0 / 81.0, 8.0 / 81.0, 44.0 / 81.0, 28.0 / 81.0]);
    assert_slain(given_wounds("11th", 4, &json!({}), &led), &[1.0 / 81.0, 8.0 / 81.0, 7.0 / 9.0, 1.0 / 9.0]);
    let mixed = json!({"models": [model(json!({"save": 3})), model(json!({"save": 5}))]});
    assert_slain(given_wounds("10th", 2, &json!({}), &mixed), &[4.0 / 9.0, 1.0 / 3.0, 2.0 / 9.0]);
    assert_slain(given_wounds("11th", 2, &json!({}), &mixed), &[4.0 / 9.0, 2.0 / 9.0, 1.0 / 3.0]);
}

#[test]
fn overkill_is_lost() {
    for rules in EDITIONS {
        let slain = given_wounds(rules, 3, &json!({"damage": "D3"}), &unit(json!({"count": 5, "wounds": 2})));
        assert_close(attrition::dice::Dist::new(slain).mean(), 59.0 / 27.0);
    }
}

#[test]
fn feel_no_pain_comes_before_the_cap() {
    for rules in EDITIONS {
        let target = unit(json!({"wounds": 2, "abilities": ["Feel No Pain 5+"]}));
        assert_close(given_wounds(rules, 1, &json!({"damage": 3}), &target)[1], 20.0 / 27.0);
    }
}

#[test]
fn devastating_wounds_wait_in_10th() {
    let attacker = unit(
        json!({"weapons": [flamer(json!({"damage": 2, "abilities": ["Devastating Wounds"]})), flamer(json!({}))]}),
    );
    assert_means(&attacker, &unit(json!({"count": 2, "wounds": 2})), [17.0 / 12.0, 3.0 / 2.0]);
}

#[test]
fn one_reroll_is_one_die() {
    let attacker = armed(gun(json!({"attacks": 3, "abilities": ["Re-roll one hit"]})));
    assert_means(&attacker, &wall(json!({})), [31.0 / 32.0; 2]);
    assert_close(attack("11th", attacker, wall(json!({}))).working[0].rolls.as_ref().unwrap().hits, 31.0 / 16.0);
}

#[test]
fn blast_counts_for_each_weapon() {
    for (rules, blast, mean) in [("10th", "Blast", 11.0), ("11th", "Blast", 11.0), ("11th", "Blast 2", 15.0)] {
        let guns = armed(sure(json!({"count": 2, "attacks": "D6", "abilities": [blast]})));
        let result = attack(rules, guns, unit(json!({"count": 10, "wounds": 3})));
        assert_close(result.working[0].rolls.as_ref().unwrap().attacks, mean);
        if blast == "Blast" {
            assert_close(result.wounds_lost.chance(16), (5.0_f64 / 6.0).powi(16) / 36.0);
        }
    }
}

#[test]
fn hazardous() {
    let hot = gun(json!({"abilities": ["Hazardous"]}));
    let squad = json!({"models": [model(json!({"count": 2, "wounds": 2})), model(json!({"count": 3, "wounds": 2, "weapons": [hot]}))]});
    for (rules, dead) in [("10th", 1.0 / 2.0), ("11th", 7.0 / 27.0)] {
        let lost = attack(rules, squad.clone(), wall(json!({}))).attacker_wounds_lost;
        assert_close(lost.map(|wounds| wounds / 2).mean(), dead);
    }
}

#[test]
fn charges_and_battle_shock() {
    let plain = TwoDice::default();
    assert_close(plain.charge(Edition::Tenth, 7.5), 7.0 / 12.0);
    assert_close(plain.charge(Edition::Eleventh, 7.5), 5.0 / 12.0);
    // From Deep Strike, both need a 9.
    assert_close(plain.charge(Edition::Tenth, 9.1), 10.0 / 36.0);
    assert_close(plain.charge(Edition::Eleventh, 8.1), 10.0 / 36.0);
    assert_close(TwoDice { modifier: 3, reroll: true }.charge(Edition::Eleventh, 12.5), 0.0);
    assert_close(TwoDice { modifier: 1, reroll: true }.charge(Edition::Eleventh, 9.0), 1.0 - (21.0_f64 / 36.0).powi(2));
    assert_close(plain.passes_battle_shock(6), 26.0 / 36.0);
}
