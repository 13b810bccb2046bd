//! Weapons that are not worth trying, because their model has one that is no worse in any way.

use crate::{
    dice::Dice,
    wh40k::{
        Ability, Choices, Condition, Effect, Limit, Situation, Weapon,
        rules::{Arm, Setting},
    },
};

/// It only says when the weapon can be used, which is settled before any choice.
fn is_inert(ability: &Ability) -> bool {
    matches!(ability.effect, Effect::Pistol | Effect::CloseQuarters | Effect::Assault)
}

fn never_hinders(ability: &Ability) -> bool {
    matches!(
        ability.effect,
        Effect::RapidFire(_)
            | Effect::Heavy
            | Effect::Lance
            | Effect::TwinLinked
            | Effect::SustainedHits(_)
            | Effect::IgnoresCover
            | Effect::Melta(_)
            | Effect::Blast(_)
            | Effect::Cleave(_)
            | Effect::Precision
    )
}

/// Whether anything could make more of a characteristic do less, or treat the two weapons differently.
fn is_subtle(setting: &Setting, weapons: [&Weapon; 2]) -> bool {
    let tells_apart = |limit: &Limit| match limit {
        Limit::With(names) | Limit::Without(names) => {
            names.iter().any(|name| weapons[0].is_called(name) != weapons[1].is_called(name))
        }
        Limit::If(condition) | Limit::Unless(condition) => {
            matches!(condition, Condition::WeaponHas(_) | Condition::HalfRange)
        }
        _ => false,
    };
    let (forces, groups) = (setting.meeting.forces, &setting.target.groups);
    setting.meeting.measures
        || groups.iter().any(|group| group.sheet.toughness != groups[0].sheet.toughness)
        || forces.iter().any(|force| force.unit.is(Situation::Engaged))
        || forces.iter().flat_map(|force| &force.held).flat_map(|held| &held.ability.limits).any(tells_apart)
}

/// Whether `better` does all that `worse` does, and perhaps more.
pub(super) fn outclasses(setting: &Setting, better: Arm, worse: Arm) -> bool {
    let (own, other) = (better.weapon, worse.weapon);
    let at_least = |own: Dice, other: Dice| own == other || own.lowest() >= other.highest();
    let hits_as_well = match (own.skill.0, other.skill.0) {
        (Some(own), Some(other)) => own.face() <= other.face(),
        (own, other) => own == other,
    };
    let needs_range = |weapon: &Weapon| {
        let effects = weapon.abilities.iter().map(|ability| &ability.effect);
        effects.into_iter().any(|effect| matches!(effect, Effect::RapidFire(_) | Effect::Melta(_) | Effect::Conversion))
    };
    better.copies >= worse.copies
        && at_least(own.attacks, other.attacks)
        && at_least(own.strength, other.strength)
        && at_least(own.damage, other.damage)
        && own.ap.get() <= other.ap.get()
        && hits_as_well
        && better.choices == Choices::default()
        && (own.range == other.range || !needs_range(other))
        && other.abilities.iter().all(|ability| is_inert(ability) || own.abilities.contains(ability))
        && own.abilities.iter().all(|it| is_inert(it) || never_hinders(it) || other.abilities.contains(it))
        && !is_subtle(setting, [own, other])
}
