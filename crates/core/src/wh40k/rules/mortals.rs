//! Mortal wounds that spill over from model to model.

use super::{Aim, Blow, Groups, Harm, Setting, pick};
use crate::{
    dice::{Dice, Dist, Target},
    wh40k::{Effect, RolledOn},
};

/// On a roll, a number of single points of damage.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mortals {
    pub roll: Option<Target>,
    pub amount: Dice,
    pub point: Blow,
}

impl Mortals {
    /// Against a target that began the volley with the groups in `start`.
    pub(super) fn new(setting: &Setting, start: Groups, psychic: bool, RolledOn { amount, roll }: RolledOn) -> Self {
        let harm = |group: usize| {
            Harm::fixed(
                1,
                pick!(setting.defences(group, start, psychic, true), Effect::FeelNoPain(roll) => *roll).min(),
            )
        };
        Self { roll, amount, point: Blow::plain(Aim::Usual, (0..setting.target.groups.len()).map(harm).collect()) }
    }

    /// The number of points, the roll for them included.
    pub fn points(&self) -> Dist {
        let chance = self.roll.map_or(1.0, Target::chance);
        let mut points = Dist::new(vec![1.0 - chance]);
        points.mix(&self.amount.dist(), chance);
        points
    }
}
