//! The answer to a duel, which every method gives in the same form.

use serde::{Deserialize, Serialize};

use super::DuelEstimates;
use crate::{
    dice::Dist,
    markov::{Course, Endings, Strength},
    num::short_of_certain,
    wh40k::{
        Method, Replay, Sampling, Tactics, Unit, best,
        fight::Fight,
        insight::DuelInsights,
        rules::{Force, Standing},
    },
};

/// What is left of a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Remaining {
    /// Its living models.
    pub models: usize,
    /// The wounds left on them all.
    pub wounds: usize,
}

impl Remaining {
    pub(crate) fn of(force: &Force, standing: &Standing) -> Self {
        Self { models: standing.models, wounds: standing.wounds_left(force, standing.present) * force.wound_size }
    }
}

/// The first unit's chance to win if the duel began from each pair of states.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct WinMap {
    /// Each unit's states, weakest first and ending with its start. A very large unit has a sample.
    pub states: [Vec<Remaining>; 2],
    /// By the first unit's state, then the second's.
    pub wins: Vec<Vec<f64>>,
}

/// Who wins, and how. Pairs are in the order of the scenario's units.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DuelResult {
    /// `exact`, `monte carlo` or `expected value`. The last has one outcome, with chance 1.
    pub method: Method,
    /// The chance that each unit alone is left.
    pub wins: [f64; 2],
    /// The chance that neither is left.
    pub both_destroyed: f64,
    /// The chance of reaching a state in which neither can ever harm the other.
    pub stalemate: f64,
    /// The chance that the fight is still going at `max_rounds`.
    pub undecided: f64,
    /// The mean rounds until it ends in any of these ways.
    pub mean_rounds: f64,
    /// Each unit's models at the end.
    pub survivors: [Dist; 2],
    /// The same, in the fights that it wins. Empty if it wins none.
    pub survivors_given_win: [Dist; 2],
    /// The round in which it ends.
    pub rounds: Dist,
    /// The chance that it lasts longer than `rounds` lists.
    pub rounds_beyond: f64,
    /// Both units at the start and after each round, while the fight is still likely to be going.
    pub strength_by_round: Vec<[Strength; 2]>,
    /// Exact only, and left out if it is past the work budget.
    pub win_from: Option<WinMap>,
    /// Expected value only: the models after each round, up to the last that changes anything.
    pub models_by_round: Option<Vec<[usize; 2]>>,
    /// Expected value only: the wounds left after the same rounds.
    pub wounds_by_round: Option<Vec<[usize; 2]>>,
    /// Outcomes too remote to matter were left out, or not rolled: a 0 does not mean impossible.
    pub tails_cut: bool,
    /// Why the second unit strikes first, if it does.
    pub order_notes: Vec<String>,
    /// Each unit's choices between weapons, and the weapons that it could not use.
    pub choices: [Vec<String>; 2],
    /// Under best play, what each side chose.
    pub tactics: Option<[Tactics; 2]>,
    /// No other choices do better: the search tried them all.
    pub proven_best: bool,
    /// Each unit's weapons that attack, as their group's place in the unit and their own in the group.
    pub weapons_used: [Vec<[usize; 2]>; 2],
    /// Rules of either unit that the figures leave out.
    pub unmodelled: Vec<String>,
    /// For Monte Carlo, the run.
    pub sampling: Option<Sampling>,
    /// For Monte Carlo, the errors, the streaks and the running estimate.
    pub estimates: Option<DuelEstimates>,
    /// The fight that the scenario asks to see.
    pub replay: Option<Replay>,
    /// The follow-up questions, if the scenario asks for them.
    pub insights: Option<DuelInsights>,
}

impl DuelResult {
    pub(super) fn new(method: Method, fight: &Fight, endings: Endings, course: Course) -> Self {
        let possible = endings.chances.iter().filter(|&&chance| chance > 0.0).count();
        // Rounding must neither make a near thing certain, nor a certain thing less.
        let settle = |chance: f64| if possible > 1 { short_of_certain(chance) } else { chance.round() };
        let [first, second, both_destroyed, stalemate, undecided] = endings.chances.map(settle);
        let padded = |[first, second]: [Dist; 2]| {
            [first.padded(fight.forces[0].start.models), second.padded(fight.forces[1].start.models)]
        };
        let (tactics, proven_best) = best::report(fight.forces);
        let dice = fight.held_dice_notes(method == Method::MonteCarlo);
        Self {
            method,
            tactics,
            proven_best,
            wins: [first, second],
            both_destroyed,
            stalemate,
            undecided,
            mean_rounds: endings.mean_rounds,
            survivors: padded(endings.survivors),
            survivors_given_win: endings.winners.map(|winners| winners.normalised().unwrap_or_default()),
            rounds: course.rounds,
            rounds_beyond: course.rounds_beyond,
            strength_by_round: course.strength,
            order_notes: fight.order_notes(),
            weapons_used: [0, 1].map(|side| fight.weapons_used(side)),
            choices: [0, 1].map(|side| [&fight.choices[side][..], &dice[side]].concat()),
            unmodelled: Unit::unmodelled_of(fight.forces.map(|force| force.unit)),
            ..Self::default()
        }
    }
}
