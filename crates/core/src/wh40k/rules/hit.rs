//! The hit roll.

use super::{
    Notes, Test, members,
    modifiers::{Defence, Flag, RollRules},
    notes::{Changes, Lines},
    pool::Rerolls,
    strike::Strike,
};
use crate::{
    dice::{Faces, Target},
    wh40k::{RerollChoice, Ruling, Situation},
};

/// A roll needed, within what a d6 allows when 1 always fails and 6 always succeeds.
pub(super) fn face(needed: i32) -> u8 {
    u8::try_from(needed.clamp(2, 6)).unwrap_or(6)
}

impl RollRules<'_> {
    /// The lowest critical face of a roll that succeeds on `needed`, given one `other` claim with its rule.
    pub(super) fn critical(&self, needed: u8, other: Option<(u8, &str)>, lines: &mut Lines) -> u8 {
        let always = self.critical.get().map(|roll| (roll.face(), self.critical.rule()));
        let successful = self.critical_if_successful;
        let successful = successful.get().map(|roll| (roll.face().max(needed), successful.rule()));
        let (critical, rule) = [always, successful, other].into_iter().flatten().min().unwrap_or((6, ""));
        if critical < 6 {
            lines.add_from(rule, || format!("critical on {critical}+"));
        }
        critical
    }

    pub(super) fn rerolls(&self, test: Test, choice: RerollChoice, lines: &mut Lines) -> Rerolls {
        let rules = &self.rerolls;
        let named = [
            (&rules.ones, Faces::below(2)),
            (&rules.failed, test.failures()),
            (&rules.non_critical, Faces::below(test.critical)),
        ];
        for flag in named.iter().map(|named| named.0).chain([&rules.any, &rules.one_die]) {
            lines.credit("a re-roll", flag);
        }
        Rerolls {
            named: named.iter().filter(|named| named.0.is_set()).fold(Faces::NONE, |faces, named| faces | named.1),
            free: rules.any.is_set().then_some(choice),
            one: rules.one_die.is_set(),
        }
    }
}

