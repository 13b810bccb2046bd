//! What the dice of one pool of attacks do. This is all that a solver knows of the rules.

use super::{Hand, Mortals, Unsaved, notes::Lines};
use crate::{
    dice::{Dice, Faces},
    wh40k::RerollChoice,
};

/// Worths that differ by less than this are equal: only rounding separates them.
pub(super) const TIE: f64 = 1e-12;

/// A d6 roll to hit, to wound or to save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Test {
    /// The lowest face that succeeds; 7 for none.
    pub pass: u8,
    /// The lowest face that is critical, which is never below `pass`; 7 for none.
    pub critical: u8,
    /// The faces that are always rolled again.
    pub rerolled: Faces,
    /// One failed die of the pool that was not re-rolled is rolled again.
    pub one_reroll: bool,
}

/// The chances of one die.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Odds {
    pub normal: f64,
    pub critical: f64,
    /// It fails, and the pool's one re-roll could take it.
    pub spare: f64,
    /// It fails for good.
    pub fail: f64,
}

impl Odds {
    pub fn success(self) -> f64 {
        self.normal + self.critical
    }

    pub fn mix(&mut self, other: Self, weight: f64) {
        self.normal += other.normal * weight;
        self.critical += other.critical * weight;
        self.spare += other.spare * weight;
        self.fail += other.fail * weight;
    }
}

/// The re-roll abilities that a hit or wound roll has.
#[derive(Clone, Copy, Default)]
pub(super) struct Rerolls {
    /// Faces that an ability names.
    pub named: Faces,
    /// How a free re-roll is used, if there is one.
    pub free: Option<RerollChoice>,
    pub one: bool,
}

impl Test {
    pub fn new(pass: u8, critical: u8) -> Self {
        Self { pass, critical, rerolled: Faces::NONE, one_reroll: false }
    }

    pub fn failures(self) -> Faces {
        Faces::below(self.pass)
    }

    /// The chance that the die ends on one of these faces.
    pub fn chance_of(self, faces: Faces) -> f64 {
        faces.without(self.rerolled).chance() + self.rerolled.chance() * faces.chance()
    }

    pub fn odds(self) -> Odds {
        let spare = if self.one_reroll { self.failures().without(self.rerolled) } else { Faces::NONE };
        Odds {
            normal: self.chance_of(Faces::below(self.critical).without(self.failures())),
            critical: self.chance_of(Faces::at_least(self.critical)),
            spare: spare.chance(),
            fail: self.chance_of(self.failures()) - spare.chance(),
        }
    }

    /// The chance that a save fails.
    pub fn fails(self) -> f64 {
        self.chance_of(self.failures())
    }

    /// The same roll for a die that has been re-rolled already.
    pub fn fresh(self) -> Self {
        Self::new(self.pass, self.critical)
    }

    /// The mean worth of the die, given the worth of a normal and of a critical success.
    pub(super) fn worth(self, [normal, critical]: [f64; 2]) -> f64 {
        let odds = self.odds();
        odds.normal * normal + odds.critical * critical
    }

    /// Settles which faces are re-rolled. `roll` names the roll in the note.
    pub(super) fn with_rerolls(self, rerolls: Rerolls, worth: [f64; 2], roll: &str, choices: &mut Lines) -> Self {
        let poor = |faces: Faces, worth_of_face: f64| {
            if worth_of_face < self.worth(worth) - TIE { faces } else { Faces::NONE }
        };
        let normal = Faces::below(self.critical).without(self.failures());
        let free = match rerolls.free {
            Some(RerollChoice::Best) => {
                self.failures() | poor(normal, worth[0]) | poor(Faces::at_least(self.critical), worth[1])
            }
            Some(RerollChoice::Failed) => self.failures(),
            Some(RerollChoice::NonCritical) => Faces::below(self.critical),
            Some(RerollChoice::Never) | None => Faces::NONE,
        };
        if rerolls.free.is_some() {
            choices.add(|| match free {
                Faces::NONE => format!("The free re-roll {roll} is not used"),
                faces => format!("The free re-roll {roll} takes {faces}"),
            });
        }
        Self { rerolled: rerolls.named | free, one_reroll: rerolls.one, ..self }
    }
}

