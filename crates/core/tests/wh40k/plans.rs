//! The army calculators under best play, with locks and budgets, and what they count as points.

use attrition::wh40k::{
    AttackResult, Unit,
    army::{AnswersResult, FocusResult, MatrixResult, PlanResult},
};
use itertools::Itertools;
use proptest::{collection::vec, sample::select};
use serde_json::{Value, json};

use crate::{
    armies::{armies, costing},
    assert_close,
    build::{armed, flamer, rule, scenario, unit, with},
    property::for_all,
    random::any_unit,
    solve,
};

fn best(scenario: Value) -> Value {
    with(scenario, json!({"version": 2}))
}

/// A light gun is wasted before a heavy one, on models of two wounds.
fn light_and_heavy() -> [Value; 2] {
    [armed(flamer(json!({"attacks": 3}))), armed(flamer(json!({"damage": 2})))]
}

#[test]
fn a_cell_is_that_attack_under_best_play_too() {
    for_all(4, (any_unit(), vec(any_unit(), 3)), |(attacker, targets)| {
        let grid: MatrixResult =
            solve(&best(armies("matrix", [std::slice::from_ref(&attacker), &targets], json!({})))).unwrap();
        for (cell, target) in grid.cells[0].iter().zip(targets) {
            let attack: AttackResult = solve(&best(scenario("attack", "11th", [attacker.clone(), target]))).unwrap();
            assert_close(cell.damage_per_100.unwrap(), attack.damage_per_100.unwrap());
        }
    });
}

#[test]
fn focus_fire_takes_the_best_order_of_the_chosen_units() {
    let gun = (select(&["1", "2", "D3"]), select(&["1", "2", "3", "D6"]));
    for_all(10, (vec(gun, 4), 2..=4), |(guns, wounds)| {
        let own: Vec<Value> =
            guns.iter().map(|(attacks, damage)| armed(flamer(json!({"attacks": attacks, "damage": damage})))).collect();
        let target = [unit(json!({"count": 2, "wounds": wounds}))];
        let destroyed = |play: &str, attackers: Vec<usize>| {
            let asked = armies("focus", [&own, &target], json!({"play": play, "attackers": attackers}));
            solve::<FocusResult>(&asked).unwrap().steps[3].total.destroyed
        };
        let most = (0..4).permutations(4).map(|order| destroyed("as listed", order)).fold(0.0, f64::max);
        assert!((destroyed("best", vec![0, 1, 2, 3]) - most).abs() < 1e-8);
    });
}

#[test]
fn focus_fire_says_when_it_is_enough() {
    let focus = |changes: Value| {
        let asked = armies("focus", [&light_and_heavy(), &[unit(json!({"count": 2, "wounds": 2}))]], changes);
        let result: FocusResult = solve(&best(asked)).unwrap();
        (result.steps.iter().map(|step| step.attacker).collect::<Vec<_>>(), result.certainty, result.enough)
    };
    assert_eq!(focus(json!({})), (vec![1, 0], 80, None));
    assert_eq!(focus(json!({"certainty": 25})), (vec![1, 0], 25, Some(1)));
    assert_eq!(focus(json!({"certainty": 25, "play": "as listed"})), (vec![0, 1], 25, Some(1)));
}

#[test]
fn a_plan_chooses_the_order_of_its_units() {
    let plan = |play: &str| {
        let target = [costing(40, unit(json!({"count": 2, "wounds": 2})))];
        solve::<PlanResult>(&armies("plan", [&light_and_heavy(), &target], json!({"play": play, "goal": "points"})))
            .unwrap()
    };
    let (listed, best) = (plan("as listed"), plan("best"));
    assert_eq!((listed.order, listed.proven_best), (vec![0, 1], true));
    assert_eq!((best.order, best.proven_best, best.targets_compared), (vec![1, 0], false, true));
    assert_close(listed.mean_points, 10.0 * (1.5 + 0.5 * (2.0 + 3.0 + 6.0 + 1.0) / 8.0));
    assert_close(best.mean_points, 10.0 * (1.0 + 0.5 * 1.5 + 0.5 * 11.0 / 8.0));
}

