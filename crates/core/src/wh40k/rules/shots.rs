//! The number of attacks that one weapon makes.

use super::{Arm, Notes, Scene, damage::Halving, modifiers::Offence, notes::Changes};
use crate::{
    dice::{Dice, Dist},
    num::narrow,
};

/// The attacks of one weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shots {
    pub roll: Dice,
    /// A roll below this is re-rolled.
    pub keep_from: u32,
    pub rapid_fire: Option<Dice>,
    times: u32,
    halving: Halving,
    plus: u32,
    minus: u32,
    /// More attacks for every five models in the target.
    per_five: u32,
    /// Rapid Fire and Blast change the characteristic, and so count before its floor of 1.
    extras_first: bool,
}

impl Shots {
    pub fn new(scene: &Scene, Arm { weapon, choices, .. }: Arm, offence: &Offence, notes: &mut Notes) -> Self {
        let (edition, lines) = (scene.meeting.forces[0].edition, &mut notes.attacks);
        let roll = offence.attacks.set.get().unwrap_or(weapon.attacks);
        if offence.attacks.set.is_set() {
            lines.add_from(offence.attacks.set.rule(), || format!("{roll} Attacks"));
        }
        let times = offence.attacks_times.get().unwrap_or(1);
        if times > 1 {
            lines.add_from(offence.attacks_times.rule(), || format!("{times} times the Attacks"));
        }
        if offence.half_attacks.is_set() {
            lines.add_from(offence.half_attacks.rule(), || "half the Attacks".to_owned());
        }
        let rerolled = roll.as_fixed().is_none() && offence.reroll_attacks.is_set();
        if rerolled {
            lines.credit("a re-roll", &offence.reroll_attacks);
        }
        let rapid_fire = offence.rapid_fire.get().filter(|_| scene.attack.half_range);
        if rapid_fire.is_some() {
            lines.credit("Rapid Fire", &offence.rapid_fire);
        }
        lines.credit("Blast", &offence.blast);
        lines.credit("Cleave", &offence.cleave);
        let [blast, cleave] = [offence.blast, offence.cleave].map(|each| each.get().unwrap_or(0));
        let mut changes = Changes::new("Attacks", lines);
        changes.add_own(&offence.attacks.change);
        Self {
            roll,
            keep_from: if rerolled { roll.keep_from(choices.attacks).unwrap_or(roll.mean_rounded_up()) } else { 0 },
            rapid_fire,
            times,
            halving: if offence.half_attacks.is_set() { edition.halving } else { Halving::None },
            plus: changes.plus.unsigned_abs(),
            minus: changes.minus.unsigned_abs(),
            per_five: if edition.scaled_blast { blast + cleave } else { blast.min(1) },
            extras_first: edition.extras_change_attacks,
        }
    }

    /// The extra attacks against a unit of this size.
    pub fn blast(&self, target_models: usize) -> u32 {
        self.per_five * narrow(target_models / 5)
    }

    /// The attacks, given the Attacks roll and the extra attacks from Rapid Fire and Blast.
    pub fn attacks(&self, roll: u32, extra: u32) -> u32 {
        let (before, after) = if self.extras_first { (extra, 0) } else { (0, extra) };
        self.halving.apply(roll * self.times, before + self.plus).saturating_sub(self.minus).max(1) + after
    }

    /// The constant that a weapon adds to its roll, if that is all, so that many can be rolled as one sum.
    pub fn added(&self, blast: u32) -> Option<u32> {
        let rapid_fire = self.rapid_fire.map_or(Some(0), Dice::as_fixed)?;
        let is_plain = self.keep_from == 0 && self.times == 1 && self.halving == Halving::None;
        self.plus.checked_sub(self.minus).filter(|_| is_plain).map(|change| change + rapid_fire + blast)
    }

    pub fn most(&self, target_models: usize) -> u32 {
        self.attacks(self.roll.highest(), self.rapid_fire.map_or(0, Dice::highest) + self.blast(target_models))
    }

    /// The attacks of one weapon, given its extra attacks from Blast.
    pub fn dist(&self, blast: u32) -> Dist {
        let rolls = self.roll.dist().rerolled(|roll| narrow(roll) < self.keep_from);
        let with = |extra: usize| rolls.map(|roll| self.attacks(narrow(roll), narrow(extra) + blast) as usize);
        let Some(rapid_fire) = self.rapid_fire else { return with(0) };
        let mut attacks = Dist::default();
        rapid_fire.dist().outcomes().for_each(|(extra, chance)| attacks.mix(&with(extra), chance));
        attacks
    }
}
