//! Abilities: text in a file, a typed [`Effect`] and its conditions in the code.

mod effect;
mod keyword;
mod value;

use std::{fmt, str::FromStr};

pub use effect::{Effect, Role};
pub use keyword::{Keyword, KeywordFilter};
pub use value::{Amount, Anti, Modifier, Multiple, RolledOn};

use crate::input::{ValueError, same_words, text_value, words};

const MAX_BYTES: usize = 200;
const TOO_LONG: &str = "is too long for an ability";

words! {
    /// The attacks that an ability is limited to.
    pub enum Scope {
        /// Shooting only.
        Ranged = "ranged",
        /// Fighting only.
        Melee = "melee",
        /// Attacks of Psychic weapons only.
        Psychic = "psychic",
        /// Mortal wounds only, Devastating Wounds included. For Feel No Pain.
        MortalWounds = "mortal wounds",
    }
}

/// One ability, such as `Leading: Lethal Hits: melee: Vehicle`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ability {
    /// What it does.
    pub effect: Effect,
    /// Whether its bearer gives it to the whole unit while it lives.
    pub leading: bool,
    /// The attacks that it is limited to.
    pub scope: Option<Scope>,
    /// The targets that it is limited to.
    pub against: Option<KeywordFilter>,
}

impl From<Effect> for Ability {
    fn from(effect: Effect) -> Self {
        Self { effect, leading: false, scope: None, against: None }
    }
}

impl Ability {
    /// One example of each ability, for type-ahead.
    #[must_use]
    pub fn examples() -> Vec<Self> {
        let read = |example: &&str| example.parse().or_else(|_| format!("{example}: Vehicle").parse()).ok();
        Effect::EXAMPLES.iter().filter_map(read).collect()
    }

    /// What the ability does, in a line.
    #[must_use]
    pub fn explanation(&self) -> String {
        let scope = self.scope.map(|scope| match scope {
            Scope::MortalWounds => " Only against mortal wounds.".to_owned(),
            attacks => format!(" Only for {attacks} attacks."),
        });
        let against = self.against.as_ref().map(|filter| format!(" Only against {filter} targets."));
        let leading = self.leading.then_some(" The whole unit has it while this model leads it.");
        let parts = [Some(self.effect.explanation()), scope.as_deref(), against.as_deref(), leading];
        parts.into_iter().flatten().collect()
    }

    /// What it does to an attack that it applies to, whoever gives it.
    pub(crate) fn working(&self) -> (&Effect, Option<&KeywordFilter>) {
        (&self.effect, self.against.as_ref())
    }

    fn limit(&mut self, condition: &str) -> Result<(), &'static str> {
        const OTHER_WORDS: [(&str, Scope); 3] =
            [("shooting", Scope::Ranged), ("fight", Scope::Melee), ("mortal", Scope::MortalWounds)];
        let words = keyword::plain_words(condition);
        let words = words.trim_end_matches('s');
        let scope = [" attack", " weapon", " phase"].iter().find_map(|noun| words.strip_suffix(noun)).unwrap_or(words);
        let mut spellings =
            Scope::ALL.iter().map(|&scope| (scope.word().trim_end_matches('s'), scope)).chain(OTHER_WORDS);
        let known = spellings.find(|(word, _)| same_words(word, scope));
        let repeated = if let Some((_, scope)) = known {
            self.scope.replace(scope).is_some()
        } else {
            let filter = condition.parse().map_err(|_| "needs a keyword after the colon")?;
            self.against.replace(filter).is_some()
        };
        if repeated { Err("has two limits of one kind; separate keywords with /") } else { Ok(()) }
    }

    /// A limit that the rules would not read must not pass for one that works.
    fn check(&self) -> Result<(), &'static str> {
        let role = self.effect.role();
        if self.scope == Some(Scope::MortalWounds) && !matches!(self.effect, Effect::FeelNoPain(_)) {
            Err("cannot be limited to mortal wounds; only Feel No Pain can")
        } else if self.against.is_some() && role != Role::Attack {
            Err("cannot be limited to a keyword; only abilities of attacks can")
        } else if self.scope.is_some() && role == Role::Bearer {
            Err("cannot be limited to a kind of attack")
        } else if self.against.is_none() && self.effect == Effect::Hunter {
            Err("needs its targets, as in Hunter: Monster/Vehicle")
        } else if self.effect.rolls_too_high() {
            Err("can give more than 100")
        } else if (self.against.is_some() || matches!(self.effect, Effect::Anti(_)))
            && self.to_string().len() > MAX_BYTES
        {
            // It prints with more spaces than it was typed with, and a link must read it back.
            Err(TOO_LONG)
        } else {
            Ok(())
        }
    }
}

impl FromStr for Ability {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let refuse = |reason: &str| ValueError::new(text, reason);
        if text.len() > MAX_BYTES {
            return Err(refuse(TOO_LONG));
        }
        let bare = text.replace(['[', ']', '(', ')', '{', '}'], " ");
        let mut parts = bare.split(':').map(str::trim).peekable();
        let leading = parts.next_if(|part| same_words(part, "Leading")).is_some();
        let effect = Effect::read(parts.next().unwrap_or_default()).map_err(|reason| refuse(&reason))?;
        let mut ability = Self { leading, ..effect.into() };
        parts.try_for_each(|condition| ability.limit(condition)).map_err(refuse)?;
        ability.check().map_err(refuse)?;
        Ok(ability)
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.leading {
            f.write_str("Leading: ")?;
        }
        self.effect.fmt(f)?;
        self.scope.iter().try_for_each(|scope| write!(f, ": {scope}"))?;
        self.against.iter().try_for_each(|filter| write!(f, ": {filter}"))
    }
}

text_value!(Ability);
