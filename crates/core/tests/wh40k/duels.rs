//! The rules of a duel, on fights small enough to sum by hand. A blade slays a plain model half the time.

use attrition::wh40k::{DuelResult, Ending, Matchup, Question, Run, Tally, replay};
use serde_json::{Value, json};

use crate::{
    assert_close, assert_odds,
    build::{EDITIONS, armed, blade, duel_of, flamer, gun, model, scenario, unit, with},
    solve,
};

fn fighter(abilities: &[&str], situation: &[&str]) -> Value {
    with(unit(json!({"abilities": abilities, "weapons": [blade(json!({}))]})), json!({"situation": situation}))
}

fn fight(rules: &str, units: [Value; 2], changes: Value) -> DuelResult {
    duel_of(&with(with(scenario("duel", rules, units), json!({"phase": "fight"})), changes))
}

#[test]
fn striking_first_wins_two_in_three() {
    let result = fight("11th", [fighter(&[], &[]), fighter(&[], &[])], json!({}));
    assert_close(result.wins[0], 2.0 / 3.0);
    assert_close(result.mean_rounds, 4.0 / 3.0);
    assert_close(result.rounds.chance(2), 3.0 / 16.0);
    assert_close(result.strength_by_round[1][0].mean, 3.0 / 4.0);
    let together = fight("11th", [fighter(&[], &[]), fighter(&[], &[])], json!({"order": "simultaneous"}));
    assert_close(together.both_destroyed, 1.0 / 3.0);
}

#[test]
fn charging_and_fights_first() {
    let (first, second) = (2.0 / 3.0, 1.0 / 3.0);
    // One round in one order, and the rest in the other.
    let (first_once, second_once) = (1.0 / 2.0 + second / 4.0, 1.0 / 4.0 + first / 4.0);
    for (units, wins) in [
        ([fighter(&[], &[]), fighter(&["Fights First"], &[])], [second; 2]),
        ([fighter(&["Fights First"], &[]), fighter(&["Fights First"], &[])], [first; 2]),
        ([fighter(&[], &["charged"]), fighter(&["Fights First"], &[])], [second, first_once]),
        ([fighter(&[], &[]), fighter(&[], &["charged"])], [second_once; 2]),
        ([fighter(&["Fights First"], &[]), fighter(&[], &["charged"])], [first, second_once]),
    ] {
        for (rules, wins) in EDITIONS.into_iter().zip(wins) {
            let result = fight(rules, units.clone(), json!({}));
            assert_close(result.wins[0], wins);
            assert_eq!(result.order_notes.is_empty(), (wins - first).abs() < 1e-9);
        }
    }
}

#[test]
fn lance_and_overwatch_last_one_round() {
    let result = fight("11th", [fighter(&["Lance"], &["charged"]), fighter(&[], &[])], json!({}));
    assert_close(result.wins[0], 2.0 / 3.0 + 1.0 / 6.0 * 2.0 / 3.0);
    let sentry = with(armed(gun(json!({}))), json!({"situation": ["overwatch"]}));
    assert_close(duel_of(&scenario("duel", "11th", [sentry, unit(json!({}))])).mean_rounds, 1.0 + 11.0 / 12.0 * 4.0);
}

#[test]
fn the_dying_strike_back() {
    for rules in EDITIONS {
        // Of the first unit's kills, a half rise and half of those take it with them.
        let result = fight(rules, [fighter(&[], &[]), fighter(&["Fight on death 4+"], &[])], json!({}));
        assert_close(result.both_destroyed, 2.0 / 3.0 / 4.0);
        assert_close(result.wins[1], 1.0 / 3.0);
        // A unit that has fought already does not fight again.
        assert_close(
            fight(rules, [fighter(&["Fight on death 4+"], &[]), fighter(&[], &[])], json!({})).both_destroyed,
            0.0,
        );
    }
}

#[test]
fn one_shot_fires_once() {
    let result =
        duel_of(&scenario("duel", "10th", [armed(flamer(json!({"abilities": ["One Shot"]}))), unit(json!({}))]));
    assert_close(result.wins[0], 0.5);
    assert_close(result.stalemate, 0.5);
    assert_close(result.mean_rounds, 1.0);
}

#[test]
fn hazardous_wounds_carry_over() {
    // Each round it kills a half of the time, and loses its wound a third of the time.
    let result =
        duel_of(&scenario("duel", "11th", [armed(flamer(json!({"abilities": ["Hazardous"]}))), unit(json!({}))]));
    assert_close(result.wins[0], 1.0 / 2.0);
    assert_close(result.both_destroyed, 1.0 / 4.0);
    assert_close(result.wins[1], 1.0 / 4.0);
}

#[test]
fn a_tank_shoots_worse_once_damaged() {
    let tank = unit(json!({"wounds": 2, "abilities": ["Damaged 1"], "weapons": [gun(json!({}))]}));
    // Damaged, it kills 1/6 a round and dies 5/12. Whole, it kills 1/4 and is hurt 3/8.
    let damaged = 2.0 / 7.0;
    assert_close(
        duel_of(&scenario("duel", "11th", [tank, armed(flamer(json!({})))])).wins[0],
        (2.0 + 3.0 * damaged) / 5.0,
    );
}

