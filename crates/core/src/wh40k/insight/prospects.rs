//! What each thing that a player could turn on would do to the answer.

use serde::{Deserialize, Serialize};

use super::{
    Summary, Tap, Verdict,
    enquiry::Enquiry,
    untapped::{MAX_TAPS, taps},
};
use crate::{
    InputError,
    wh40k::{Edition, Matchup, Method, NamedRule, Part, Setting, Situation},
};

/// With a smaller chance than this to destroy the target, the mean says more.
const IN_DOUBT: f64 = 0.05;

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
    /// What it is. A rule goes by the name of its [`NamedRule`].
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

/// Each unit's rules that are off, its usual situations and those that a rule asks for, and the distances that one does.
fn candidates(matchup: &Matchup, parts: [Part; 2]) -> impl Iterator<Item = (usize, Tap, Matchup)> {
    let mut found: Vec<(usize, Tap, Option<NamedRule>)> = Vec::new();
    for (side, unit) in matchup.units.iter().enumerate().filter(|_| matchup.rules != Edition::Simple) {
        let asked = matchup.situations_asked(side, parts);
        let is_open = |situation: &&Situation| {
            (asked.contains(situation) || situation.is_usual(matchup.phase, parts[side] != Part::Target))
                && !unit.is(**situation)
        };
        found.extend(Situation::ALL.iter().filter(is_open).map(|&it| (side, Tap::Situation(side, it), None)));
        let rules = unit.named_rules(parts[side], matchup.phase).into_iter();
        let off = rules.filter(|rule| !rule.is_on() && rule.idle.is_none());
        found.extend(off.map(|rule| (side, Tap::Rule(side, rule.name.clone()), Some(rule))));
    }
    let distances = taps(matchup).into_iter().filter(|waiting| matches!(waiting.tap, Tap::Within(_)));
    found.extend(distances.map(|waiting| (waiting.side, waiting.tap, None)));
    found.into_iter().take(MAX_TAPS).map(|(side, tap, rule)| {
        let mut tapped = matchup.clone();
        match rule {
            Some(rule) => rule.set(tapped.units[side].all_switches_mut(), &Setting::On),
            None => tap.apply(&mut tapped),
        }
        (side, tap, tapped)
    })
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
    candidates(matchup, parts).filter_map(prospect).collect()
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
