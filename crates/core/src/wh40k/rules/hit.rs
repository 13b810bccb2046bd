//! The hit roll.

use super::{Notes, Test, members, notes::Changes, pick, pool::Rerolls, strike::Strike};
use crate::{
    dice::Faces,
    wh40k::{Effect, Ruling, Situation},
};

/// A roll needed, within what a d6 allows when 1 always fails and 6 always succeeds.
pub(super) fn face(needed: i32) -> u8 {
    u8::try_from(needed.clamp(2, 6)).unwrap_or(6)
}

impl Strike<'_, '_> {
    fn stealthy(&self) -> bool {
        self.shooting && members(self.start).all(|group| self.defences(group, false).any(|has| *has == Effect::Stealth))
    }

    /// Whether the target has the benefit of cover.
    pub fn covered(&self) -> bool {
        let sheltered = self.setting.target.unit.is(Situation::InCover)
            || self.shoots(Situation::TargetUnseen)
            || (self.eleventh && self.stealthy());
        self.shooting && sheltered && !self.has(&Effect::IgnoresCover)
    }

    /// The hit roll before re-rolls, or none if the attacks hit without one.
    pub fn hit_roll(&self, notes: &mut Notes) -> Option<Test> {
        let skill = self.weapon.skill.0.filter(|_| !self.has(&Effect::Torrent))?;
        if self.shoots(Situation::Overwatch) {
            notes.hit.add(|| "overwatch hits only on a 6".to_owned());
            return Some(Test::new(6, 6));
        }
        let skill = (i32::from(skill.face()) - self.skill_change(notes)).clamp(2, if self.eleventh { 6 } else { 100 });
        let needed = face(skill - self.hit_modifier(notes));

        let named = pick!(self.effects(), Effect::CriticalHits(roll) => roll.face());
        let converts = self.has(&Effect::Conversion) && self.shoots(Situation::LongRange);
        let critical = named.chain(converts.then_some(needed.max(4))).min().unwrap_or(6);
        if critical < 6 {
            notes.hit.add(|| format!("critical on {critical}+"));
        }
        let lowest = self.lowest_hit();
        if lowest > 2 {
            notes.hit.add(|| format!("Indirect Fire misses below {lowest}"));
        }
        let critical = if self.setting.rules(Ruling::CriticalsBeatIndirect) { critical } else { critical.max(lowest) };
        Some(Test::new(needed.max(lowest).min(critical), critical))
    }

    /// The lowest face that can hit at all.
    fn lowest_hit(&self) -> u8 {
        let guided = self.shoots(Situation::Stationary) && self.shoots(Situation::TargetSpotted);
        match (self.shoots(Situation::TargetUnseen), self.eleventh && !guided) {
            (false, _) => 2,
            (true, false) => 4,
            (true, true) => 6,
        }
    }

    fn hit_changes<'n>(&self, what: &'static str, notes: &'n mut Notes) -> Changes<'n> {
        Changes { ignores_penalties: self.eleventh && self.has(&Effect::Psychic), ..Changes::new(what, &mut notes.hit) }
    }

    fn skill_change(&self, notes: &mut Notes) -> i32 {
        let mut changes = self.hit_changes("to skill", notes);
        changes.add_all(pick!(self.effects(), Effect::ImproveSkill(by) => by.get()), "an ability");
        if self.eleventh {
            changes.add_if(self.covered(), -1, "cover");
            let plunging = self.shoots(Situation::PlungingFire) && !self.shoots(Situation::TargetUnseen);
            changes.add_if(plunging, 1, "plunging fire");
        }
        changes.total
    }

    fn hit_modifier(&self, notes: &mut Notes) -> i32 {
        let mut changes = self.hit_changes("to hit", notes);
        changes.add_all(pick!(self.effects(), Effect::ToHit(by) => by.get()), "an ability");
        changes.add_all(pick!(self.defences(self.first, false), Effect::ToBeHit(by) => by.get()), "the target");
        let braced = self.shoots(Situation::Stationary) && !(self.eleventh && self.shoots(Situation::Engaged));
        changes.add_if(braced && self.has(&Effect::Heavy), 1, "Heavy");
        changes.add_if(self.batch.damaged, -1, "being Damaged");
        changes.add_if(self.shoots_into_melee(), -1, "an engaged Monster or Vehicle");
        if !self.eleventh {
            changes.add_if(self.stealthy(), -1, "Stealth");
            changes.add_if(self.shoots(Situation::TargetUnseen), -1, "Indirect Fire");
        }
        changes.capped()
    }

    fn shoots_into_melee(&self) -> bool {
        let (attacker, target) = (self.setting.attacker, self.setting.target);
        let engaged = [self.shoots(Situation::Engaged), self.shooting && target.unit.is(Situation::Engaged)];
        let awkward = (engaged[0] && attacker.is_monster_or_vehicle(1 << self.batch.lines[0].group))
            || (engaged[1] && target.is_monster_or_vehicle(self.start));
        let exempt = self.effects().any(Effect::is_pistol) && (!self.eleventh || engaged == [true; 2]);
        awkward && !exempt
    }

    pub fn hit_rerolls(&self, test: Test, notes: &mut Notes) -> Rerolls {
        let mut rerolls = Rerolls::default();
        for effect in self.effects() {
            match effect {
                Effect::RerollHitsOf1 => rerolls.named |= Faces::below(2),
                Effect::RerollFailedHits => rerolls.named |= test.failures(),
                Effect::RerollNonCriticalHits => rerolls.named |= Faces::below(test.critical),
                Effect::RerollHits => rerolls.free = Some(self.weapon.choices.hits),
                Effect::RerollOneHit => rerolls.one = true,
                _ => {}
            }
        }
        if self.eleventh && (self.shoots(Situation::Overwatch) || self.shoots(Situation::TargetUnseen)) {
            notes.hit.add(|| "hits cannot be re-rolled".to_owned());
            return Rerolls::default();
        }
        rerolls
    }
}
