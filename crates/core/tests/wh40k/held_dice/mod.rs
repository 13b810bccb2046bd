//! Single dice that a player spends at the best moment: worked values, expectimax, and dice played by the same plan.

mod brute;
mod properties;

use attrition::wh40k::{Ability, AttackResult, DuelResult, Method, RollKind};
use serde_json::{Value, json};

use crate::{
    assert_close,
    build::{
        EDITIONS, armed, attack, attack_of, blade, duel_of, flamer, gun, model, placed, scenario, unit, wall, with,
    },
    replays::first_volleys,
    solve,
};

fn holding(unit: Value, dice: &[&str]) -> Value {
    with(unit, json!({"abilities": dice}))
}

fn spent(result: &AttackResult, pool: usize, roll: RollKind) -> f64 {
    let spent = &result.working[pool].rolls.as_ref().unwrap().spent;
    spent.iter().filter(|spent| spent.roll == roll).map(|spent| spent.chance).sum()
}

#[test]
fn spellings_read_back() {
    for text in ["Miracle die 3 for hit or save", "Single re-roll of hit, wound or damage: ranged", "Set one save to 6"]
    {
        assert_eq!(text.parse::<Ability>().unwrap().to_string(), text);
    }
    for text in ["Miracle die 7", "Miracle die", "Set one attacks to 6", "Single re-roll of", "Enemy: Command Re-roll"]
    {
        assert!(text.parse::<Ability>().is_err(), "{text}");
    }
    let many = scenario("attack", "11th", [holding(armed(gun(json!({}))), &["Miracle die 6"; 17]), wall(json!({}))]);
    assert_eq!(solve::<Value>(&many).unwrap_err().field, "units[0].abilities");
}

#[test]
fn one_reroll_among_three_attacks() {
    let attacker = holding(armed(gun(json!({"attacks": 3}))), &["Single re-roll of hit"]);
    let result = attack("11th", attacker, wall(json!({})));
    assert_close(result.working[0].rolls.as_ref().unwrap().hits, 31.0 / 16.0);
    assert_close(spent(&result, 0, RollKind::Hit), 7.0 / 8.0);
}

#[test]
fn a_die_is_kept_for_the_better_gun() {
    let guns = [flamer(json!({})), flamer(json!({"name": "Cannon", "damage": 10}))];
    let result = attack("10th", holding(unit(json!({"weapons": guns})), &["Command Re-roll"]), wall(json!({})));
    assert_close(result.mean_wounds_lost, 0.5 + 7.5);
    assert_close(spent(&result, 0, RollKind::Wound), 0.0);
    let line = "Command Re-roll is spent on a wound roll here 50% of the time";
    assert_eq!(result.working[1].rolls.as_ref().unwrap().choices, [line]);
}

#[test]
fn the_goal_decides_what_is_rerolled() {
    let attacker = holding(armed(flamer(json!({"damage": "D6"}))), &["Single re-roll of damage"]);
    let of = |goal: &str| {
        attack_of(&with(
            scenario("attack", "11th", [attacker.clone(), unit(json!({"wounds": 6}))]),
            json!({"goal": goal}),
        ))
    };
    assert_close(of("wounds").mean_wounds_lost, 0.5 * 4.25);
    assert_close(of("destroyed").destroyed, 0.5 * 11.0 / 36.0);
}

#[test]
fn a_die_that_cannot_reach_its_goal_goes_for_wounds() {
    let units = [holding(armed(flamer(json!({}))), &["Miracle die 4"]), wall(json!({}))];
    assert_close(
        attack_of(&with(scenario("attack", "11th", units), json!({"goal": "destroyed"}))).mean_wounds_lost,
        1.0,
    );
}

#[test]
fn shooting_is_played_with_the_fight_in_mind() {
    // The blade takes the last 2 wounds half the time, so a Damage of 4 or 5 is worth more than the 1 in 6 of a kill now.
    let weapons = [flamer(json!({"damage": "D6"})), blade(json!({"damage": 2}))];
    let attacker = holding(unit(json!({"weapons": weapons})), &["Single re-roll of damage"]);
    let both = json!({"phase": "both", "goal": "destroyed"});
    let result = attack_of(&with(scenario("attack", "11th", [attacker, unit(json!({"wounds": 6}))]), both));
    assert_close(result.destroyed, 0.5 * (2.0 / 6.0 + 0.5 * 2.0 / 6.0));
}

