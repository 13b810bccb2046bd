//! Split fire, against every way to give each weapon a target.

use attrition::{
    Scenario,
    wh40k::{AttackResult, Matchup, SplitResult},
};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::{
    armies::costing,
    assert_close,
    build::{armed, blade, flamer, model, rule, scenario, unit, wall, with},
    property::for_all,
    random::any_unit,
    solve,
};

fn split(units: &[Value], changes: Value) -> Value {
    with(json!({"version": 1, "calculator": "split", "units": units}), changes)
}

/// Each target's weapons, as `2 Gun`.
fn orders(result: &SplitResult) -> Vec<Vec<String>> {
    let given =
        result.targets.iter().map(|target| target.weapons.iter().map(|it| format!("{} {}", it.count, it.weapon)));
    given.map(Iterator::collect).collect()
}

prop_compose! {
    fn any_gun()(
        attacks in select(&["1", "2", "D6"]),
        strength in 3..=9,
        ap in -3..=0,
        damage in select(&["1", "2", "3", "D6"]),
        abilities in vec(select(&["Blast", "Devastating Wounds", "Sustained Hits 1", "Lethal Hits", "Hazardous"]), 0..=2),
    ) -> Value {
        json!({"attacks": attacks, "skill": 3, "strength": strength, "ap": ap, "damage": damage, "abilities": abilities})
    }
}

#[test]
fn it_is_the_best_of_every_way_to_give_each_weapon_a_target() {
    let terms = (select(&["10th", "11th"]), select(&["as listed", "best"]));
    for_all(16, (vec(any_gun(), 3), vec(any_unit(), 2..=3), terms), |(guns, targets, (rules, play))| {
        let groups = [model(json!({"count": 2, "weapons": [guns[0], guns[1]]})), model(json!({"weapons": [guns[2]]}))];
        let units = [vec![json!({"points": 100, "models": groups})], targets.clone()].concat();
        // The five guns in the hands of three models of their own, as an ordinary attack.
        let attack = |target: &Value, fired: usize, goal: &str| {
            let carried = |(first, count): (usize, usize)| {
                let lines = (first..first + count).filter(|line| fired >> line & 1 == 1);
                lines.map(|line| guns[[0, 0, 1, 1, 2][line]].clone()).collect::<Vec<_>>()
            };
            let models = [(0, 2), (2, 2), (4, 1)].map(|lines| model(json!({"weapons": carried(lines)})));
            let attack = scenario("attack", rules, [json!({"points": 100, "models": models}), target.clone()]);
            solve::<AttackResult>(&with(attack, json!({"play": play, "goal": goal}))).unwrap()
        };
        for (goal, of_attack) in [("points", "wounds"), ("destroyed", "destroyed")] {
            let attacks: Vec<Vec<AttackResult>> =
                targets.iter().map(|target| (0..32).map(|fired| attack(target, fired, of_attack)).collect()).collect();
            let figure = |way: usize| {
                let aim = |line: u32| way / targets.len().pow(line) % targets.len();
                let fired = |target: usize| (0..5).map(|line| usize::from(aim(line) == target) << line).sum::<usize>();
                let each = attacks.iter().enumerate().map(|(target, attacks)| &attacks[fired(target)]);
                if goal == "points" {
                    each.map(|it| it.damage_per_100.unwrap()).sum()
                } else {
                    each.map(|it| it.destroyed).product()
                }
            };
            let best = (0..targets.len().pow(5)).map(figure).fold(0.0, f64::max);
            let result: SplitResult =
                solve(&split(&units, json!({"rules": rules, "play": play, "goal": goal}))).unwrap();
            assert_close(if goal == "points" { result.damage_per_100.unwrap() } else { result.all_destroyed }, best);
            assert!(result.proven_best || play == "best");
        }
    });
}

#[test]
fn each_weapon_goes_where_it_does_most() {
    let weapons =
        [flamer(json!({"name": "Rifle", "attacks": 2})), flamer(json!({"name": "Cannon", "strength": 8, "damage": 6}))];
    let units = [unit(json!({"weapons": weapons})), unit(json!({"toughness": 8, "wounds": 6})), unit(json!({}))];
    let result: SplitResult = solve(&split(&units, json!({}))).unwrap();
    assert_eq!(orders(&result), [["1 Cannon"], ["1 Rifle"]]);
    assert_close(result.all_destroyed, 0.5 * 0.75);
    assert_eq!(result.mean_points, None);
    assert!(solve::<SplitResult>(&split(&units, json!({"play": "best"}))).unwrap().proven_best);
}

