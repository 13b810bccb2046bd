//! Follow-up questions about a duel.

use serde::{Deserialize, Serialize};

use super::{OpenRuling, Untapped, open_rulings, untapped_in_duel};
use crate::{
    InputError,
    markov::Detail,
    meter::Meter,
    num::narrow,
    wh40k::{Count, DuelResult, MAX_MODELS, Matchup, Method, Question, Run},
};

/// The sizes that the chart of win chance shows, besides those that the search tries.
const CHARTED_SIZES: usize = 20;

/// Who wins a duel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Verdict {
    /// `exact`, or `monte carlo` past the work budget.
    pub method: Method,
    /// The chance that each unit wins, in the order of the scenario's units.
    pub wins: [f64; 2],
    /// Outcomes too remote to matter were left out, or not rolled: a 0 does not mean impossible.
    pub tails_cut: bool,
}

impl Verdict {
    pub(crate) fn of(matchup: &Matchup) -> Result<Self, InputError> {
        let exact = DuelResult::within(matchup, &matchup.rules.rules().meter(Meter::ONE_OF_MANY), Detail::Ending)?;
        let result = exact.map_or_else(|| DuelResult::rolled(matchup, Run::SHORT), Ok)?;
        Ok(Self { method: result.method, wins: result.wins, tails_cut: result.tails_cut })
    }

    pub(super) fn lead(&self) -> f64 {
        self.wins[0] - self.wins[1]
    }
}

/// Who wins with the order flipped. The pair stays in the order of the scenario's units.
///
/// # Errors
/// As for the duel itself.
pub fn flipped(matchup: &Matchup) -> Result<Verdict, InputError> {
    matchup.forces()?;
    let mut matchup = matchup.clone();
    matchup.flip();
    let mut verdict = Verdict::of(&matchup)?;
    verdict.wins.reverse();
    Ok(verdict)
}

/// The duel against a second unit of some size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SizedVerdict {
    /// The second unit's models.
    pub models: usize,
    /// Who wins.
    pub verdict: Verdict,
}

/// How the duel changes with the size of the second unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BySize {
    /// The model group that grows: the largest that is no character.
    pub group: usize,
    /// The size at which the two win chances are closest. None if the first unit leads at every
    /// size up to the limit, or the second leads even at its smallest.
    pub even: Option<SizedVerdict>,
    /// Some sizes, in rising order, the scenario's own among them.
    pub sizes: Vec<SizedVerdict>,
}

struct Sizes {
    matchup: Matchup,
    group: usize,
    /// The second unit's models outside the group that grows.
    others: usize,
    /// By the second unit's models.
    known: Vec<Option<Verdict>>,
}

impl Sizes {
    /// None for a size that the scenario cannot have.
    fn verdict(&mut self, models: usize) -> Option<Verdict> {
        if let Some(known) = *self.known.get(models)? {
            return Some(known);
        }
        self.matchup.units[1].models[self.group].count = Count::clamped(narrow(models - self.others));
        let verdict = Verdict::of(&self.matchup).ok()?;
        self.known[models] = Some(verdict);
        Some(verdict)
    }

    fn second_leads(&mut self, models: usize) -> Option<bool> {
        self.verdict(models).map(|verdict| verdict.lead() < 0.0)
    }

    fn even(&mut self, size: usize) -> Option<SizedVerdict> {
        // The second unit leads at `high`, and not at `low`.
        let (mut low, mut high) = (self.others, size);
        while !self.second_leads(high)? {
            (low, high) = (high, Some((high + high.div_ceil(2)).min(MAX_MODELS)).filter(|&larger| larger > high)?);
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            *if self.second_leads(middle) == Some(true) { &mut high } else { &mut low } = middle;
        }
        let [low, high] = [low, high].map(|models| Some(SizedVerdict { models, verdict: (*self.known.get(models)?)? }));
        let (low, high) = (low?, high?);
        Some(if low.verdict.lead() <= -high.verdict.lead() { low } else { high })
    }
}

/// The win chances against other sizes of the second unit, and the size that makes the fight even.
///
/// # Errors
/// As for the duel itself.
pub fn by_size(matchup: &Matchup) -> Result<BySize, InputError> {
    let own = Verdict::of(matchup)?;
    let (groups, size) = (&matchup.units[1].models, matchup.units[1].size());
    let group =
        (0..groups.len()).rev().max_by_key(|&group| (!groups[group].character, groups[group].count)).unwrap_or(0);
    let others = size - groups[group].count.get() as usize;
    let known = (0..=MAX_MODELS).map(|models| (models == size).then_some(own)).collect();
    let mut sizes = Sizes { matchup: matchup.clone(), group, others, known };
    // If nobody can win, no size is worth a search.
    let even = (own.wins[0] + own.wins[1] > 0.0).then(|| sizes.even(size)).flatten();
    let largest = (even.map_or(size, |even| even.models.max(size)) * 3 / 2 + 2).min(MAX_MODELS);
    for models in (others + 1..=largest).step_by((largest - others).div_ceil(CHARTED_SIZES)) {
        sizes.verdict(models);
    }
    let charted =
        (0..=largest).zip(sizes.known).filter_map(|(models, verdict)| Some(SizedVerdict { models, verdict: verdict? }));
    Ok(BySize { group, even, sizes: charted.collect() })
}

/// The open points of the rules that change this duel.
///
/// # Errors
/// As for the duel itself.
pub fn duel_rulings(matchup: &Matchup) -> Result<Vec<OpenRuling<Verdict>>, InputError> {
    open_rulings(matchup, Verdict::of, |left, right| (left.lead() - right.lead()).abs() > 1e-9)
}

/// Every follow-up question about a duel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DuelInsights {
    /// See [`untapped_in_duel`].
    pub untapped: Vec<Untapped<Verdict>>,
    /// See [`flipped`].
    pub flipped: Verdict,
    /// See [`by_size`].
    pub by_size: BySize,
    /// See [`duel_rulings`].
    pub rulings: Vec<OpenRuling<Verdict>>,
}

impl DuelInsights {
    /// Answers them all.
    ///
    /// # Errors
    /// As for the duel itself.
    pub fn new(matchup: &Matchup) -> Result<Self, InputError> {
        Ok(Self {
            untapped: untapped_in_duel(matchup)?,
            flipped: flipped(matchup)?,
            by_size: by_size(matchup)?,
            rulings: duel_rulings(matchup)?,
        })
    }
}
