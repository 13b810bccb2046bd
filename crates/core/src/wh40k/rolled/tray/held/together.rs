//! Hit rolls, wound rolls and saves, die by die.

use super::Held;
use crate::wh40k::{
    DieUse, RollKind,
    exact::held::{Age, Counts, Point, RollId, Seen, Together},
    rolled::{
        tray::{HIT, WOUND, damage::SAVE},
        witness::Witness,
    },
    rules::{Pool, Test},
};

#[derive(Clone, Copy)]
pub(super) struct Die {
    pub test: Test,
    pub face: u8,
    age: Age,
}

impl<W: Witness> Held<'_, '_, W> {
    fn d6(&mut self) -> u8 {
        u8::try_from(self.tray.roller.common_die(6)).unwrap_or(6)
    }

    /// The test of one more die.
    fn test(&mut self, pool: &Pool, together: &Together) -> Test {
        if let [(_, only)] = together.tests[..] {
            return only;
        }
        let strength = self.tray.roll("Strength", pool.strength);
        pool.wound.iter().rfind(|(from, _)| *from <= strength).unwrap_or(&pool.wound[0]).1
    }

    /// Shows a die to the witness. Saves that are sorted later have no roll to pass yet.
    fn show(&mut self, together: &Together, die: Die) {
        let names = match together.kind {
            RollKind::Hit => HIT,
            RollKind::Wound => WOUND,
            _ if together.passes.len() > 1 => ["Saves as rolled", SAVE[1]],
            _ => SAVE,
        };
        let needed = (together.passes.len() <= 1).then_some(die.test.pass);
        self.tray.witness.dice(names[usize::from(die.age == Age::Rerolled)], needed, [die.face.into()].into_iter());
    }

    /// Rolls some dice together, with all that either the pool's rules or held dice do to them.
    pub(super) fn together(
        &mut self,
        pool: &Pool,
        (roll, together): (RollId, &Together),
        mut left: u32,
        automatic: Counts,
    ) -> Vec<Die> {
        let (mut rolled, mut counts) = (Vec::with_capacity(left as usize), automatic);
        let is_poor = |class: usize| (class == 0) != (together.kind == RollKind::Save);
        let passes = |face: u8| !is_poor(together.class(together.tests[0].1, face));
        let helps = |does| matches!(does, DieUse::Miracle(face) if passes(face)).then_some(0);
        while left > 0
            && let Some((DieUse::Miracle(face), _)) =
                self.spend((pool, together.kind), Point::Before { roll, dice: left, counts }, None, helps)
        {
            let given = Die { test: self.test(pool, together), face, age: Age::Fixed };
            (left, counts) = (left - 1, counts.plus(Counts::of(together.class(given.test, face), 1)));
            rolled.push(given);
        }
        for _ in 0..left {
            rolled.push(Die { test: self.test(pool, together), face: self.d6(), age: Age::Fresh });
        }
        for &die in &rolled {
            self.show(together, die);
        }

        let mut has_single = true;
        for die in rolled.iter_mut().filter(|die| die.age == Age::Fresh) {
            let Die { test, face, .. } = *die;
            if test.rerolled.contains(face) || (test.one_reroll && face < test.pass && std::mem::take(&mut has_single))
            {
                *die = Die { face: self.d6(), age: Age::Rerolled, ..*die };
                self.show(together, *die);
            }
        }
        while pool.usable(self.hand, together.kind) != 0 {
            let class_of = |die: &Die| together.class(die.test, die.face);
            let add = |seen: Seen, die: &Die| seen.with(class_of(die), die.age);
            let seen = rolled.iter().fold(Seen::new(automatic), add);
            let helps = |does| {
                let mut failures = together.poor_classes().filter(|&class| is_poor(class) && passes(6));
                failures.find(|&class| seen.offers(does, class).is_some())
            };
            let spend = self.spend((pool, together.kind), Point::After { roll, seen }, Some(together), helps);
            let Some((does, class)) = spend else { break };
            let is_taken = |die: &&mut Die| class_of(die) == class && Some(die.age) == seen.offers(does, class);
            if let Some(taken) = rolled.iter_mut().find(is_taken) {
                (taken.face, taken.age) =
                    if does == DieUse::Reroll { (self.d6(), Age::Rerolled) } else { (6, Age::Fixed) };
                if taken.age == Age::Rerolled {
                    self.show(together, *taken);
                }
            }
        }
        rolled
    }
}
