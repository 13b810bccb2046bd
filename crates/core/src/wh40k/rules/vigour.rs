//! How strong a unit is, as far as any condition can tell.
//!
//! Volleys are kept by the parts of the state that they read. Conditions read a unit's strength only through its
//! [`Vigour`], and that same value is part of the key, so a kept volley can never serve a state that it does not fit.
//! To keep the keys few, each count is rounded down to the nearest value at which some condition changes.

use smallvec::SmallVec;

use super::{Force, Standing, members};
use crate::{
    num::narrow,
    wh40k::{Condition, Operand, Quantity, Times, Whose},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Vigour {
    pub models: u32,
    pub wounds: u32,
    /// The Toughness that most of its models have, where a rule asks.
    pub commonest_toughness: u32,
}

/// The counts at which a condition about one unit changes.
#[derive(Default)]
pub(crate) struct Thresholds {
    models: SmallVec<[u32; 4]>,
    wounds: SmallVec<[u32; 4]>,
    /// A rule rolls a die for each model, or each wound, so every count matters.
    every: [bool; 2],
    majority: bool,
    /// Some count is a share of the unit's full strength.
    pub are_shares: bool,
    /// Whether there is anything to read at all.
    any: bool,
}

impl Vigour {
    /// Whether a unit has less than `1 / parts` of its full strength. A unit of one model counts its wounds.
    pub fn is_below(self, force: &Force, parts: usize) -> bool {
        if force.size == 1 {
            parts * (self.wounds as usize) < force.wounds
        } else {
            parts * (self.models as usize) < force.size
        }
    }
}

impl Thresholds {
    /// Those of `force` when it meets `enemy`, given the conditions of each.
    pub fn new([force, enemy]: [&Force; 2], conditions: [&[&Condition]; 2]) -> Self {
        let mut thresholds = Self::default();
        for (conditions, whose) in conditions.into_iter().zip([Whose::Own, Whose::Enemy]) {
            for condition in conditions {
                thresholds.add(force, whose, condition);
            }
        }
        let both =
            [force, enemy].into_iter().flat_map(|force| [Some(&force.at_most), force.inflicts.as_ref()]).flatten();
        for modifiers in both {
            thresholds.majority |= modifiers.defence.majority_toughness.is_set();
            for mortals in &modifiers.offence.mortal_wounds {
                thresholds.every[0] |= mortals.roll.times == Times::EachEnemyModel;
                thresholds.every[1] |= mortals.roll.times == Times::EachWoundLeft;
            }
        }
        let Self { models, wounds, every, majority, .. } = &thresholds;
        thresholds.any = !models.is_empty() || !wounds.is_empty() || every.contains(&true) || *majority;
        thresholds
    }

    /// Adds what a condition reads of `force`, which its bearer sees as `seen_as`.
    fn add(&mut self, force: &Force, seen_as: Whose, condition: &Condition) {
        let push = |counts: &mut SmallVec<[u32; 4]>, count: u32| {
            if !counts.contains(&count) {
                counts.push(count);
            }
        };
        let mut strength = |parts: usize| {
            self.are_shares = true;
            match force.size {
                1 => push(&mut self.wounds, narrow(force.wounds.div_ceil(parts))),
                size => push(&mut self.models, narrow(size.div_ceil(parts))),
            }
        };
        let counted = if seen_as == Whose::Own { Quantity::Models } else { Quantity::EnemyModels };
        match *condition {
            Condition::BelowStartingStrength(whose) if whose == seen_as => strength(1),
            Condition::BelowHalfStrength(whose) if whose == seen_as => strength(2),
            Condition::Damaged(wounds) if seen_as == Whose::Own => push(&mut self.wounds, wounds.get() + 1),
            Condition::Compare(quantity, _, Operand::Number(count)) if quantity == counted => {
                push(&mut self.models, count.get());
                push(&mut self.models, count.get() + 1);
            }
            // These read the other unit, or only which groups live, which is part of every key.
            Condition::BelowStartingStrength(_)
            | Condition::BelowHalfStrength(_)
            | Condition::Damaged(_)
            | Condition::Compare(..)
            | Condition::Situation(..)
            | Condition::Has(..)
            | Condition::Led(_)
            | Condition::Within(_)
            | Condition::Beyond(_)
            | Condition::HalfRange
            | Condition::FirstRound
            | Condition::WeaponHas(_) => {}
        }
    }

    pub fn vigour(&self, force: &Force, standing: &Standing) -> Vigour {
        if !self.any {
            return Vigour::default();
        }
        let round = |count: usize, every: bool, thresholds: &[u32]| {
            let reached = thresholds.iter().copied().filter(|&threshold| threshold as usize <= count);
            if every { narrow(count) } else { reached.max().unwrap_or(0) }
        };
        Vigour {
            models: round(standing.models, self.every[0], &self.models),
            wounds: round(force.wounds - standing.lost, self.every[1], &self.wounds),
            commonest_toughness: if self.majority { commonest_toughness(force, standing) } else { 0 },
        }
    }
}

/// Among the bodyguards, or the rest if there are none. The higher wins a tie.
fn commonest_toughness(force: &Force, standing: &Standing) -> u32 {
    let groups = members(force.toughness_givers(standing.present));
    let toughness = |group: usize| force.groups[group].sheet.toughness.get();
    let models = |wanted: u32| -> u32 {
        groups.clone().filter(|&group| toughness(group) == wanted).map(|group| standing.living(group)).sum()
    };
    groups.clone().map(toughness).max_by_key(|&toughness| (models(toughness), toughness)).unwrap_or(0)
}
