//! What each number of saves does from one start.
//!
//! With one band, n saves are n transitions. Sorted saves take all dice of the lowest band first, then the next band.
//! If Aₙ is the result of n dice of the lower bands, T the transition of the next band, and s the chance that a die of
//! any of these is of that band, then n dice of them all give Σₖ C(n, k)·sᵏ·(1 − s)ⁿ⁻ᵏ·Aₙ₋ₖ·Tᵏ. So the bands are added
//! one at a time, and no list of sorted rolls is ever made.

use std::ops::Range;

use super::{
    Ledger,
    joint::Joint,
    spread::{Spread, Spreads},
    transition::Transition,
};
use crate::{
    dice::{Dist, add_scaled},
    meter::{Meter, Metered},
};

/// Save dice that fail against the same groups.
pub(super) struct Band {
    /// The chance that a die of this band or a lower one is of this band.
    share: f64,
    pub step: Transition,
    /// For each number of such dice, how many are of this band.
    splits: Vec<Dist>,
}

impl Band {
    pub fn new(share: f64, step: Transition) -> Self {
        Self { share, step, splits: Vec::new() }
    }

    /// Takes dice of this band after those of the lower ones.
    ///
    /// If k of n dice are of this band, the other n − k are a smaller roll of the lower
    /// ones, whose result is in their table, and k steps of this band follow.
    fn after(&mut self, lower: &AfterSaves, most: usize, meter: &Meter) -> Metered<AfterSaves> {
        while self.splits.len() <= most {
            let one = Dist::new(vec![1.0 - self.share, self.share]);
            let mut split = self.splits.last().map_or(Dist::certain(0), |fewer| fewer.plus(&one));
            meter.trim(&mut split);
            meter.keep(split.chances().len())?;
            self.splits.push(split);
        }
        meter.borrow((3 * lower.size()).saturating_add(10 * most))?;
        let (mut sums, mut scratch) = (vec![Spread::default(); most + 1], Spread::default());
        for below in 0..=most {
            let mut spread = lower.mixed(&Dist::certain(below)).0;
            let totals = sums[below..].iter_mut().zip(&self.splits[below..]).enumerate();
            for (count, (sum, split)) in totals.take_while(|(count, (_, split))| *count < split.end()) {
                if count > 0 {
                    self.step.advance(&mut spread, &mut scratch, meter)?;
                }
                if count >= split.first() {
                    sum.mix(&spread, split.chance(count));
                }
            }
        }
        let mut table = AfterSaves::default();
        for sum in &sums {
            table.push(sum, self.step.keeps_accounts());
        }
        Ok(table)
    }
}

/// The spread after each number of saves, side by side in one allocation.
#[derive(Default)]
pub(super) struct AfterSaves {
    /// For each number: its first state, and its place in `chances`.
    spans: Vec<(usize, Range<usize>)>,
    chances: Vec<f64>,
    /// Empty unless the steps keep accounts.
    ledgers: Vec<Ledger>,
    /// The last spread also stands for every higher number, since the unit is destroyed.
    settled: bool,
}

impl AfterSaves {
    /// Takes up to `most` saves, lowest band first.
    pub fn new(bands: &mut [Band], from: Dist, most: usize, meter: &Meter) -> Metered<Self> {
        let mut table = Self::default();
        let Some((lowest, higher)) = bands.split_first_mut() else { return Ok(table) };
        let (mut spread, mut scratch, accounts) = (Spread::from(from), Spread::default(), lowest.step.keeps_accounts());
        table.push(&spread, accounts);
        while !table.reaches(most) {
            lowest.step.advance(&mut spread, &mut scratch, meter)?;
            table.push(&spread, accounts);
            table.settled = lowest.step.is_settled(&spread);
            meter.borrow(table.size())?;
        }
        higher.iter_mut().try_fold(table, |lower, band| band.after(&lower, most, meter))
    }

    fn push(&mut self, spread: &Spread, accounts: bool) {
        self.spans.push((spread.states.first(), self.chances.len()..self.chances.len() + spread.width()));
        self.chances.extend_from_slice(spread.states.chances());
        self.ledgers.extend(accounts.then_some(spread.ledger));
    }

    pub fn reaches(&self, saves: usize) -> bool {
        self.settled || saves < self.spans.len()
    }

    pub fn size(&self) -> usize {
        self.chances.len() + 3 * self.spans.len() + 4 * self.ledgers.len()
    }

    /// The spread after a random number of saves, and the work that it took.
    fn mixed(&self, saves: &Dist) -> (Spread, usize) {
        let (mut sum, last) = (Spread::default(), self.spans.len().saturating_sub(1));
        let (first, end) = (saves.first().min(last), saves.end().min(self.spans.len()));
        let Some(spans) = self.spans.get(first..end).filter(|_| !saves.chances().is_empty()) else { return (sum, 0) };
        let bounds = |(low, high): (usize, usize), (first, span): &(usize, Range<usize>)| {
            if span.is_empty() { (low, high) } else { (low.min(*first), high.max(first + span.len())) }
        };
        let (low, high) = spans.iter().fold((usize::MAX, 0), bounds);
        let sums = sum.states.reset(low.min(high), high);
        let mut work = Meter::OVERHEAD;
        for (count, (first, span)) in (first..).zip(spans).filter(|(_, (_, span))| !span.is_empty()) {
            let weight = if count == last { saves.at_least(last) } else { saves.chance(count) };
            match &self.chances[span.clone()] {
                [only] => sums[first - low] += weight * only,
                chances => add_scaled(&mut sums[first - low..], chances, weight),
            }
            if let Some(ledger) = self.ledgers.get(count) {
                sum.ledger.mix(ledger, weight);
            }
            work += span.len() / 2 + 6;
        }
        (sum, work)
    }

    /// The spread after the saves, for each number of critical wounds.
    pub fn by_criticals(&self, counts: &Joint, meter: &Meter) -> Metered<Spreads> {
        let mut spreads = Spreads::with_capacity(counts.rows.len());
        for saves in &counts.rows {
            let (spread, work) = self.mixed(saves);
            meter.spend(work)?;
            spreads.push(spread);
        }
        Ok(spreads)
    }
}
