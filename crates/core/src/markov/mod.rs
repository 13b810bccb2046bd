//! A contest between two sides as an absorbing Markov chain. It knows no game: a [`Contest`] supplies the moves.
//!
//! A cell is a pair of states, one for each side, and a round is a few beats, each a move from cell to cell. If Q holds
//! the chances of going from cell to cell in one round, the mean number of rounds spent in each cell is a row of
//! (I − Q)⁻¹ (Kemeny and Snell, *Finite Markov Chains*, chapter 3), and every result follows from that row.
//!
//! While losses only rise, Q is triangular, so the inverse is one substitution and the matrix is never built. A round
//! in which nothing happens is summed in closed form: if a cell is left with chance p, it is visited 1 / p times for
//! each arrival. Healing makes cycles, which [`cycles`] takes out first, unless the chain is so large that it is quicker
//! to play the rounds one by one.

mod backward;
mod cycles;
mod forward;
mod outcome;

use std::{ops::Range, rc::Rc};

pub use outcome::Strength;
pub(crate) use outcome::{Course, Endings};

use crate::{
    dice::{Dist, add_scaled},
    meter::{Meter, Metered, OverBudget},
    num::narrow,
};

/// A chance that is less than the rounding error of one near 1.
const SETTLED: f64 = 1e-16;
/// Taking out the cycles costs the square of the cells. Past this many it is quicker to play the rounds, up to so many.
const MANY_CELLS: usize = 200;
const MOST_ROUNDS: usize = 400;

/// A part of a move in which the sides' next states are independent: the product of two distributions.
/// Many moves share each, which is why a move is kept as a sum of these.
pub(crate) type Term = [Rc<Dist>; 2];

/// The shape of a contest.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// How many states each side has. Losses lead to higher numbers, and the last is the destroyed side.
    pub states: [usize; 2],
    pub start: [usize; 2],
    /// How many sides can start a round: only the first, or either.
    pub starters: usize,
    /// The beats of a round, by the side that starts it.
    pub beats: [usize; 2],
    /// The first round can differ from later ones.
    pub has_opening: bool,
    /// Whether a move can lead each side to a lower state.
    pub recovers: [bool; 2],
    pub max_rounds: Option<usize>,
}

/// One beat of one kind of round.
#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub opening: bool,
    /// The side that starts the round.
    pub first: usize,
    pub beat: usize,
}

/// The game behind a chain. It is asked only about states in which both sides live.
pub(crate) trait Contest {
    fn layout(&self) -> Layout;
    /// What is counted of a side in one of its states, such as its living models.
    fn survivors(&self, side: usize, state: usize) -> usize;
    /// The side that starts a round.
    fn first(&self, opening: bool, states: [usize; 2]) -> usize;
    /// Whether a round can change nothing.
    fn is_stalemate(&mut self, opening: bool, states: [usize; 2]) -> bool;
    /// Adds the terms of one beat's move.
    fn play(&mut self, stage: Stage, states: [usize; 2], terms: &mut Vec<Term>) -> Metered<()>;
}

/// How much of a contest to work out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// How it ends, and the mean of its length.
    Ending,
    /// Also its course by round.
    Full,
}

/// A beat's move from one cell.
#[derive(Clone)]
struct Move {
    terms: Range<u32>,
    /// The chance that nothing changes, and that something does. Each is summed for itself,
    /// since 1 − stay would round a remote chance to none.
    stay: f64,
    leave: f64,
}

pub(crate) struct Chain<'m, C> {
    pub contest: C,
    layout: Layout,
    meter: &'m Meter,
    terms: Vec<Term>,
    /// The number of the second side's states: a cell is `first × width + second`.
    width: usize,
    cells: usize,
    /// The most beats in a round.
    beats: usize,
    /// Each stage's move from each cell, once it has been asked for.
    known: Vec<Vec<Option<Move>>>,
    /// For each cell, whether a side is destroyed.
    over: Vec<bool>,
    /// For each cell, [`Chain::leave`] after the first round, or a negative number until it is known.
    leaves: Vec<f64>,
    acyclic: Option<Rc<cycles::Acyclic>>,
    /// On the way from the start, a cell with no more chance than this is left out. The ending then lacks that chance.
    pub faint: f64,
}

impl<'m, C: Contest> Chain<'m, C> {
    pub fn new(contest: C, meter: &'m Meter) -> Metered<Self> {
        let layout = contest.layout();
        let (width, beats) = (layout.states[1], layout.beats[0].max(layout.beats[1]));
        let cells = width.checked_mul(layout.states[0]).ok_or(OverBudget)?;
        meter.keep(cells.saturating_mul(4 + 2 * beats))?;
        let over = (0..cells).map(|cell| cell + width >= cells || cell % width == width - 1).collect();
        let (known, leaves) = (vec![Vec::new(); 4 * beats], vec![-1.0; cells]);
        let (terms, acyclic) = Default::default();
        Ok(Self { contest, layout, meter, terms, width, cells, beats, known, over, leaves, acyclic, faint: 0.0 })
    }

    fn has_many_cycles(&self) -> bool {
        self.layout.recovers.contains(&true) && (self.cells > MANY_CELLS || self.faint > 0.0)
    }

