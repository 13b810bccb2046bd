//! Choices that the player fixes by hand, and dice that the player gives.

use attrition::wh40k::{AttackResult, Matchup, Question, UseChoice};
use serde_json::{Value, json};

use crate::{
    assert_close,
    build::{flamer, gun, unit, wall},
};

fn against_wall(attacker: &Value) -> Matchup {
    serde_json::from_value(json!({"units": [attacker, wall(json!({}))], "explain": true})).unwrap()
}

fn solved(matchup: &Matchup) -> AttackResult {
    AttackResult::exact(matchup).unwrap().unwrap()
}

/// Each line wounds half of the time.
fn plasma_and_torch() -> Matchup {
    against_wall(&unit(json!({"weapons": [
        flamer(json!({"name": "Plasma – low", "profile_of": "Plasma"})),
        flamer(json!({"name": "Plasma – high", "profile_of": "Plasma", "damage": 4})),
        flamer(json!({"name": "Torch", "damage": 2})),
    ]})))
}

#[test]
fn a_profile_is_fixed_in_place_of_another_and_freed() {
    let free = plasma_and_torch();
    let mut matchup = free.clone();
    assert_eq!(free.units[0].profiles([0, 1]).map(|(_, it)| it.profile()).collect::<Vec<_>>(), ["low", "high"]);
    matchup.units[0].fix_profile(&[[0, 1]], Some("Plasma – low"));
    assert_close(solved(&matchup).mean_wounds_lost, 1.5);
    matchup.units[0].choose(&[[0, 1]], true, |choices| choices.used = UseChoice::Always);
    assert_eq!(matchup.units[0].models[0].weapons[0].choices.used, UseChoice::Best);
    assert_close(solved(&matchup).mean_wounds_lost, 3.0);
    matchup.units[0].fix_profile(&[[0, 0]], None);
    assert_eq!(matchup, free);
}

#[test]
fn a_weapon_keeps_its_turn_in_any_profile() {
    let mut matchup = plasma_and_torch();
    let used = |matchup: &Matchup| solved(matchup).tactics.unwrap()[0].used(true).collect::<Vec<_>>();
    matchup.units[0].fix_order(&[vec![[0, 2]], vec![[0, 1]]], true);
    assert_eq!(used(&matchup), [[0, 2], [0, 1]]);
    matchup.units[0].fix_order(&[vec![[0, 1]], vec![[0, 2]]], true);
    matchup.units[0].fix_profile(&[[0, 1]], Some("Plasma – low"));
    assert_eq!(used(&matchup), [[0, 0], [0, 2]]);
    assert!(matchup.units[0].has_fixed_choices());
    matchup.units[0].free_choices();
    assert_eq!(matchup, plasma_and_torch());
}

#[test]
fn later_rounds_have_their_own_choices_only_while_they_differ() {
    let [mut unit, _] = plasma_and_torch().units;
    unit.choose(&[[0, 2]], false, |choices| choices.used = UseChoice::Never);
    let used = [true, false].map(|opening| unit.models[0].weapons[2].choices_in(opening).used);
    assert_eq!(used, [UseChoice::Best, UseChoice::Never]);
    unit.choose(&[[0, 2]], false, |choices| choices.used = UseChoice::Best);
    assert!(!unit.has_fixed_choices());
}

#[test]
fn a_miracle_die_is_given_changed_and_taken_away() {
    let mut matchup = against_wall(&unit(json!({"weapons": [flamer(json!({}))]})));
    for (face, wounds) in [(Some(6), 1.0), (Some(3), 0.5), (Some(4), 1.0), (None, 0.5)] {
        matchup.units[0].set_miracle_die(face);
        assert_eq!(matchup.units[0].miracle_die(), face);
        assert_close(solved(&matchup).mean_wounds_lost, wounds);
    }
}

#[test]
fn the_working_names_a_rule_with_two_rerolls_once() {
    let rule = json!({"name": "Aim", "on": true, "abilities": ["Re-roll hits of 1", "Re-roll hits"]});
    let result = solved(&against_wall(&unit(json!({"weapons": [gun(json!({}))], "switches": [rule]}))));
    let why = &result.working[0].rolls.as_ref().unwrap().hit.why;
    assert_eq!(why.iter().filter(|line| *line == "a re-roll from Aim").count(), 1);
}