#[test]
fn a_plan_splits_a_unit_unless_it_is_locked() {
    let weapons =
        [flamer(json!({"name": "Rifle", "attacks": 2})), flamer(json!({"name": "Cannon", "strength": 8, "damage": 6}))];
    let targets = [costing(100, unit(json!({"toughness": 8, "wounds": 6}))), costing(40, unit(json!({})))];
    let plan = |changes: Value| {
        solve::<PlanResult>(&best(armies("plan", [&[unit(json!({"weapons": weapons}))], &targets], changes))).unwrap()
    };
    let free = plan(json!({}));
    let parts: Vec<_> = free.splits.iter().map(|part| (part.target, part.weapons[0].weapon.as_str())).collect();
    assert_eq!(parts, [(0, "Cannon"), (1, "Rifle")]);
    assert_close(free.mean_points, 50.0 + 30.0);
    let locked = plan(json!({"locked": [[0, 0]]}));
    assert_eq!((locked.splits.len(), locked.free_points), (0, Some(free.mean_points)));
    assert_close(locked.mean_points, 50.0);
    assert_eq!(plan(json!({"play": "as listed"})).splits, []);
}

#[test]
fn no_lock_gains_points() {
    for_all(2, (vec(any_unit(), 3), vec(any_unit(), 2), select(&["best", "as listed"])), |(own, enemy, play)| {
        let mut asked = armies("plan", [&own, &enemy], json!({"play": play, "cp": 1, "goal": "units"}));
        asked["armies"][0]["switches"] = json!([
            rule("Oath", "+1 to wound", json!({"mark": true})),
            rule("Volley", "+1 Attacks", json!({"kind": "stratagem", "cp": 1})),
        ]);
        let free: PlanResult = solve(&asked).unwrap();
        for (attacker, target) in (0..3).cartesian_product(0..2) {
            let locked: PlanResult = solve(&with(asked.clone(), json!({"locked": [[attacker, target]]}))).unwrap();
            assert!(locked.mean_points <= free.mean_points + 1e-9 && locked.targets[attacker] == target);
            assert!(!locked.by_target[1 - target].attackers.contains(&attacker));
            if !free.by_target[1 - target].attackers.contains(&attacker) {
                assert_close(locked.mean_points, free.mean_points);
            }
        }
    });
}

#[test]
fn answers_keep_to_the_budget() {
    let own = [(40, 4), (12, 1), (30, 2)]
        .map(|(points, attacks)| costing(points, armed(flamer(json!({"attacks": attacks})))));
    let answer = |budget: u32| {
        solve::<AnswersResult>(&armies("answers", [&own, &[costing(80, unit(json!({})))]], json!({"budget": budget})))
            .unwrap()
    };
    assert_eq!(answer(40).cheapest.unwrap().units, [0]);
    let short = answer(39);
    assert_eq!(short.ranking.iter().map(|rank| rank.unit).collect::<Vec<_>>(), [1, 2]);
    assert_eq!((short.over_budget, short.cheapest, short.nearest.map(|team| team.units)), (1, None, Some(vec![2])));
}

#[test]
fn a_leader_and_its_bodyguard_are_priced_apart() {
    let (guard, lord) = (costing(90, unit(json!({"count": 3}))), costing(200, unit(json!({"wounds": 6}))));
    let asked = |calculator: &str, goal: &str| {
        let own = [costing(50, armed(flamer(json!({"count": 4}))))];
        let mut asked = armies(calculator, [&own, &[guard.clone(), lord.clone()]], json!({"goal": goal, "budget": 50}));
        asked["armies"][1]["attachments"] = json!([{"leader": 1, "bodyguard": 0}]);
        asked
    };
    // One time in sixteen the fourth shot reaches the lord.
    let (guards, wound) = (30.0 * 31.0 / 16.0, 200.0 / 6.0 / 16.0);
    assert_close(solve::<PlanResult>(&asked("plan", "models")).unwrap().mean_points, guards);
    assert_close(solve::<PlanResult>(&asked("plan", "points")).unwrap().mean_points, guards + wound);
    assert_close(
        solve::<AnswersResult>(&asked("answers", "points")).unwrap().suggestion.unwrap().damage,
        guards + wound,
    );
    let grid: MatrixResult = solve(&asked("matrix", "points")).unwrap();
    assert_close(grid.cells[0][0].damage_per_100.unwrap(), 2.0 * (guards + wound));
}

#[test]
fn a_retinue_shares_its_points_to_the_last_one() {
    let read = |unit: Value| serde_json::from_value::<Unit>(unit).unwrap();
    let (officer, staff) = (unit(json!({"wounds": 4})), unit(json!({"count": 4})));
    let mut led = read(costing(60, unit(json!({"count": 10}))));
    led.attach(read(json!({"points": 65, "models": [officer["models"][0], staff["models"][0]]})));
    let points: Vec<_> = led.models.iter().map(|group| Some(group.points?.get())).collect();
    assert_eq!(points, [None, Some(33), Some(8)]);
}
