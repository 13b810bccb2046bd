//! The wound roll.

use super::{
    Force, Groups, Notes, Test, Vigour,
    hit::face,
    members,
    modifiers::{Defence, Offence},
    notes::{Changes, Lines},
    strike::Strike,
};
use crate::wh40k::Situation;

/// The wound table.
fn needed(strength: u32, toughness: u32) -> i32 {
    match strength {
        _ if strength >= 2 * toughness => 2,
        _ if strength > toughness => 3,
        _ if strength == toughness => 4,
        _ if 2 * strength <= toughness => 6,
        _ => 5,
    }
}

impl Offence<'_> {
    /// The attack's Strength, given the weapon's roll for it.
    pub(super) fn strength_from(&self, roll: u32) -> u32 {
        (roll * self.strength_times.get().unwrap_or(1)).saturating_add_signed(self.strength.change.total()).max(1)
    }
}

/// The Toughness that these groups of a target are wounded on, and the group that gives it.
pub(super) fn toughness(target: &Force, counted: Groups, vigour: Vigour, defences: &[Defence]) -> (u32, usize) {
    let printed = |group: usize| target.groups[group].sheet.toughness.get();
    let of_group = |group: usize| {
        let defence = &defences[group];
        let base = if defence.majority_toughness.is_set() { vigour.commonest_toughness } else { printed(group) };
        (defence.set_toughness.get().unwrap_or(base).saturating_add_signed(defence.toughness.total()).max(1), group)
    };
    members(target.toughness_givers(counted)).map(of_group).max().unwrap_or((1, target.last()))
}

impl Strike<'_, '_> {
    fn wound_modifier(&self, lines: &mut Lines) -> i32 {
        let offence = &self.offence;
        let charged = self.scene.is(self.setting.side, Situation::Charged);
        if charged {
            lines.credit("Lance", &offence.lance);
        }
        let ignorer = offence.wound.ignores_penalties;
        let mut changes = Changes::new("to wound", lines).ignoring_penalties(ignorer.get().map(|()| ignorer.rule()));
        changes.add_own(&offence.wound.change);
        changes.add_targets(&self.defences[self.first].to_be_wounded);
        changes.add_if(charged && offence.lance.is_set(), 1, "Lance");
        changes.capped()
    }

    /// The best Anti that the target's keywords allow, with its rule.
    fn anti(&self) -> Option<(u8, &str)> {
        let has = |name: &str| self.setting.target.has_keyword(self.counted(), name);
        let applying = self.offence.anti.iter().filter(|(anti, _)| anti.against.accepts(has));
        applying.map(|(anti, rule)| (anti.critical.face(), *rule)).min()
    }

    fn toughness(&self) -> (u32, usize) {
        toughness(self.setting.target, self.counted(), self.scene.vigour[1 - self.setting.side], &self.defences)
    }

    fn note_strength(&self, lines: &mut Lines) {
        let (offence, (toughness, group)) = (&self.offence, self.toughness());
        let defence = &self.defences[group];
        lines.add(|| format!("S{} against T{toughness}", self.strength()));
        lines.credit("that Strength", &offence.strength.set);
        if let Some(factor) = offence.strength_times.get() {
            lines.add_from(offence.strength_times.rule(), || format!("{factor} times the Strength"));
        }
        Changes::new("Strength", lines).add_own(&offence.strength.change);
        lines.credit("that Toughness", &defence.set_toughness);
        lines.credit("the Toughness of most models", &defence.majority_toughness);
        Changes::new("Toughness, already counted,", lines).add_targets(&defence.toughness);
    }

    /// The wound roll when the roll for Strength gives this, before re-rolls.
    fn wound_roll(&self, roll: u32, lines: &mut Lines) -> Test {
        let needed = face(needed(self.offence.strength_from(roll), self.toughness().0) - self.wound_modifier(lines));
        let critical = self.offence.wound.critical(needed, self.anti(), lines);
        Test::new(needed.min(critical), critical)
    }

    /// Each wound roll, with the lowest Strength roll that gets it.
    pub fn wound_rolls(&self, worth: [f64; 2], notes: &mut Notes) -> Vec<(u32, Test)> {
        self.note_strength(&mut notes.wound);
        let (strength, mut unread) = (self.strength(), Lines::default());
        let mut rolls: Vec<(u32, Test)> = Vec::new();
        for roll in strength.lowest()..=strength.highest() {
            // A rule that compares Strength sees each result of a rolled one.
            let again = (self.scene.meeting.measures && strength.as_fixed().is_none()).then(|| self.at_strength(roll));
            let strike = again.as_ref().unwrap_or(self);
            let lines = if rolls.is_empty() { &mut notes.wound } else { &mut unread };
            let test = strike.wound_roll(roll, lines);
            let rerolls = strike.offence.wound.rerolls(test, self.choices.wounds, lines);
            let settle = |choices: &mut Lines| test.with_rerolls(rerolls, worth, "to wound", choices);
            if rolls.last().is_none_or(|(_, last)| *last != settle(&mut unread)) {
                rolls.push((roll, settle(&mut notes.choices)));
            }
        }
        rolls
    }
}
