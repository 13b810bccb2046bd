//! What each thing that a player could turn on would do to the answer.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Summary, Verdict, enquiry::Enquiry};
use crate::{
    InputError,
    input::Real,
    wh40k::{Ability, Condition, Edition, Matchup, Method, Part, Setting, Situation, Unit},
};

/// With a smaller chance than this to destroy the target, the mean says more.
const IN_DOUBT: f64 = 0.05;
/// Each is a solve of its own, and no real unit has nearly so many.
const MAX_TAPS: usize = 100;

/// One thing that a player can turn on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Tap {
    /// A unit's rule, by the unit's place and the name of its [`NamedRule`](crate::wh40k::NamedRule).
    Rule(usize, String),
    /// A unit's situation, by the unit's place.
    Situation(usize, Situation),
    /// The distance, in inches.
    Within(u32),
}

/// The figure that an answer leads with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Yardstick {
    /// The chance to destroy the target.
    Destroyed,
    /// Mean models slain.
    Models,
    /// Mean wounds lost.
    Wounds,
    /// A unit's chance to win a duel.
    Wins,
}

impl Yardstick {
    /// That of an attack which has this chance to destroy its target.
    #[must_use]
    pub fn of_attack(matchup: &Matchup, destroyed: f64) -> Self {
        match matchup.units[1].remains(matchup.rules).models() {
            _ if destroyed >= IN_DOUBT => Self::Destroyed,
            1 => Self::Wounds,
            _ => Self::Models,
        }
    }
}

/// Something that is off and would change the answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Prospect {
    /// The place of the unit that it belongs to.
    pub side: usize,
    /// What it is.
    pub tap: Tap,
    /// The change in the yardstick. In a duel, that is the chance of its own unit.
    pub change: f64,
    /// Whether the change is an estimate from a short run of dice.
    pub rolled: bool,
}

/// The rules, situations and distances that would change an answer, each tried by itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Prospects {
    /// What the changes are measured in.
    pub yardstick: Yardstick,
    /// Those of both units.
    pub each: Vec<Prospect>,
}

/// An answer, as far as a prospect reads it.
struct Reading {
    /// The yardstick, for each side.
    led: [f64; 2],
    /// A finer figure, which moves whenever anything has an effect.
    fine: f64,
    method: Method,
}

/// The distances within which a unit's rules that are on would work.
fn reaches(unit: &Unit) -> impl Iterator<Item = u32> {
    let on = unit.all_switches().filter(|switch| switch.on && unit.is_one_of(&switch.only));
    let conditions = on.flat_map(|switch| &switch.abilities).flat_map(Ability::conditions);
    conditions.filter_map(|it| if let Condition::Within(inches) = it { Some(inches.get()) } else { None }).unique()
}

/// Each unit's usual situations and those that a rule asks for, its rules that are off, and the distances that one wants.
fn candidates(matchup: &Matchup, parts: [Part; 2]) -> Vec<(usize, Tap, Matchup)> {
    let mut found = Vec::new();
    for (side, unit) in matchup.units.iter().enumerate().filter(|_| matchup.rules != Edition::Simple) {
        let mut add = |tap: Tap, turn_on: &dyn Fn(&mut Matchup)| {
            if found.len() < MAX_TAPS {
                let mut tapped = matchup.clone();
                turn_on(&mut tapped);
                found.push((side, tap, tapped));
            }
        };
        let asked = matchup.situations_asked(side, parts);
        let is_open = |situation: &&Situation| {
            (asked.contains(situation) || situation.is_usual(matchup.phase, parts[side] != Part::Target))
                && !unit.is(**situation)
        };
        for &situation in Situation::ALL.iter().filter(is_open) {
            add(Tap::Situation(side, situation), &|tapped| tapped.units[side].situation.push(situation));
        }
        for rule in unit.named_rules(parts[side], matchup.phase).iter().filter(|it| !it.is_on() && it.idle.is_none()) {
            add(Tap::Rule(side, rule.name.clone()), &|tapped| {
                rule.set(tapped.units[side].all_switches_mut(), &Setting::On);
            });
        }
        for inches in reaches(unit).filter(|&it| matchup.distance.is_none_or(|gap| gap.get() > f64::from(it))) {
            add(Tap::Within(inches), &|tapped| tapped.distance = Some(Real::clamped(f64::from(inches))));
        }
    }
    found
}

fn each(
    matchup: &Matchup,
    parts: [Part; 2],
    now: &Reading,
    read: impl Fn(&Matchup) -> Option<Reading>,
) -> Vec<Prospect> {
    let prospect = |(side, tap, tapped): (usize, Tap, Matchup)| {
        let with = read(&tapped)?;
        let change = with.led[side] - now.led[side];
        let rolled = with.method != Method::Exact || now.method != Method::Exact;
        (change.abs().max((with.fine - now.fine).abs()) > 1e-9).then_some(Prospect { side, tap, change, rolled })
    };
    candidates(matchup, parts).into_iter().filter_map(prospect).collect()
}

/// What would change an attack, in the figure that it leads with.
///
/// # Errors
/// As for the attack itself.
pub fn attack_prospects(matchup: &Matchup, yardstick: Yardstick) -> Result<Prospects, InputError> {
    let reading = |attack: Summary| {
        let led = match yardstick {
            Yardstick::Destroyed | Yardstick::Wins => attack.destroyed,
            Yardstick::Models => attack.mean_models_slain,
            Yardstick::Wounds => attack.mean_wounds_lost,
        };
        Reading { led: [led; 2], fine: attack.mean_wounds_lost, method: attack.method }
    };
    let enquiry = Enquiry::new(matchup)?;
    let (now, parts) = (reading(enquiry.own), matchup.parts_in_attack());
    Ok(Prospects { yardstick, each: each(matchup, parts, &now, |tapped| enquiry.after(tapped).ok().map(reading)) })
}

/// What would change a duel.
///
/// # Errors
/// As for the duel itself.
pub fn duel_prospects(matchup: &Matchup) -> Result<Prospects, InputError> {
    let reading = |duel: Verdict| Reading { led: duel.wins, fine: duel.lead(), method: duel.method };
    let enquiry = Enquiry::new(matchup)?;
    let now = reading(enquiry.own);
    let each = each(matchup, [Part::Both; 2], &now, |tapped| enquiry.after(tapped).ok().map(reading));
    Ok(Prospects { yardstick: Yardstick::Wins, each })
}
