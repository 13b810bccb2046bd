//! Abilities: text in a file, and in the code a typed [`Effect`] with who has it and when.

mod condition;
mod die;
mod effect;
mod keyword;
mod limit;
mod mortal;
mod search;
mod value;

use std::{fmt, str::FromStr};

pub use condition::{Comparison, Condition, Number, Operand, Quantity, Whose};
pub(crate) use die::DieUse;
pub use die::{Miracle, RollKind, RollKinds};
pub use effect::{Effect, Role};
pub use keyword::{Keyword, KeywordFilter};
pub use limit::{Limit, Scope};
pub use mortal::{Explosion, MortalRoll, Times, Trigger};
pub use search::Holder;
pub use value::{Amount, Anti, Chance, Factor, Modifier, Multiple};

use crate::input::{ValueError, same_words, text_value, words};

const MAX_BYTES: usize = 250;
const TOO_LONG: &str = "is too long for an ability";

words! {
    /// How an ability comes to be shared with its bearer's whole unit.
    pub enum Gift {
        /// While the bearer lives.
        Unit = "Unit",
        /// While the bearer lives, in a unit that began with a bodyguard.
        Leading = "Leading",
        /// While any model that is no character lives.
        Bodyguard = "Bodyguard",
    }
}

/// One ability, such as `Leading: Lethal Hits: melee: if charged`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ability {
    /// What it does.
    pub effect: Effect,
    /// Without one, only the models that it stands on have it.
    pub gift: Option<Gift>,
    /// It is the other unit that has the effect.
    pub on_enemy: bool,
    /// All of these must hold.
    pub limits: Vec<Limit>,
}

impl From<Effect> for Ability {
    fn from(effect: Effect) -> Self {
        Self { effect, gift: None, on_enemy: false, limits: Vec::new() }
    }
}

impl Ability {
    /// One example of each ability, for type-ahead.
    #[must_use]
    pub fn examples() -> Vec<Self> {
        let read = |example: &&str| {
            ["", ": Vehicle", ": if beyond 18"].iter().find_map(|limit| format!("{example}{limit}").parse().ok())
        };
        Effect::EXAMPLES.iter().filter_map(read).collect()
    }

    /// What the ability does, in a line.
    #[must_use]
    pub fn explanation(&self) -> String {
        let enemy = self.on_enemy.then_some("The enemy has it.");
        let gift = self.gift.map(|gift| match gift {
            Gift::Unit => "The whole unit has it while this model lives.",
            Gift::Leading => "The whole unit has it while this model leads it.",
            Gift::Bodyguard => "The whole unit has it while a model that is no character lives.",
        });
        let limits: Vec<String> = self.limits.iter().map(Limit::explanation).collect();
        let parts = [self.effect.explanation()].into_iter().chain(limits.iter().map(String::as_str));
        parts.chain(enemy.or(gift)).collect::<Vec<_>>().join(" ")
    }

    /// Whether it is limited to attacks of this kind.
    #[must_use]
    pub fn has_scope(&self, scope: Scope) -> bool {
        self.limits.contains(&Limit::Scope(scope))
    }

    /// What follows each `if` and `unless`.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.limits.iter().filter_map(Limit::condition)
    }

    /// A limit that the rules would not read must not pass for one that works.
    fn check_limit(&self, limit: &Limit) -> Result<(), &'static str> {
        let role = self.effect.role();
        let of_attack = role == Role::Attack || self.on_enemy;
        match limit {
            Limit::For(_) => Ok(()),
            _ if matches!(self.effect, Effect::Damaged(_)) => Err("takes no limit but “for”"),
            Limit::Scope(Scope::MortalWounds) if !matches!(self.effect, Effect::FeelNoPain(_)) => {
                Err("cannot be limited to mortal wounds; only Feel No Pain can")
            }
            Limit::Scope(Scope::Ranged) if self.has_scope(Scope::Melee) => Err("cannot be both ranged and melee"),
            Limit::Against(_) if !of_attack => {
                Err("cannot be limited to a target's keyword; write “if enemy has” before it")
            }
            Limit::With(_) | Limit::Without(_) if !of_attack || role == Role::Bearer => {
                Err("cannot be limited to a weapon; only abilities of attacks can")
            }
            Limit::Scope(_) if role == Role::Bearer => Err("cannot be limited to a kind of attack"),
            Limit::If(condition) | Limit::Unless(condition) if role == Role::Bearer && condition.needs_attack() => {
                Err("cannot depend on an attack")
            }
            _ => Ok(()),
        }
    }

    fn check(&self) -> Result<(), &'static str> {
        self.limits.iter().try_for_each(|limit| self.check_limit(limit))?;
        let has_targets = || self.limits.iter().any(|limit| matches!(limit, Limit::Against(_)));
        let sets_attacks =
            |(does, rolls): (DieUse, RollKinds)| does != DieUse::Reroll && rolls.contains(RollKind::Attacks);
        match self.effect {
            Effect::Hunter if !has_targets() => Err("needs its targets, as in Hunter: Monster/Vehicle"),
            Effect::Untargetable if self.limits.is_empty() => Err("needs a limit, as in Untargetable: if beyond 18"),
            Effect::Damaged(_) if self.on_enemy => Err("cannot be given to the enemy"),
            _ if self.on_enemy && self.effect.held_die().is_some() => Err("cannot be given to the enemy"),
            _ if self.effect.held_die().is_some_and(sets_attacks) => Err("cannot be spent on a roll for attacks"),
            _ if self.effect.rolls_too_high() => Err("can give more than 100"),
            // It prints with more spaces than it was typed with, and a link must read it back.
            _ if (!self.limits.is_empty() || matches!(self.effect, Effect::Anti(_)))
                && self.to_string().len() > MAX_BYTES =>
            {
                Err(TOO_LONG)
            }
            _ => Ok(()),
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
        let gift = Gift::ALL.iter().copied().find(|gift| parts.next_if(|part| same_words(part, gift.word())).is_some());
        let on_enemy = parts.next_if(|part| same_words(part, "Enemy")).is_some();
        let effect = Effect::read(parts.next().unwrap_or_default()).map_err(|reason| refuse(&reason))?;
        let mut limits: Vec<Limit> = parts.map(Limit::read).collect::<Result<_, _>>().map_err(refuse)?;
        // Abilities that differ only in the order of their limits are equal.
        limits.sort();
        limits.dedup();
        let ability = Self { effect, gift, on_enemy, limits };
        ability.check().map_err(refuse)?;
        Ok(ability)
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.gift.iter().try_for_each(|gift| write!(f, "{gift}: "))?;
        if self.on_enemy {
            f.write_str("Enemy: ")?;
        }
        self.effect.fmt(f)?;
        self.limits.iter().try_for_each(|limit| write!(f, ": {limit}"))
    }
}

text_value!(Ability);
