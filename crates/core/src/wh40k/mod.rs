//! Warhammer 40,000: units, the rules, and the solvers for attacks, duels and armies.

mod ability;
pub mod army;
mod matchup;
mod unit;

pub use ability::{Ability, Amount, Anti, Effect, Keyword, KeywordFilter, Modifier, Multiple, Role, RolledOn, Scope};
pub use army::Army;
pub use matchup::{Edition, Matchup, Method, Order, Phase, Ruling};
pub use unit::{
    Ap, Choices, Count, LethalChoice, MAX_GROUPS, MAX_MODELS, MAX_WEAPONS, ModelGroup, Points, Range, RerollChoice,
    Save, Situation, Skill, Switch, Toughness, Unit, Weapon, Wounds,
};

/// The result of an attack.
pub type AttackResult = ();
/// The result of a duel.
pub type DuelResult = ();

/// Solves an attack.
///
/// # Errors
/// Always, until the solver exists.
pub fn attack(_: &Matchup, _: crate::dice::Entropy) -> Result<AttackResult, crate::InputError> {
    Err(crate::InputError::new("calculator", "attack has no solver yet"))
}

/// Solves a duel.
///
/// # Errors
/// Always, until the solver exists.
pub fn duel(_: &Matchup, _: crate::dice::Entropy) -> Result<DuelResult, crate::InputError> {
    Err(crate::InputError::new("calculator", "duel has no solver yet"))
}
