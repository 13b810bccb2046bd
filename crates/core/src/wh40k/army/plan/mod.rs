//! Which unit should attack which, for the most points.

mod search;
mod spending;

use serde::{Deserialize, Serialize};

use self::search::Planner;
pub use self::spending::UsedStratagem;
use super::{
    Armies, Pairing, Place, PlacedMark,
    muster::{Fielded, Muster},
    under_fire::Effort,
};
use crate::{
    InputError,
    dice::Entropy,
    input::Whole,
    num::narrow,
    wh40k::{Method, insight::Summary},
};

/// What a plan does to one enemy unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PlannedTarget {
    /// The target's name.
    pub name: String,
    /// The places of the units that attack it, in order.
    pub attackers: Vec<usize>,
    /// What they do together.
    pub total: Summary,
    /// The mean points that this scores.
    pub mean_points: f64,
}

/// A target for each attacker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PlanResult {
    /// Always `exact`: the figures of a plan are, even if the plan is not proven best.
    pub method: Method,
    /// The first army's units as fielded.
    pub attackers: Vec<String>,
    /// Each attacker's target.
    pub targets: Vec<usize>,
    /// The mean points scored.
    pub mean_points: f64,
    /// No plan scores more. That is not known of one that places marks or buys stratagems.
    pub proven_best: bool,
    /// The target that each attacker would take if it were alone.
    pub own_best_targets: Vec<usize>,
    /// The mean points of those.
    pub own_best_points: f64,
    /// The attackers that can harm none of their allowed targets.
    pub idle: Vec<usize>,
    /// Where each mark that the army uses sits.
    pub marks: Vec<PlacedMark>,
    /// The stratagems to use.
    pub stratagems: Vec<UsedStratagem>,
    /// For each enemy unit.
    pub by_target: Vec<PlannedTarget>,
}

/// For each attacker, whether it may take each target.
fn allowed(muster: &Muster) -> Result<Vec<Vec<bool>>, InputError> {
    let mut allowed = vec![vec![true; muster.forces[1].len()]; muster.forces[0].len()];
    for (field, pairings, wanted) in
        [("locked", &muster.scenario.locked, true), ("forbidden", &muster.scenario.forbidden, false)]
    {
        for (index, &[attacker, target]) in <[Pairing]>::iter(pairings).enumerate() {
            let field = format!("{field}[{index}]");
            let (attacker, target) = (muster.place(0, attacker, &field)?, muster.place(1, target, &field)?);
            allowed[attacker]
                .iter_mut()
                .enumerate()
                .for_each(|(other, allowed)| *allowed &= (other == target) == wanted);
            if !allowed[attacker].contains(&true) {
                let message = format!("what is locked and forbidden leaves {} no target", muster.names(0)[attacker]);
                return Err(InputError::new(&field, message));
            }
        }
    }
    Ok(allowed)
}

/// Finds a plan.
///
/// # Errors
/// Names the field if the values do not fit together or are past a limit.
pub fn plan(scenario: &Armies, _: Entropy) -> Result<PlanResult, InputError> {
    solve(scenario, true)
}

fn solve(scenario: &Armies, may_enumerate: bool) -> Result<PlanResult, InputError> {
    let mut fielded = Fielded::new(scenario)?.without_shared_stratagems(1).without_roaming_marks(1);
    let budget = scenario.cp.map(Whole::get);
    if budget.is_some() {
        spending::offer_all(&mut fielded.units[0]);
    }
    let (muster, effort) = (fielded.muster()?, Effort::default());
    let mut planner = Planner::new(&muster, &effort, allowed(&muster)?)?;
    let own_best_targets = planner.plan.clone();
    let score = |targets: &[PlannedTarget]| targets.iter().fold(0.0, |sum, target| sum + target.mean_points);
    let own_best_points = score(&planner.by_target()?);
    let mut proven_best = planner.improve(may_enumerate)?;
    if planner.has_spending() {
        planner.place_marks()?;
        planner.buy_stratagems(budget)?;
        planner.improve(may_enumerate)?;
        proven_best = false;
    }
    let placed = muster.marks[0].iter().enumerate().filter_map(|(index, mark)| {
        let target = mark.target.or(*planner.spending.marks.get(index).unwrap_or(&None))?;
        Some(PlacedMark { mark: mark.name.clone(), target: Place::clamped(narrow(target)) })
    });
    let marks = placed.collect();
    let by_target = planner.by_target()?;
    Ok(PlanResult {
        method: Method::Exact,
        attackers: muster.names(0),
        mean_points: score(&by_target),
        proven_best,
        own_best_targets,
        own_best_points,
        idle: (0..planner.plan.len()).filter(|attacker| !planner.active.contains(attacker)).collect(),
        marks,
        stratagems: planner.spending.stratagems,
        targets: planner.plan,
        by_target,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        dice::{Roller, Seed},
        wh40k::{Army, Phase, army::Goal, standard_targets},
    };

    #[test]
    fn the_search_comes_within_a_hundredth_of_the_best_plan() {
        let units = standard_targets();
        for seed in 0..12 {
            let mut roller = Roller::new(Seed::from(seed), 0);
            let mut army = |size: usize| Army {
                units: (0..size).map(|_| units[roller.die(8) as usize - 1].clone()).collect(),
                ..Army::default()
            };
            let (goal, phase) = (Goal::ALL[seed as usize % 2], Phase::ALL[seed as usize % 3]);
            let scenario = Armies { armies: [army(11), army(7)], goal, phase, ..Armies::default() };
            let [best, found] = [true, false].map(|may_enumerate| solve(&scenario, may_enumerate).unwrap());
            assert!(best.proven_best && !found.proven_best);
            assert!(found.mean_points <= best.mean_points + 1e-9, "seed {seed}");
            assert!(
                found.mean_points >= 0.99 * best.mean_points,
                "seed {seed}: {} of {}",
                found.mean_points,
                best.mean_points
            );
        }
    }
}
