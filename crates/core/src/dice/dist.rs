//! The distribution of a whole number.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use crate::num::{real, real64};

/// The chance of each whole number from 0 up. In JSON, an array indexed by the value.
///
/// The chances may add up to less than 1, which describes part of an experiment:
/// "survivors, in the fights that were won".
///
/// ```
/// use attrition::dice::Dist;
/// let two_dice = Dist::die(6).times(2);
/// assert!((two_dice.at_least(9) - 10.0 / 36.0).abs() < 1e-15);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dist {
    /// The value of `chances[0]`. Sums of thousands of dice have long runs of zeros below it.
    first: usize,
    chances: Vec<f64>,
}

impl Dist {
    /// Takes the chance of 0, 1, 2 and so on.
    #[must_use]
    pub fn new(chances: Vec<f64>) -> Self {
        Self { first: 0, chances }
    }

    /// Takes the chance of `first`, `first + 1` and so on.
    #[must_use]
    pub fn starting_at(first: usize, chances: Vec<f64>) -> Self {
        Self { first, chances }
    }

    /// Always `value`.
    #[must_use]
    pub fn certain(value: usize) -> Self {
        Self::starting_at(value, vec![1.0])
    }

    /// One fair die.
    #[must_use]
    pub fn die(sides: usize) -> Self {
        Self::starting_at(1, vec![1.0 / real(sides); sides])
    }

    /// The share of trials that gave each value.
    #[must_use]
    pub fn observed(tallies: &[u64]) -> Self {
        let trials = real64(tallies.iter().sum::<u64>().max(1));
        Self::new(tallies.iter().map(|&tally| real64(tally) / trials).collect())
    }

    /// The lowest value with a stored chance.
    #[must_use]
    pub fn first(&self) -> usize {
        self.first
    }

    /// One more than the highest value with a stored chance.
    #[must_use]
    pub fn end(&self) -> usize {
        self.first + self.chances.len()
    }

    /// The chances from [`Self::first`] up.
    #[must_use]
    pub fn chances(&self) -> &[f64] {
        &self.chances
    }

    /// The chance of exactly `value`.
    #[must_use]
    pub fn chance(&self, value: usize) -> f64 {
        let index = value.wrapping_sub(self.first);
        self.chances.get(index).copied().unwrap_or(0.0)
    }

