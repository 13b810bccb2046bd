//! A Monte Carlo run, rolled in parts on every core.

use std::{ops::Range, rc::Rc};

use attrition::{
    input::Trials,
    sampling::{Run, Tally},
    wh40k::{Matchup, army::Armies},
};
use yew::prelude::*;

use super::{Answered, Job, Phase, Solving, use_parts};
use crate::{controls::Toaster, format::tally, state::Bound};

/// Enough parts for smooth progress, each short enough that a stop loses little.
const PARTS: u32 = 16;
const MOST_CHUNKS_IN_A_PART: u32 = 250;

/// Some chunks of a run.
pub type Part = (Run, Range<u32>);

/// An input that says how many trials to roll.
pub trait Rolled: Clone {
    fn trials(&mut self) -> &mut Option<Trials>;
}

impl Rolled for Matchup {
    fn trials(&mut self) -> &mut Option<Trials> {
        &mut self.trials
    }
}

impl Rolled for Armies {
    fn trials(&mut self) -> &mut Option<Trials> {
        &mut self.trials
    }
}

/// Rolls a run. A stop keeps the trials that are done, and makes their number the scenario's `trials`, so that its link
/// gives the figures on screen.
#[hook]
pub fn use_run<J, T>(asked: Option<(Rc<J::Input>, Run)>, trials: Bound<Option<Trials>>) -> Solving<J::Input, (Run, T)>
where
    J: Job<Detail = Part, Answer = (Run, T)>,
    J::Input: Rolled,
    T: Tally + 'static,
{
    let toaster = use_context::<Toaster>().unwrap_or_default();
    let cut_short = use_mut_ref(|| None::<Answered<J::Input, (Run, T)>>);
    let is_asked = |cut: &Answered<J::Input, (Run, T)>| {
        asked.as_ref().is_some_and(|(input, run)| *run == cut.0 && *input == cut.input)
    };
    let known = cut_short.borrow().clone().filter(is_asked);
    let (input, run) = asked.filter(|_| known.is_none()).unzip();
    let Solving { last, mut status } = use_parts::<J>(input, run.map(divided).unwrap_or_default());
    let merged = use_memo(last, |parts| parts.as_ref().and_then(merged));

    let stopped = (*merged).clone().filter(|_| status.phase == Phase::Stopped && !status.stale);
    use_effect_with(stopped, move |stopped| {
        if let Some(Answered { input, answer }) = stopped {
            let (done, mut input) = (Trials::clamped(answer.0.trials), J::Input::clone(input));
            *input.trials() = Some(done);
            cut_short.replace(Some(Answered { input: Rc::new(input), answer: answer.clone() }));
            trials.set(Some(done));
            toaster.say(format!("Stopped. The run is now what was done: {}.", tally(done.get(), "trial")));
        }
    });
    if known.is_some() {
        (status.phase, status.stale) = (Phase::Done, false);
    }
    Solving { last: known.or_else(|| (*merged).clone()), status }
}

fn divided(run: Run) -> Vec<Part> {
    let chunks = run.chunks();
    let size = chunks.end.div_ceil(PARTS).clamp(1, MOST_CHUNKS_IN_A_PART);
    chunks.step_by(size as usize).map(|first| (run, first..first + size)).collect()
}

/// The parts as one tally, and the run that it amounts to.
fn merged<I, T: Tally>(parts: &Answered<I, Vec<(Run, T)>>) -> Option<Answered<I, (Run, T)>> {
    let ((run, first), rest) = parts.split_first()?;
    let mut tally = first.clone();
    for (_, next) in rest {
        tally.merge(next);
    }
    let run = Run { trials: tally.trials().try_into().ok()?, ..*run };
    Some(Answered { input: parts.input.clone(), answer: Rc::new((run, tally)) })
}
