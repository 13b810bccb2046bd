//! A roll of several dice as a player sees it: how many are of each class, and which can still be changed.

use crate::wh40k::DieUse;

/// How many dice are of each class from 1 to 6, in ten bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Counts(u64);

impl Counts {
    pub const MAX: u32 = 1023;

    /// These many of one class. Class 0 is not counted.
    pub fn of(class: usize, count: u32) -> Self {
        Self(class.checked_sub(1).map_or(0, |field| u64::from(count.min(Self::MAX)) << (10 * field)))
    }

    pub fn get(self, class: usize) -> u32 {
        (self.0 >> (10 * (class - 1)) & 1023) as u32
    }

    pub fn plus(self, other: Self) -> Self {
        // The rolled solver counts rolls past the limit too, where nothing reads the counts.
        Self(self.0.wrapping_add(other.0))
    }

    pub(super) fn less_one(self, class: usize) -> Self {
        Self(self.0 - Self::of(class, 1).0)
    }

    pub(super) fn lowest_class(self) -> Option<usize> {
        (self.0 != 0).then(|| 1 + self.0.trailing_zeros() as usize / 10)
    }
}

/// What can still be done to a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Age {
    Fresh,
    /// It can be set, but not re-rolled again.
    Rerolled,
    /// It was set, or never rolled.
    Fixed,
}

/// A roll, as a player with held dice sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Seen {
    pub counts: Counts,
    /// The fresh and the re-rolled dice of each class, in four bits each.
    pub(super) open: u64,
}

impl Seen {
    /// The pool's own single re-roll has been used. It is set only while a roll is being listed.
    pub(super) const USED: u64 = 1 << 63;

    pub fn new(counts: Counts) -> Self {
        Self { counts, open: 0 }
    }

    pub(super) fn shift(class: usize, age: Age) -> usize {
        8 * class + 4 * age as usize
    }

    pub fn open(self, class: usize, age: Age) -> u64 {
        self.open >> Self::shift(class, age) & 15
    }

    pub fn with(self, class: usize, age: Age) -> Self {
        let more = if age == Age::Fixed || self.open(class, age) == 15 { 0 } else { 1 << Self::shift(class, age) };
        Self { counts: self.counts.plus(Counts::of(class, 1)), open: self.open + more }
    }

    pub(super) fn without(self, class: usize, age: Age) -> Self {
        Self { counts: self.counts.less_one(class), open: self.open - (1 << Self::shift(class, age)) }
    }

    /// The age of the die of this class that a held die would take, if it can take one.
    pub fn offers(self, does: DieUse, class: usize) -> Option<Age> {
        let ages: &[Age] = match does {
            DieUse::Reroll => &[Age::Fresh],
            DieUse::Six => &[Age::Rerolled, Age::Fresh],
            DieUse::Miracle(_) => &[],
        };
        ages.iter().copied().find(|&age| self.open(class, age) > 0)
    }

    /// A listed roll, added to some counts.
    pub(super) fn added_to(self, counts: Counts) -> Self {
        Self { counts: self.counts.plus(counts), open: self.open & !Self::USED }
    }

    pub(super) fn is_settled(self) -> bool {
        self.open == 0
    }
}
