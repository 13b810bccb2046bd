//! What is left of a unit, its weapons in use, and what a chip would change.

use attrition::wh40k::{
    AttackResult, DuelResult, Edition, Matchup, Situation, Unit,
    insight::{Tap, Yardstick, attack_prospects, duel_prospects},
};
use serde_json::{Value, json};

use crate::{
    assert_agrees, assert_close, assert_odds,
    build::{EDITIONS, armed, flamer, gun, having, model, rule, scenario, unit, with},
    solve,
};

/// Four troopers, a gunner and a leader, with these changes.
fn squad([troopers, gunner, leader]: [Value; 3]) -> Value {
    let (rifle, cannon) = (gun(json!({"name": "Rifle"})), gun(json!({"name": "Cannon", "damage": 2})));
    json!({"models": [
        model(with(json!({"count": 4, "wounds": 3, "save": 4, "weapons": [rifle]}), troopers)),
        model(with(json!({"wounds": 2, "save": 3, "weapons": [cannon, rifle]}), gunner)),
        model(with(json!({"wounds": 5, "character": true, "weapons": [with(rifle.clone(), json!({"count": 2}))]}), leader)),
    ]})
}

fn whole_squad() -> Value {
    squad([json!({}), json!({}), json!({})])
}

fn read(unit: Value) -> Unit {
    serde_json::from_value(unit).unwrap()
}

fn left(unit: &Unit) -> Vec<[u32; 2]> {
    unit.remains(Edition::Eleventh).groups().iter().map(|group| [group.models, group.wounds]).collect()
}

#[test]
fn models_go_from_the_front_and_come_back_in_reverse() {
    let mut unit = read(whole_squad());
    let mut remains = unit.remains(Edition::Eleventh);
    remains.set_models(3);
    remains.set_wounds(remains.front().unwrap(), 2);
    unit.set_remains(&remains);
    assert_eq!((left(&unit), remains.wounds()), (vec![[1, 2], [1, 2], [1, 5]], 9));
    assert_eq!(left(&read(with(whole_squad(), json!({"wounds_lost": 10})))), left(&unit));

    remains.set_models(0);
    remains.set_group_models(2, 0);
    remains.set_models(2);
    unit.set_remains(&remains);
    assert_eq!(left(&unit), [[0, 3], [1, 2], [1, 5]]);
    unit.refit(|unit| unit.name.push('!'));
    assert_eq!(unit.remains(Edition::Eleventh).models(), 2);
    unit.refit(|unit| unit.add_group(false));
    assert_eq!(unit.remains(Edition::Eleventh).models(), 7);
}

#[test]
fn stated_losses_play_as_the_smaller_unit_does() {
    // The gunner is hurt, so it is hit before the two troopers.
    let stated = squad([json!({"slain": 2}), json!({"hurt": 1}), json!({"hurt": 2})]);
    let mut smaller = squad([json!({"count": 2}), json!({"wounds": 1}), json!({"wounds": 3})]);
    smaller["models"].as_array_mut().unwrap().swap(0, 1);
    let enemy = armed(gun(json!({"attacks": 12, "damage": "D3"})));
    for rules in EDITIONS {
        let played = |calculator: &str, unit: &Value| scenario(calculator, rules, [enemy.clone(), unit.clone()]);
        let [got, wanted] = [&stated, &smaller].map(|unit| solve::<AttackResult>(&played("attack", unit)).unwrap());
        assert_odds(&got.wounds_lost, &(0..=10).map(|lost| wanted.wounds_lost.chance(lost)).collect::<Vec<_>>());
        assert_close(got.mean_models_slain, wanted.mean_models_slain);
        let dice = with(played("attack", &stated), json!({"method": "monte carlo", "trials": 8000, "seed": 1}));
        let rolled: AttackResult = solve(&dice).unwrap();
        assert_agrees(rolled.mean_wounds_lost, got.mean_wounds_lost, 25.0, 8000.0, &rules);
        let [got, wanted] = [&stated, &smaller].map(|unit| solve::<DuelResult>(&played("duel", unit)).unwrap());
        assert_close(got.wins[0], wanted.wins[0]);
    }
}

#[test]
fn losses_that_cannot_be_are_refused_by_field() {
    let field = |group: Value| {
        let target = unit(with(json!({"count": 2, "wounds": 2}), group));
        solve::<AttackResult>(&scenario("attack", "11th", [whole_squad(), target])).unwrap_err().field
    };
    assert_eq!(field(json!({"slain": 3})), "units[1].models[0].slain");
    assert_eq!(field(json!({"hurt": 2})), "units[1].models[0].hurt");
    assert_eq!(field(json!({"slain": 2, "hurt": 1})), "units[1].models[0].hurt");
    assert_eq!(field(json!({"slain": 2})), "units[1].models");
}

#[test]
fn the_weapons_in_use_are_merged_and_follow_the_living() {
    let pistol = gun(json!({"name": "Pistol", "abilities": ["Pistol"]}));
    let gunner = json!({"weapons": [pistol, gun(json!({"name": "Rifle"})), gun(json!({"name": "Rifle", "skill": 2}))]});
    let attacker = squad([json!({"slain": 1}), gunner, json!({})]);
    let attack: AttackResult = solve(&scenario("attack", "11th", [attacker.clone(), whole_squad()])).unwrap();
    let unit = read(attacker);
    let used = unit.armament(&unit.remains(Edition::Eleventh), |place, _| attack.weapons_used.contains(&place));
    assert_eq!(
        used.iter().map(|arms| (arms.count, &*arms.weapon.name)).collect::<Vec<_>>(),
        [(6, "Rifle"), (1, "Rifle")]
    );
}

#[test]
fn only_what_changes_this_pair_is_a_prospect() {
    let switches =
        [rule("Aim", "+1 to wound", json!({"on": false})), rule("Net", "Ignores Cover", json!({"on": false}))];
    let attacker = with(having(flamer(json!({})), &["Rapid Fire 1"]), json!({"switches": switches}));
    let matchup: Matchup = serde_json::from_value(json!({"units": [attacker, armed(gun(json!({})))]})).unwrap();
    assert_eq!([0.5, 0.01].map(|it| Yardstick::of_attack(&matchup, it)), [Yardstick::Destroyed, Yardstick::Wounds]);

    // One attack slays half of the time. Cover, standing still and the net do nothing for a flamer.
    let each = attack_prospects(&matchup, Yardstick::Destroyed).unwrap().each;
    let taps: Vec<&Tap> = each.iter().map(|prospect| &prospect.tap).collect();
    assert_eq!(taps, [&Tap::Situation(0, Situation::HalfRange), &Tap::Rule(0, "Aim".into())]);
    assert_close(each[0].change, 0.25);
    assert_close(each[1].change, 1.0 / 6.0);

    // It wins 1/2 ÷ (1 − 1/2 × 3/4) of duels, and in cover the reply slays 1/6 of the time.
    let each = duel_prospects(&matchup).unwrap().each;
    let cover = each.iter().find(|prospect| prospect.tap == Tap::Situation(0, Situation::InCover)).unwrap();
    assert_close(cover.change, 6.0 / 7.0 - 0.8);
}
