//! What the chosen unit does to each enemy unit, and to the chosen one.

use serde::{Deserialize, Serialize};

use crate::{
    InputError,
    dice::Entropy,
    wh40k::{
        AttackResult, Method,
        army::Armies,
        attack::{attack, forces, headline},
        best::Depth,
        fight::{Fight, Kind},
    },
};

/// What the attacker does to one enemy unit as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TargetOdds {
    /// The unit's place in its army as fielded.
    pub target: usize,
    /// Its name.
    pub name: String,
    /// `exact`, or `monte carlo` past the work budget.
    pub method: Method,
    /// The chance to destroy it.
    pub destroyed: f64,
    /// Mean wounds lost.
    pub mean_wounds_lost: f64,
    /// Outcomes too remote to matter were left out, or not rolled: a 0 does not mean impossible.
    pub tails_cut: bool,
}

/// The answers of a game in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TableResult {
    /// `exact`, unless some figure in it was rolled.
    pub method: Method,
    /// Each enemy unit that is left. Empty until the first army's unit is chosen.
    pub targets: Vec<TargetOdds>,
    /// The attack, once both units are chosen.
    pub attack: Option<AttackResult>,
}

/// The chosen unit's attack on each enemy unit that is left.
///
/// # Errors
/// Names the field if the values do not fit together or are past a limit.
pub fn target_odds(scenario: &Armies) -> Result<Vec<TargetOdds>, InputError> {
    let position = scenario.position()?;
    let Some(attacker) = position.chosen(0) else { return Ok(Vec::new()) };
    let odds = |target: usize| {
        let matchup = position.attack([attacker, target]);
        let solve = || Ok(headline(&Fight::of(&matchup, &forces(&matchup, Depth::Figures)?, Kind::PLAIN_ATTACK)?));
        let AttackResult { method, destroyed, mean_wounds_lost, tails_cut, .. } =
            solve().map_err(|error| blame(scenario, [attacker, target], error))?;
        Ok(TargetOdds { target, name: matchup.units[1].name.clone(), method, destroyed, mean_wounds_lost, tails_cut })
    };
    position.living(1).map(odds).collect()
}

/// An error of an attack, with the path to it in the army's list.
fn blame(scenario: &Armies, places: [usize; 2], error: InputError) -> InputError {
    let within = |side: usize| Some((side, error.field.strip_prefix(&format!("units[{side}]"))?));
    match within(0).or_else(|| within(1)) {
        Some((side, field)) => {
            scenario.blame(side, places[side], InputError::new(field.trim_start_matches('.'), error.message.clone()))
        }
        None => error,
    }
}

/// Answers a game in progress.
///
/// # Errors
/// Names the field if the values do not fit together or are past a limit.
pub fn table(scenario: &Armies, entropy: Entropy) -> Result<TableResult, InputError> {
    let (targets, position) = (target_odds(scenario)?, scenario.position()?);
    let solve = |places| attack(&position.attack(places), entropy).map_err(|error| blame(scenario, places, error));
    let attack = position.pair().map(solve).transpose()?;
    let mut methods = targets.iter().map(|odds| odds.method).chain(attack.as_ref().map(|attack| attack.method));
    Ok(TableResult {
        method: methods.find(|&method| method != Method::Exact).unwrap_or(Method::Exact),
        targets,
        attack,
    })
}