#[test]
fn a_unit_shoots_and_then_fights() {
    let both = unit(json!({"weapons": [flamer(json!({})), blade(json!({}))]}));
    assert_close(fight("10th", [both, fighter(&[], &[])], json!({"phase": "both"})).wins[0], 6.0 / 7.0);
}

#[test]
fn a_round_limit_leaves_fights_undecided() {
    let result = fight("11th", [fighter(&[], &[]), fighter(&[], &[])], json!({"max_rounds": 2}));
    assert_close(result.undecided, 1.0 / 16.0);
    assert_close(result.mean_rounds, 1.25);
    assert_odds(&result.rounds, &[0.0, 0.75, 0.25]);
}

#[test]
fn a_lone_attack_never_passes_an_ignored_save() {
    let shielded = unit(json!({"abilities": ["Ignore first failed save"]}));
    let result = duel_of(&scenario("duel", "11th", [armed(flamer(json!({}))), shielded]));
    assert_close(result.stalemate, 1.0);
    assert_close(result.mean_rounds, 0.0);
}

#[test]
fn a_remote_kill_is_no_stalemate() {
    let needle = armed(gun(json!({"attacks": 20, "skill": 6, "strength": 1})));
    let result: DuelResult = solve(&scenario("duel", "simple", [needle, unit(json!({"wounds": 20}))])).unwrap();
    assert_close(result.wins[0], 1.0);
    assert_close(result.mean_rounds, 36_f64.powi(20));
}

#[test]
fn expected_value_removes_whole_wounds() {
    let squad = unit(json!({"count": 2, "wounds": 3, "weapons": [flamer(json!({"attacks": 3}))]}));
    let units = [squad.clone(), with(squad, json!({"wounds_lost": 1}))];
    let result: DuelResult =
        solve(&with(scenario("duel", "11th", units), json!({"method": "expected value"}))).unwrap();
    // Two models deal 3 a round, and one deals 1.5.
    assert_eq!(result.wounds_by_round, Some(vec![[5, 2], [5, 0]]));
    assert_eq!(result.models_by_round, Some(vec![[2, 1], [2, 0]]));
    assert_close(result.wins[0], 1.0);
}

fn squads() -> Matchup {
    let squad = json!({"models": [model(json!({"count": 4, "wounds": 2, "save": 4, "weapons": [gun(json!({"attacks": "D3"}))]}))]});
    serde_json::from_value(json!({"units": [squad, squad]})).unwrap()
}

#[test]
fn a_run_gives_the_same_figures_however_it_is_shared_out() {
    let (matchup, run) = (squads(), Run { trials: 4500, seed: 3.into() });
    let mut tally = DuelResult::roll(&matchup, run, 0..1).unwrap();
    for chunks in [1..3, 3..4, 4..5] {
        tally.merge(&DuelResult::roll(&matchup, run, chunks).unwrap());
    }
    assert_eq!(tally, DuelResult::roll(&matchup, run, run.chunks()).unwrap());
}

#[test]
fn replays_are_the_fights_of_the_run() {
    let (matchup, run) = (squads(), Run { trials: 60, seed: 9.into() });
    let fights: Vec<_> = (1..=60).map(|fight| replay(&matchup, run, fight).unwrap()).collect();
    let result = DuelResult::rolled(&matchup, run).unwrap();
    for (side, ending) in [Ending::FirstWins, Ending::SecondWins].into_iter().enumerate() {
        let streaks = fights.split(|fight| fight.ending != ending).map(|streak| streak.len() as u64);
        assert_eq!(streaks.clone().max(), Some(result.estimates.as_ref().unwrap().longest_streaks[side]));
        assert_close(f64::from(u32::try_from(streaks.sum::<u64>()).unwrap()) / 60.0, result.wins[side]);
    }
    // The dice that are shown are the ones that counted.
    let volley = &fights[0].volleys[0];
    let dice = |name: &str| {
        volley.rolls.iter().filter(|roll| roll.roll == name).flat_map(|roll| roll.dice.clone()).collect::<Vec<_>>()
    };
    assert_eq!(dice("Attacks").iter().sum::<u32>() as usize, dice("Hit").len());
    assert_eq!(dice("Hit").iter().filter(|&&die| die >= 4).count(), dice("Wound").len());
    assert_eq!(dice("Save").iter().filter(|&&die| die < 4).count(), 8 - volley.remaining[1].wounds);
    assert_eq!(replay(&matchup, run, 61).unwrap_err().field, "replay");
}

/// The same seed must roll the same dice in every build, or shared links would change.
#[test]
fn seeded_dice_are_pinned() {
    let result = DuelResult::rolled(&squads(), Run { trials: 2000, seed: 1.into() }).unwrap();
    assert_close(result.wins[0], 0.572);
}

#[test]
fn a_large_duel_with_returning_models_is_exact() {
    let squad = |count: u32, abilities: &[&str]| {
        let troops = json!({"count": count, "wounds": 2, "weapons": [gun(json!({"attacks": 2}))]});
        with(unit(troops), json!({"abilities": abilities}))
    };
    let duel = scenario("duel", "11th", [squad(14, &["Reanimate D3 wounds"]), squad(17, &[])]);
    let (result, limited) = (duel_of(&duel), duel_of(&with(duel, json!({"max_rounds": 10_000}))));
    assert_close(result.wins[0], limited.wins[0]);
    assert_close(result.mean_rounds, limited.mean_rounds);
}
