//! A game in progress. A plain gunner slays a plain model half the time.

use attrition::wh40k::{
    Army, AttackResult, Phase, Situation, Unit,
    army::{Armies, FocusResult, MatrixResult, Place, PlanResult, TableResult},
    attack,
};
use serde_json::{Value, json};

use crate::{
    assert_close,
    build::{blade, flamer, model, rule, unit, with},
    solve,
};

fn named(name: &str, unit: Value) -> Value {
    with(unit, json!({"name": name, "points": 100}))
}

fn gunner(name: &str) -> Value {
    named(name, unit(json!({"weapons": [flamer(json!({})), blade(json!({}))]})))
}

fn started(armies: Value) -> Armies {
    let mut armies: Armies = serde_json::from_value(armies).unwrap();
    armies.new_game(0);
    aim(&mut armies, [0, 0]);
    armies
}

/// Two gunners with an army's rules, against two others.
fn game(switches: &[Value]) -> Armies {
    let (own, enemy) = ([gunner("A"), gunner("B")], [gunner("X"), gunner("Y")]);
    started(json!({"rules": "10th", "armies": [{"units": own, "switches": switches}, {"units": enemy}]}))
}

fn aim(armies: &mut Armies, places: [usize; 2]) {
    (0..2).for_each(|side| armies.choose(side, Some(places[side])));
}

fn asked<T: serde::de::DeserializeOwned>(calculator: &str, armies: &Armies) -> T {
    solve(&with(json!(armies), json!({"version": 2, "calculator": calculator}))).unwrap()
}

/// One unit's chance to destroy each enemy that is left, in twelfths. Each must be that of the attack by itself.
#[track_caller]
fn twelfths(armies: &Armies, attacker: usize) -> Vec<f64> {
    let mut armies = armies.clone();
    armies.choose(0, Some(attacker));
    let (position, table) = (armies.position().unwrap(), asked::<TableResult>("table", &armies));
    for odds in &table.targets {
        let matchup = position.open_attack([attacker, odds.target]);
        assert_close(odds.destroyed, attack(&matchup, || 1).unwrap().destroyed);
    }
    table.targets.iter().map(|odds| (odds.destroyed * 12.0).round()).collect()
}

fn turn(armies: &mut Armies, name: &str, on: bool) {
    assert!(offers(armies, name), "{name} is not on offer");
    armies.edit_attack(|matchup| matchup.units[0].turn(name, on));
}

fn offers(armies: &Armies, name: &str) -> bool {
    let position = armies.position().unwrap();
    position.open_attack(position.pair().unwrap()).units[0].all_switches().any(|switch| switch.name == name)
}

fn cp(armies: &Armies) -> [u32; 2] {
    armies.game.as_ref().unwrap().players.each_ref().map(|player| player.cp.get())
}

fn next_round(armies: &mut Armies) {
    (0..2).for_each(|_| armies.next_turn());
    aim(armies, [0, 0]);
}

fn reroll(name: &str, changes: Value) -> Value {
    rule(name, "Re-roll failed wounds", changes)
}

fn oath() -> Value {
    reroll("Oath", json!({"kind": "army", "mark": true, "needs": "Is it the sworn target?"}))
}

fn volley(cp: u32) -> Value {
    reroll("Volley", json!({"kind": "stratagem", "cp": cp}))
}

#[test]
fn turns_pass_and_both_players_gain_a_point_in_each() {
    let mut armies = game(&[]);
    let mut seen = Vec::new();
    for _ in 0..11 {
        let game = armies.game.as_ref().unwrap();
        seen.push((game.round(), armies.armies[game.active()].units[0].name.clone(), game.active(), cp(&armies)));
        armies.next_turn();
    }
    let wanted = |turn: u32| (turn.div_ceil(2), ["X", "A"][turn as usize % 2].to_owned(), 0, [turn; 2]);
    assert_eq!(seen, (1..=10).chain([10]).map(wanted).collect::<Vec<_>>());
}