#[test]
fn a_model_uses_one_melee_weapon_one_profile_and_pistols_or_guns() {
    let targets = [costing(10, unit(json!({}))), costing(10, unit(json!({})))];
    let profile = flamer(json!({"profile_of": "Gun"}));
    for (phase, weapons, points) in [
        ("fight", [blade(json!({})), blade(json!({"name": "Axe"}))], 5.0),
        ("fight", [blade(json!({})), blade(json!({"abilities": ["Extra Attacks"]}))], 10.0),
        ("shooting", [profile.clone(), profile], 5.0),
        ("shooting", [flamer(json!({})), flamer(json!({"abilities": ["Pistol"]}))], 5.0),
        ("shooting", [flamer(json!({"count": 2})), flamer(json!({"abilities": ["Pistol"]}))], 10.0),
    ] {
        let units = [&[unit(json!({"weapons": weapons}))], &targets[..]].concat();
        let result: SplitResult = solve(&split(&units, json!({"phase": phase, "goal": "points"}))).unwrap();
        assert_close(result.mean_points.unwrap(), points);
    }
}

#[test]
fn a_mark_a_free_choice_and_a_roll_for_mortal_wounds_are_not_had_twice() {
    let targets = [with(unit(json!({})), json!({"keywords": ["Fly"]})), unit(json!({}))];
    let all_destroyed = |switches: Value| {
        let attacker = with(armed(flamer(json!({"count": 2}))), json!({"switches": switches}));
        solve::<SplitResult>(&split(&[&[attacker], &targets[..]].concat(), json!({}))).unwrap()
    };
    let marked = all_destroyed(json!([rule("Oath", "+1 to wound", json!({"mark": true}))]));
    assert_close(marked.all_destroyed, 2.0 / 3.0 / 2.0);
    assert_eq!(marked.targets.iter().flat_map(|target| &target.rules).collect::<Vec<_>>(), ["Oath"]);
    assert_close(all_destroyed(json!([rule("Bomb", "Mortal wounds 1 on 4+", json!({}))])).all_destroyed, 0.75 / 2.0);
    let option = |name: &str, ability: &str| rule(name, ability, json!({"one_of": "Stance"}));
    let chosen = all_destroyed(json!([option("High", "+1 to wound: Fly"), option("Low", "Re-roll wounds: non-Fly")]));
    assert_close(chosen.all_destroyed, 0.75 / 2.0);
    assert!(chosen.choices[0].contains("takes Low"));
}

#[test]
fn a_unit_that_falls_before_it_fires_fails_against_every_target() {
    let attacker = with(armed(flamer(json!({"count": 2}))), json!({"abilities": ["First suffers 1 on 4+"]}));
    let result: SplitResult = solve(&split(&[attacker, unit(json!({})), unit(json!({}))], json!({}))).unwrap();
    assert_close(result.targets[1].destroyed, 0.25);
    assert_close(result.all_destroyed, 0.125);
}

#[test]
fn a_unit_with_too_many_ways_is_searched_and_says_so() {
    // Sixteen kinds of gun, all of which wound half the time, are best shared evenly between like targets.
    let guns: Vec<Value> = (0..16).map(|range| flamer(json!({"range": 10 + range}))).collect();
    let units = [vec![unit(json!({"weapons": guns}))], vec![unit(json!({})); 4]].concat();
    let result: SplitResult = solve(&split(&units, json!({"play": "best"}))).unwrap();
    assert!(!result.proven_best);
    assert_close(result.all_destroyed, (15.0_f64 / 16.0).powi(4));
}

#[test]
fn an_attack_with_more_targets_is_that_split() {
    let units = [armed(flamer(json!({"count": 3}))), costing(10, unit(json!({}))), costing(900, wall(json!({})))];
    let file = split(&units, json!({"goal": "points", "distance": 12}));
    let Ok(Scenario::Split(read)) = Scenario::from_json(&file.to_string()) else { panic!("it is a split") };
    let matchup = Matchup::from((*read).clone());
    assert_eq!(matchup.split(), Some(*read));
    let attack: Value = serde_json::from_str(&Scenario::Attack(Box::new(matchup)).to_json()).unwrap();
    assert_eq!(solve::<AttackResult>(&attack).unwrap().split, Some(solve(&file).unwrap()));
    let unpriced = with(attack, json!({"more_targets": [unit(json!({}))]}));
    assert_eq!(solve::<Value>(&unpriced).unwrap_err().field, "more_targets[0].points");
}

#[test]
fn refusals_name_the_field() {
    let field = |count: usize, changes: Value| {
        solve::<Value>(&split(&vec![unit(json!({})); count], changes)).unwrap_err().field
    };
    assert_eq!([field(2, json!({})), field(6, json!({}))], ["units", "units"]);
    assert_eq!(field(3, json!({"phase": "both"})), "phase");
    assert_eq!(field(3, json!({"goal": "points"})), "units[1].points");
}