    /// Each value that can occur, with its chance, in rising order.
    #[must_use]
    pub fn outcomes(&self) -> impl DoubleEndedIterator<Item = (usize, f64)> + Clone + '_ {
        let values = (self.first..self.end()).zip(self.chances.iter().copied());
        values.filter(|&(_, chance)| chance > 0.0)
    }

    /// The sum of all chances.
    #[must_use]
    pub fn total(&self) -> f64 {
        self.at_least(0)
    }

    /// The chance of `value` or more.
    #[must_use]
    pub fn at_least(&self, value: usize) -> f64 {
        let from = value.saturating_sub(self.first);
        // Folding from +0 keeps an empty tail from printing as -0.
        self.chances.iter().skip(from).fold(0.0, |sum, p| sum + p)
    }

    /// The mean.
    #[must_use]
    pub fn mean(&self) -> f64 {
        self.mean_of(real)
    }

    /// The mean of a function of the value.
    pub fn mean_of(&self, function: impl Fn(usize) -> f64) -> f64 {
        self.outcomes().fold(0.0, |sum, (value, chance)| sum + function(value) * chance)
    }

    /// The variance.
    #[must_use]
    pub fn variance(&self) -> f64 {
        let mean = self.mean();
        self.mean_of(|value| (real(value) - mean).powi(2))
    }

    /// The lowest value that is not exceeded with at least this share of the total chance.
    #[must_use]
    pub fn quantile(&self, share: f64) -> usize {
        // The slack lets a sum that should equal the share exactly count as reaching it.
        let mut wanted = share * self.total() - 1e-12;
        let mut last = 0;
        for (value, chance) in self.outcomes() {
            last = value;
            wanted -= chance;
            if wanted <= 0.0 {
                break;
            }
        }
        last
    }

    /// The range that holds the value at least nine times in ten.
    #[must_use]
    pub fn nine_in_ten(&self) -> [usize; 2] {
        [self.quantile(0.05), self.quantile(0.95)]
    }

    /// The distribution of a function of the value.
    #[must_use]
    pub fn map(&self, function: impl Fn(usize) -> usize) -> Self {
        let mut mapped = Self::new(Vec::with_capacity(self.chances.len()));
        self.outcomes().for_each(|(value, chance)| mapped.add(function(value), chance));
        mapped
    }

    /// The sum of this value and an independent other.
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        let mut sum = Self::default();
        sum.set_to_sums([(self, other)].into_iter());
        sum
    }

    /// Becomes the total, over some pairs of independent values, of each pair's sum.
    pub(crate) fn set_to_sums<'d>(&mut self, pairs: impl Iterator<Item = (&'d Self, &'d Self)> + Clone) {
        let pairs = pairs.filter(|(left, right)| !left.chances.is_empty() && !right.chances.is_empty());
        let first = pairs.clone().map(|(left, right)| left.first + right.first).min().unwrap_or(0);
        let end = pairs.clone().map(|(left, right)| left.end() + right.end() - 1).max().unwrap_or(0);
        let sums = self.reset(first, end);
        for (left, right) in pairs {
            let (short, long) = if left.chances.len() < right.chances.len() { (left, right) } else { (right, left) };
            for (offset, &chance) in (left.first + right.first - first..).zip(&short.chances) {
                add_scaled(&mut sums[offset..], &long.chances, chance);
            }
        }
    }

    /// Becomes zeros from `first` up to `end`, in the same allocation.
    pub(crate) fn reset(&mut self, first: usize, end: usize) -> &mut [f64] {
        self.first = first;
        self.chances.clear();
        self.chances.resize(end - first, 0.0);
        &mut self.chances
    }

    /// How many are kept, if each of this many things is kept with the same chance.
    #[must_use]
    pub fn thinned(&self, chance: f64) -> Self {
        let one = Self::new(vec![1.0 - chance, chance]);
        let (mut kept, mut sum) = (one.times(self.first), Self::default());
        for (index, &weight) in self.chances.iter().enumerate() {
            if index > 0 {
                kept = kept.plus(&one);
            }
            sum.mix(&kept, weight);
        }
        sum
    }

    /// The same roll when some values are rolled again, once.
    #[must_use]
    pub fn rerolled(mut self, again: impl Fn(usize) -> bool) -> Self {
        let share: f64 = self.outcomes().filter(|&(value, _)| again(value)).map(|(_, chance)| chance).sum();
        for (value, chance) in (self.first..).zip(&mut self.chances) {
            *chance *= share + f64::from(u8::from(!again(value)));
        }
        self
    }

    /// The outcomes of each kind, in the order that the kinds first occur.
    pub(crate) fn split<K: PartialEq>(self, mut kind: impl FnMut(usize) -> K) -> SmallVec<[(K, Self); 1]> {
        if self.chances.len() == 1 {
            return [(kind(self.first), self)].into();
        }
        let mut parts: SmallVec<[(K, Self); 1]> = SmallVec::new();
        for (value, chance) in self.outcomes() {
            let kind = kind(value);
            let place = parts.iter().rposition(|part| part.0 == kind).unwrap_or_else(|| {
                // Room for the usual part, so that it does not grow a step at a time.
                parts.push((kind, Self::new(Vec::with_capacity((self.end() - value).min(32)))));
                parts.len() - 1
            });
            parts[place].1.add(value, chance);
        }
        parts
    }

    /// The sum of `count` independent copies.
    #[must_use]
    pub fn times(&self, count: usize) -> Self {
        match count {
            0 => Self::certain(0),
            1 => self.clone(),
            _ if count % 2 == 1 => self.times(count - 1).plus(self),
            _ => {
                let half = self.times(count / 2);
                half.plus(&half)
            }
        }
    }

    /// Adds `chance` to the chance of `value`.
    pub fn add(&mut self, value: usize, chance: f64) {
        if self.chances.is_empty() {
            self.first = value;
        }
        if value == self.end() {
            return self.chances.push(chance);
        }
        self.cover(value, value + 1);
        self.chances[value - self.first] += chance;
    }

    /// Adds `weight` times every chance of `other`: one branch of a mixture.
    pub fn mix(&mut self, other: &Self, weight: f64) {
        if !other.chances.is_empty() {
            self.cover(other.first, other.end());
            add_scaled(&mut self.chances[other.first - self.first..], &other.chances, weight);
        }
    }

    /// Adds every chance of `other`.
    pub(crate) fn absorb(&mut self, other: Self) {
        if self.chances.is_empty() {
            *self = other;
        } else {
            self.mix(&other, 1.0);
        }
    }

    pub(crate) fn shifted(self, by: usize) -> Self {
        Self { first: self.first + by, ..self }
    }

    pub(crate) fn scaled(&self, weight: f64) -> Self {
        Self::starting_at(self.first, self.chances.iter().map(|chance| chance * weight).collect())
    }

    /// The same odds scaled to a total of 1, or nothing if they never occur.
    #[must_use]
    pub fn normalised(&self) -> Option<Self> {
        let total = self.total();
        let scaled = self.chances.iter().map(|chance| chance / total);
        (total > 0.0).then(|| Self::starting_at(self.first, scaled.collect()))
    }

    /// Stores a chance, if only 0, for every value up to `highest`.
    #[must_use]
    pub fn padded(mut self, highest: usize) -> Self {
        self.cover(0, highest + 1);
        self
    }

    /// Drops values from each end while their chances add up to at most `negligible`.
    #[must_use]
    pub fn trimmed(mut self, negligible: f64) -> Self {
        self.trim(negligible);
        self
    }

    /// The same in place. Says whether any chance was lost.
    pub(crate) fn trim(&mut self, negligible: f64) -> bool {
        let mut lost = [0.0; 2];
        while let Some(last) = self.chances.pop_if(|last| lost[0] + *last <= negligible) {
            lost[0] += last;
        }
        let mut low = 0;
        while let Some(first) = self.chances.get(low).filter(|&first| lost[1] + first <= negligible) {
            lost[1] += first;
            low += 1;
        }
        if low > 0 {
            self.chances.drain(..low);
            self.first += low;
        }
        lost[0] + lost[1] > 0.0
    }

    fn cover(&mut self, first: usize, end: usize) {
        if self.chances.is_empty() {
            self.first = first;
        } else if first < self.first {
            let (more, length) = (self.first - first, self.chances.len());
            self.chances.resize(length + more, 0.0);
            self.chances.copy_within(..length, more);
            self.chances[..more].fill(0.0);
            self.first = first;
        }
        if end > self.end() {
            self.chances.resize(end - self.first, 0.0);
        }
    }
}

/// `sums[i] += weight × terms[i]` over the shorter slice. The solvers spend most of their
/// time here, and the compiler turns this shape into SIMD.
pub(crate) fn add_scaled(sums: &mut [f64], terms: &[f64], weight: f64) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += weight * term;
    }
}

impl FromIterator<(usize, f64)> for Dist {
    fn from_iter<I: IntoIterator<Item = (usize, f64)>>(outcomes: I) -> Self {
        let mut dist = Self::default();
        for (value, chance) in outcomes {
            dist.add(value, chance);
        }
        dist
    }
}

impl Serialize for Dist {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.end()).map(|value| self.chance(value)))
    }
}

impl<'de> Deserialize<'de> for Dist {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::new)
    }
}
