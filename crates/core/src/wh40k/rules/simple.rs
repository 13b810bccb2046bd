//! The units that the simple rules can describe. Anything more is refused, never ignored.

use super::Weapons;
use crate::{
    InputError,
    wh40k::{Phase, Unit},
};

fn refuse(field: &str, what: &str) -> Result<(), InputError> {
    Err(InputError::new(field, format!("the simple rules have no {what}; choose 10th or 11th")))
}

/// Names the first field, relative to the unit, that the simple rules have no place for.
pub(crate) fn check(unit: &Unit, phase: Phase) -> Result<(), InputError> {
    let [group] = &unit.models[..] else { return refuse("models", "second model group") };
    if unit.active_abilities().next().is_some() {
        return refuse("abilities", "abilities");
    }
    if group.active_abilities().next().is_some() {
        return refuse("models[0].abilities", "abilities");
    }
    if !unit.situation.is_empty() {
        return refuse("situation", "situations");
    }
    if !unit.wounds_lost.get().is_multiple_of(group.wounds.get()) {
        return refuse("wounds_lost", "partly hurt models");
    }
    if group.hurt.get() > 0 {
        return refuse("models[0].hurt", "partly hurt models");
    }
    for &weapons in Weapons::of(phase) {
        let used = group.weapons.iter().enumerate().filter(|(_, weapon)| weapons.include(weapon));
        for (count, (index, weapon)) in used.enumerate() {
            let field = |name: &str| format!("models[0].weapons[{index}]{name}");
            let rolled = [(".attacks", weapon.attacks), (".strength", weapon.strength), (".damage", weapon.damage)];
            if count > 0 {
                return refuse(&field(""), "second weapon");
            }
            if !weapon.abilities.is_empty() {
                return refuse(&field(".abilities"), "abilities");
            }
            if let Some((name, dice)) = rolled.iter().find(|(_, dice)| dice.as_fixed().is_none()) {
                return refuse(&field(name), &format!("rolled values such as “{dice}”"));
            }
        }
    }
    Ok(())
}
