//! An army list, as `attrition import` prints it and the army calculators read it.

use serde::{Deserialize, Serialize};

use crate::wh40k::{Ability, Points, Situation, Unit};

/// The most units in one army.
pub const MAX_UNITS: usize = 200;

/// A listed unit whose stats were not found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unresolved {
    /// Its name in the list.
    pub name: String,
    /// Its cost in the list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
}

/// The units of one player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    /// What it is called.
    #[serde(default)]
    pub name: String,
    /// The total that its list states.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
    /// Its units, in the order that they attack.
    pub units: Vec<Unit>,
    /// Abilities of every unit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability>,
    /// The situation of every unit, besides its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub situation: Vec<Situation>,
    /// Listed units that take no part, because their stats were not found.
    #[serde(default)]
    pub unresolved: Vec<Unresolved>,
    /// What the import could not read as it stood.
    #[serde(default)]
    pub warnings: Vec<String>,
}
