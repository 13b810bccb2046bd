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
