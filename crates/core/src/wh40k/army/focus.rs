//! Several units into one target, so that the player knows when to stop.

use serde::{Deserialize, Serialize};

use super::{
    Armies, Cell, MAX_UNITS, UsedStratagem,
    muster::{Fielded, Muster},
    under_fire::{Attacking, Effort, UnderFire},
};
use crate::{
    InputError,
    dice::{Dist, Entropy},
    input::at_most,
    wh40k::{Method, PlayStyle, insight::Summary},
};

/// The work of the search for an order of fire.
const ORDER_WORK: u64 = 60_000_000;

/// The target after one more unit has attacked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FocusStep {
    /// The unit's place.
    pub attacker: usize,
    /// Its name.
    pub name: String,
    /// What it and all before it have done.
    pub total: Summary,
}

/// One target under the fire of several units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FocusResult {
    /// Always `exact`.
    pub method: Method,
    /// The target's name.
    pub target: String,
    /// In the order of fire.
    pub steps: Vec<FocusStep>,
    /// The chance to destroy the target past which another unit is better spent elsewhere, in percent.
    pub certainty: u32,
    /// The first step that reaches it, if any does.
    pub enough: Option<usize>,
    /// The order of fire was chosen by best play.
    pub order_chosen: bool,
    /// The stratagems that are on, each with the one unit that uses it.
    pub stratagems: Vec<UsedStratagem>,
}

impl FocusResult {
    /// The step to stop after: the first that is enough, or else the last.
    #[must_use]
    pub fn stop(&self) -> Option<usize> {
        self.enough.or(self.steps.len().checked_sub(1))
    }
}

/// These attackers with the mean wounds that each removes alone, the most first.
fn strongest_first(muster: &Muster, attackers: &[usize], target: usize) -> Result<Vec<(usize, f64)>, InputError> {
    let wounds = |&attacker: &usize| Ok((attacker, Cell::new(muster, attacker, target)?.mean_wounds_lost));
    let mut attackers = attackers.iter().map(wounds).collect::<Result<Vec<_>, InputError>>()?;
    attackers.sort_by(|left, right| right.1.total_cmp(&left.1));
    Ok(attackers)
}

/// The chance to destroy the target, with the wounds to settle a tie.
fn merit(target: &UnderFire, states: &Dist) -> f64 {
    target.destroyed(states) + 1e-9 * target.wounds_lost(states)
}

/// Takes units one at a time, in their best order so far, until they are enough. The rest follow as they are.
fn fewest_first(
    target: &mut UnderFire,
    effort: &Effort,
    mut rest: Vec<Attacking>,
    certainty: f64,
) -> Result<Vec<Attacking>, InputError> {
    let (mut team, mut states) = (Vec::new(), Dist::certain(0));
    while !rest.is_empty() && target.destroyed(&states) < certainty && effort.work.get() < ORDER_WORK {
        // The next is the surest to finish the job, or else the one that does most.
        let mut next = ([-1.0; 2], 0);
        for (place, &attacker) in rest.iter().enumerate() {
            let after = target.after_without(attacker, &states)?;
            let finishes = Some(target.destroyed(&after)).filter(|&destroyed| destroyed >= certainty);
            let worth = [finishes.unwrap_or(0.0), target.wounds_lost(&after)];
            next = if worth > next.0 { (worth, place) } else { next };
        }
        team.push(rest.remove(next.1));
        target.put_in_order(&mut team, ORDER_WORK, merit)?;
        states = target.after_all(&team)?;
    }
    Ok([team, rest].concat())
}

/// Solves focus fire.
///
/// # Errors
/// Names the field if the values do not fit together or are past a limit.
pub fn focus(scenario: &Armies, _: Entropy) -> Result<FocusResult, InputError> {
    let scenario = &*scenario.in_question()?;
    let fielded = Fielded::new(scenario)?.without_roaming_marks(1);
    let (mut muster, effort) = (fielded.muster()?, Effort::default());
    let (place, order_chosen) = (muster.place(1, scenario.target, "target")?, scenario.play == PlayStyle::Best);
    let mut attackers: Vec<usize> = match &scenario.attackers {
        None => (0..muster.forces[0].len()).collect(),
        Some(attackers) => {
            at_most("attackers", attackers.len(), MAX_UNITS, "units")?;
            attackers.iter().map(|&attacker| muster.place(0, attacker, "attackers")).collect::<Result<_, _>>()?
        }
    };
    let is_open = scenario.attackers.is_none();
    if is_open || order_chosen {
        let ranked = strongest_first(&muster, &attackers, place)?.into_iter();
        attackers = ranked.filter(|&(_, wounds)| wounds > 0.0 || !is_open).map(|(attacker, _)| attacker).collect();
    }
    muster.settle_losses(place, &attackers)?;

    let (mut target, stratagems) = (UnderFire::new(&muster, &effort, place)?, muster.share_out(&attackers, place)?);
    let attacking = |attacker| (attacker, muster.withheld(attacker, place) | muster.unspent(attacker, &stratagems));
    let mut team: Vec<Attacking> = attackers.into_iter().map(attacking).collect();
    let certainty = f64::from(scenario.certainty()) / 100.0 - 1e-12;
    match (order_chosen, is_open) {
        (true, true) => team = fewest_first(&mut target, &effort, team, certainty)?,
        (true, false) => target.put_in_order(&mut team, ORDER_WORK, merit)?,
        (false, _) => {}
    }
    let (mut steps, mut states, names) = (Vec::new(), Dist::certain(0), muster.names(0));
    for (attacker, withheld) in team {
        states = target.after_without((attacker, withheld), &states)?;
        steps.push(FocusStep { attacker, name: names[attacker].clone(), total: target.summary(&states) });
    }
    Ok(FocusResult {
        method: Method::Exact,
        target: target.force.unit.title().to_owned(),
        certainty: scenario.certainty(),
        enough: steps.iter().position(|step| step.total.destroyed >= certainty),
        order_chosen,
        steps,
        stratagems,
    })
}
