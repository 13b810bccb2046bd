//! How a contest ends, and its course round by round.

use serde::{Deserialize, Serialize};

use crate::{Ending, dice::Dist};

/// A side's models after some round, over all fights, those that have ended included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Strength {
    /// The mean.
    pub mean: f64,
    /// The range nine times in ten.
    pub band: [usize; 2],
}

impl Strength {
    pub(crate) fn of(models: &Dist) -> Self {
        Self { mean: models.mean(), band: models.nine_in_ten() }
    }
}

/// The chances of how a contest ends.
#[derive(Default)]
pub(crate) struct Endings {
    /// By [`Ending`].
    pub chances: [f64; 5],
    pub survivors: [Dist; 2],
    /// Each side's models in the fights that it wins.
    pub winners: [Dist; 2],
    pub mean_rounds: f64,
}

impl Endings {
    pub fn add(&mut self, models: [usize; 2], otherwise: Ending, chance: f64) {
        let ending = Ending::of(models.map(|left| left == 0)).unwrap_or(otherwise) as usize;
        self.chances[ending] += chance;
        self.survivors.iter_mut().zip(models).for_each(|(survivors, models)| survivors.add(models, chance));
        if let Some(winners) = self.winners.get_mut(ending) {
            winners.add(models[ending], chance);
        }
    }
}

/// A contest round by round.
#[derive(Clone, Default)]
pub(crate) struct Course {
    pub rounds: Dist,
    pub rounds_beyond: f64,
    pub strength: Vec<[Strength; 2]>,
}

impl Course {
    /// The rounds that are listed one by one, unless a round limit asks for more.
    pub const MAX_ROUNDS: usize = 1_000;
    pub const MAX_CHARTED: usize = 100;

    /// Whether a round that is fought with this chance belongs on the chart of strength.
    pub fn charts(round: usize, chance: f64) -> bool {
        round <= Self::MAX_CHARTED && chance >= 0.001
    }
}
