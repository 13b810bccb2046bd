//! Abilities that change one die of a volley, at a moment that the player picks.

use std::{fmt, str::FromStr};

use super::Effect;
use crate::input::{ValueError, Whole, words};

words! {
    /// The rolls of an attack, in order.
    pub enum RollKind {
        /// For the number of attacks.
        Attacks = "attacks",
        /// To hit.
        Hit = "hit",
        /// To wound.
        Wound = "wound",
        /// The target's saving throw.
        Save = "save",
        /// For Damage.
        Damage = "damage",
    }
}

impl RollKind {
    /// One such roll, in words: `a hit roll`.
    #[must_use]
    pub fn one(self) -> &'static str {
        match self {
            Self::Attacks => "a roll for attacks",
            Self::Hit => "a hit roll",
            Self::Wound => "a wound roll",
            Self::Save => "a save",
            Self::Damage => "a damage roll",
        }
    }
}

/// The rolls that a die may be spent on: `hit, wound or save`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RollKinds(u8);

impl RollKinds {
    const ALL: Self = Self(0b11111);
    const ALL_BUT_ATTACKS: Self = Self(0b11110);

    /// Whether this is one of them.
    #[must_use]
    pub fn contains(self, kind: RollKind) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }

    /// Whether the attacker makes any of them.
    pub(crate) fn are_for_attacker(self) -> bool {
        self.0 != 1 << RollKind::Save as u8
    }
}

impl FromStr for RollKinds {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let words = text.split(|c: char| c == ',' || c == '/' || c.is_whitespace());
        let mut kinds = words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("or"));
        match kinds.try_fold(0, |all, word| word.parse().map(|kind: RollKind| all | 1 << kind as u8))? {
            0 => Err(ValueError::new(text, "names no roll")),
            kinds => Ok(Self(kinds)),
        }
    }
}

impl fmt::Display for RollKinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds: Vec<&str> =
            RollKind::ALL.iter().filter(|&&kind| self.contains(kind)).map(|kind| kind.word()).collect();
        match kinds.split_last() {
            Some((last, others @ [_, ..])) => write!(f, "{} or {last}", others.join(", ")),
            _ => f.write_str(&kinds.concat()),
        }
    }
}

/// The `6` of `Miracle die 6`, or the `6 for save` of one that suits only some rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Miracle {
    face: Whole<1, 6>,
    rolls: RollKinds,
}

impl FromStr for Miracle {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        Ok(match text.to_ascii_lowercase().split_once("for") {
            Some((face, rolls)) => Self { face: face.trim().parse()?, rolls: rolls.parse()? },
            None => Self { face: text.parse()?, rolls: RollKinds::ALL_BUT_ATTACKS },
        })
    }
}

impl fmt::Display for Miracle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.face.fmt(f)?;
        if self.rolls == RollKinds::ALL_BUT_ATTACKS { Ok(()) } else { write!(f, " for {}", self.rolls) }
    }
}

/// What a held die does to a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DieUse {
    /// Before the roll, it stands in for one die, and shows this face.
    Miracle(u8),
    /// After the roll, one die that has not been re-rolled is.
    Reroll,
    /// After the roll, any one die becomes a 6.
    Six,
}

impl Effect {
    /// If it is a held die: what it does, and to which rolls.
    pub(crate) fn held_die(&self) -> Option<(DieUse, RollKinds)> {
        Some(match *self {
            Self::CommandReroll => (DieUse::Reroll, RollKinds::ALL),
            Self::SingleReroll(rolls) => (DieUse::Reroll, rolls),
            Self::MiracleDie(Miracle { face, rolls }) => (DieUse::Miracle(u8::try_from(face.get()).ok()?), rolls),
            Self::SetDie(rolls) => (DieUse::Six, rolls),
            _ => return None,
        })
    }

    /// Whether it is a held die that may be spent on a save.
    pub(crate) fn is_die_for_saves(&self) -> bool {
        self.held_die().is_some_and(|(_, rolls)| rolls.contains(RollKind::Save))
    }
}
