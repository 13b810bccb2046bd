//! An answer that is exact if it can be, and otherwise rolled on every core.

use std::rc::Rc;

use attrition::{
    InputError, Method,
    input::Trials,
    sampling::Run,
    wh40k::{DuelResult, Matchup, Question, SplitGoal, SplitResult, expected_duel, split, within_work},
};
use yew::prelude::*;

use crate::{
    state::{Bound, usual_seed},
    work::{Answered, Job, Part, Solving, use_follow_up, use_run},
};

/// The work that the page does by itself: a few milliseconds, which leaves the rest of the frame for drawing.
const TINY_WORK: u64 = 4_000_000;

/// A matchup without what the solvers do not read, so that a change to that asks nothing again.
pub fn asked(matchup: &Matchup) -> Matchup {
    Matchup { more_targets: Vec::new(), split_goal: SplitGoal::default(), ..asked_of_split(matchup) }
}

/// The same for split fire, which reads the further targets.
pub fn asked_of_split(matchup: &Matchup) -> Matchup {
    Matchup { replay: None, pinned: None, charge_roll: None, battle_shock_roll: None, ..matchup.clone() }
}

pub fn split_fire(matchup: &Matchup, (): ()) -> Result<SplitResult, InputError> {
    let scenario = matchup.split().ok_or_else(|| InputError::new("more_targets", "there is no second target"))?;
    split(&scenario, usual_seed).map_err(Matchup::blame_split)
}

/// The page always shows the working.
fn explained(matchup: &Matchup) -> Matchup {
    Matchup { explain: true, ..matchup.clone() }
}

pub fn without_dice<Q: Question>(matchup: &Matchup, (): ()) -> Result<Option<Q>, InputError> {
    Q::without_dice(&explained(matchup))
}

pub fn if_tiny<Q: Question>(matchup: &Matchup) -> Option<Result<Option<Q>, InputError>> {
    within_work(TINY_WORK, || without_dice(matchup, ()))
}

pub fn roll<Q: Question>(matchup: &Matchup, (run, chunks): Part) -> Result<(Run, Q::Tally), InputError> {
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

/// The answer by rolled dice, in three steps: the length of the run, its parts, and their result.
#[hook]
pub fn use_rolled<Q, Length, Roll, Conclude>(
    matchup: Option<Rc<Matchup>>,
    trials: Bound<Option<Trials>>,
) -> Solving<Matchup, Q>
where
    Q: Question + 'static,
    Length: Job<Input = Matchup, Detail = (), Answer = Run>,
    Roll: Job<Input = Matchup, Detail = Part, Answer = (Run, Q::Tally)>,
    Conclude: Job<Input = Matchup, Detail = (Run, Q::Tally), Answer = Q>,
{
    let run = use_follow_up::<Length>(matchup, ());
    let tally = use_run::<Roll, _>(run.fresh().map(|run| (run.input.clone(), **run)), trials).after(run.status);
    let nothing = || (Run { trials: 0, seed: 0.into() }, Q::Tally::default());
    let detail = tally.fresh().map_or_else(nothing, |tally| (**tally).clone());
    use_follow_up::<Conclude>(tally.fresh_input(), detail).after(tally.status)
}

/// The input, once it is known to need dice.
pub fn needing_dice<Q>(exact: &Solving<Matchup, Option<Q>>) -> Option<Rc<Matchup>> {
    exact.fresh().filter(|exact| exact.is_none()).map(|exact| exact.input.clone())
}

/// The page's answer: the one that needed no dice, or else the rolled one. The last good one stays meanwhile.
#[hook]
pub fn use_settled<Q>(exact: Solving<Matchup, Option<Q>>, rolled: Solving<Matchup, Q>) -> Solving<Matchup, Q>
where
    Q: Clone + 'static,
{
    let found = use_memo(exact.last, |exact| {
        let Answered { input, answer } = exact.as_ref()?;
        Some(Answered { input: input.clone(), answer: Rc::new(Option::clone(answer)?) })
    });
    let shown = use_mut_ref(|| None);
    let (latest, status) = match &*found {
        _ if exact.status.stale => (None, exact.status),
        Some(found) => (Some(found.clone()), exact.status),
        None => (rolled.fresh().cloned(), rolled.status),
    };
    let last = latest.or(shown.take());
    shown.replace(last.clone());
    Solving { last, status }
}
