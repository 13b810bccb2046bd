//! An answer that is exact if it can be, and otherwise rolled on every core.

use std::{ops::Range, rc::Rc};

use attrition::{
    InputError,
    wh40k::{DuelResult, Matchup, Method, Question, Run, Tally, expected_duel},
};
use yew::prelude::*;

use crate::work::{Answered, Job, Phase, Solving, use_follow_up, use_parts};

/// Enough parts for smooth progress, each short enough that a stop loses little.
const PARTS: u32 = 16;
const MOST_CHUNKS_IN_A_PART: u32 = 250;

/// The answer if it needs no dice, and the run that would roll them.
pub type Start<Q> = (Option<Q>, Run);

/// The page always shows the working.
fn explained(matchup: &Matchup) -> Matchup {
    Matchup { explain: true, ..matchup.clone() }
}

pub fn start<Q: Question>(matchup: &Matchup, (): ()) -> Result<Start<Q>, InputError> {
    Ok((Q::without_dice(&explained(matchup))?, Q::run(matchup, crate::browser::entropy)?))
}

pub fn roll<Q: Question>(matchup: &Matchup, (run, chunks): (Run, Range<u32>)) -> Result<(Run, Q::Tally), InputError> {
    Ok((run, Q::roll(matchup, run, chunks)?))
}

pub fn conclude<Q: Question>(matchup: &Matchup, (run, tally): (Run, Q::Tally)) -> Result<Q, InputError> {
    Q::from_tally(&explained(matchup), run, &tally)
}

/// A duel by expected value, and by the Markov chain unless its own method has tried that.
pub fn other_methods(matchup: &Matchup, (): ()) -> Result<(DuelResult, Option<DuelResult>), InputError> {
    let exact = match matchup.method {
        Method::Auto | Method::Exact => None,
        Method::MonteCarlo | Method::ExpectedValue => {
            DuelResult::exact(&Matchup { method: Method::Auto, ..matchup.clone() })?
        }
    };
    Ok((expected_duel(matchup)?, exact))
}

/// Rolls `run` in parts. After a stop, the answer rests on the trials that were done.
#[hook]
pub fn use_rolled<Q, Roll, Conclude>(asked: Option<(Rc<Matchup>, Run)>) -> Solving<Matchup, Q>
where
    Q: Question + 'static,
    Roll: Job<Input = Matchup, Detail = (Run, Range<u32>), Answer = (Run, Q::Tally)>,
    Conclude: Job<Input = Matchup, Detail = (Run, Q::Tally), Answer = Q>,
{
    let (matchup, run) = asked.unzip();
    let parts = use_parts::<Roll>(matchup, run.map(divided).unwrap_or_default());
    let merged = use_memo(parts.fresh().cloned(), |parts| {
        let ((run, first), rest) = parts.as_ref()?.split_first()?;
        let mut tally = first.clone();
        for (_, next) in rest {
            tally.merge(next);
        }
        Some((*run, tally))
    });
    let nothing = || (Run { trials: 0, seed: 0.into() }, Q::Tally::default());
    let mut whole = use_follow_up::<Conclude>(parts.fresh_input(), (*merged).clone().unwrap_or_else(nothing));
    if parts.status.phase != Phase::Done && !matches!(whole.status.phase, Phase::Busy(_) | Phase::Refused(_)) {
        let stale = whole.status.stale;
        whole.status = parts.status;
        whole.status.stale = stale;
    }
    whole
}

/// The parts of a run.
pub fn divided(run: Run) -> Vec<(Run, Range<u32>)> {
    let chunks = run.chunks();
    let size = chunks.end.div_ceil(PARTS).clamp(1, MOST_CHUNKS_IN_A_PART);
    chunks.step_by(size as usize).map(|first| (run, first..first + size)).collect()
}

/// The page's answer: the one that needed no dice, or else the rolled one. The last good one stays meanwhile.
#[hook]
pub fn use_settled<Q>(start: Solving<Matchup, Start<Q>>, rolled: Solving<Matchup, Q>) -> Solving<Matchup, Q>
where
    Q: Clone + 'static,
{
    let exact = use_memo(start.last.clone(), |start| {
        let start = start.as_ref()?;
        Some(Answered { input: start.input.clone(), answer: Rc::new(start.0.clone()?) })
    });
    let shown = use_mut_ref(|| None);
    let (latest, status) = match &*exact {
        _ if start.status.stale => (None, start.status),
        Some(exact) => (Some(exact.clone()), start.status),
        None => (rolled.fresh().cloned(), rolled.status),
    };
    let last = latest.or(shown.take());
    shown.replace(last.clone());
    Solving { last, status }
}
