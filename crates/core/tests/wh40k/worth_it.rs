//! What a stratagem or a limited rule is worth, by hand.

use attrition::wh40k::{
    AttackGoal, AttackResult, Matchup, RollKind, attack,
    insight::{Outlay, Outlays, Switches, worth_it},
};
use serde_json::{Value, json};

use crate::{
    assert_close,
    build::{armed, blade, flamer, rule, scenario, unit, wall, with},
    solve,
};

/// Both sides' outlays, once each row is seen to give its figures when it is switched on and off as it says.
fn outlays(matchup: Value, offers: Value) -> [Outlays; 2] {
    let matchup: Matchup = serde_json::from_value(matchup).unwrap();
    let offers = [Switches(serde_json::from_value(offers).unwrap()), Switches::default()];
    let sides = worth_it(&matchup, &offers).unwrap();
    for (side, row) in (0..2).flat_map(|side| sides[side].ranked.iter().map(move |row| (side, row))) {
        let mut changed = matchup.clone();
        for (on, wanted) in [(true, row.with), (false, row.without)] {
            row.spending.set(&mut changed, on);
            assert_close(attack(&changed, || 0).unwrap().mean_wounds_lost, wanted.mean_wounds_lost);
            let again = &worth_it(&changed, &offers).unwrap()[side].ranked;
            let again: Vec<&Outlay> = again.iter().filter(|it| it.name == row.name).collect();
            assert_eq!((again.len(), again[0].is_on, again[0].gain, again[0].cp), (1, on, row.gain, row.cp), "{row:?}");
        }
    }
    sides
}

fn names(outlays: &Outlays) -> Vec<&str> {
    outlays.ranked.iter().map(|row| &*row.name).collect()
}

fn stratagem(name: &str, ability: &str, cp: u32) -> Value {
    rule(name, ability, json!({"kind": "stratagem", "cp": cp}))
}

#[test]
fn each_side_has_its_own_ranking() {
    let switches = [
        rule("Last Shell", "+1 to wound", json!({"on": false, "once": true, "needs": "Once a battle"})),
        rule("High Ground", "+1 to wound", json!({"on": false, "needs": "Is it on a hill?"})),
        with(stratagem("Sharpen", "+1 to wound: melee", 1), json!({"on": false})),
    ];
    let attacker = with(armed(flamer(json!({}))), json!({"switches": switches}));
    let offers = json!([stratagem("Volley", "+2 Attacks", 2)]);
    let [own, theirs] = outlays(json!({"units": [attacker, unit(json!({"save": 4}))]}), offers);
    assert_eq!((own.by, names(&own)), (AttackGoal::Destroyed, vec!["Volley", "Command Re-roll", "Last Shell"]));
    assert_close(own.ranked[0].per_cp.unwrap().chance, (37.0 / 64.0 - 0.25) / 2.0);
    assert_close(own.ranked[1].gain.chance, 1.0 / 8.0);
    assert_eq!((own.ranked[2].per_cp, own.ranked[2].needs.as_deref()), (None, Some("Once a battle")));
    let place = &own.ranked[1].spent[0];
    assert_eq!((&*place.weapon, place.roll), ("Gun", RollKind::Wound));
    assert_close(place.chance, 0.5);
    assert_eq!(names(&theirs), ["Command Re-roll"]);
    assert_close(theirs.ranked[0].gain.chance, 1.0 / 8.0);
    assert_eq!(theirs.ranked[0].spent[0].roll, RollKind::Save);
}

#[test]
fn core_stratagems_go_by_edition_and_keyword() {
    let of = |rules: &str, keyword: &str, phase: &str| {
        let attacker = unit(json!({"wounds": 9, "weapons": [flamer(json!({})), blade(json!({}))]}));
        let attacker = with(attacker, json!({"keywords": [keyword], "situation": ["charged"]}));
        let [own, _] =
            outlays(json!({"rules": rules, "phase": phase, "units": [attacker, wall(json!({}))]}), json!([]));
        assert_eq!(own.by, AttackGoal::Wounds);
        (own.ranked[0].name.clone(), (own.ranked[0].gain.wounds * 12.0).round())
    };
    assert_eq!(of("10th", "Grenades", "shooting"), ("Grenade".to_owned(), 36.0));
    assert_eq!(of("11th", "Grenades", "shooting"), ("Explosives".to_owned(), 36.0));
    assert_eq!(of("10th", "Vehicle", "fight"), ("Tank Shock".to_owned(), 16.0));
    assert_eq!(of("11th", "Monster", "fight"), ("Crushing Impact".to_owned(), 16.0));
    assert_eq!(of("10th", "Monster", "fight"), ("Command Re-roll".to_owned(), 3.0));
    assert_eq!(of("11th", "Infantry", "shooting"), ("Command Re-roll".to_owned(), 3.0));
}

#[test]
fn the_reroll_may_be_kept_for_the_charge() {
    let attacker = unit(json!({"weapons": [flamer(json!({})), blade(json!({"damage": 10}))]}));
    let [own, _] = outlays(json!({"phase": "both", "distance": 9, "units": [attacker, wall(json!({}))]}), json!([]));
    assert_eq!(names(&own), ["Command Re-roll: charge", "Command Re-roll: fight", "Command Re-roll: shooting"]);
    let charge = 10.0 / 36.0;
    for (row, wounds) in own.ranked.iter().zip([(1.0 - charge) * charge * 5.0, charge * 2.5, 0.25]) {
        assert_close(row.per_cp.unwrap().wounds, wounds);
    }
}

#[test]
fn it_is_one_of_the_insights() {
    let asked =
        with(scenario("attack", "11th", [armed(flamer(json!({}))), wall(json!({}))]), json!({"insights": true}));
    let [own, theirs] = solve::<AttackResult>(&asked).unwrap().insights.unwrap().worth_it;
    assert_eq!((names(&own), names(&theirs)), (vec!["Command Re-roll"], vec![]));
}