    fn states(&self, cell: usize) -> [usize; 2] {
        [cell / self.width, cell % self.width]
    }

    /// The side that starts a round from this cell.
    fn first(&self, opening: bool, cell: usize) -> usize {
        if self.layout.starters == 1 || self.over[cell] { 0 } else { self.contest.first(opening, self.states(cell)) }
    }

    fn stages(&self, opening: bool, first: usize) -> impl DoubleEndedIterator<Item = Stage> + Clone + use<C> {
        let opening = opening && self.layout.has_opening;
        (0..self.layout.beats[first]).map(move |beat| Stage { opening, first, beat })
    }

    fn step(&mut self, stage: Stage, cell: usize) -> Metered<Move> {
        let place = (usize::from(stage.opening) * 2 + stage.first) * self.beats + stage.beat;
        match self.known[place].get(cell) {
            Some(Some(known)) => Ok(known.clone()),
            _ => self.work_out(stage, place, cell),
        }
    }

    #[cold]
    fn work_out(&mut self, stage: Stage, place: usize, cell: usize) -> Metered<Move> {
        if self.known[place].is_empty() {
            self.meter.keep(self.cells.saturating_mul(4))?;
            self.known[place] = vec![None; self.cells];
        }
        let (states, begin) = (self.states(cell), self.terms.len());
        self.contest.play(stage, states, &mut self.terms)?;
        let mut step = Move { terms: narrow(begin)..narrow(self.terms.len()), stay: 0.0, leave: 0.0 };
        let elsewhere = |row: &Dist, state: usize| {
            let lower = row.outcomes().take_while(|&(other, _)| other < state);
            lower.fold(row.at_least(state + 1), |sum, (_, chance)| sum + chance)
        };
        for rows in &self.terms[begin..] {
            let stay = [0, 1].map(|side| rows[side].chance(states[side]));
            let leave = [0, 1].map(|side| elsewhere(&rows[side], states[side]));
            step.stay += stay[0] * stay[1];
            step.leave += leave[0] * (stay[1] + leave[1]) + stay[0] * leave[1];
            let unshared = rows.iter().filter(|row| Rc::strong_count(row) == 1);
            self.meter.keep(unshared.fold(2, |numbers, row| numbers + row.chances().len() + 10))?;
        }
        self.meter.spend(Meter::OVERHEAD)?;
        self.known[place][cell] = Some(step.clone());
        Ok(step)
    }

    /// The chance that some beat of a later round changes this cell. It is 0 where the contest has ended.
    fn leave(&mut self, cell: usize) -> Metered<f64> {
        if self.leaves[cell] < 0.0 {
            self.leaves[cell] = self.sum_leave(false, cell)?;
        }
        Ok(self.leaves[cell])
    }

    #[cold]
    fn sum_leave(&mut self, opening: bool, cell: usize) -> Metered<f64> {
        if self.over[cell] || self.contest.is_stalemate(opening, self.states(cell)) {
            return Ok(0.0);
        }
        let (mut leave, mut stay) = (0.0, 1.0);
        for stage in self.stages(opening, self.first(opening, cell)) {
            let step = self.step(stage, cell)?;
            leave += stay * step.leave;
            stay *= step.stay;
        }
        Ok(leave)
    }

    /// Adds the move of `mass` to the cells that it leads to.
    fn scatter(&self, step: &Move, mass: f64, cells: &mut [f64]) -> Metered<()> {
        for [first, second] in &self.terms[step.terms.start as usize..step.terms.end as usize] {
            let cells = &mut cells[first.first() * self.width + second.first()..];
            let lines = (0..).step_by(self.width).zip(first.chances());
            if let [chance] = second.chances() {
                let weight = mass * chance;
                lines.for_each(|(line, chance)| cells[line] += weight * chance);
            } else {
                lines.for_each(|(line, chance)| add_scaled(&mut cells[line..], second.chances(), mass * chance));
            }
            self.meter.spend(first.chances().len() * (second.chances().len() / 2 + 2) + 10)?;
        }
        Ok(())
    }

    /// The mean of `values` over the cells that a move leads to.
    fn gather(&self, step: &Move, values: &[f64]) -> Metered<f64> {
        let mut mean = 0.0;
        for [first, second] in &self.terms[step.terms.start as usize..step.terms.end as usize] {
            let values = &values[first.first() * self.width + second.first()..];
            let lines = (0..).step_by(self.width).zip(first.chances());
            mean += match second.chances() {
                [chance] => chance * lines.map(|(line, chance)| values[line] * chance).sum::<f64>(),
                chances => lines.map(|(line, chance)| chance * dot(&values[line..], chances)).sum(),
            };
            self.meter.spend(first.chances().len() * (second.chances().len() + 2) + 10)?;
        }
        Ok(mean)
    }
}

/// In four separate sums, which the processor can work on side by side.
fn dot(values: &[f64], weights: &[f64]) -> f64 {
    let ((values, last_values), (weights, last_weights)) =
        (values[..weights.len()].as_chunks::<4>(), weights.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (values, weights) in values.iter().zip(weights) {
        (0..4).for_each(|lane| sums[lane] += values[lane] * weights[lane]);
    }
    last_values.iter().zip(last_weights).fold(sums.iter().sum(), |sum, (value, weight)| sum + value * weight)
}
