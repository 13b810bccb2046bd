//! Two units fight to the death.

mod expected;
mod result;
mod tally;

use std::ops::Range;

pub use expected::expected_duel;
pub use result::{DuelResult, Remaining, WinMap};

pub use crate::Ending;
pub use tally::{Checkpoint, DuelEstimates, DuelTally};

use super::{
    Matchup, Method, Question, Replay, Run,
    best::Depth,
    exact::ExactDuel,
    fight::{Fight, Kind},
    insight::DuelInsights,
    rolled::{Recorder, RolledFight, Tray},
    rules::Force,
};
use crate::{
    InputError,
    dice::Entropy,
    markov::Detail,
    meter::{Meter, Metered},
};

/// Solves a duel by the matchup's method.
///
/// # Errors
/// Names the field if the values do not fit together or are past a limit.
pub fn duel(matchup: &Matchup, entropy: Entropy) -> Result<DuelResult, InputError> {
    let mut result = DuelResult::solve(matchup, entropy)?;
    if matchup.insights {
        result.insights = Some(DuelInsights::after(matchup, &result)?);
    }
    if let Some(fight) = matchup.replay {
        let seed = result.sampling.map(|sampling| sampling.seed).or(matchup.seed);
        let run = DuelResult::run(&Matchup { seed, ..matchup.clone() }, entropy)?;
        result.replay = Some(replay(matchup, run, fight.get())?);
    }
    Ok(result)
}

/// One fight of a run, counted from 1, die by die.
///
/// # Errors
/// Names the field if the run has no such fight, or as [`duel`] does.
pub fn replay(matchup: &Matchup, run: Run, number: u32) -> Result<Replay, InputError> {
    let missing = || InputError::new("replay", format!("{number} is not a fight from 1 to {}", run.trials));
    let trial = number.checked_sub(1).filter(|&trial| trial < run.trials).ok_or_else(missing)?;
    let (roller, trials) = run.each(trial / Run::CHUNK..u32::MAX).next().ok_or_else(missing)?;
    let forces = forces(matchup, Depth::Figures)?;
    let fight = Fight::duel(matchup, &forces)?;
    let (mut duel, mut tray) = (RolledFight::new(&fight), Tray::new(roller, ()));
    for _ in trials.start..trial {
        duel.duel(&mut tray, |_, _| {});
    }
    let mut tray = Tray::new(tray.roller, Recorder::new(fight.forces.map(|force| Remaining::of(force, &force.start))));
    let ending = duel.duel(&mut tray, |_, _| {});
    let Recorder { mut volleys, cut_short, .. } = tray.witness;
    // A stalemate shows itself in a round that does not count.
    volleys.retain(|volley| volley.round <= duel.round && !volley.rolls.is_empty());
    Ok(Replay { fight: number, volleys, cut_short, ending, rounds: duel.round })
}

fn forces(matchup: &Matchup, depth: Depth) -> Result<[Force<'_>; 2], InputError> {
    matchup.playing(Kind::duel(matchup), depth)
}

pub(super) fn markov(fight: &Fight, meter: &Meter, detail: Detail) -> Metered<DuelResult> {
    let spaces = ExactDuel::spaces(fight, meter)?;
    let mut chain = ExactDuel::chain(fight, &spaces, meter)?;
    let (endings, course) = chain.solve(detail)?;
    let tails_cut = meter.has_cut();
    let win_from = (detail == Detail::Full).then(|| ExactDuel::win_map(&mut chain, meter).ok()).flatten();
    Ok(DuelResult { win_from, tails_cut, ..DuelResult::new(Method::Exact, fight, endings, course) })
}

impl Question for DuelResult {
    type Tally = DuelTally;

    /// With the method `expected value` this is that method's answer, which needs no dice either.
    fn exact(matchup: &Matchup) -> Result<Option<Self>, InputError> {
        if matchup.method == Method::ExpectedValue {
            return expected_duel(matchup).map(Some);
        }
        let forces = forces(matchup, Depth::Advice)?;
        Ok(markov(&Fight::duel(matchup, &forces)?, &matchup.meter(), Detail::Full).ok())
    }

    fn run(matchup: &Matchup, entropy: Entropy) -> Result<Run, InputError> {
        Run::new(matchup.trials, matchup.seed, entropy, || {
            let forces = forces(matchup, Depth::Figures)?;
            let fight = Fight::duel(matchup, &forces)?;
            Ok(RolledFight::new(&fight).pilot(|rolled, tray| _ = rolled.duel(tray, |_, _| {})))
        })
    }

    fn roll(matchup: &Matchup, run: Run, chunks: Range<u32>) -> Result<DuelTally, InputError> {
        // A default run is as short as its fights are long, but a stated one could take days.
        let is_stated = matchup.trials.is_some_and(|trials| trials.get() > Run::CHUNK);
        DuelTally::roll(&Fight::duel(matchup, &forces(matchup, Depth::Figures)?)?, run, chunks, is_stated)
    }

    fn from_tally(matchup: &Matchup, run: Run, tally: &DuelTally) -> Result<Self, InputError> {
        Ok(tally.result(&Fight::duel(matchup, &forces(matchup, Depth::Advice)?)?, run, matchup.method == Method::Auto))
    }
}
