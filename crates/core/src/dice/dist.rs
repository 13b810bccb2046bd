//! The distribution of a whole number.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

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
        self.outcomes().map(|(value, chance)| (function(value), chance)).collect()
    }

    /// The sum of this value and an independent other.
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        let (short, long) = if self.chances.len() < other.chances.len() {
            (&self.chances, &other.chances)
        } else {
            (&other.chances, &self.chances)
        };
        if short.is_empty() {
            return Self::default();
        }
        let mut sums = vec![0.0; short.len() + long.len() - 1];
        for (offset, &chance) in short.iter().enumerate() {
            add_scaled(&mut sums[offset..], long, chance);
        }
        Self::starting_at(self.first + other.first, sums)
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
        let tail = |chances: &mut dyn Iterator<Item = &f64>| {
            let mut sum = 0.0;
            chances
                .take_while(|&chance| {
                    sum += chance;
                    sum <= negligible
                })
                .count()
        };
        let high = tail(&mut self.chances.iter().rev());
        self.chances.truncate(self.chances.len() - high);
        let low = tail(&mut self.chances.iter());
        self.chances.drain(..low);
        self.first += low;
        self
    }

    fn cover(&mut self, first: usize, end: usize) {
        if self.chances.is_empty() {
            self.first = first;
        } else if first < self.first {
            self.chances.splice(..0, std::iter::repeat_n(0.0, self.first - first));
            self.first = first;
        }
        if end > self.end() {
            self.chances.resize(end - self.first, 0.0);
        }
    }
}

/// `sums[i] += weight × terms[i]` over the shorter slice. The solvers spend most of their
/// time here, and the compiler turns this shape into SIMD.
#[inline]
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