#[test]
fn a_die_keeps_to_its_limits() {
    let weapons = [gun(json!({})), gun(json!({"name": "Cannon", "damage": 10}))];
    let attacker = holding(unit(json!({"weapons": weapons})), &["Set one hit to 6: with Gun", "Miracle die 6: melee"]);
    assert_close(attack("11th", attacker, wall(json!({}))).mean_wounds_lost, 0.5 + 2.5);
    let snap = placed(holding(armed(gun(json!({}))), &["Single re-roll of hit"]), &["overwatch"]);
    let [tenth, eleventh] = EDITIONS.map(|rules| attack(rules, snap.clone(), wall(json!({}))).mean_wounds_lost);
    assert_close(tenth, 11.0 / 72.0);
    assert_close(eleventh, 1.0 / 12.0);
}

#[test]
fn a_duel_has_the_die_in_every_volley_and_a_sure_save_can_stall_it() {
    let fighter = |dice: &[&str]| holding(unit(json!({"save": 6, "weapons": [blade(json!({"ap": -1}))]})), dice);
    let fight = |units| with(scenario("duel", "11th", units), json!({"phase": "fight"}));
    let result = duel_of(&fight([fighter(&["Command Re-roll"]), fighter(&[])]));
    assert_close(result.wins[0], 0.75 / (1.0 - 0.25 * 0.5));
    assert!(result.choices[0].iter().any(|line| line.contains("Command Re-roll once in a volley")));

    let saint = holding(unit(json!({"save": 6, "weapons": [blade(json!({}))]})), &["Miracle die 6 for save"]);
    assert_close(duel_of(&fight([saint.clone(), saint])).stalemate, 1.0);

    // Half a wound rounds down to none, and a sure one does not.
    let mean = with(fight([fighter(&["Miracle die 4"]), fighter(&[])]), json!({"method": "expected value"}));
    assert_close(solve::<DuelResult>(&mean).unwrap().wins[0], 1.0);
}

#[test]
fn a_grid_plays_the_die() {
    let attacker = with(holding(armed(flamer(json!({}))), &["Command Re-roll"]), json!({"points": 10}));
    let armies = json!([{"units": [attacker]}, {"units": [wall(json!({}))]}]);
    let grid: Value = solve(&json!({"version": 1, "calculator": "matrix", "armies": armies})).unwrap();
    assert_close(grid["cells"][0][0]["mean_wounds_lost"].as_f64().unwrap(), 0.75);
}

#[test]
fn split_fire_has_the_die_against_one_target() {
    let attacker = holding(armed(flamer(json!({"count": 2}))), &["Miracle die 4"]);
    let units = [attacker, unit(json!({})), unit(json!({}))];
    let split: Value = solve(&json!({"version": 2, "calculator": "split", "units": units})).unwrap();
    assert_close(split["all_destroyed"].as_f64().unwrap(), 0.5);
}

#[test]
fn past_the_budget_a_die_is_spent_at_once_and_the_result_says_so() {
    let swarm = holding(unit(json!({"count": 300, "weapons": [gun(json!({"attacks": 5}))]})), &["Command Re-roll"]);
    let target = json!({"models": [model(json!({"count": 10, "wounds": 100}))]});
    let result: AttackResult =
        solve(&with(scenario("attack", "11th", [swarm, target]), json!({"trials": 50}))).unwrap();
    assert_eq!(result.method, Method::MonteCarlo);
    assert!(result.choices.iter().any(|line| line.contains("first roll that it betters")));
    assert!((result.mean_wounds_lost - 375.0).abs() < 12.0);
}

#[test]
fn a_replay_shows_where_the_die_went() {
    for rolls in first_volleys([holding(armed(flamer(json!({}))), &["Command Re-roll"]), wall(json!({}))]) {
        let names: Vec<&str> = rolls.iter().map(|roll| &*roll.roll).collect();
        if rolls[0].dice[0] < 4 {
            assert_eq!(names[..3], ["Wound", "Command Re-roll", "Wound re-roll"]);
            assert_eq!(rolls[1].effect.as_deref(), Some("spent on a wound roll"));
        } else {
            assert!(!names.contains(&"Command Re-roll"));
        }
    }
}
