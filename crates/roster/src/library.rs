//! The file of a player's saved units, armies and rules.

use attrition::{
    InputError,
    input::read_json,
    wh40k::{Army, RuleKind, Switch, Unit},
};
use serde::{Deserialize, Serialize};

/// Saved units and armies, each with its full stats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Library {
    version: u32,
    /// The units.
    #[serde(default)]
    pub units: Vec<Unit>,
    /// The armies.
    #[serde(default)]
    pub armies: Vec<Army>,
    /// The player's own rules, each of kind `own`, with `only` if it is for some units alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Switch>,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// Whether a text looks like a list in any format. Reading it would bring the whole importer into the page.
fn is_army_list(text: &str) -> bool {
    let start = text.trim_start().chars().take(4_000).collect::<String>().to_lowercase();
    let signs: &[&str] =
        if start.starts_with('{') { &["\"roster\"", "\"forces\""] } else { &["<roster", "pts", "points", "punkte"] };
    text.starts_with("PK\u{3}\u{4}") || signs.iter().any(|sign| start.contains(sign))
}

impl Default for Library {
    fn default() -> Self {
        Self { version: Self::VERSION, units: Vec::new(), armies: Vec::new(), rules: Vec::new() }
    }
}

impl Library {
    const VERSION: u32 = 1;
    /// The most bytes in a file. A browser stores less.
    pub const MAX_BYTES: usize = 16 << 20;
    /// The most units, armies and rules in a file, together.
    pub const MAX_ITEMS: usize = 2_000;

    /// Reads a file. A unit is not checked further, so that a half-made one can be kept.
    ///
    /// # Errors
    /// Names the field that is wrong, or the limit that is passed.
    #[inline]
    pub fn from_json(text: &str) -> Result<Self, InputError> {
        if text.len() > Self::MAX_BYTES {
            return Err(InputError::new("", format!("the file is past the limit of {} MB", Self::MAX_BYTES >> 20)));
        }
        let text = text.trim_start_matches('\u{FEFF}');
        let Header { version } = read_json(text).map_err(|error| {
            if is_army_list(text) {
                InputError::new("", "it is an army list; open it with “Import a list”")
            } else {
                error
            }
        })?;
        if version != Self::VERSION {
            return Err(InputError::new("version", format!("{version} needs a newer Attrition; reload the page")));
        }
        let mut library: Self = read_json(text)?;
        if library.units.len() + library.armies.len() + library.rules.len() > Self::MAX_ITEMS {
            return Err(InputError::new("", format!("the file is past the limit of {} items", Self::MAX_ITEMS)));
        }
        for (place, army) in library.armies.iter().enumerate() {
            army.fielded().map_err(|error| error.within(&format!("armies[{place}]")))?;
        }
        for rule in &mut library.rules {
            rule.kind = Some(RuleKind::Own);
        }
        Ok(library)
    }

    /// The file.
    #[must_use]
    #[inline]
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
