//! Two values of one ability, where neither is always the better: `Melta 2` and `Melta D3`.
//!
//! Only one counts, and its owner picks. Which is better depends on the target, so it is a free choice like any other.

use std::mem::discriminant;

use super::{Choice, Force, Options};
use crate::{
    dice::Dice,
    wh40k::{Ability, Effect, Limit},
};

/// One such ability of a unit, with the bits of its two options.
#[derive(Clone)]
pub(super) struct Rivalry<'a> {
    effect: &'a Effect,
    steady: Options,
    wild: Options,
}

/// Its value, if it is a number or a roll of which only one counts, and it holds for all of a weapon's attacks.
fn value(ability: &Ability) -> Option<Dice> {
    match ability.effect {
        Effect::SustainedHits(dice)
        | Effect::RapidFire(dice)
        | Effect::Melta(dice)
        | Effect::CriticalMortals(dice)
        | Effect::SetAttacks(dice)
        | Effect::SetStrength(dice)
        | Effect::SetDamage(dice) => Some(dice).filter(|_| !ability.on_enemy),
        _ => None,
    }
}

fn are_alike(one: &Effect, other: &Effect) -> bool {
    discriminant(one) == discriminant(other)
}

/// Whether `wild` can give both less and more than `steady`.
fn straddles(wild: &Ability, steady: &Ability) -> bool {
    are_alike(&wild.effect, &steady.effect)
        && value(wild)
            .zip(value(steady))
            .is_some_and(|(wild, steady)| wild.lowest() < steady.lowest() && wild.highest() > steady.highest())
}

impl Force<'_> {
    /// Adds a free choice for each ability that some weapon could have twice in this way.
    pub(super) fn find_rivalries(&mut self) {
        let general: Vec<&Ability> =
            self.held.iter().map(|held| held.ability).filter(|ability| value(ability).is_some()).collect();
        for weapon in self.unit.models.iter().flat_map(|sheet| &sheet.weapons).filter(|weapon| weapon.enabled) {
            let all = || weapon.abilities.iter().chain(general.iter().copied());
            for wild in all().filter(|wild| value(wild).is_some() && all().any(|steady| straddles(wild, steady))) {
                let taken = self.choices.iter().flat_map(|choice| &choice.options).map(|option| option.0);
                let taken = taken.chain(self.held.iter().map(|held| held.option)).fold(0, |all, bits| all | bits);
                let next = Options::BITS - taken.leading_zeros();
                if next + 2 <= Options::BITS && !self.rivalries.iter().any(|it| are_alike(it.effect, &wild.effect)) {
                    let [steady, high] = [1 << next, 2 << next];
                    let options = vec![(steady, "the surer value"), (high, "the roll that can be higher")];
                    self.choices.push(Choice { name: wild.effect.words().trim(), picks: 1, options });
                    self.rivalries.push(Rivalry { effect: &wild.effect, steady, wild: high });
                }
            }
        }
    }

    /// Whether some options are those of a choice between two values.
    pub fn is_rivalry(&self, options: Options) -> bool {
        self.rivalries.iter().any(|rivalry| rivalry.steady & options != 0)
    }

    /// Whether the unit passes over one of a weapon's abilities for another of them.
    pub fn passes_over(&self, declined: Options, ability: &Ability, other: &Ability) -> bool {
        let holds = || !other.limits.iter().any(Limit::is_by_pool);
        self.rivalries.iter().filter(|rivalry| are_alike(rivalry.effect, &ability.effect)).any(|rivalry| {
            let is_wild = declined & rivalry.steady != 0 && declined & rivalry.wild == 0;
            holds() && if is_wild { straddles(other, ability) } else { straddles(ability, other) }
        })
    }

    /// Whether it has any such choice.
    pub fn has_rivalries(&self) -> bool {
        !self.rivalries.is_empty()
    }
}
