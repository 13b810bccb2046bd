//! Rolling saves and damage, model by model.

use super::{Names, Tray};
use crate::{
    dice::{Dice, Faces, Handful, Target},
    wh40k::{
        rolled::witness::Witness,
        rules::{DamageProfile, DamageReroll, Force, Front, Pool, Standing, Test, Unsaved},
    },
};

pub(super) const SAVE: Names = ["Save", "Save re-roll"];

impl<W: Witness> Tray<W> {
    /// How many of these dice reach a roll.
    pub fn passes(&mut self, name: &'static str, roll: Target, dice: u32) -> u32 {
        self.test([name; 2], &Test::new(roll.face(), 7), dice).normal()
    }

    pub(super) fn saves(&mut self, pool: &Pool, dice: u32, force: &Force, target: &mut Standing) {
        let Some(save) = pool.common_save() else { return self.mixed_saves(pool, dice, force, target) };
        let failed = dice - self.test(SAVE, &save, dice).normal();
        match pool.summed {
            Some([damage, wounds]) => target.spill(force, failed as usize * damage / wounds),
            None => self.land(&pool.failed_save, failed, force, target),
        }
    }

    fn mixed_saves(&mut self, pool: &Pool, mut dice: u32, force: &Force, target: &mut Standing) {
        if !pool.sorted {
            return self.one_at_a_time(&pool.saves, &pool.failed_save, dice, force, target);
        }
        let first = pool.saves[target.victim(force, pool.failed_save.aim).unwrap_or(0)];
        let mut faces = [0; 6];
        while dice > 0 {
            let count = dice.min(Handful::MAX);
            let rolled = self.roller.handful(count);
            let handful = if first.rerolled == Faces::NONE {
                rolled
            } else {
                let again = self.roller.handful(rolled.count(first.rerolled));
                self.witness.dice("Saves before re-rolls", None, rolled.dice());
                self.witness.dice(SAVE[1], None, again.dice());
                rolled.replacing(first.rerolled, again)
            };
            (1..).zip(&mut faces).for_each(|(face, showing)| *showing += handful.count(Faces::only(face)));
            dice -= count;
        }
        let mut sorted = (1..=6_u8).zip(faces).flat_map(|(face, showing)| std::iter::repeat_n(face, showing as usize));
        while let Some(group) = target.victim(force, pool.failed_save.aim)
            && let Some(face) = sorted.next()
        {
            let pass = pool.saves[group].pass;
            self.witness.dice(SAVE[0], Some(pass), [face.into()].into_iter());
            if face >= pass {
                // This model saves the rest as well, since they are no lower.
                return self.witness.dice(SAVE[0], Some(pass), sorted.map(u32::from));
            }
            self.land(&pool.failed_save, 1, force, target);
        }
    }

    /// Each save is taken by the model that is in front at the time.
    fn one_at_a_time(&mut self, saves: &[Test], unsaved: &Unsaved, dice: u32, force: &Force, target: &mut Standing) {
        for _ in 0..dice {
            let Some(group) = target.victim(force, unsaved.aim) else { return };
            let failed = 1 - self.test(SAVE, &saves[group], 1).normal();
            self.land(unsaved, failed, force, target);
        }
    }

    pub(super) fn criticals(&mut self, pool: &Pool, criticals: u32, force: &Force, target: &mut Standing) {
        match (&pool.critical, &pool.critical_saves) {
            (Some(critical), Some(saves)) => self.one_at_a_time(saves, critical, criticals, force, target),
            (Some(critical), None) => {
                self.tell_of_devastating(criticals);
                self.land(critical, criticals, force, target);
            }
            (None, _) => {}
        }
        if let Some(mortals) = &pool.critical_mortals {
            let points = self.points(mortals, criticals);
            self.land(&mortals.point, points, force, target);
        }
    }

    pub(super) fn tell_of_devastating(&mut self, criticals: u32) {
        self.tell("Devastating Wounds", criticals, ["wound allows no save", "wounds allow no save"]);
    }

    /// Deals some unsaved attacks.
    pub(super) fn land(&mut self, unsaved: &Unsaved, mut count: u32, force: &Force, target: &mut Standing) {
        while count > 0
            && let Some(mut front) = target.front(force, unsaved.aim)
        {
            let (mut profile, mut most) = (&unsaved.profiles[front.group], count);
            if let Some(Some(blunted)) = unsaved.blunted.get(front.group)
                && !std::mem::replace(&mut self.spent[0], true)
            {
                (profile, most) = (blunted, 1);
            }
            count -= match (profile.sure_damage(), profile.feel_no_pain) {
                (Some(damage), None) => front.take_each(damage, most),
                (Some(damage), Some(roll)) => self.each_unsaved(Some(roll), most, &mut front, |_, _| damage),
                (None, roll) => {
                    self.each_unsaved(roll, most, &mut front, |tray, left| tray.damage(profile, unsaved.reroll, left))
                }
            };
            target.suffer(front);
        }
    }

    /// Deals up to `count` attacks, whose damage may depend on the model's wounds left. Gives the number that it took.
    pub(super) fn each_unsaved(
        &mut self,
        feel_no_pain: Option<Target>,
        count: u32,
        target: &mut Front,
        damage: impl Fn(&mut Self, u32) -> u32,
    ) -> u32 {
        const FEEL_NO_PAIN: &str = "Feel No Pain";
        let (mut front, mut taken) = (*target, 0);
        let felt = Faces::below(feel_no_pain.map_or(7, Target::face));
        while taken < count && front.stands() {
            let damage = damage(self, front.left);
            front.take(match feel_no_pain {
                Some(roll) if damage <= Handful::MAX => {
                    let dice = self.roller.handful(damage);
                    self.witness.dice(FEEL_NO_PAIN, Some(roll.face()), dice.dice());
                    dice.count(felt)
                }
                Some(roll) => damage - self.passes(FEEL_NO_PAIN, roll, damage),
                None => damage,
            });
            taken += 1;
        }
        *target = front;
        taken
    }

    fn damage(&mut self, profile: &DamageProfile, reroll: DamageReroll, wounds_left: u32) -> u32 {
        let roll = match (profile.roll, reroll) {
            (None, _) => 0,
            (Some(dice), DamageReroll::None) => self.roll("Damage", dice),
            (Some(dice), reroll) => self.damage_with_reroll(dice, reroll, profile, wounds_left),
        };
        profile.damage(roll, profile.melta.map_or(0, |dice| self.roll("Melta", dice)))
    }

    fn damage_with_reroll(
        &mut self,
        dice: Dice,
        reroll: DamageReroll,
        profile: &DamageProfile,
        wounds_left: u32,
    ) -> u32 {
        let (roll, lowest) = dice.roll_with_lowest(&mut self.roller);
        self.witness.dice("Damage", None, [roll].into_iter());
        let again = match reroll {
            _ if !profile.is_poor(roll, wounds_left) => return roll,
            DamageReroll::Once { token, .. } if std::mem::replace(&mut self.spent[token as usize], true) => {
                return roll;
            }
            DamageReroll::Once { lowest_die: true, .. } => roll - lowest + self.roller.die(dice.sides()),
            _ => dice.roll(&mut self.roller),
        };
        self.witness.dice("Damage re-roll", None, [again].into_iter());
        again
    }
}
