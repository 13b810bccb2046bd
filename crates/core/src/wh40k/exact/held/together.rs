//! Dice that are rolled together: a pool's hit rolls, its wound rolls or its saves.
//!
//! Faces that do the same are a class. Class 0 does nothing: a miss, or a save that is passed. A hit or wound is class 1,
//! and a critical one class 2 if that matters. Failed saves have a class for each run of faces that fail against the
//! same models, the lowest first.
//!
//! A player who has seen the roll needs only the count of each class, and which classes have a die that could be
//! changed. No more of those are counted than there are held dice, so most rolls look alike.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{Age, Counts, Seen};
use crate::{
    meter::{Meter, Metered, OverBudget},
    wh40k::{
        DieUse, RollKind,
        rules::{Hand, Pool, Test, dice_of},
    },
};

const CLASSES: usize = 7;

/// One of a pool's rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RollId {
    Hit,
    Wound,
    /// All of its saves.
    Saves,
    /// One save, as this group takes it.
    Save {
        group: usize,
        critical: bool,
    },
}

impl RollId {
    /// The save that a group takes alone, named by the first group that has the same.
    pub fn save_of(pool: &Pool, group: usize, critical: bool) -> Self {
        let saves = pool.saves_against(critical);
        Self::Save { group: saves.iter().position(|save| *save == saves[group]).unwrap_or(group), critical }
    }

    pub fn kind(self) -> RollKind {
        match self {
            Self::Hit => RollKind::Hit,
            Self::Wound => RollKind::Wound,
            Self::Saves | Self::Save { .. } => RollKind::Save,
        }
    }
}

/// The held dice that can change a roll once it is seen: re-rolls, and sixes.
pub(super) type Reach = [u64; 2];

/// Some classes, with their chances.
type Classes = smallvec::IntoIter<[(usize, f64); CLASSES]>;

pub(crate) struct Together {
    pub kind: RollKind,
    /// The test of a die, with its chance. There are several only for a rolled Strength.
    pub tests: SmallVec<[(f64, Test); 1]>,
    /// For saves, the face that each class is below.
    pub passes: SmallVec<[u8; 6]>,
    has_criticals: bool,
}

impl Together {
    pub fn of(pool: &Pool, roll: RollId) -> Self {
        let one = |test: Test| smallvec![(1.0, test)];
        let (tests, passes, has_criticals) = match roll {
            // Attacks that need no roll have every face for a hit.
            RollId::Hit => {
                (one(pool.hit.unwrap_or(Test::new(1, 7))), smallvec![], pool.lethal || pool.sustained.is_some())
            }
            RollId::Wound => (pool.wound_tests().into(), smallvec![], pool.has_criticals()),
            RollId::Saves => {
                let passes = (2..=7).filter(|&pass| pool.saves.iter().any(|save| save.pass == pass));
                (one(pool.saves[0]), passes.collect(), false)
            }
            RollId::Save { group, critical } => {
                let save = pool.saves_against(critical)[group];
                (one(save), smallvec![save.pass], false)
            }
        };
        Self { kind: roll.kind(), tests, passes, has_criticals }
    }

    pub fn class(&self, test: Test, face: u8) -> usize {
        if self.kind == RollKind::Save {
            return self.passes.iter().position(|&pass| face < pass).map_or(0, |band| band + 1);
        }
        usize::from(face >= test.pass) + usize::from(self.has_criticals && face >= test.critical)
    }

    /// The classes that a player could want to change, the likeliest first.
    pub fn poor_classes(&self) -> std::ops::Range<usize> {
        match self.kind {
            RollKind::Save => 1..self.passes.len() + 1,
            _ => 0..if self.has_criticals { 3 } else { 1 },
        }
    }

    pub(super) fn reach(uses: &[DieUse], usable: Hand) -> Reach {
        [DieUse::Reroll, DieUse::Six].map(|does| dice_of(usable).map(|die| u64::from(uses[die] == does)).sum())
    }

