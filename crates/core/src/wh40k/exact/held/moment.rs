//! The points of a volley, as far as they matter to what is still to come.

use smallvec::SmallVec;

use super::{Counts, DamageRoll, RollId, Seen};
use crate::wh40k::{RollKind, rules::Hand};

/// Critical wounds that wait for the end of the volley: a stage that stands for their kind, and their number.
pub(crate) type Waiting = SmallVec<[(usize, u32); 2]>;

/// What changes only between pools.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Context {
    /// One past the last pool, while waiting wounds land.
    pub batch: usize,
    /// None between pools.
    pub stage: Option<usize>,
    pub waiting: Waiting,
}

/// What a pool has yet to resolve, after the dice in hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rest {
    /// Saves that have been failed, by their class. The lowest class lands first.
    pub failed: Counts,
    /// Saves that are to be taken one at a time.
    pub saves: u32,
    pub criticals: u32,
    /// Rolls for the mortal wounds that critical wounds add.
    pub mortals: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Point {
    /// A pool is about to fire, or the next waiting wounds to land.
    Begin,
    /// The attacks have been rolled. `poorest` is the rank of the weapon's roll that gains most by a re-roll.
    Attacks { total: u32, poorest: Option<u32> },
    /// The number of attacks is settled.
    Attacked(u32),
    /// Some dice are about to be rolled together, and will add to these counts.
    Before { roll: RollId, dice: u32, counts: Counts },
    /// They have been.
    After { roll: RollId, seen: Seen },
    /// The hits are settled.
    Hit(Counts),
    /// The wounds are.
    Wounded(Counts),
    /// The next of the rest is resolved.
    Resolve,
    /// An attack has got through, and its Damage is about to be rolled.
    Through { critical: bool },
    /// It has been.
    Damage { critical: bool, roll: DamageRoll },
    /// The pool is over, but for its mortal wounds from this one on.
    Extras(usize),
}

impl Point {
    /// The earliest roll of the pool that can still be changed.
    pub(super) fn next_roll(self) -> RollKind {
        match self {
            Self::Begin | Self::Attacks { .. } => RollKind::Attacks,
            Self::Attacked(_) => RollKind::Hit,
            Self::Before { roll, .. } | Self::After { roll, .. } => roll.kind(),
            Self::Hit(_) => RollKind::Wound,
            _ => RollKind::Save,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Moment {
    /// The number of its [`Context`].
    pub context: u32,
    pub hand: Hand,
    /// The pools' own single damage re-rolls that are spent, a bit for each token.
    pub spent: u32,
    pub rest: Rest,
    pub point: Point,
}

impl Moment {
    pub fn at(self, point: Point) -> Self {
        Self { point, ..self }
    }

    pub(super) fn without(self, die: usize) -> Self {
        Self { hand: self.hand & !(1 << die), ..self }
    }
}

/// A held die is spent, on a rolled one of this class if they have classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spend {
    pub die: usize,
    pub class: usize,
}
