//! Follow-up questions, each a set of solves of its own: what would help, and what would be even.
//!
//! Each solve is exact within a small budget and rolled past it, and names its method.

mod attack;
mod duel;
mod enquiry;
mod prospects;
mod sizes;
mod worth;

pub use attack::{
    AttackInsights, Buff, Change, StandardTarget, Summary, against_standard_targets, attack_rulings, buffs,
};
pub use duel::{DuelInsights, Verdict, duel_rulings, flipped};
pub use prospects::{Prospect, Prospects, Tap, Yardstick, attack_prospects, duel_prospects};
use serde::{Deserialize, Serialize};
pub use sizes::{BySize, SizedVerdict, by_size};
pub use worth::{DiePlace, Gain, Outlay, Outlays, Spending, Switches, core_stratagems, worth_it};

use self::enquiry::{Enquiry, Figures};
use super::{
    Matchup, Ruling, Situation,
    rules::{Force, Modifiers},
};
use crate::InputError;

/// An open point of the rules that changes this answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "OpenRuling{T}"))]
pub struct OpenRuling<T> {
    /// The point.
    pub ruling: Ruling,
    /// The answer with the point read the other way than the scenario does.
    pub otherwise: T,
}

impl Ruling {
    /// Whether a unit of the matchup has what the point is about.
    fn arises(self, forces: &[Force; 2]) -> bool {
        let anyone = |test: fn(&Modifiers) -> bool| {
            forces.iter().flat_map(|force| [&force.at_most].into_iter().chain(&force.inflicts)).any(|may| test(may))
        };
        forces[0].edition.has_open_points
            && match self {
                Self::CriticalsBeatIndirect => forces.iter().any(|force| force.unit.is(Situation::TargetUnseen)),
                Self::SaveBonusCapped => anyone(|may| may.defence.save_roll.each().next().is_some()),
                Self::DevastatingReduced => {
                    anyone(|may| may.offence.devastating_wounds.is_set())
                        && anyone(|Modifiers { defence, .. }| {
                            defence.damage.each().next().is_some()
                                || defence.half_damage.is_set()
                                || defence.set_damage.is_set()
                        })
                }
            }
    }
}

/// The open points whose other reading gives an answer that `differs`.
fn open_rulings<'m, T: Figures>(
    matchup: &'m Matchup,
    enquiry: impl FnOnce(&'m Matchup) -> Result<Enquiry<'m, T>, InputError>,
    differs: fn(&T, &T) -> bool,
) -> Result<Vec<OpenRuling<T>>, InputError> {
    let forces = matchup.forces()?;
    let mut open = Vec::new();
    let mut arising = Ruling::ALL.iter().filter(|ruling| ruling.arises(&forces)).peekable();
    if arising.peek().is_none() {
        return Ok(open);
    }
    let enquiry = enquiry(matchup)?;
    for &ruling in arising {
        let mut other = matchup.clone();
        other.toggle(ruling);
        let otherwise = enquiry.after(&other)?;
        if differs(&enquiry.own, &otherwise) {
            open.push(OpenRuling { ruling, otherwise });
        }
    }
    Ok(open)
}
