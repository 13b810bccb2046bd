//! Changes to armies, after which every choice must still point at its unit.

use attrition::wh40k::{
    Army, AttackResult, DuelResult, Matchup, Question, RuleKind, Situation, Switch, Unit,
    army::{Armies, Place},
    standard_targets, within_work,
};

fn army(names: &[&str]) -> Army {
    let unit = standard_targets().remove(0);
    Army {
        units: names.iter().map(|&name| Unit { name: name.to_owned(), ..unit.clone() }).collect(),
        ..Army::default()
    }
}

/// The third of three equal squads is locked on to the wagon, which is also the target.
fn aimed() -> Armies {
    let armies = [army(&["Boss", "Bikes", "Bikes", "Bikes"]), army(&["Mob", "Runts", "Wagon"])];
    let mut armies = Armies { armies, target: Place::clamped(2), ..Armies::default() };
    armies.lock([3, 2].map(Place::clamped), true);
    armies
}

fn locks(armies: &Armies) -> Vec<String> {
    let names = armies.names();
    let name = |side: usize, place: Place| &names[side][place.get() as usize];
    armies.locked.iter().map(|&[unit, target]| format!("{} at {}", name(0, unit), name(1, target))).collect()
}

#[test]
fn a_lock_and_a_target_follow_their_units_and_go_only_with_them() {
    let mut armies = aimed();
    armies.edit_army(1, |army| army.remove(0));
    armies.edit_army(0, |army| army.remove(1));
    assert_eq!((locks(&armies), armies.target.get()), (vec!["Bikes 2 at Wagon".to_owned()], 1));
    armies.edit_army(0, |army| army.remove(2));
    assert!(armies.locked.is_empty());
}

#[test]
fn a_new_import_keeps_what_the_player_has_set() {
    let rule = |name: &str, kind, on| Switch { name: name.to_owned(), kind: Some(kind), on, ..Switch::default() };
    let mut list = army(&["Boss", "Bikes"]);
    list.switches = vec![rule("Rev", RuleKind::Stratagem, false)];
    let mut old = list.clone();
    old.switches =
        [("Rev", RuleKind::Stratagem), ("Mine", RuleKind::Own)].map(|(name, kind)| rule(name, kind, true)).into();
    (old.abilities, old.situation) = (vec!["+1 to hit".parse().unwrap()], vec![Situation::InCover]);
    old.units[1].situation.push(Situation::Charged);
    let mut kept = old.clone();
    kept.identify();
    old.switches.push(rule("Of the old detachment", RuleKind::Detachment, true));
    old.import_again(list);
    assert_eq!(old, kept);
}

#[test]
fn a_new_import_keeps_the_locks_of_the_units_that_it_still_has() {
    let mut armies = aimed();
    armies.edit_army(1, |old| old.replace_with(army(&["Wagon", "Mob", "Idol"])));
    assert_eq!(locks(&armies), ["Bikes 3 at Wagon"]);
    armies.edit_army(1, |old| old.replace_with(army(&["Tower", "Mob", "Idol"])));
    assert!(armies.locked.is_empty());
}

#[test]
fn a_squad_keeps_its_number_when_a_leader_joins_its_namesake() {
    let mut armies = aimed();
    armies.edit_army(0, |army| army.attach(0, Some(1)));
    assert_eq!(armies.names()[0], ["Bikes 1 + Boss", "Bikes 2", "Bikes 3"]);
    assert_eq!(armies.units(0).unwrap()[1].name, "Bikes 2");
    assert_eq!(locks(&armies), ["Bikes 3 at Wagon"]);
}

#[test]
fn locks_wait_out_a_flip_and_follow_the_edits_made_meanwhile() {
    let mut armies = aimed();
    armies.flip();
    assert!(armies.locked.is_empty());
    armies.edit_army(0, |army| army.remove(0));
    armies.flip();
    assert_eq!(locks(&armies), ["Bikes 3 at Wagon"]);
}

#[test]
fn a_solve_on_an_allowance_gives_the_whole_answer_or_none() {
    let targets = standard_targets();
    let matchup = Matchup { units: [targets[0].clone(), targets[1].clone()], ..Matchup::default() };
    let whole = DuelResult::exact(&matchup);
    let tries: Vec<_> = (0..30).map(|power| within_work(1 << power, || DuelResult::exact(&matchup))).collect();
    assert!(tries[0].is_none() && tries[29].is_some());
    assert!(tries.into_iter().flatten().all(|answer| answer == whole));
    assert!(AttackResult::exact(&matchup).unwrap().is_some(), "the allowance ends with its solve");
}
