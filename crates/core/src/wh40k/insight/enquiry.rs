//! One follow-up's solves of a matchup and of its variations, on one budget.
//!
//! Where either side of a difference has to be rolled, both are, and trial by trial with the same dice, so that most of
//! the luck cancels. A difference that the trials cannot tell from none counts as none.

use std::cell::{Cell, OnceCell};

use crate::{
    InputError,
    dice::{Roller, Seed},
    meter::{Meter, Metered},
    num::{narrow, real},
    wh40k::{
        Estimate, Matchup, Method, Phase, PlayStyle, Run, Tactics,
        best::{self, Depth},
        fight::{Fight, Kind},
        rolled::{RolledFight, Tray},
        rules::Force,
    },
};

/// The exact work of one follow-up in all. What comes after it is rolled.
const EXACT_WORK: u64 = 300_000_000;
/// A difference counts from this many standard errors, which luck alone reaches once in 370 times.
const ERRORS: f64 = 3.0;
/// Fewer trials than this say nothing of their own error.
const FEWEST_TRIALS: usize = 30;

/// Up to three means, of which the first is the headline.
pub(super) type Values = [f64; 3];

/// Some figures, and how well they are known.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub values: Values,
    pub method: Method,
    /// How far the first may be out, 19 times in 20.
    pub margin: f64,
    pub tails_cut: bool,
}

impl Found {
    pub fn exact(values: Values, tails_cut: bool) -> Self {
        Self { values, method: Method::Exact, margin: 0.0, tails_cut }
    }

    fn rolled(values: Values, margin: f64) -> Self {
        Self { values, method: Method::MonteCarlo, margin, tails_cut: true }
    }
}

/// The few figures that a follow-up gives of an attack or a duel.
pub(super) trait Figures: Copy {
    fn kind(matchup: &Matchup) -> Kind;
    fn forces(matchup: &Matchup, depth: Depth) -> Result<[Force<'_>; 2], InputError>;
    fn exact(fight: &Fight, meter: &Meter) -> Metered<Values>;
    /// Rolls one trial.
    fn roll(fight: &Fight, rolled: &mut RolledFight, tray: &mut Tray) -> Values;
    fn new(found: Found) -> Self;
}

/// Each trial has dice of its own, so that one which uses more does not put the next out of step.
fn roll<T: Figures>(fight: &Fight, trials: Option<usize>) -> Vec<Values> {
    let (mut rolled, mut tray, mut all) = (RolledFight::new(fight), Tray::default(), Vec::new());
    let trials = trials
        .unwrap_or_else(|| Run::short(rolled.pilot(|rolled, tray| _ = T::roll(fight, rolled, tray))).trials as usize);
    for trial in 0..trials {
        tray.roller = Roller::new(Seed::ZERO, narrow(trial));
        all.push(T::roll(fight, &mut rolled, &mut tray));
    }
    all
}

fn estimate(values: impl ExactSizeIterator<Item = f64> + Clone) -> Estimate {
    let trials = values.len();
    let mean = values.clone().sum::<f64>() / real(trials);
    Estimate::mean(mean, values.map(|value| (value - mean).powi(2)).sum::<f64>() / real(trials), trials as u64)
}

/// Half of the 95% interval. Trials that all agree may still have missed something, as often as 3 in their number.
fn margin(estimate: Estimate, trials: usize) -> f64 {
    (2.0 * estimate.standard_error).max(3.0 / real(trials))
}

fn means(trials: &[Values]) -> Found {
    let estimates = [0, 1, 2].map(|figure| estimate(trials.iter().map(|trial| trial[figure])));
    Found::rolled(estimates.map(|estimate| estimate.value), margin(estimates[0], trials.len()))
}

fn within<R>(work: &Cell<u64>, fight: &Fight, solve: impl FnOnce(&Meter) -> Metered<R>) -> Option<R> {
    let allowed = Some(work.get().min(Meter::ONE_OF_MANY)).filter(|&work| work > 0)?;
    let meter = fight.forces[0].edition.meter(allowed);
    let solved = solve(&meter).ok();
    work.set(work.get() - if solved.is_some() { meter.spent() } else { allowed });
    solved
}

pub(super) struct Enquiry<'m, T> {
    matchup: &'m Matchup,
    tactics: Option<[Tactics; 2]>,
    /// The matchup's own figures.
    pub own: T,
    found: Found,
    trials: OnceCell<Vec<Values>>,
    /// The exact work that is left, and what was left after the matchup's own solve.
    work: Cell<u64>,
    spare: u64,
}

