//! Runs of trials: their chunks, and the error of what they estimate.

use std::ops::Range;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    InputError,
    dice::{Entropy, Roller, Seed},
    input::Trials,
    num::real64,
};

/// A Monte Carlo run. Its trials come in fixed chunks, each with dice of its own, so any
/// number of workers can share it and get the same figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// How many trials.
    pub trials: u32,
    /// Fixes every die.
    pub seed: Seed,
}

impl Run {
    /// The trials in a chunk.
    pub const CHUNK: u32 = 1_000;
    /// The length of a run that states none.
    pub const DEFAULT_TRIALS: u32 = 100_000;

    /// The work of a run that states no length, which is a second or two, and of one that is one of many.
    const USUAL_WORK: u64 = 1_200_000_000;
    pub(crate) const SHORT_WORK: u64 = 15_000_000;

    /// As many trials as some work pays for, as a round number.
    fn affordable(work: u64, each: u64, [least, most]: [u32; 2]) -> u32 {
        let trials = u32::try_from(work / each.max(1)).unwrap_or(u32::MAX).clamp(least, most);
        trials - trials % 10_u32.pow(trials.ilog10())
    }

    /// Stands in for one of many exact solves, given the work of a trial. Its seed is fixed, so that a scenario always
    /// gives the same figures.
    pub(crate) fn short(each: u64) -> Self {
        Self { trials: Self::affordable(Self::SHORT_WORK, each, [4, Self::CHUNK]), seed: Seed::ZERO }
    }

    /// A run that states no length is kept short. `pilot` gives the work of a trial.
    pub(crate) fn new(
        trials: Option<Trials>,
        seed: Option<Seed>,
        entropy: Entropy,
        pilot: impl FnOnce() -> Result<u64, InputError>,
    ) -> Result<Self, InputError> {
        let usual = || pilot().map(|each| Self::affordable(Self::USUAL_WORK, each, [10, Self::DEFAULT_TRIALS]));
        let trials = trials.map_or_else(usual, |trials| Ok(trials.get()))?;
        Ok(Self { trials, seed: seed.unwrap_or_else(|| Seed::fresh(entropy)) })
    }

    /// All of its chunks.
    #[must_use]
    pub fn chunks(self) -> Range<u32> {
        0..self.trials.div_ceil(Self::CHUNK)
    }

    /// The dice and the trials, counted from 0, of each of these chunks.
    pub(crate) fn each(self, chunks: Range<u32>) -> impl Iterator<Item = (Roller, Range<u32>)> {
        (chunks.start..chunks.end.min(self.chunks().end)).map(move |chunk| {
            (Roller::new(self.seed, chunk), chunk * Self::CHUNK..((chunk + 1) * Self::CHUNK).min(self.trials))
        })
    }
}

/// The counts of a part of a run.
pub trait Tally: Default + Clone + Serialize + DeserializeOwned {
    /// Adds the part that comes straight after this one.
    fn merge(&mut self, next: &Self);
    /// How many trials it holds.
    fn trials(&self) -> u64;
}

pub(crate) fn count(counts: &mut Vec<u64>, value: usize) {
    if value >= counts.len() {
        counts.resize(value + 1, 0);
    }
    counts[value] += 1;
}

pub(crate) fn add_counts(counts: &mut Vec<u64>, more: &[u64]) {
    counts.resize(counts.len().max(more.len()), 0);
    counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
}

/// How a result was rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Sampling {
    /// The trials that it rests on.
    pub trials: u64,
    /// The seed that repeats it.
    pub seed: Seed,
    /// The method was `auto`, and the exact answer was past the work budget.
    pub fell_back: bool,
}

/// A figure from rolled dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Estimate {
    /// The mean of the trials.
    pub value: f64,
    /// Its standard error.
    pub standard_error: f64,
    /// The 95% interval.
    pub interval: [f64; 2],
}

impl Estimate {
    /// The normal deviate that 2.5% lie above.
    const Z: f64 = 1.959_963_984_540_054;

    /// A chance, with Wilson's score interval, which stays honest when no trial or every trial succeeds.
    #[must_use]
    pub fn chance(successes: u64, trials: u64) -> Self {
        let n = real64(trials.max(1));
        let value = real64(successes) / n;
        let (variance, pull) = (value * (1.0 - value) / n, Self::Z * Self::Z / n);
        let (centre, reach) = (value + pull / 2.0, Self::Z * (variance + pull / (4.0 * n)).sqrt());
        let interval =
            [((centre - reach) / (1.0 + pull)).clamp(0.0, value), ((centre + reach) / (1.0 + pull)).clamp(value, 1.0)];
        Self { value, standard_error: variance.sqrt(), interval }
    }

    /// The mean of a figure that is never negative, given its variance among the trials.
    #[must_use]
    pub fn mean(value: f64, variance: f64, trials: u64) -> Self {
        let standard_error = (variance.max(0.0) / real64(trials.max(2) - 1)).sqrt();
        Self {
            value,
            standard_error,
            interval: [(value - Self::Z * standard_error).max(0.0), value + Self::Z * standard_error],
        }
    }

    pub(crate) fn mean_of(observed: &crate::dice::Dist, trials: u64) -> Self {
        Self::mean(observed.mean(), observed.variance(), trials)
    }
}
