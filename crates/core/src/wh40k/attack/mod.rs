//! One unit's attack on another.

mod result;
mod tally;

use std::ops::Range;

pub use result::{AttackEstimates, AttackResult, CharacterRisk};
pub use tally::AttackTally;

use super::{
    Matchup, Method, Question, Run, Unit,
    exact::{Meter, Metered, Mode, OverBudget, Space, Turn, attacks},
    insight::AttackInsights,
    loadout::Loadout,
    means::Means,
    rolled::Table,
    rules::{Firing, Force, Volley},
    working::{Working, Worksheet},
};
use crate::{
    InputError,
    dice::{Dist, Entropy},
};

/// The work that the exact working may add to a rolled answer.
const WORKING_WORK: u64 = 20_000_000;

/// Solves an attack by the matchup's method.
///
/// # Errors
/// Names the field if the values do not fit together or are past a limit.
pub fn attack(matchup: &Matchup, entropy: Entropy) -> Result<AttackResult, InputError> {
    let mut result = AttackResult::solve(matchup, entropy)?;
    if matchup.insights {
        result.insights = Some(AttackInsights::new(matchup)?);
    }
    Ok(result)
}

fn forces(matchup: &Matchup) -> Result<[Force<'_>; 2], InputError> {
    let duels_only = |field: &str, value: &dyn std::fmt::Display| {
        Err(InputError::new(field, format!("“{value}” belongs to a duel, not to an attack")))
    };
    if matchup.method == Method::ExpectedValue {
        return duels_only("method", &matchup.method);
    }
    if matchup.order != super::Order::default() {
        return duels_only("order", &matchup.order);
    }
    if let Some(fight) = matchup.replay {
        return duels_only("replay", &fight);
    }
    matchup.max_rounds.map_or_else(|| matchup.forces(), |limit| duels_only("max_rounds", &limit))
}

fn loadout<'a>(matchup: &'a Matchup, [attacker, target]: &'a [Force<'a>; 2]) -> Result<Loadout<'a>, InputError> {
    Loadout::new([attacker, target], matchup.phase, &matchup.rulings).map_err(|error| error.within("units[0]"))
}

/// The states of an attacker, who can be hurt only by its own weapons.
pub(super) fn attacker_space(attacker: &Force, meter: &Meter) -> Metered<Space> {
    if attacker.hazard_bearers == 0 { Ok(Space::untouched(attacker)) } else { Space::new(attacker, &[], true, meter) }
}

/// Both units' states, and the chance of each after the attack.
fn exact_states(volleys: &[Volley], meter: &Meter, sheet: Option<&mut Worksheet>) -> Metered<([Space; 2], [Dist; 2])> {
    let setting = volleys[0].setting;
    let spaces =
        [attacker_space(setting.attacker, meter)?, Space::new(setting.target, &[setting.attacker], false, meter)?];
    let mode = if sheet.is_some() { Mode::Explaining } else { Mode::Plain };
    let states = Turn::new(volleys, [&spaces[0], &spaces[1]], meter, mode).play(Dist::certain(0), sheet)?;
    Ok((spaces, states))
}

/// The exact working if it is cheap, or else each pool's rolls against the target as it starts.
fn working_beside_dice(volleys: &[Volley], [attacker, target]: &[Force; 2]) -> Vec<Working> {
    let mut sheet = Worksheet::default();
    if exact_states(volleys, &Meter::new(attacker.edition, WORKING_WORK), Some(&mut sheet)).is_ok() {
        return sheet.finish();
    }
    let (mut sheet, firing) = (Worksheet::default(), Firing::of(attacker, &attacker.start));
    for mut volley in volleys.iter().map(Volley::fresh) {
        let plan = volley.plan(&firing, &target.start);
        for batch in &plan.batches {
            let (_, pool) = volley.pool(&plan, batch, &target.start);
            let unlimited = Meter::new(attacker.edition, u64::MAX);
            let counts = || attacks(&batch.salvo(&firing, target.start.models), &unlimited).unwrap_or_default();
            let means = Means::of(&pool, batch.mean_attacks(&firing, target.start.models), counts);
            sheet.add_rolls(&volley, (&plan, batch), (&target.start, &pool), means, 1.0);
        }
    }
    sheet.finish()
}

/// The headline figures of a turn: exact within a small budget, and from a short run past it.
pub(super) fn headline(volleys: &[Volley]) -> AttackResult {
    let forces = [volleys[0].setting.attacker, volleys[0].setting.target];
    let meter = Meter::for_one_of_many(forces[0].edition);
    match exact_states(volleys, &meter, None) {
        Ok((spaces, states)) => AttackResult::from_states(forces, &spaces, &states, meter.has_cut()),
        Err(OverBudget) => AttackTally::roll(volleys.to_vec(), &mut Table::default(), Run::SHORT, Run::SHORT.chunks())
            .result(forces, Run::SHORT, true),
    }
}

/// The same for a matchup.
pub(super) fn headline_of(matchup: &Matchup) -> Result<AttackResult, InputError> {
    Ok(headline(&loadout(matchup, &forces(matchup)?)?.volleys))
}

impl Question for AttackResult {
    type Tally = AttackTally;

    fn exact(matchup: &Matchup) -> Result<Option<Self>, InputError> {
        let forces = forces(matchup)?;
        let Loadout { volleys, notes } = loadout(matchup, &forces)?;
        let (meter, mut sheet) = (Meter::for_method(matchup.rules, matchup.method), Worksheet::default());
        let Ok((spaces, states)) = exact_states(&volleys, &meter, matchup.explain.then_some(&mut sheet)) else {
            return Ok(None);
        };
        let result = Self::from_states(forces.each_ref(), &spaces, &states, meter.has_cut());
        Ok(Some(Self {
            working: sheet.finish(),
            choices: notes,
            unmodelled: Unit::unmodelled_of(&matchup.units),
            ..result
        }))
    }

    fn run(matchup: &Matchup, entropy: Entropy) -> Result<Run, InputError> {
        Run::new(matchup.trials, matchup.seed, entropy, || {
            let (forces, mut table) = (forces(matchup)?, Table::default());
            AttackTally::roll(loadout(matchup, &forces)?.volleys, &mut table, Run::PILOT, Run::PILOT.chunks());
            Ok(table.roller.thousands())
        })
    }

    fn roll(matchup: &Matchup, run: Run, chunks: Range<u32>) -> Result<AttackTally, InputError> {
        let forces = forces(matchup)?;
        Ok(AttackTally::roll(loadout(matchup, &forces)?.volleys, &mut Table::default(), run, chunks))
    }

    fn from_tally(matchup: &Matchup, run: Run, tally: &AttackTally) -> Result<Self, InputError> {
        let forces = forces(matchup)?;
        let Loadout { volleys, notes } = loadout(matchup, &forces)?;
        let result = tally.result(forces.each_ref(), run, matchup.method == Method::Auto);
        Ok(Self {
            working: if matchup.explain { working_beside_dice(&volleys, &forces) } else { Vec::new() },
            choices: notes,
            unmodelled: Unit::unmodelled_of(&matchup.units),
            ..result
        })
    }
}