#[test]
fn a_stratagem_is_paid_for_and_serves_one_unit_for_one_phase() {
    let mut armies = game(&[volley(1), reroll("Dear", json!({"kind": "stratagem", "cp": 2}))]);
    assert!(!offers(&armies, "Dear"));
    turn(&mut armies, "Volley", true);
    assert_eq!((cp(&armies), twelfths(&armies, 0), twelfths(&armies, 1)), ([0, 1], vec![9.0; 2], vec![6.0; 2]));
    turn(&mut armies, "Volley", false);
    assert_eq!((cp(&armies), twelfths(&armies, 0)), ([1, 1], vec![6.0; 2]));

    next_round(&mut armies);
    turn(&mut armies, "Volley", true);
    aim(&mut armies, [1, 0]);
    assert_eq!([offers(&armies, "Volley"), offers(&armies, "Dear")], [false, true]);
    armies.phase = Phase::Fight;
    assert_eq!((offers(&armies, "Volley"), twelfths(&armies, 0)), (true, vec![6.0; 2]));
    // A miss with the gun, 1 in 4, and then with the blade, 1 in 2.
    armies.phase = Phase::Both;
    aim(&mut armies, [0, 0]);
    assert_close(asked::<TableResult>("table", &armies).attack.unwrap().destroyed, 7.0 / 8.0);
    turn(&mut armies, "Volley (fight)", true);
    armies.phase = Phase::Fight;
    assert_eq!((cp(&armies), twelfths(&armies, 0)), ([1, 3], vec![9.0; 2]));
    next_round(&mut armies);
    assert_eq!((cp(&armies), twelfths(&armies, 0)), ([3, 5], vec![6.0; 2]));
}

#[test]
fn a_single_die_is_for_one_attack_and_11th_allows_a_unit_one_stratagem() {
    let mut armies = game(&[volley(0)]);
    turn(&mut armies, "Command Re-roll", true);
    assert_eq!((twelfths(&armies, 0), offers(&armies, "Volley")), (vec![9.0, 6.0], true));
    armies.rules = attrition::wh40k::Edition::Eleventh;
    assert!(!offers(&armies, "Volley"));

    let mut armies = game(&[]);
    (armies.phase, armies.distance) = (Phase::Both, Some(attrition::input::Real::clamped(8.0)));
    let charge = |armies: &Armies| asked::<TableResult>("table", armies).attack.unwrap().charge.unwrap();
    let plain = charge(&armies);
    turn(&mut armies, "Command Re-roll (charge)", true);
    assert_close(charge(&armies), 1.0 - (1.0 - plain).powi(2));
}

#[test]
fn a_once_a_battle_rule_is_spent_for_its_unit_or_for_the_army() {
    let hour = reroll("Hour", json!({"kind": "datasheet", "once": true, "needs": "Once a battle"}));
    let mut armies = game(&[hour]);
    assert_eq!(twelfths(&armies, 0), [6.0; 2]);
    turn(&mut armies, "Hour", true);
    assert_eq!([twelfths(&armies, 0), twelfths(&armies, 1)], [[9.0; 2], [6.0; 2]]);
    next_round(&mut armies);
    assert_eq!((offers(&armies, "Hour"), twelfths(&armies, 0)), (false, vec![6.0; 2]));
    assert_eq!(armies.position().unwrap().spent(0), [("Hour", Some("A"))]);
    armies.give_back(0, 0);
    assert!(offers(&armies, "Hour"));

    let mut armies = game(&[reroll("Roar", json!({"kind": "army", "once": true, "needs": "Is it roaring?"}))]);
    turn(&mut armies, "Roar", true);
    armies.next_turn();
    armies.flip();
    assert_eq!(twelfths(&armies, 1), [9.0; 2]);
    armies.next_turn();
    aim(&mut armies, [1, 0]);
    assert_eq!((offers(&armies, "Roar"), twelfths(&armies, 1)), (false, vec![6.0; 2]));
    armies.new_game(0);
    aim(&mut armies, [1, 0]);
    assert!(offers(&armies, "Roar"));
}

#[test]
fn a_mark_sits_on_one_enemy_for_the_whole_army_until_its_next_turn() {
    let mut armies = game(&[oath()]);
    turn(&mut armies, "Oath", true);
    assert_eq!(twelfths(&armies, 1), [9.0, 6.0]);
    aim(&mut armies, [1, 1]);
    turn(&mut armies, "Oath", true);
    assert_eq!((twelfths(&armies, 0), armies.position().unwrap().marks_on(1, 1)), (vec![6.0, 9.0], vec!["Oath"]));
    next_round(&mut armies);
    assert_eq!(twelfths(&armies, 0), [6.0; 2]);
}

#[test]
fn the_round_turns_rules_on_and_a_turn_ends_what_a_unit_did() {
    let mut armies = game(&[reroll("Late", json!({"kind": "detachment", "needs": "Is it round 2 or later?"}))]);
    assert_eq!(twelfths(&armies, 0), [6.0; 2]);
    armies.edit_attack(|matchup| matchup.units[0].situation = vec![Situation::Stationary, Situation::InCover]);
    next_round(&mut armies);
    assert_eq!(twelfths(&armies, 0), [9.0; 2]);
    assert_eq!(armies.position().unwrap().attack([0, 0]).units[0].situation, [Situation::InCover]);
}

