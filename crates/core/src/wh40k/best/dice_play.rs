//! The ways to play one pool's dice: Precision, Lethal Hits and free re-rolls.

use std::rc::Rc;

use crate::wh40k::{
    Choices, LethalChoice, RerollChoice, UseChoice,
    rules::{Arm, Pool, Readied, Setting, Standing, Volley, members},
};

/// A weapon's pool against the target as it starts, and then against each of its groups alone.
pub(super) fn pools<'a>(setting: &Setting<'a>, arm: Arm<'a>) -> Vec<Rc<Pool>> {
    let (target, mut volley) = (setting.target, Volley::new(setting.clone(), vec![arm]));
    let order = volley.order(&setting.firing_with(arm.group), &target.start);
    let alone = |group: usize| {
        let mut standing: Standing = target.start.clone();
        for other in members(target.start.present & !(1 << group)) {
            (0..standing.wounds_left(target, 1 << other)).for_each(|_| standing.wound(target, other));
        }
        standing
    };
    let others = members(if order.has_one_pool() { 0 } else { target.start.present }).map(alone);
    let Some(batch) = order.batches.first() else { return Vec::new() };
    [target.start.clone()].into_iter().chain(others).map(|standing| volley.pool(&order, batch, &standing).1).collect()
}

/// Adds each way again with these values of one choice, unless the player has fixed that one.
fn vary<T: Copy + Default + PartialEq>(
    ways: &mut Vec<Choices>,
    matters: bool,
    of: fn(&mut Choices) -> &mut T,
    values: &[T],
) {
    if matters && *of(&mut ways[0]) == T::default() {
        let known = ways.clone();
        for &value in values {
            ways.extend(known.iter().copied().map(|mut way| {
                *of(&mut way) = value;
                way
            }));
        }
    }
}

/// The ways that give different dice. The first is the weapon's own, which leaves each open choice to its rule of thumb.
pub(super) fn ways<'a>(setting: &Setting<'a>, readied: &Readied<'a>) -> Vec<Choices> {
    const FACES: &[RerollChoice] = &[RerollChoice::Failed, RerollChoice::NonCritical];
    let (arm, target) = (readied.arm, setting.target);
    let (_, offence) = readied.aimed(setting, &setting.scene_at_start());
    let critical_wounds = offence.devastating_wounds.is_set()
        || offence.critical_mortals.is_set()
        || offence.critical_ap.each().next().is_some();
    let critical_hits = offence.sustained_hits.is_set() || offence.lethal_hits.is_set();
    let declinable = offence.lethal_hits.is_set() && target.edition.lethal_is_optional;
    let rerolls_damage = offence.reroll_damage.is_set() || offence.reroll_one_damage.is_set();
    let mut ways = vec![arm.choices];
    vary(
        &mut ways,
        declinable && critical_wounds,
        |it| &mut it.lethal_hits,
        &[LethalChoice::Always, LethalChoice::Never],
    );
    vary(&mut ways, offence.hit.rerolls.any.is_set() && critical_hits, |it| &mut it.hits, FACES);
    vary(&mut ways, offence.wound.rerolls.any.is_set() && critical_wounds, |it| &mut it.wounds, FACES);
    vary(&mut ways, rerolls_damage && arm.weapon.damage.as_fixed().is_none(), |it| &mut it.damage, FACES);
    if ways.len() > 1 {
        let mut seen = Vec::new();
        ways.retain(|&choices| {
            let pools = pools(setting, Arm { choices, ..arm });
            let is_new = !seen.contains(&pools);
            seen.push(pools);
            is_new
        });
    }
    let (present, rolls_attacks) = (target.start.present, arm.weapon.attacks.as_fixed().is_none());
    let is_led = present & target.characters != 0 && (present & !target.characters != 0 || !present.is_power_of_two());
    vary(&mut ways, offence.precision.is_set() && is_led, |it| &mut it.precision, &[UseChoice::Never]);
    vary(&mut ways, offence.reroll_attacks.is_set() && rolls_attacks, |it| &mut it.attacks, &FACES[1..]);
    ways
}
