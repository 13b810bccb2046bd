//! Each follow-up's figure is that of the scenario that it describes.

use attrition::wh40k::{AttackResult, DuelResult, Ruling, standard_targets};
use serde_json::{Value, json};

use crate::{
    assert_close,
    build::{armed, flamer, gun, model, scenario, unit, wall, with},
    solve,
};

fn insights(calculator: &str, rules: &str, units: [Value; 2]) -> Value {
    with(scenario(calculator, rules, units), json!({"insights": true}))
}

#[test]
fn buffs_that_change_nothing_are_not_offered() {
    let result: AttackResult = solve(&insights("attack", "11th", [armed(flamer(json!({}))), wall(json!({}))])).unwrap();
    let insights = result.insights.unwrap();
    let gain = |name: &str| insights.buffs.iter().find(|buff| buff.change.to_string() == name).map(|buff| buff.gain);
    assert_eq!([gain("+1 to hit"), gain("Improve AP by 1"), gain("half range")], [None; 3]);
    assert_close(gain("Re-roll wounds").unwrap(), 0.25);
    assert_close(gain("Feel No Pain 5+").unwrap(), -1.0 / 6.0);
    assert_close(insights.buffs[0].gain, 0.5);
    assert_eq!(insights.standard_targets.len(), 8);
    // S4 wounds T3 on 3+, and a 5+ save fails two times in three.
    assert_close(insights.standard_targets[0].result.mean_models_slain, 4.0 / 9.0);
    assert!(standard_targets().iter().all(|unit| unit.validate().is_ok()));
}

#[test]
fn a_ruling_shows_only_when_it_changes_the_answer() {
    let open = |damage: u32| {
        let rail = armed(flamer(json!({"damage": damage, "abilities": ["Devastating Wounds"]})));
        let result: AttackResult =
            solve(&insights("attack", "11th", [rail, wall(json!({"abilities": ["-1 damage taken"]}))])).unwrap();
        result.insights.unwrap().rulings.iter().map(|open| open.ruling).collect::<Vec<_>>()
    };
    assert_eq!([open(1), open(2)], [vec![], vec![Ruling::DevastatingReduced]]);
}

#[test]
fn points_and_characters() {
    let sniper = with(armed(flamer(json!({"abilities": ["Precision"]}))), json!({"points": 50}));
    let led = json!({"points": 90, "models": [model(json!({"count": 2})), model(json!({"name": "Chief", "character": true}))]});
    let result: AttackResult = solve(&scenario("attack", "11th", [sniper, led])).unwrap();
    assert_eq!(result.characters[0].name, "Chief");
    assert_close(result.characters[0].slain, 0.5);
    assert_close(result.points_per_100.unwrap(), 30.0);
}

#[test]
fn the_even_size_is_the_closest_of_all() {
    let squad = |count: usize, skill: u32| unit(json!({"count": count, "weapons": [gun(json!({"skill": skill}))]}));
    let wins = |units: [Value; 2]| solve::<DuelResult>(&scenario("duel", "simple", units)).unwrap().wins;
    for size in [2, 30] {
        let result: DuelResult = solve(&insights("duel", "simple", [squad(6, 2), squad(size, 5)])).unwrap();
        let gap = |size: &usize| {
            wins([squad(6, 2), squad(*size, 5)]).into_iter().reduce(|first, second| (first - second).abs()).unwrap()
        };
        let insights = result.insights.unwrap();
        assert_eq!(
            insights.by_size.even.map(|even| even.models),
            (1..30).min_by(|left, right| gap(left).total_cmp(&gap(right)))
        );
        assert_close(insights.flipped.wins[0], wins([squad(size, 5), squad(6, 2)])[1]);
    }
}

fn sizes(units: [Value; 2]) -> attrition::wh40k::insight::BySize {
    solve::<DuelResult>(&insights("duel", "11th", units)).unwrap().insights.unwrap().by_size
}

#[test]
fn the_closest_fight_is_even_only_if_it_is_close() {
    // A first shot that nearly always kills beats one model, and loses to two nearly as surely.
    let [first, second] = [8, 4].map(|strength| armed(flamer(json!({"strength": strength}))));
    let lopsided = sizes([with(first.clone(), json!({"abilities": ["Re-roll wounds"]})), first.clone()]);
    assert_eq!((lopsided.closest.map(|size| size.models), lopsided.even), (Some(2), None));
    let close = sizes([armed(gun(json!({}))), armed(gun(json!({})))]);
    assert_close(close.even.unwrap().verdict.wins[0], 4.0 / 7.0);
    assert_eq!(sizes([unit(json!({})), second]).even, None);
}