fn mob(count: u32) -> Value {
    named("Mob", json!({"models": [model(json!({"name": "Grunt", "count": count, "wounds": 2}))]}))
}

/// Three guns, against a gunner and a led mob with two grunts left, of which one is hurt.
fn mauled() -> Armies {
    let guns = named("Guns", unit(json!({"count": 3, "weapons": [flamer(json!({"attacks": 3}))]})));
    let enemy = [gunner("X"), mob(5), named("Boss", unit(json!({"wounds": 3})))];
    let attachments = [json!({"leader": 2, "bodyguard": 1})];
    let own = json!({"units": [guns], "switches": [oath(), volley(1)]});
    let mut armies = started(json!({"armies": [own, {"units": enemy, "attachments": attachments}]}));
    aim(&mut armies, [0, 1]);
    let rules = armies.rules;
    armies.edit_attack(|matchup| {
        let mut left = matchup.units[1].remains(rules);
        left.set_models(3);
        left.set_wounds(0, 1);
        matchup.units[1].set_remains(&left);
    });
    armies
}

fn wounds_left(armies: &Armies) -> Vec<(String, u32)> {
    let left = |unit: &Unit| (unit.name.clone(), unit.remains(armies.rules).wounds());
    armies.position().unwrap().pieces[1].iter().map(|piece| left(&piece.unit)).collect()
}

#[test]
fn losses_give_the_figure_of_the_same_attack_written_out() {
    let guns = unit(json!({"count": 3, "weapons": [flamer(json!({"attacks": 3}))]}));
    let grunts = model(json!({"count": 5, "wounds": 2, "slain": 3, "hurt": 1}));
    let units = [guns, json!({"models": [grunts, model(json!({"wounds": 3, "character": true}))]})];
    let alone: AttackResult = solve(&json!({"version": 2, "calculator": "attack", "units": units})).unwrap();
    let table: TableResult = asked("table", &mauled());
    assert_eq!(table.method.word(), "exact");
    // Six or more of nine coins.
    for destroyed in [alone.destroyed, table.targets[1].destroyed, table.attack.unwrap().destroyed] {
        assert_close(destroyed, 130.0 / 512.0);
    }
}

#[test]
fn losses_follow_their_unit_through_changes_to_its_list() {
    let (mut armies, left) = (mauled(), |name: &str, wounds: u32| (name.to_owned(), wounds));
    armies.destroy(1, 0, true);
    let list = json!({"units": [named("Boss", unit(json!({"wounds": 3}))), mob(10), gunner("X")]});
    armies.edit_army(1, |army| army.import_again(serde_json::from_value::<Army>(list).unwrap()));
    assert_eq!(wounds_left(&armies), [left("Boss", 3), left("Mob", 13), left("X", 0)]);
    assert_eq!(armies.position().unwrap().chosen(1), Some(1));
    armies.edit_army(1, |army| (0..2).for_each(|_| army.remove(0)));
    armies.edit_army(1, |army| army.enlist(serde_json::from_value(mob(5)).unwrap()));
    assert_eq!(wounds_left(&armies), [left("X", 0), left("Mob", 10)]);
    armies.destroy(1, 0, false);
    assert_eq!(wounds_left(&armies)[0], left("X", 1));

    let mut armies = mauled();
    armies.new_game(0);
    assert_eq!(wounds_left(&armies), [left("X", 1), left("Mob + Boss", 13)]);
}

#[test]
fn the_grid_focus_fire_and_a_plan_can_use_the_game_as_it_stands() {
    let mut armies = mauled();
    turn(&mut armies, "Oath", true);
    armies.destroy(1, 0, true);
    armies.target = Place::clamped(1);
    assert_eq!(asked::<MatrixResult>("matrix", &armies).targets.len(), 2);
    armies.as_it_stands = true;
    let wanted = asked::<TableResult>("table", &armies).attack.unwrap().destroyed;
    let grid: MatrixResult = asked("matrix", &armies);
    assert_eq!(grid.targets, ["Mob + Boss"]);
    assert_close(grid.cells[0][0].destroyed, wanted);
    assert_close(asked::<FocusResult>("focus", &armies).steps[0].total.destroyed, wanted);
    armies.game.as_mut().unwrap().players[0].cp = attrition::input::Whole::default();
    assert_close(asked::<PlanResult>("plan", &armies).by_target[0].total.destroyed, wanted);

    let before = armies.clone();
    armies.edit_question(|asked| asked.lock([Place::clamped(0); 2], true));
    assert_eq!(armies, Armies { locked: vec![[0, 1].map(Place::clamped)], ..before });
}
