//! The answer to split fire.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::wh40k::{Method, fight::Fight};

/// Some of a model group's copies of one weapon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Allotted {
    /// The group's place in the attacker's `models`.
    pub group: usize,
    /// The weapon's place in that group's `weapons`.
    pub line: usize,
    /// The group's name.
    pub model: String,
    /// The name of the weapon, or of the profile that is used.
    pub weapon: String,
    /// How many copies.
    pub count: u32,
}

impl Allotted {
    /// How many there are of each weapon, whoever carries it.
    #[must_use]
    pub fn by_name(weapons: &[Self]) -> Vec<(&str, u32)> {
        let total = |name: &str| weapons.iter().filter(|it| it.weapon == name).map(|it| it.count).sum();
        weapons.iter().map(|it| it.weapon.as_str()).unique().map(|name| (name, total(name))).collect()
    }

    /// The weapons that the first side uses as the fight begins, in the order of fire.
    pub(crate) fn all(fight: &Fight) -> Vec<Self> {
        let ([volleys, _], mut all) = (fight.fresh_volleys(), Vec::<Self>::new());
        for mut volley in volleys {
            let firing = volley.setting.firing_at_start();
            for batch in &volley.order(&firing, &fight.forces[1].start).batches {
                for fired in &batch.lines {
                    let (bearers, count) = (&fight.forces[0].groups[fired.group], batch.weapons(fired, &firing));
                    let line = bearers.sheet.weapons.iter().position(|weapon| std::ptr::eq(weapon, fired.weapon));
                    let (group, line) = (bearers.listed, line.unwrap_or(0));
                    if let Some(known) = all.iter_mut().find(|known| (known.group, known.line) == (group, line)) {
                        known.count += count;
                    } else if count > 0 {
                        let (model, weapon) = (bearers.sheet.title().to_owned(), fired.weapon.title().to_owned());
                        all.push(Self { group, line, model, weapon, count });
                    }
                }
            }
        }
        all
    }
}

/// What one target gets, and what becomes of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SplitTarget {
    /// Its name.
    pub name: String,
    /// The weapons that attack it, in the order of fire.
    pub weapons: Vec<Allotted>,
    /// The attacker's marks, and its rules that serve once in a volley, that are used on it.
    pub rules: Vec<String>,
    /// The chance to destroy it.
    pub destroyed: f64,
    /// Mean models slain.
    pub mean_models_slain: f64,
    /// Mean wounds lost.
    pub mean_wounds_lost: f64,
    /// The mean of each model's points times the share of its wounds lost, if it has points.
    pub mean_points: Option<f64>,
    /// Each choice made in the attack on it, and each weapon that could not be used.
    pub choices: Vec<String>,
}

/// Which weapons go where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SplitResult {
    /// `exact`, or `monte carlo` if the attack on some target is past the work budget.
    pub method: Method,
    /// In the order of `units`, after the attacker.
    pub targets: Vec<SplitTarget>,
    /// The chance to destroy every target.
    pub all_destroyed: f64,
    /// The mean points removed from them all, if each has points.
    pub mean_points: Option<f64>,
    /// The same, per 100 points that the attacker costs.
    pub damage_per_100: Option<f64>,
    /// Every way to split the unit's fire was compared, and none does better for the goal.
    pub proven_best: bool,
    /// The attacker's free choices, which hold for every target.
    pub choices: Vec<String>,
    /// Rules of any of the units that the figures leave out.
    pub unmodelled: Vec<String>,
}
