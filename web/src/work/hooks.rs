//! The hooks by which a page asks a worker. Each asks again whenever its input or detail changes.

use std::{any::Any, cell::RefCell, ops::Deref, rc::Rc};

use attrition::InputError;
use serde::Serialize;
use yew::prelude::*;

use super::{
    Job,
    job::{pack, unpack},
    run::{self, Decode, Kind, Phase, Question, Run},
};

/// An answer with the input that it answers, which may be older than the form's. It reads as the answer.
pub struct Answered<I, A> {
    pub input: Rc<I>,
    pub answer: Rc<A>,
}

/// What a hook knows.
pub struct Solving<I, A> {
    /// The last good answer. It stays while newer input is being solved or is refused.
    pub last: Option<Answered<I, A>>,
    pub status: Status,
}

/// Where the latest question stands, with the means to stop it or ask it again.
#[derive(Clone)]
pub struct Status {
    pub phase: Phase,
    /// Whether the last good answer is to an older question.
    pub stale: bool,
    /// Whether the wait has been long enough to show.
    pub overdue: bool,
    run: Rc<RefCell<Run>>,
}

/// The page's main answer. A worker is kept free for it.
#[hook]
pub fn use_answer<J: Job>(input: Rc<J::Input>, detail: J::Detail) -> Solving<J::Input, J::Answer> {
    let status = use_status();
    status.solve::<J, _>(Some(input), vec![pack(&detail)], true, decode_one::<J>)
}

/// A further answer, which waits for a pause in the typing. Give it [`Solving::fresh_input`] of the main answer.
#[hook]
pub fn use_follow_up<J: Job>(input: Option<Rc<J::Input>>, detail: J::Detail) -> Solving<J::Input, J::Answer> {
    let status = use_status();
    status.solve::<J, _>(input, vec![pack(&detail)], false, decode_one::<J>)
}

/// A follow-up in parts, spread over the machine's cores, with an answer for each detail in order.
/// After a stop it has those that were done, from the first on.
#[hook]
pub fn use_parts<J: Job>(input: Option<Rc<J::Input>>, details: Vec<J::Detail>) -> Solving<J::Input, Vec<J::Answer>> {
    let status = use_status();
    status.solve::<J, _>(input, details.into_iter().map(|detail| pack(&detail)).collect(), false, decode_all::<J>)
}

#[hook]
fn use_status() -> Status {
    let run = use_mut_ref(Run::default);
    let update = use_force_update();
    run.borrow_mut().redraw = Callback::from(move |()| update.force_update());
    let leaving = run.clone();
    use_effect_with((), move |()| move || run::ask(&leaving, None));
    Status { phase: Phase::Idle, stale: false, overdue: false, run }
}

fn decode_one<J: Job>(parts: &[Vec<u8>]) -> Result<Rc<dyn Any>, InputError> {
    Ok(Rc::new(unpack::<J::Answer>(parts.first().map_or(&[], Vec::as_slice))?))
}

fn decode_all<J: Job>(parts: &[Vec<u8>]) -> Result<Rc<dyn Any>, InputError> {
    Ok(Rc::new(parts.iter().map(|part| unpack(part)).collect::<Result<Vec<J::Answer>, _>>()?))
}

impl Status {
    /// Asks again if the question has changed. It is generic only in the input, which many jobs share.
    #[inline(never)]
    fn ask<I: PartialEq + Serialize + 'static>(&self, kind: Kind, input: Option<Rc<I>>, details: Vec<Vec<u8>>) {
        let unchanged = match (&self.run.borrow().question, &input) {
            (Some(old), Some(input)) => old.details == details && old.input.downcast_ref() == Some(&**input),
            (old, input) => old.is_none() && input.is_none(),
        };
        if !unchanged {
            let question =
                input.map(|input| Question { kind, scenario: kind.calculator.write(&*input), input, details });
            run::ask(&self.run, question);
        }
    }

    fn solve<J: Job, A: 'static>(
        mut self,
        input: Option<Rc<J::Input>>,
        details: Vec<Vec<u8>>,
        urgent: bool,
        decode: Decode,
    ) -> Solving<J::Input, A> {
        self.ask(Kind { job: J::NAME, calculator: J::CALCULATOR, urgent, decode }, input, details);
        let last = self.refresh();
        let last = last.and_then(|[input, answer]| {
            Some(Answered { input: input.downcast().ok()?, answer: answer.downcast().ok()? })
        });
        Solving { last, status: self }
    }

    fn refresh(&mut self) -> Option<[Rc<dyn Any>; 2]> {
        let run = self.run.borrow();
        let current = run.question.as_ref().zip(run.last.as_ref());
        let current = current.is_some_and(|(question, [input, _])| Rc::ptr_eq(&question.input, input));
        (self.phase, self.overdue) = (run.phase.clone(), run.overdue);
        self.stale = !(current && matches!(self.phase, Phase::Done | Phase::Stopped));
        run.last.clone()
    }

    /// The class that dims the last good answer. A short wait does without, which spares the browser a repaint.
    pub fn dimming(&self) -> Option<&'static str> {
        let waiting = matches!(self.phase, Phase::Idle | Phase::Busy(_));
        (self.stale && (self.overdue || !waiting)).then_some("stale")
    }

    pub fn error(&self) -> Option<&InputError> {
        if let Phase::Refused(error) = &self.phase { Some(error) } else { None }
    }

    pub fn stop(&self) {
        run::stop(&self.run);
    }

    pub fn retry(&self) {
        run::retry(&self.run);
    }
}

impl<I, A> Solving<I, A> {
    /// The answer to the latest question, once it is there.
    pub fn fresh(&self) -> Option<&Answered<I, A>> {
        self.last.as_ref().filter(|_| !self.status.stale)
    }

    /// The latest input, once it is answered.
    pub fn fresh_input(&self) -> Option<Rc<I>> {
        self.fresh().map(|answered| answered.input.clone())
    }
}

impl PartialEq for Status {
    fn eq(&self, other: &Self) -> bool {
        (&self.phase, self.stale, self.overdue) == (&other.phase, other.stale, other.overdue)
            && Rc::ptr_eq(&self.run, &other.run)
    }
}

impl<I, A> Deref for Answered<I, A> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.answer
    }
}

impl<I, A> Clone for Answered<I, A> {
    fn clone(&self) -> Self {
        Self { input: self.input.clone(), answer: self.answer.clone() }
    }
}

/// By identity, so that results are drawn again only when a new answer comes.
impl<I, A> PartialEq for Answered<I, A> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.answer, &other.answer)
    }
}

impl<I, A> Clone for Solving<I, A> {
    fn clone(&self) -> Self {
        Self { last: self.last.clone(), status: self.status.clone() }
    }
}

impl<I, A> PartialEq for Solving<I, A> {
    fn eq(&self, other: &Self) -> bool {
        self.last == other.last && self.status == other.status
    }
}
