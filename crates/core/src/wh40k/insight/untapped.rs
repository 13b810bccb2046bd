//! The rules of a unit that do nothing now, but would with one tap.

use serde::{Deserialize, Serialize};

use super::{
    Summary, Verdict,
    enquiry::{Enquiry, Figures},
};
use crate::{
    InputError,
    input::Real,
    wh40k::{Ability, Condition, Limit, Matchup, Situation, Switch, Whose},
};

/// Each is a solve of its own, and no real unit has nearly so many.
pub(super) const MAX_TAPS: usize = 100;

/// One thing that a player can turn on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Tap {
    /// A unit's switch, by the unit's place and the switch's name, with all that goes with it.
    Rule(usize, String),
    /// A unit's situation, by the unit's place.
    Situation(usize, Situation),
    /// The distance, in inches.
    Within(u32),
}

impl Tap {
    /// Turns it on.
    pub fn apply(&self, matchup: &mut Matchup) {
        match self {
            Self::Rule(side, name) => {
                if let Some(unit) = matchup.units.get_mut(*side) {
                    unit.turn(name, true);
                }
            }
            Self::Situation(side, situation) => {
                if let Some(unit) = matchup.units.get_mut(*side).filter(|unit| !unit.is(*situation)) {
                    unit.situation.push(*situation);
                }
            }
            Self::Within(inches) => matchup.distance = Some(Real::clamped(f64::from(*inches))),
        }
    }

    /// What would make a limit of a side's ability hold, if the scenario can state it and does not.
    fn for_limit(limit: &Limit, side: usize, matchup: &Matchup) -> Option<Self> {
        let Limit::If(condition) = limit else { return None };
        let situation =
            |side: usize, situation| (!matchup.units[side].is(situation)).then_some(Self::Situation(side, situation));
        match *condition {
            Condition::Situation(whose, wanted) => situation(side ^ usize::from(whose == Whose::Enemy), wanted),
            Condition::HalfRange if matchup.distance.is_none() => situation(side, Situation::HalfRange),
            Condition::Within(inches) => matchup
                .distance
                .is_none_or(|gap| gap.get() > f64::from(inches.get()))
                .then_some(Self::Within(inches.get())),
            _ => None,
        }
    }
}

/// Some rules that would change the answer, and what they wait for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Untapped<T> {
    /// The place of the unit whose rules they are.
    pub side: usize,
    /// Their names.
    pub rules: Vec<String>,
    /// What turns them on.
    pub tap: Tap,
    /// The answer then.
    pub with: T,
}

/// Each tap, with the unit and the rules that wait for it.
pub(super) fn taps(matchup: &Matchup) -> Vec<Untapped<()>> {
    let mut taps: Vec<Untapped<()>> = Vec::new();
    for (side, unit) in matchup.units.iter().enumerate() {
        let mut add = |tap: Tap, switch: &Switch| {
            let place = taps.iter().position(|known| known.tap == tap && known.side == side).unwrap_or(taps.len());
            taps.extend((place == taps.len() && place < MAX_TAPS).then_some(Untapped {
                side,
                rules: Vec::new(),
                tap,
                with: (),
            }));
            if let Some(known) =
                taps.get_mut(place).filter(|known| !known.rules.iter().any(|rule| rule == switch.rule()))
            {
                known.rules.push(switch.rule().to_owned());
            }
        };
        for switch in unit.all_switches().filter(|switch| unit.is_one_of(&switch.only)) {
            if switch.on {
                let limits = switch.abilities.iter().flat_map(|Ability { limits, .. }| limits);
                limits.filter_map(|limit| Tap::for_limit(limit, side, matchup)).for_each(|tap| add(tap, switch));
            } else if !unit.all_switches().any(|other| other.on && other.one_of.is_some() && other.goes_with(switch)) {
                let first = unit.all_switches().find(|other| !other.on && other.goes_with(switch)).unwrap_or(switch);
                add(Tap::Rule(side, first.name.clone()), switch);
            }
        }
    }
    taps
}

/// The taps that change the answer, the greatest `change` first.
fn untapped<T: Figures>(matchup: &Matchup, enquiry: &Enquiry<T>, change: fn(&T, &T) -> f64) -> Vec<Untapped<T>> {
    let (without, solve, mut found) = (enquiry.own, |changed: &Matchup| enquiry.after(changed), Vec::new());
    for Untapped { side, rules, tap, .. } in taps(matchup) {
        let mut tapped = matchup.clone();
        tap.apply(&mut tapped);
        let Some(with) = solve(&tapped).ok().filter(|with| change(with, &without).abs() > 1e-9) else { continue };
        // A situation may change the answer by itself, as a charge does for Lance. That is not these rules' doing.
        let is_their_doing = matches!(tap, Tap::Rule(..)) || {
            let waiting =
                tapped.units[side].all_switches_mut().filter(|switch| rules.iter().any(|rule| rule == switch.rule()));
            waiting.for_each(|switch| switch.on = false);
            let mut before = matchup.clone();
            before.units[side].clone_from(&tapped.units[side]);
            before.units[side].situation.clone_from(&matchup.units[side].situation);
            let gain = |with: &T, bare: &Matchup| solve(bare).map_or(0.0, |bare| change(with, &bare));
            (gain(&with, &tapped) - gain(&without, &before)).abs() > 1e-9
        };
        if is_their_doing {
            found.push(Untapped { side, rules, tap, with });
        }
    }
    found.sort_by(|left, right| change(&right.with, &without).abs().total_cmp(&change(&left.with, &without).abs()));
    found
}

/// The rules of either unit that are off, or wait for a situation, and would change this attack. The greatest come first.
///
/// # Errors
/// As for the attack itself.
pub fn untapped_in_attack(matchup: &Matchup) -> Result<Vec<Untapped<Summary>>, InputError> {
    Ok(untapped(matchup, &Enquiry::<Summary>::new(matchup)?, |with, without| {
        with.mean_wounds_lost - without.mean_wounds_lost
    }))
}

/// The same for a duel.
///
/// # Errors
/// As for the duel itself.
pub fn untapped_in_duel(matchup: &Matchup) -> Result<Vec<Untapped<Verdict>>, InputError> {
    Ok(untapped_duel_in(matchup, &Enquiry::new(matchup)?))
}

pub(super) fn untapped_duel_in(matchup: &Matchup, enquiry: &Enquiry<Verdict>) -> Vec<Untapped<Verdict>> {
    untapped(matchup, enquiry, |with, without| with.lead() - without.lead())
}