/// Attacks that are rolled together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pool {
    /// Without a test, every attack hits and none is critical.
    pub hit: Option<Test>,
    /// Extra hits for each critical hit.
    pub sustained: Option<Dice>,
    /// A critical hit wounds without a roll.
    pub lethal: bool,
    /// Rolled for each hit, if the wound roll depends on it.
    pub strength: Dice,
    /// Each wound roll, with the lowest Strength roll that gets it, in rising order.
    pub wound: Vec<(u32, Test)>,
    /// The save of each of the target's groups.
    pub saves: Vec<Test>,
    /// Saves are rolled together and taken lowest first, and not one at a time.
    pub sorted: bool,
    /// What a failed save does.
    pub failed_save: Unsaved,
    /// What a critical wound does, if it does not take the usual save.
    pub critical: Option<Unsaved>,
    /// The harder saves that it takes instead, one at a time. Without them it takes none.
    pub critical_saves: Option<Vec<Test>>,
    /// What a critical wound does besides.
    pub critical_mortals: Option<Mortals>,
    /// What critical wounds do waits for the volley's other pools.
    pub held: bool,
    /// Damage adds up and slays whole models: an attack's damage, and a model's wounds.
    pub summed: Option<[usize; 2]>,
    /// How many once-only effects the volley has.
    pub tokens: u32,
    /// For each kind of roll, the volley's held dice that may be spent on it.
    pub held_dice: [Hand; 5],
}

impl Pool {
    /// Each wound roll with the chance that a hit gets it.
    pub fn wound_tests(&self) -> Vec<(f64, Test)> {
        if let [(_, only)] = self.wound[..] {
            return vec![(1.0, only)];
        }
        let strength = self.strength.dist();
        let mut tests: Vec<_> =
            self.wound.iter().map(|&(from, test)| (strength.at_least(from as usize), test)).collect();
        for index in 1..tests.len() {
            tests[index - 1].0 -= tests[index].0;
        }
        tests
    }

    /// The chances of a hit roll, and of the one extra die that its single re-roll gives.
    pub fn hit_odds(&self) -> [Odds; 2] {
        let automatic = Odds { normal: 1.0, ..Odds::default() };
        self.hit.map_or([automatic; 2], |test| [test.odds(), test.fresh().odds()])
    }

    /// The chances of a wound roll, and of the one extra die that its single re-roll gives.
    pub fn wound_odds(&self) -> [Odds; 2] {
        let tests = self.wound_tests();
        let [mut rolled, mut extra] = [Odds::default(); 2];
        for &(chance, test) in &tests {
            rolled.mix(test.odds(), chance);
        }
        for &(chance, test) in tests.iter().filter(|_| rolled.spare > 0.0) {
            extra.mix(test.fresh().odds(), chance * test.odds().spare / rolled.spare);
        }
        [rolled, extra]
    }

    /// The save, if it is the same for every model.
    pub fn common_save(&self) -> Option<Test> {
        self.saves[1..].iter().all(|save| *save == self.saves[0]).then(|| self.saves[0])
    }

    /// Whether its saves are rolled before any is taken.
    pub fn saves_are_together(&self) -> bool {
        self.sorted || self.common_save().is_some()
    }

    /// Each group's save against a critical wound, or against any other.
    pub fn saves_against(&self, critical: bool) -> &[Test] {
        self.critical_saves.as_ref().filter(|_| critical).unwrap_or(&self.saves)
    }

    /// What either does once it has got through.
    pub fn unsaved(&self, critical: bool) -> &Unsaved {
        self.critical.as_ref().filter(|_| critical).unwrap_or(&self.failed_save)
    }

    /// Whether critical wounds do more than other wounds.
    pub fn has_criticals(&self) -> bool {
        self.critical.is_some() || self.critical_mortals.is_some()
    }

    /// Whether some roll of the dice gives a critical wound that passes the save.
    pub fn can_bypass_saves(&self) -> bool {
        let rolls_to_wound = !self.lethal || self.sustained.is_some() || self.hit_odds()[0].normal > 0.0;
        let bypasses = self.critical_mortals.is_some() || (self.critical.is_some() && self.critical_saves.is_none());
        bypasses && rolls_to_wound
    }
}
