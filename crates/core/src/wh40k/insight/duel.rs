//! Follow-up questions about a duel.

use serde::{Deserialize, Serialize};

use super::{
    BySize, OpenRuling,
    enquiry::{Enquiry, Figures, Found, Values},
    open_rulings,
    sizes::by_size_in,
};
use crate::{
    Ending, InputError,
    markov::Detail,
    meter::{Meter, Metered},
    wh40k::{
        DuelResult, Matchup, Method,
        best::Depth,
        duel::markov,
        fight::{Fight, Kind},
        rolled::{RolledFight, Tray},
        rules::Force,
    },
};

/// Who wins a duel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Verdict {
    /// `exact`, or `monte carlo` past the work budget.
    pub method: Method,
    /// The chance that each unit wins, in the order of the scenario's units.
    pub wins: [f64; 2],
    /// Outcomes too remote to matter were left out, or not rolled: a 0 does not mean impossible.
    pub tails_cut: bool,
    /// How far a rolled chance may be out, 19 times in 20. It is 0 for an exact one.
    pub margin: f64,
}

impl Figures for Verdict {
    fn kind(matchup: &Matchup) -> Kind {
        Kind::duel(matchup)
    }

    fn forces(matchup: &Matchup, depth: Depth) -> Result<[Force<'_>; 2], InputError> {
        matchup.playing(Kind::duel(matchup), depth)
    }

    fn exact(fight: &Fight, meter: &Meter) -> Metered<Values> {
        markov(fight, meter, Detail::Ending).map(|result| [result.wins[0], result.wins[1], 0.0])
    }

    fn roll(_: &Fight, rolled: &mut RolledFight, tray: &mut Tray) -> Values {
        let ending = rolled.duel(tray, |_, _| {});
        [ending == Ending::FirstWins, ending == Ending::SecondWins, false].map(|won| f64::from(u8::from(won)))
    }

    fn new(Found { values: [first, second, _], method, margin, tails_cut }: Found) -> Self {
        Self { method, wins: [first.min(1.0), second.min(1.0)], tails_cut, margin: margin.min(1.0) }
    }
}

impl Verdict {
    pub(crate) fn of(matchup: &Matchup) -> Result<Self, InputError> {
        Ok(Enquiry::new(matchup)?.own)
    }

    fn differs(&self, other: &Self) -> bool {
        (self.lead() - other.lead()).abs() > 1e-9
    }

    pub(super) fn lead(&self) -> f64 {
        self.wins[0] - self.wins[1]
    }
}

/// Who wins with the order flipped. The pair stays in the order of the scenario's units.
///
/// # Errors
/// As for the duel itself.
pub fn flipped(matchup: &Matchup) -> Result<Verdict, InputError> {
    matchup.forces()?;
    let mut matchup = matchup.clone();
    matchup.flip();
    let mut verdict = Verdict::of(&matchup)?;
    verdict.wins.reverse();
    Ok(verdict)
}

/// The open points of the rules that change this duel.
///
/// # Errors
/// As for the duel itself.
pub fn duel_rulings(matchup: &Matchup) -> Result<Vec<OpenRuling<Verdict>>, InputError> {
    open_rulings(matchup, Enquiry::new, Verdict::differs)
}

/// Every follow-up question about a duel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DuelInsights {
    /// See [`flipped`].
    pub flipped: Verdict,
    /// See [`by_size`](super::by_size).
    pub by_size: BySize,
    /// See [`duel_rulings`].
    pub rulings: Vec<OpenRuling<Verdict>>,
}

impl DuelInsights {
    /// Answers them all.
    ///
    /// # Errors
    /// As for the duel itself.
    pub fn new(matchup: &Matchup) -> Result<Self, InputError> {
        Self::from_enquiry(matchup, Enquiry::new(matchup)?)
    }

    /// The same, without solving the duel again if this is its exact result.
    pub(crate) fn after(matchup: &Matchup, duel: &DuelResult) -> Result<Self, InputError> {
        if duel.method != Method::Exact {
            return Self::new(matchup);
        }
        let found = Found::exact([duel.wins[0], duel.wins[1], 0.0], duel.tails_cut);
        Self::from_enquiry(matchup, Enquiry::answered(matchup, found, duel.tactics.clone()))
    }

    fn from_enquiry<'m>(matchup: &'m Matchup, enquiry: Enquiry<'m, Verdict>) -> Result<Self, InputError> {
        let by_size = by_size_in(matchup, &enquiry)?;
        let rulings = open_rulings(matchup, |_| Ok(enquiry.renewed()), Verdict::differs)?;
        Ok(Self { flipped: flipped(matchup)?, by_size, rulings })
    }
}
