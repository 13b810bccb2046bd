//! The wound roll.

use super::{Notes, Test, hit::face, members, notes::Changes, pick, pool::Rerolls, strike::Strike};
use crate::{
    dice::Faces,
    wh40k::{Effect, Situation},
};

/// The wound table.
fn needed(strength: i32, toughness: i32) -> i32 {
    match strength {
        _ if strength >= 2 * toughness => 2,
        _ if strength > toughness => 3,
        _ if strength == toughness => 4,
        _ if 2 * strength <= toughness => 6,
        _ => 5,
    }
}

impl Strike<'_, '_> {
    /// The highest Toughness among the bodyguards, or among the rest if there are none.
    fn toughness(&self) -> i32 {
        let target = self.setting.target;
        let bodyguards = self.counted & !target.characters;
        let toughness = |group: usize| {
            let change: i32 = pick!(self.defences(group, false), Effect::Toughness(by) => by.get()).sum();
            target.groups[group].sheet.toughness.get().cast_signed() + change
        };
        members(if bodyguards == 0 { self.counted } else { bodyguards }).map(toughness).fold(1, i32::max)
    }

    fn wound_modifier(&self, notes: &mut Notes) -> i32 {
        let mut changes = Changes::new("to wound", &mut notes.wound);
        changes.add_all(pick!(self.effects(), Effect::ToWound(by) => by.get()), "an ability");
        changes.add_all(pick!(self.defences(self.first, false), Effect::ToBeWounded(by) => by.get()), "the target");
        changes.add_if(self.has(&Effect::Lance) && self.setting.attacker_is(Situation::Charged), 1, "Lance");
        changes.capped()
    }

    fn critical_wound(&self) -> u8 {
        let has = |name: &str| self.setting.target.has_keyword(self.counted, name);
        let anti = pick!(self.effects(), Effect::Anti(anti) if anti.against.accepts(has) => anti.critical.face());
        anti.chain(pick!(self.effects(), Effect::CriticalWounds(roll) => roll.face())).min().unwrap_or(6)
    }

    fn wound_rerolls(&self, test: Test) -> Rerolls {
        let mut rerolls = Rerolls::default();
        for effect in self.effects() {
            match effect {
                Effect::RerollWoundsOf1 => rerolls.named |= Faces::below(2),
                Effect::RerollFailedWounds => rerolls.named |= test.failures(),
                Effect::RerollNonCriticalWounds => rerolls.named |= Faces::below(test.critical),
                Effect::RerollWounds | Effect::TwinLinked => rerolls.free = Some(self.weapon.choices.wounds),
                Effect::RerollOneWound => rerolls.one = true,
                _ => {}
            }
        }
        rerolls
    }

    /// Each wound roll, with the lowest Strength roll that gets it.
    pub fn wound_rolls(&self, worth: [f64; 2], notes: &mut Notes) -> Vec<(u32, Test)> {
        let (strength, toughness) = (self.weapon.strength, self.toughness());
        notes.wound.add(|| format!("S{strength} against T{toughness}"));
        let mut bonus = Changes::new("Strength", &mut notes.wound);
        bonus.add_all(pick!(self.effects(), Effect::Strength(by) => by.get()), "an ability");
        let bonus = bonus.total;
        let (modifier, critical) = (self.wound_modifier(notes), self.critical_wound());
        if critical < 6 {
            notes.wound.add(|| format!("critical on {critical}+"));
        }

        let mut rolls: Vec<(u32, Test)> = Vec::new();
        for roll in strength.lowest()..=strength.highest() {
            let pass = face(needed((roll.cast_signed() + bonus).max(1), toughness) - modifier).min(critical);
            if rolls.last().is_none_or(|(_, test)| test.pass != pass) {
                let test = Test::new(pass, critical);
                rolls.push((roll, test.with_rerolls(self.wound_rerolls(test), worth, "to wound", &mut notes.choices)));
            }
        }
        rolls
    }
}
