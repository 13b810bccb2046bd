//! Saves and damage, one attack at a time.

use super::Held;
use crate::{
    dice::Dice,
    wh40k::{
        DieUse, RollKind,
        exact::held::{Counts, DamageRoll, Point, Rest, RollId, Together, miracle_face},
        rolled::{tray::damage::SAVE, witness::Witness},
        rules::{DamageProfile, DamageReroll, Pool},
    },
};

impl<W: Witness> Held<'_, '_, W> {
    fn victim(&self, pool: &Pool, critical: bool) -> Option<usize> {
        self.target.victim(self.force, pool.unsaved(critical).aim)
    }

    pub(super) fn saves(&mut self, pool: &Pool, count: u32) {
        if !pool.saves_are_together() {
            for left in (0..count).rev() {
                self.rest.saves = left;
                self.save(pool, false);
            }
            return;
        }
        let together = Together::of(pool, RollId::Saves);
        let mut dice = self.together(pool, (RollId::Saves, &together), count, Counts::default());
        dice.sort_by_key(|die| die.face);
        let mut left = [0; 7];
        for die in &dice {
            left[together.class(die.test, die.face)] += 1;
        }
        for die in dice {
            let Some(group) = self.victim(pool, false) else { return };
            left[together.class(die.test, die.face)] -= 1;
            self.rest.failed = (1..7).fold(Counts::default(), |all, class| all.plus(Counts::of(class, left[class])));
            let pass = pool.saves[group].pass;
            let shown = [die.face.into()].into_iter().filter(|_| together.passes.len() > 1);
            self.tray.witness.dice(SAVE[0], Some(pass), shown);
            if die.face < pass {
                self.through(pool, false);
            }
        }
    }

    /// One save, by the model that is in front.
    fn save(&mut self, pool: &Pool, critical: bool) {
        let Some(group) = self.victim(pool, critical) else { return };
        let roll = RollId::save_of(pool, group, critical);
        let dice = self.together(pool, (roll, &Together::of(pool, roll)), 1, Counts::default());
        if dice.iter().any(|die| die.face < die.test.pass) {
            self.through(pool, critical);
        }
    }

    pub(super) fn criticals(&mut self, pool: &Pool, criticals: u32) {
        self.rest = Rest::of_criticals(pool, criticals);
        if pool.critical_saves.is_none() {
            self.tray.tell_of_devastating(self.rest.criticals);
        }
        while self.rest.criticals > 0 {
            self.rest.criticals -= 1;
            if pool.critical_saves.is_some() { self.save(pool, true) } else { self.through(pool, true) }
        }
        if let Some(mortals) = &pool.critical_mortals {
            let points = self.tray.points(mortals, criticals);
            self.tray.land(&mortals.point, points, self.force, self.target);
        }
    }

    /// Deals one attack that has got through.
    fn through(&mut self, pool: &Pool, critical: bool) {
        let unsaved = pool.unsaved(critical);
        let Some(mut front) = self.target.front(self.force, unsaved.aim) else { return };
        let profile = &unsaved.profiles[front.group];
        let is_blunted = unsaved.blunted.get(front.group).is_some_and(Option::is_some) && !self.tray.spent[0];
        let Some(dice) = profile.roll.filter(|dice| dice.count() > 0 && !is_blunted) else {
            return self.tray.land(unsaved, 1, self.force, self.target);
        };
        let roll = self.damage_roll((pool, critical), dice, profile, front.left);
        let damage = profile.damage(roll, profile.melta.map_or(0, |dice| self.tray.roll("Melta", dice)));
        self.tray.each_unsaved(profile.feel_no_pain, 1, &mut front, |_, _| damage);
        self.target.suffer(front);
    }

    fn damage_roll(&mut self, (pool, critical): (&Pool, bool), dice: Dice, profile: &DamageProfile, left: u32) -> u32 {
        let (sides, asked) = (dice.sides(), (pool, RollKind::Damage));
        let is_high = |does| matches!(does, DieUse::Miracle(4..)).then_some(0);
        if let Some((DieUse::Miracle(face), _)) = self.spend(asked, Point::Through { critical }, None, is_high) {
            let others: u32 = (1..dice.count()).map(|_| self.tray.roller.die(sides)).sum();
            let total = dice.lowest() + others + miracle_face(face, sides) - dice.count();
            self.tray.witness.dice("Damage", None, [total].into_iter());
            return total;
        }
        let (total, lowest) = dice.roll_with_lowest(&mut self.tray.roller);
        self.tray.witness.dice("Damage", None, [total].into_iter());
        let mut roll = DamageRoll { dice, total, lowest, fresh: true };
        match pool.unsaved(critical).reroll {
            DamageReroll::Every if profile.is_poor(total, left) => roll = self.again(roll, false),
            DamageReroll::Once { token, lowest_die }
                if profile.is_poor(total, left) && !std::mem::replace(&mut self.tray.spent[token as usize], true) =>
            {
                roll = self.again(roll, lowest_die);
            }
            _ => {}
        }
        loop {
            let helps = |does| (roll.takes(does) && f64::from(roll.total) < dice.mean().min(left.into())).then_some(0);
            roll = match self.spend(asked, Point::Damage { critical, roll }, None, helps) {
                Some((DieUse::Reroll, _)) => self.again(roll, self.force.edition.rerolls_one_damage_die),
                Some(_) => roll.set(),
                None => return roll.total,
            };
        }
    }

    /// Re-rolls a roll for Damage, or only its lowest die.
    fn again(&mut self, roll: DamageRoll, one_die: bool) -> DamageRoll {
        let roller = &mut self.tray.roller;
        let total =
            if one_die { roll.total + roller.die(roll.dice.sides()) - roll.lowest } else { roll.dice.roll(roller) };
        self.tray.witness.dice("Damage re-roll", None, [total].into_iter());
        roll.rerolled_to(total)
    }
}
