//! Volleys against a led unit, checked by listing every roll with rules written out again here.

use serde_json::json;

use crate::{
    assert_odds,
    build::{armed, attack, flamer, model},
};

/// Each model's wounds and save: two bodyguards, then their leader.
const MODELS: [(usize, usize); 3] = [(2, 5), (2, 5), (3, 3)];
const ATTACKS: u32 = 3;

/// The wounds lost, given each attack's wound die, save die and D2 damage die.
fn wounds_lost(dice: &[[usize; 3]], sorted: bool, precision: bool) -> usize {
    let mut left = MODELS.map(|(wounds, _)| wounds);
    let mut normal: Vec<_> = dice.iter().filter(|die| (3..6).contains(&die[0])).collect();
    if sorted {
        normal.sort_by_key(|die| die[1]);
    }
    for &[wound, save, damage] in normal.into_iter().chain(dice.iter().filter(|die| die[0] == 6)) {
        let order = if precision { [2, 0, 1] } else { [0, 1, 2] };
        if let Some(victim) = order.into_iter().find(|&model| left[model] > 0)
            && (wound == 6 || save < MODELS[victim].1)
        {
            left[victim] = left[victim].saturating_sub(damage);
        }
    }
    7 - left.iter().sum::<usize>()
}

#[test]
fn sorted_saves_precision_and_devastating_wounds() {
    let target = json!({"models": [model(json!({"wounds": 3, "save": 3, "character": true})), model(json!({"count": 2, "wounds": 2, "save": 5}))]});
    for (rules, precision) in [("10th", false), ("10th", true), ("11th", false), ("11th", true)] {
        let rolls = 72_usize.pow(ATTACKS);
        let mut counts = [0; 8];
        for roll in 0..rolls {
            let dice = [0, 1, 2]
                .map(|attack| roll / 72_usize.pow(attack) % 72)
                .map(|die| [die % 6 + 1, die / 6 % 6 + 1, die / 36 + 1]);
            counts[wounds_lost(&dice, rules == "11th", precision)] += 1;
        }
        let abilities = &["Devastating Wounds", "Precision"][..=usize::from(precision)];
        let weapon = flamer(json!({"attacks": ATTACKS, "strength": 5, "damage": "D2", "abilities": abilities}));
        let listed = attrition::dice::Dist::observed(&counts);
        assert_odds(&attack(rules, armed(weapon), target.clone()).wounds_lost, listed.chances());
    }
}