#[test]
fn sizes_count_the_living() {
    let squad = |count: usize| unit(json!({"count": count, "weapons": [gun(json!({}))]}));
    let (fresh, worn) = (sizes([squad(4), squad(3)]), sizes([squad(4), with(squad(10), json!({"wounds_lost": 7}))]));
    assert_eq!((worn.models, worn.sizes.len()), (3, fresh.sizes.len()));
    for (fresh, worn) in fresh.sizes.iter().zip(&worn.sizes) {
        assert_eq!(fresh.models, worn.models);
        assert_close(fresh.verdict.wins[0], worn.verdict.wins[0]);
    }
}

#[test]
fn each_size_is_the_duel_with_that_many() {
    let troops = |count: usize| model(json!({"count": count, "wounds": 2, "weapons": [gun(json!({}))]}));
    let chief = model(json!({"character": true, "wounds": 3, "weapons": [gun(json!({"attacks": 3}))]}));
    let abilities = json!(["Blast", "Precision", "Hazardous"]);
    let first = unit(json!({"count": 3, "wounds": 2, "weapons": [gun(json!({"attacks": 2, "abilities": abilities}))]}));
    let wounded = json!({"wounds_lost": 3});
    for more in [json!({}), wounded, json!({"abilities": ["+1 to hit: if below half strength"]})] {
        for limit in [json!({}), json!({"max_rounds": 2}), json!({"order": "simultaneous"})] {
            let second = |count: usize| with(json!({"models": [troops(count), chief]}), more.clone());
            let duel = |count: usize| with(insights("duel", "11th", [first.clone(), second(count)]), limit.clone());
            let by_size = solve::<DuelResult>(&duel(5)).unwrap().insights.unwrap().by_size;
            assert!(by_size.sizes.len() > 5);
            for size in by_size.sizes {
                let alone = with(duel(size.models + 5 - by_size.models), json!({"insights": false}));
                let wins = solve::<DuelResult>(&alone).unwrap().wins;
                (0..2).for_each(|side| assert_close(size.verdict.wins[side], wins[side]));
            }
        }
    }
}

#[test]
fn rolled_buffs_have_the_right_sign_and_are_within_their_margin() {
    // So many once-only re-rolls are past the exact solver. They change nothing, since any damage slays.
    let weapon =
        |strength: u32| gun(json!({"strength": strength, "damage": "D3", "abilities": ["Re-roll one damage"]}));
    let attacker = unit(json!({"weapons": (8..22).map(weapon).collect::<Vec<_>>()}));
    let result: AttackResult =
        solve(&with(insights("attack", "10th", [attacker, unit(json!({"count": 40}))]), json!({"trials": 10})))
            .unwrap();
    let buffs = result.insights.unwrap().buffs;
    assert!(buffs.iter().all(|buff| buff.with.method.word() == "monte carlo" && (buff.gain > 0.0) == (buff.side == 0)));
    let buff = |name: &str| buffs.iter().find(|buff| buff.change.to_string() == name);
    let sharper = buff("+1 to hit").unwrap();
    assert!((sharper.gain - 14.0 / 6.0 * 5.0 / 6.0).abs() < 2.0 * sharper.with.margin);
    assert_eq!([buff("+1 Strength"), buff("Improve AP by 1"), buff("+1 Damage")], [None; 3]);
}

#[test]
fn a_fight_too_long_to_roll_is_left_undecided() {
    let weapon = gun(json!({"skill": 6, "strength": 1}));
    let giants = unit(json!({"count": 3, "wounds": 100, "save": 2, "abilities": ["Feel No Pain 2+"]}));
    let duel = with(scenario("duel", "11th", [armed(weapon), giants]), json!({"method": "monte carlo"}));
    let result: DuelResult = solve(&with(duel.clone(), json!({"trials": 1}))).unwrap();
    assert_eq!((result.undecided, result.order_notes.len()), (1.0, 1));
    assert_eq!(solve::<DuelResult>(&with(duel, json!({"trials": 5000}))).unwrap_err().field, "max_rounds");
}