    /// Forgets the dice that would never be changed. While an attacker has a failure to change, it changes no success.
    pub(super) fn within(&self, seen: Seen, [rerolls, sixes]: Reach) -> Seen {
        let (mut most, mut open) = (rerolls + sixes, seen.open & Seen::USED);
        for class in self.poor_classes() {
            let [fresh, rerolled] = [Age::Fresh, Age::Rerolled].map(|age| seen.open(class, age));
            let [fresh, rerolled] = if rerolls == 0 { [0, fresh + rerolled] } else { [fresh, rerolled] };
            let [fresh, rerolled] = [fresh.min(most), rerolled.min(sixes).min(most - fresh.min(most))];
            open |= fresh << Seen::shift(class, Age::Fresh) | rerolled << Seen::shift(class, Age::Rerolled);
            if class == 0 {
                most -= if rerolls == 0 { rerolled } else { fresh };
            }
        }
        Seen { open, ..seen }
    }

    /// The chance of each class, over some faces of some tests with their weights.
    fn classes(&self, faces: impl Iterator<Item = (f64, Test, u8)>) -> Classes {
        let mut chances = [0.0; CLASSES];
        faces.for_each(|(weight, test, face)| chances[self.class(test, face)] += weight);
        let total: f64 = chances.iter().sum();
        (0..)
            .zip(chances)
            .filter(|&(_, chance)| chance > 0.0)
            .map(|(class, chance)| (class, chance / total))
            .collect::<SmallVec<_>>()
            .into_iter()
    }

    /// The class of a die that shows this face.
    pub(super) fn showing(&self, face: u8) -> Classes {
        self.classes(self.tests.iter().map(|&(weight, test)| (weight, test, face)))
    }

    /// The class of a fresh die of this class, once it is re-rolled.
    pub(super) fn again(&self, class: usize) -> Classes {
        self.classes(self.tests.iter().flat_map(|&(weight, test)| {
            let fresh = (1..=6).filter(|&face| !test.rerolled.contains(face) && self.class(test, face) == class);
            let weight = weight * crate::num::real(fresh.count());
            (1..=6).map(move |face| (weight, test, face))
        }))
    }

    /// What one die can be after the re-rolls that are always made, and whether that takes the pool's own single one.
    fn one_die(&self, has_single: bool) -> Vec<((usize, Age, bool), f64)> {
        let mut outcomes: Vec<((usize, Age, bool), f64)> = Vec::new();
        let mut add = |outcome, chance: f64| match outcomes.iter_mut().find(|known| known.0 == outcome) {
            Some(known) => known.1 += chance,
            None => outcomes.push((outcome, chance)),
        };
        for (&(weight, test), face) in self.tests.iter().flat_map(|test| (1..=6).map(move |face| (test, face))) {
            let single = has_single && test.one_reroll && face < test.pass && !test.rerolled.contains(face);
            if single || test.rerolled.contains(face) {
                (1..=6).for_each(|again| add((self.class(test, again), Age::Rerolled, single), weight / 36.0));
            } else {
                add((self.class(test, face), Age::Fresh, false), weight / 6.0);
            }
        }
        outcomes
    }

    /// Lists the rolls of each number of dice up to `dice`, after those that are listed already.
    pub(super) fn list(
        &self,
        lists: &mut Vec<Vec<(Seen, f64)>>,
        dice: u32,
        reach: Reach,
        meter: &Meter,
    ) -> Metered<()> {
        if dice > Counts::MAX {
            return Err(OverBudget);
        }
        if lists.len() > dice as usize {
            return Ok(());
        }
        let (one, mut places) = ([self.one_die(true), self.one_die(false)], FxHashMap::default());
        lists.extend(lists.is_empty().then(|| vec![(Seen::default(), 1.0)]));
        while let Some(fewer) = lists.last().filter(|_| lists.len() <= dice as usize) {
            meter.spend_product(fewer.len(), one[0].len() * Meter::OVERHEAD)?;
            let mut more: Vec<(Seen, f64)> = Vec::with_capacity(fewer.len() + 8);
            places.clear();
            for &(seen, chance) in fewer {
                for &((class, age, single), share) in &one[usize::from(seen.open & Seen::USED != 0)] {
                    let mut next = self.within(seen.with(class, age), reach);
                    next.open |= if single { Seen::USED } else { 0 };
                    let place = *places.entry(next).or_insert(more.len());
                    more.extend((place == more.len()).then_some((next, 0.0)));
                    more[place].1 += chance * share;
                }
            }
            more.retain(|&(_, chance)| chance > Meter::NEGLIGIBLE / 100.0);
            if more.len() < places.len() {
                meter.note_cut();
            }
            lists.push(more);
        }
        Ok(())
    }
}