impl<'a> Strike<'_, 'a> {
    /// The rule by which every model of the target has something against shooting, if all have.
    fn all_have(&self, flag: fn(&Defence<'a>) -> Flag<'a>) -> Option<&'a str> {
        let all = self.shooting && members(self.start).all(|group| flag(&self.defences[group]).is_set());
        all.then(|| flag(&self.defences[self.first]).rule())
    }

    /// What gives a group the benefit of cover, if anything does.
    pub fn cover(&self, group: usize, lines: &mut Lines) -> Option<String> {
        let rule = if self.edition.terrain_changes_skill {
            let stealth = self.all_have(|defence| defence.stealth).filter(|_| self.edition.stealth_is_cover);
            self.all_have(|defence| defence.cover).or(stealth)
        } else {
            Some(self.defences[group].cover).filter(|cover| self.shooting && cover.is_set()).map(|cover| cover.rule())
        };
        let sheltered = self.shooting && self.target_is(Situation::InCover) || self.shoots(Situation::TargetUnseen);
        let rule = if sheltered { "" } else { rule? };
        if self.offence.ignores_cover.is_set() {
            lines.credit("Ignores Cover", &self.offence.ignores_cover);
            return None;
        }
        Some(lines.describe(|| if rule.is_empty() { "cover".to_owned() } else { format!("the cover of {rule}") }))
    }

    /// The hit roll before re-rolls, or none if the attacks hit without one.
    pub fn hit_roll(&self, notes: &mut Notes) -> Option<Test> {
        let offence = &self.offence;
        notes.hit.credit("Torrent", &offence.torrent);
        let skill = self.weapon.skill.0.filter(|_| !offence.torrent.is_set())?;
        if self.shoots(Situation::Overwatch) {
            let needed = offence.overwatch.get().map_or(6, Target::face);
            notes.hit.add_from(offence.overwatch.rule(), || match needed {
                6 => "overwatch hits only on a 6".to_owned(),
                _ => format!("overwatch hits on {needed}+"),
            });
            return Some(Test::new(needed, 6));
        }
        let skill = offence.set_skill.get().map_or(skill, |skill| {
            notes.hit.add_from(offence.set_skill.rule(), || format!("skill {skill}"));
            skill
        });
        let skill = (i32::from(skill.face()) - self.skill_change(notes)).clamp(2, self.edition.worst_skill);
        let needed = face(skill - self.hit_modifier(notes));

        let converts = offence.conversion.is_set() && self.is_at_long_range();
        let conversion = converts.then(|| (needed.max(4), offence.conversion.rule()));
        let critical = offence.hit.critical(needed, conversion, &mut notes.hit);
        let lowest = self.lowest_hit();
        if lowest > 2 {
            notes.hit.add(|| format!("Indirect Fire misses below {lowest}"));
        }
        let beats_indirect = self.scene.meeting.rules(Ruling::CriticalsBeatIndirect);
        let critical = if beats_indirect { critical } else { critical.max(lowest) };
        Some(Test::new(needed.max(lowest).min(critical), critical))
    }

    /// Conversion weapons need more than half their range.
    fn is_at_long_range(&self) -> bool {
        let measured = self.scene.meeting.terms.distance.is_some() && self.weapon.inches().is_some();
        if measured { !self.scene.attack.half_range } else { self.shoots(Situation::LongRange) }
    }

    /// The lowest face that can hit at all.
    fn lowest_hit(&self) -> u8 {
        let spotted = self.shoots(Situation::Stationary) && self.shoots(Situation::TargetSpotted);
        match (self.shoots(Situation::TargetUnseen), spotted) {
            (false, _) => 2,
            (true, true) => 4,
            (true, false) => self.edition.unspotted_indirect_hits_on,
        }
    }

    /// What drops the penalties: this ability, or being Psychic.
    fn ignorer(&self, ability: Flag<'a>) -> Option<&'a str> {
        let psychic = self.edition.psychic_ignores_penalties && self.scene.attack.psychic;
        psychic.then_some("Psychic").or(ability.is_set().then(|| ability.rule()))
    }

    fn skill_change(&self, notes: &mut Notes) -> i32 {
        let terrain = self.edition.terrain_changes_skill;
        let cover = terrain.then(|| self.cover(self.first, &mut notes.hit)).flatten();
        let ignorer = self.ignorer(self.offence.ignores_skill_penalties);
        let mut changes = Changes::new("to skill", &mut notes.hit).ignoring_penalties(ignorer);
        changes.add_own(&self.offence.skill);
        cover.inspect(|cover| changes.add(-1, cover));
        let plunging = self.shoots(Situation::PlungingFire) && !self.shoots(Situation::TargetUnseen);
        changes.add_if(terrain && plunging, 1, "plunging fire");
        changes.total()
    }

    fn hit_modifier(&self, notes: &mut Notes) -> i32 {
        let (offence, edition) = (&self.offence, self.edition);
        let braced =
            self.shoots(Situation::Stationary) && !(edition.heavy_needs_room && self.shoots(Situation::Engaged));
        if braced {
            notes.hit.credit("Heavy", &offence.heavy);
        }
        let ignorer = self.ignorer(offence.hit.ignores_penalties);
        let mut changes = Changes::new("to hit", &mut notes.hit).ignoring_penalties(ignorer);
        changes.add_own(&offence.hit.change);
        changes.add_targets(&self.defences[self.first].to_be_hit);
        changes.add_if(braced && offence.heavy.is_set(), 1, "Heavy");
        changes.add_if(self.damaged, -1, "being Damaged");
        changes.add_if(self.shoots_into_melee(), -1, "an engaged Monster or Vehicle");
        if let Some(rule) = self.all_have(|defence| defence.stealth).filter(|_| !edition.stealth_is_cover) {
            changes.add(-1, if rule.is_empty() { "Stealth" } else { rule });
        }
        changes.add_if(self.shoots(Situation::TargetUnseen), edition.indirect_penalty, "Indirect Fire");
        changes.capped()
    }

    fn shoots_into_melee(&self) -> bool {
        let engaged = [self.shoots(Situation::Engaged), self.shooting && self.target_is(Situation::Engaged)];
        if engaged[0] && self.offence.ignores_engaged_penalty.is_set() {
            return false;
        }
        let awkward = (engaged[0] && self.setting.attacker.is_monster_or_vehicle(1 << self.group))
            || (engaged[1] && self.setting.target.is_monster_or_vehicle(self.start));
        let exempt = self.offence.pistol.is_set() && (!self.edition.pistols_need_both_engaged || engaged == [true; 2]);
        awkward && !exempt
    }

    pub fn bars_hit_rerolls(&self) -> bool {
        self.edition.snap_shots_bar_rerolls
            && (self.shoots(Situation::Overwatch) || self.shoots(Situation::TargetUnseen))
    }

    pub fn hit_rerolls(&self, test: Test, notes: &mut Notes) -> Rerolls {
        if self.bars_hit_rerolls() {
            notes.hit.add(|| "hits cannot be re-rolled".to_owned());
            return Rerolls::default();
        }
        self.offence.hit.rerolls(test, self.choices.hits, &mut notes.hit)
    }
}
