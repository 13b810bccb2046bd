//! What must hold for any units, tried on seeded random ones.

use attrition::wh40k::{Ability, AttackResult};
use serde_json::json;

use crate::{
    build::{attack_of, duel_of, gun, scenario, unit, with},
    random::Maker,
    solve,
};

/// `ATTRITION_CASES=50` makes these tests fifty times as long.
fn cases(usual: u32) -> std::ops::Range<u32> {
    0..usual * std::env::var("ATTRITION_CASES").map_or(1, |times| times.parse().unwrap())
}

#[test]
fn rolled_attacks_agree_with_exact_and_the_working_adds_up() {
    let mut maker = Maker::new(1);
    for _ in cases(150) {
        let scenario = maker.matchup("attack");
        let result = attack_of(&scenario);
        let damage = || result.working.iter().filter_map(|line| line.damage);
        let dealt: f64 = damage().map(|damage| damage.dealt - damage.ignored - damage.wasted).sum();
        let slain: f64 = damage().map(|damage| damage.models_slain).sum();
        assert!((dealt - result.mean_wounds_lost).abs() < 1e-9, "{scenario}");
        assert!((slain - result.mean_models_slain).abs() < 1e-9, "{scenario}");
    }
    assert_eq!(maker.used.len(), Ability::examples().len());
}

#[test]
fn rolled_duels_agree_with_exact() {
    let mut maker = Maker::new(2);
    for _ in cases(60) {
        let (order, limit) =
            (maker.one_of(&["alternating", "alternating", "simultaneous"]), maker.one_of(&[None, None, Some(2)]));
        duel_of(&with(maker.matchup("duel"), json!({"order": order, "max_rounds": limit, "method": "exact"})));
    }
}

#[test]
fn rolled_simple_duels_agree_with_exact() {
    let mut maker = Maker::new(3);
    for _ in cases(20) {
        let units = [0; 2].map(|_| {
            let weapon = gun(json!({"attacks": 1 + maker.up_to(3), "skill": 1 + maker.up_to(3), "damage": maker.up_to(3)}));
            unit(json!({"count": maker.up_to(12), "wounds": maker.up_to(3), "save": 2 + maker.up_to(5), "weapons": [weapon]}))
        });
        duel_of(&with(
            scenario("duel", "simple", units),
            json!({"order": maker.one_of(&["alternating", "simultaneous"])}),
        ));
    }
}

#[test]
fn a_worse_save_never_lowers_the_damage() {
    let mut maker = Maker::new(4);
    for _ in cases(60) {
        let (mut scenario, mut group) = (maker.matchup("attack"), maker.group(false));
        // A player who re-rolls for attacks past the save can lose damage by it where critical
        // wounds do more than others, so the claim is for targets that treat them alike.
        group["abilities"] =
            json!(maker.one_of(&[&[][..], &["Feel No Pain 5+"], &["Re-roll saves of 1"], &["Stealth"]]));
        let mut before = 0.0;
        for save in 2..=7 {
            scenario["units"][1] = json!({"models": [with(group.clone(), json!({"save": save}))]});
            let mean = solve::<AttackResult>(&scenario).unwrap().mean_wounds_lost;
            assert!(mean >= before - 1e-12, "{mean} after {before}: {scenario}");
            before = mean;
        }
    }
}
