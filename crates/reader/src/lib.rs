//! Reads the text of a Warhammer 40,000 rule into abilities. `docs/reader.md` describes how.
//!
//! ```
//! use attrition_reader::{Context, Kind, Reading, read};
//!
//! let text = "Each time this model makes a melee attack that targets a **SWARM** unit, add 2 to the Wound roll.";
//! let Reading::Lines(lines) = read(Kind::Datasheet, text, &Context::default()) else { panic!() };
//! assert_eq!(lines[0].does[0].to_string(), "+2 to wound: melee: Swarm");
//! ```

mod fingerprint;
mod grammar;
mod meaning;
mod syntax;
mod token;

use attrition::wh40k::Ability;
pub use fingerprint::fingerprint;

/// The longest text that is read. A longer one is not understood.
pub const MAX_TEXT_BYTES: usize = 4000;

/// Where a rule is printed, which decides who "this unit" is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    /// An ability of a datasheet.
    Datasheet,
    /// An ability of a piece of wargear.
    Wargear,
    /// A faction's army rule.
    Army,
    /// A detachment's rule.
    Detachment,
    /// An enhancement, or a unit's upgrade.
    Enhancement,
    /// A stratagem, with its parts joined by [`stratagem_text`].
    Stratagem,
}

/// What a text may refer to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    /// The datasheet can join another unit.
    pub leader: bool,
    /// The names of the datasheet's weapons, or of the faction's for a rule that is on no datasheet.
    pub weapons: &'a [String],
    /// The names of the datasheet's models.
    pub models: &'a [String],
    /// The keywords and datasheet names of the faction. With them, a rule for units of any other is not understood.
    /// Without them, each run of capitals that is no core or faction keyword is taken for one keyword.
    pub keywords: &'a [String],
}

/// What a rule does to the odds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    /// No clause of it can bear on them.
    NoEffect,
    /// Every clause that bears on them is in these lines, of which there is at least one.
    Lines(Vec<Line>),
    /// Some clause may bear on them and was not read. The reason is for a maintainer, and may quote the text.
    NotUnderstood(String),
}

/// One switch of a rule. The fields are those of a row of the rulebook.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// Tells the line from the rule's others. It is `upgrade` on the first line of an enhancement for a whole unit.
    pub part: Option<String>,
    /// Its name, if it is one of a free choice.
    pub option: Option<String>,
    /// How many options are taken, if more than one.
    pub pick: Option<u8>,
    /// A cost, a limit or a question. A line that has one starts off.
    pub needs: Option<String>,
    /// It is used once or twice in a battle.
    pub once: bool,
    /// It works against one chosen enemy unit.
    pub mark: bool,
    /// The friendly units that can receive it, written as for `only`, or `any`.
    pub to: Vec<String>,
    /// The bearer's own unit cannot receive it.
    pub others: bool,
    /// The units that can have it: any of these, each written like `Infantry + non-Kroot`.
    pub only: Vec<String>,
    /// Its abilities.
    pub does: Vec<Ability>,
    /// The bearer's Wounds, as `+1` or `4`.
    pub wounds: Option<String>,
}

/// Reads a rule's text, with any markup. The rule's name plays no part.
#[must_use]
pub fn read(kind: Kind, text: &str, context: &Context) -> Reading {
    if text.len() > MAX_TEXT_BYTES {
        return Reading::NotUnderstood(format!("is longer than {MAX_TEXT_BYTES} bytes"));
    }
    let lines = grammar::parse(kind, &token::tokens(text), context)
        .and_then(|rule| meaning::lines(kind, &rule, context.leader).map_err(str::to_owned));
    match lines {
        Ok(lines) if lines.is_empty() => Reading::NoEffect,
        Ok(lines) => Reading::Lines(lines),
        Err(reason) => Reading::NotUnderstood(reason),
    }
}

/// Joins the parts of a stratagem as [`read`] and [`fingerprint`] take them. Empty parts are left out.
#[must_use]
pub fn stratagem_text(when: &str, target: &str, effect: &str, restrictions: &str) -> String {
    let parts = [("WHEN", when), ("TARGET", target), ("EFFECT", effect), ("RESTRICTIONS", restrictions)];
    let given = parts.iter().filter(|(_, text)| !text.is_empty());
    given.map(|(heading, text)| format!("{heading}: {text}")).collect::<Vec<_>>().join(" ")
}
