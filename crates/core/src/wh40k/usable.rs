//! The weapons that a unit's models can use in one volley, before any is chosen.

use super::{
    UseChoice,
    rules::{Arm, Notes, Readied, Setting, Shots, Slot, Weapons},
};
use crate::{
    InputError,
    input::{Whole, same_words},
};

/// The most attacks that a unit's weapons of one phase may add up to, at their highest rolls.
pub const MAX_ATTACKS: u64 = 20_000;

#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools, reason = "each is a separate fact about the weapon")]
pub(super) struct Usable<'a> {
    pub arm: Arm<'a>,
    /// Its place in its group's list.
    pub place: usize,
    pub pistol: bool,
    pub extra: bool,
    /// Using it may hurt its own unit.
    pub risky: bool,
    /// The player wants it used.
    pub forced: bool,
    /// The place that the player gave it in the firing order.
    pub order: u32,
}

impl Usable<'_> {
    /// The order of a weapon that the player gave none, which comes after all others.
    pub const UNORDERED: u32 = u32::MAX;

    /// Whether two lines of one group are the same weapon, or profiles of it.
    pub fn is_profile_of(&self, other: &Self) -> bool {
        match (&self.arm.weapon.profile_of, &other.arm.weapon.profile_of) {
            (Some(name), Some(other)) if !name.trim().is_empty() => same_words(name, other),
            _ => other.place == self.place,
        }
    }
}

/// Keeps the options that use the most weapons that the player wants used.
pub(super) fn keep_forced<T>(options: &mut Vec<Vec<T>>, is_forced: impl Fn(&T) -> bool) {
    let forced = |option: &Vec<T>| option.iter().filter(|weapon| is_forced(weapon)).count();
    let most = options.iter().map(forced).max();
    options.retain(|option| Some(forced(option)) == most);
}

/// Each group's weapons, in the order listed, with a note on each that cannot be used.
/// Errors name a field relative to the unit.
pub(super) fn usable<'a>(setting: &Setting<'a>, notes: &mut Vec<String>) -> Result<Vec<Vec<Usable<'a>>>, InputError> {
    // A model that is slain at the start may still return.
    let (force, may_return) = (setting.attacker, setting.meeting.may_heal(setting.side));
    let mut groups: Vec<usize> =
        (0..force.groups.len()).filter(|&group| may_return || force.start.living(group) > 0).collect();
    groups.sort_by_key(|&group| force.groups[group].listed);
    let mut most_attacks = 0;
    groups.into_iter().map(|group| of_group(setting, group, notes, &mut most_attacks)).collect()
}

fn of_group<'a>(
    setting: &Setting<'a>,
    group: usize,
    notes: &mut Vec<String>,
    most_attacks: &mut u64,
) -> Result<Vec<Usable<'a>>, InputError> {
    let Setting { attacker, target, slot: Slot { weapons, .. }, .. } = *setting;
    let (sheet, start, mut usable) = (attacker.groups[group].sheet, setting.scene_at_start(), Vec::new());
    for (place, weapon) in sheet.weapons.iter().enumerate().filter(|(_, weapon)| weapons.include(weapon)) {
        let choices = weapon.choices_in(setting.opening);
        if choices.used == UseChoice::Never {
            continue;
        }
        let mut arm = Arm { group, weapon, copies: weapon.count.get(), choices: choices.of_dice() };
        let readied = Readied::new(setting, &start, arm);
        let (scene, offence) = readied.aimed(setting, &start);
        if let Some(reason) = readied.barred(setting, &scene, &offence) {
            notes.push(format!("{} does not use {}: {reason}", sheet.title(), weapon.title()));
            continue;
        }
        for note in readied.idle(setting, &scene) {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        let extra = offence.extra_attacks.is_set();
        if weapons == Weapons::Melee && !extra && arm.copies > 1 {
            notes.push(format!("{} fights with one {}: a model picks one melee weapon", sheet.title(), weapon.title()));
            arm.copies = 1;
        }
        let most = Shots::new(&scene, arm, &offence, &mut Notes::default()).most(target.start.models);
        *most_attacks += u64::from(sheet.count.get() * arm.copies) * u64::from(most);
        if *most_attacks > MAX_ATTACKS {
            let field = format!("models[{}].weapons[{place}].attacks", attacker.groups[group].listed);
            let message =
                format!("with “{}” the unit can make over {MAX_ATTACKS} attacks, which is the limit", weapon.attacks);
            return Err(InputError::new(&field, message));
        }
        usable.push(Usable {
            arm,
            place,
            pistol: offence.pistol.is_set(),
            extra,
            risky: offence.hazardous.is_set() || offence.mortal_wounds.iter().any(|roll| roll.on_self),
            forced: choices.used == UseChoice::Always,
            order: choices.order.map_or(Usable::UNORDERED, Whole::get),
        });
    }
    Ok(usable)
}
