//! A distribution over a unit's states, with the account of how it got there.

use smallvec::SmallVec;

use crate::{dice::Dist, meter::Meter};

/// Means of what attacks did, which the states alone do not show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ledger {
    /// Attacks that got past the saves.
    pub through: f64,
    /// Their damage.
    pub damage: f64,
    /// Their damage after Feel No Pain.
    pub felt: f64,
    /// The wounds that attacks at a destroyed unit would have taken from more such models.
    pub beyond: f64,
}

impl Ledger {
    pub fn mix(&mut self, other: &Self, weight: f64) {
        self.through += other.through * weight;
        self.damage += other.damage * weight;
        self.felt += other.felt * weight;
        self.beyond += other.beyond * weight;
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Spread {
    pub states: Dist,
    pub ledger: Ledger,
}

/// A spread for each number of critical wounds. Most volleys count none apart, and have one.
pub(super) type Spreads = SmallVec<[Spread; 1]>;

impl From<Dist> for Spread {
    fn from(states: Dist) -> Self {
        Self { states, ledger: Ledger::default() }
    }
}

impl Spread {
    pub fn width(&self) -> usize {
        self.states.chances().len()
    }

    pub fn mix(&mut self, other: &Self, weight: f64) {
        self.states.mix(&other.states, weight);
        self.ledger.mix(&other.ledger, weight);
    }

    pub fn absorb(&mut self, other: Self) {
        self.states.absorb(other.states);
        self.ledger.mix(&other.ledger, 1.0);
    }

    /// The weighted sum of some spreads, in one allocation, and the work that it took.
    pub fn sum<'s>(terms: impl Iterator<Item = (&'s Self, f64)> + Clone) -> (Self, usize) {
        let terms = terms.filter(|(term, _)| term.width() > 0);
        let bounds = |(first, end): (usize, usize), (term, _): (&Self, f64)| {
            (first.min(term.states.first()), end.max(term.states.end()))
        };
        let (first, end) = terms.clone().fold((usize::MAX, 0), bounds);
        let (mut sum, mut work) = (Self::default(), 0);
        if first < end {
            let chances = sum.states.reset(first, end);
            for (term, weight) in terms {
                crate::dice::add_scaled(&mut chances[term.states.first() - first..], term.states.chances(), weight);
                sum.ledger.mix(&term.ledger, weight);
                work += term.width() + 8;
            }
        }
        (sum, work + Meter::OVERHEAD)
    }
}
