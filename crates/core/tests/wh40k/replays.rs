//! A replay says what each die was rolled against, and what each rule made of it.

use attrition::wh40k::{Matchup, ReplayRoll, Run, replay};
use serde_json::{Value, json};

use crate::build::{armed, flamer, gun, model, wall};

/// The first volley of each of some fights.
pub fn first_volleys(units: [Value; 2]) -> Vec<Vec<ReplayRoll>> {
    let matchup: Matchup = serde_json::from_value(json!({"units": Vec::from(units), "max_rounds": 1})).unwrap();
    let run = Run { trials: 40, seed: 3.into() };
    (1..=40).map(|fight| replay(&matchup, run, fight).unwrap().volleys.swap_remove(0).rolls).collect()
}

pub fn dice(rolls: &[ReplayRoll], name: &str) -> Vec<u32> {
    rolls.iter().filter(|roll| roll.roll == name).flat_map(|roll| roll.dice.clone()).collect()
}

#[test]
fn each_save_is_shown_against_the_model_that_took_it() {
    let target =
        json!({"models": [model(json!({"save": 6})), model(json!({"save": 3, "wounds": 9, "character": true}))]});
    for rolls in first_volleys([armed(flamer(json!({"attacks": 8, "strength": 8}))), target]) {
        let saves = rolls.iter().filter(|roll| roll.roll == "Save");
        let needed: Vec<_> = saves.flat_map(|roll| roll.dice.iter().map(|_| roll.needed)).collect();
        // The lowest die slays the bodyguard, and the leader takes the rest.
        assert_eq!(needed[0], Some(6));
        assert!(needed[1..].iter().all(|&needed| needed == Some(3)), "{rolls:?}");
        assert_eq!(needed.len(), dice(&rolls, "Wound").iter().filter(|&&die| die > 1).count());
    }
}

#[test]
fn criticals_have_lines_of_their_own() {
    let weapon = gun(json!({"attacks": 12, "abilities": ["Lethal Hits", "Sustained Hits 2", "Devastating Wounds"]}));
    for rolls in first_volleys([armed(weapon), wall(json!({}))]) {
        let sixes = |name: &str| dice(&rolls, name).iter().filter(|&&die| die == 6).count();
        let told = |name: &str| {
            let effect = rolls.iter().find(|roll| roll.roll == name).and_then(|roll| roll.effect.clone());
            effect.map_or(0, |effect| effect.split(' ').next().unwrap().parse().unwrap())
        };
        assert_eq!(
            ["Lethal Hits", "Sustained Hits", "Devastating Wounds"].map(told),
            [sixes("Hit"), 2 * sixes("Hit"), sixes("Wound")]
        );
    }
}