impl<'m, T: Figures> Enquiry<'m, T> {
    pub fn new(matchup: &'m Matchup) -> Result<Self, InputError> {
        let (forces, work, trials) = (T::forces(matchup, Depth::Choices)?, Cell::new(EXACT_WORK), OnceCell::new());
        let found = {
            let fight = Fight::of(matchup, &forces, T::kind(matchup))?;
            let rolled = || means(trials.get_or_init(|| roll::<T>(&fight, None)));
            Self::exact(&fight, &work).unwrap_or_else(rolled)
        };
        let tactics = best::report(forces.each_ref()).0;
        Ok(Self { matchup, tactics, own: T::new(found), found, trials, spare: work.get(), work })
    }

    /// For a matchup whose figures and choices are known already.
    pub fn answered(matchup: &'m Matchup, found: Found, tactics: Option<[Tactics; 2]>) -> Self {
        let (trials, work) = (OnceCell::new(), Cell::new(EXACT_WORK));
        Self { matchup, tactics, own: T::new(found), found, trials, spare: EXACT_WORK, work }
    }

    /// With the whole budget again, for another follow-up.
    pub fn renewed(self) -> Self {
        self.work.set(self.spare);
        self
    }

    fn exact(fight: &Fight, work: &Cell<u64>) -> Option<Found> {
        within(work, fight, |meter| Ok(Found::exact(T::exact(fight, meter)?, meter.has_cut())))
    }

    /// Some exact solve of a fight, if it fits in the work that is left.
    pub fn solve<R>(&self, fight: &Fight, solve: impl FnOnce(&Meter) -> Metered<R>) -> Option<R> {
        within(&self.work, fight, solve)
    }

    /// Whether the matchup's own figures are exact, or from enough trials to compare with others.
    pub fn is_telling(&self) -> bool {
        self.trials.get().is_none_or(|trials| trials.len() >= FEWEST_TRIALS)
    }

    /// Has both units of a variation keep the choices that they make in the matchup itself.
    pub fn keep_choices(&self, other: &mut Matchup) {
        for (tactics, unit) in self.tactics.iter().flatten().zip(&mut other.units) {
            tactics.fix(unit);
        }
        // As listed, an assumed charge would no longer count. With every choice fixed there is little to search.
        let is_attack = matches!(T::kind(other), Kind::Attack { .. });
        if !(is_attack && other.phase == Phase::Both && other.distance.is_none()) {
            other.play = PlayStyle::AsListed;
        }
    }

    /// The figures of another matchup, which are not for a difference.
    pub fn apart(&self, other: &Matchup) -> Result<T, InputError> {
        let forces = T::forces(other, Depth::Figures)?;
        let fight = Fight::of(other, &forces, T::kind(other))?;
        Ok(T::new(Self::exact(&fight, &self.work).unwrap_or_else(|| means(&roll::<T>(&fight, None)))))
    }

    fn own_trials(&self) -> Result<&[Values], InputError> {
        if let Some(trials) = self.trials.get() {
            return Ok(trials);
        }
        let forces = T::forces(self.matchup, Depth::Figures)?;
        let fight = Fight::of(self.matchup, &forces, T::kind(self.matchup))?;
        Ok(self.trials.get_or_init(|| roll::<T>(&fight, None)))
    }

    /// The figures after a change to the same two units. Each differs from the matchup's own only by what is known.
    pub fn after(&self, changed: &Matchup) -> Result<T, InputError> {
        let is_rolled = self.found.method != Method::Exact;
        if is_rolled && !self.is_telling() {
            return changed.forces().map(|_| self.own);
        }
        // What is too large to solve once is too large to search again.
        let kept = is_rolled.then(|| {
            let mut kept = changed.clone();
            self.keep_choices(&mut kept);
            kept
        });
        let changed = kept.as_ref().unwrap_or(changed);
        let forces = T::forces(changed, Depth::Figures)?;
        let fight = Fight::of(changed, &forces, T::kind(changed))?;
        if let Some(found) = kept.is_none().then(|| Self::exact(&fight, &self.work)).flatten() {
            return Ok(T::new(found));
        }
        let before = self.own_trials()?;
        let after = roll::<T>(&fight, Some(before.len()));
        let change =
            |figure: usize| estimate(after.iter().zip(before).map(|(after, before)| after[figure] - before[figure]));
        let is_known =
            |change: &Estimate| before.len() >= FEWEST_TRIALS && change.value.abs() > ERRORS * change.standard_error;
        let known = |figure: usize| Some(change(figure)).filter(is_known).map_or(0.0, |change| change.value);
        let margin = margin(change(0), before.len()).max(self.found.margin);
        Ok(T::new(Found::rolled([0, 1, 2].map(|figure| (self.found.values[figure] + known(figure)).max(0.0)), margin)))
    }
}
