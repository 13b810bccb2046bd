//! The saving throw.

use super::{Notes, Test, notes::Changes, pick, strike::Strike};
use crate::{
    dice::Faces,
    wh40k::{Effect, Ruling, Situation},
};

impl Strike<'_, '_> {
    /// The save of each group. The notes describe the model that is hit first.
    pub fn saves(&self, notes: &mut Notes) -> Vec<Test> {
        let first = self.save(self.first, notes);
        let rerolls = |effect: &Effect| matches!(effect, Effect::RerollSavesOf1 | Effect::RerollFailedSaves);
        if self.eleventh && !self.start.is_power_of_two() && self.setting.target.mentions(rerolls) {
            notes
                .choices
                .add(|| "Saves are rolled together, with the re-rolls of the model that is hit first".to_owned());
        }
        self.by_group(|group| match group {
            _ if group == self.first => first,
            // In 11th the dice are rolled, and re-rolled, before anyone knows who takes which.
            _ if self.eleventh => Test { rerolled: first.rerolled, ..self.save(group, &mut Notes::default()) },
            _ => self.save(group, &mut Notes::default()),
        })
    }

    /// The attack's AP against a group: 0 or less.
    fn ap(&self, group: usize, notes: &mut Notes) -> i32 {
        let mut changes = Changes::new("AP", &mut notes.save);
        changes.add_all(pick!(self.effects(), Effect::ImproveAp(by) => -by.get()), "an ability");
        changes.add_if(!self.eleventh && self.shoots(Situation::PlungingFire), -1, "plunging fire");
        changes.add_all(pick!(self.defences(group, false), Effect::WorsenAp(by) => by.get()), "the target");
        (self.weapon.ap.get() + changes.total).min(0)
    }

    fn save(&self, group: usize, notes: &mut Notes) -> Test {
        let sheet = self.setting.target.groups[group].sheet;
        let (armour, ap) = (i32::from(sheet.save.face()), self.ap(group, notes));
        notes.save.add(|| format!("{} armour against AP {ap}", sheet.save));

        let mut bonus = Changes::new("to save", &mut notes.save);
        bonus.add_all(pick!(self.defences(group, false), Effect::ToSave(by) => by.get()), "the target");
        bonus.add_if(!self.eleventh && self.covered() && (armour > 3 || ap < 0), 1, "cover");
        let mut bonus = bonus.total;
        if bonus > 1 && (!self.eleventh || self.setting.rules(Ruling::SaveBonusCapped)) {
            notes.save.add(|| "bonuses to a save stop at +1".to_owned());
            bonus = 1;
        }
        let mut pass = u8::try_from((armour - ap - bonus).clamp(2, 7)).unwrap_or(7);

        let granted = pick!(self.defences(group, false), Effect::Invulnerable(roll) => roll.face());
        let invulnerable = granted.fold(sheet.invulnerable.face(), u8::min);
        if invulnerable < pass {
            notes.save.add(|| format!("the {invulnerable}+ invulnerable save is better"));
            pass = invulnerable;
        }

        let mut test = Test::new(pass, 7);
        for effect in self.defences(group, false) {
            match effect {
                Effect::RerollSavesOf1 => test.rerolled |= Faces::below(2),
                Effect::RerollFailedSaves => test.rerolled |= test.failures(),
                _ => {}
            }
        }
        test
    }
}
