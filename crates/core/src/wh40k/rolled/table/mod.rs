//! Rolling a volley: attacks, hits and wounds by the handful, then saves and damage.

mod damage;

use std::rc::Rc;

use super::witness::Witness;
use crate::{
    dice::{Dice, Faces, Handful, Roller, Seed},
    wh40k::rules::{Batch, Firing, Plan, Pool, Standing, Test, Volley},
};

/// Where the dice are rolled.
pub(crate) struct Table<W = ()> {
    pub roller: Roller,
    pub witness: W,
    /// The volley's once-only effects that are spent.
    spent: Vec<bool>,
    /// Critical wounds that wait for the end of the volley, with their batch.
    held: Vec<(Rc<Pool>, u32, usize)>,
}

/// The results of some hit or wound rolls.
#[derive(Clone, Copy, Default)]
struct Successes {
    normal: u32,
    critical: u32,
    /// Failures that have not been re-rolled.
    spare: u32,
}

impl std::ops::AddAssign for Successes {
    #[inline]
    fn add_assign(&mut self, more: Self) {
        self.normal += more.normal;
        self.critical += more.critical;
        self.spare += more.spare;
    }
}

/// The names of a roll and of its re-roll.
type Names = [&'static str; 2];
const HIT: Names = ["Hit", "Hit re-roll"];
const WOUND: Names = ["Wound", "Wound re-roll"];

impl Default for Table {
    fn default() -> Self {
        Self::new(Roller::new(Seed::default(), 0), ())
    }
}

impl<W: Witness> Table<W> {
    pub fn new(roller: Roller, witness: W) -> Self {
        Self { roller, witness, spent: Vec::new(), held: Vec::new() }
    }

    /// Rolls one unit's turn: each volley, then its Hazardous rolls. `firing` is kept to its living models.
    #[inline]
    pub fn turn(&mut self, volleys: &mut [Volley], firing: &mut Firing, own: &mut Standing, target: &mut Standing) {
        for volley in volleys {
            if target.is_destroyed() || own.is_destroyed() {
                return;
            }
            volley.forget_if_large();
            let plan = self.volley(volley, firing, target);
            if plan.hazard.is_some() {
                self.hazard(&plan, firing, volley.setting.attacker, own);
                firing.muster(volley.setting.attacker, own);
            }
        }
    }

    /// Rolls a volley, and gives its plan, which knows the Hazardous rolls that follow.
    #[inline]
    pub fn volley<'a>(&mut self, volley: &mut Volley<'a>, firing: &Firing, target: &mut Standing) -> Rc<Plan<'a>> {
        let (plan, force, models) = (volley.plan(firing, target), volley.setting.target, target.models);
        if plan.tokens > 0 {
            self.spent.clear();
            self.spent.resize(plan.tokens as usize, false);
        }
        for (index, batch) in plan.batches.iter().enumerate() {
            if target.is_destroyed() {
                break;
            }
            self.witness.weapon(batch);
            let (_, pool) = volley.pool(&plan, batch, target);
            let attacks = self.attacks(batch, firing, models);
            let wounds = self.wounds(&pool, attacks);
            let saves = wounds.normal + if pool.devastating.is_some() { 0 } else { wounds.critical };
            self.saves(&pool, saves, force, target);
            if pool.has_criticals() {
                if pool.held {
                    self.held.push((pool, wounds.critical, index));
                } else {
                    self.criticals(&pool, wounds.critical, force, target);
                }
            }
            batch.mortals.iter().for_each(|mortals| self.mortals(mortals, force, target));
        }
        if !self.held.is_empty() {
            let mut held = std::mem::take(&mut self.held);
            for (pool, criticals, batch) in held.drain(..) {
                self.witness.weapon(&plan.batches[batch]);
                self.criticals(&pool, criticals, force, target);
            }
            self.held = held;
        }
        plan.late_mortals.iter().for_each(|mortals| self.mortals(mortals, force, target));
        plan
    }

    #[inline]
    fn roll(&mut self, name: &'static str, dice: Dice) -> u32 {
        let total = dice.roll(&mut self.roller);
        if dice.count() > 0 {
            self.witness.dice(name, None, [total].into_iter());
        }
        total
    }

    /// The total of `times` rolls.
    #[inline]
    fn total(&mut self, name: &'static str, dice: Dice, times: u32) -> u32 {
        let (sides, mut left) = (dice.sides(), dice.count() * times);
        if left > 0 && 6 % sides != 0 {
            return (0..times).map(|_| self.roll(name, dice)).sum();
        }
        // Every die adds at least 1, and the lowest result has counted that.
        let mut total = dice.lowest() * times;
        while left > 0 {
            let count = left.min(Handful::MAX);
            let handful = self.roller.handful(count);
            self.witness.dice(name, None, handful.dice().map(|face| (face * sides).div_ceil(6)));
            total += handful.total(sides) - count;
            left -= count;
        }
        total
    }

    #[inline]
    fn attacks(&mut self, batch: &Batch, firing: &Firing, target_models: usize) -> u32 {
        let mut attacks = 0;
        for line in &batch.lines {
            let (shots, weapons) = (&line.shots, batch.weapons(line, firing));
            let blast = shots.blast(target_models);
            if let Some(added) = shots.added(blast) {
                attacks += self.total("Attacks", shots.roll, weapons) + added * weapons;
                continue;
            }
            for _ in 0..weapons {
                let mut roll = self.roll("Attacks", shots.roll);
                if roll < shots.keep_from {
                    roll = self.roll("Attacks re-roll", shots.roll);
                }
                attacks +=
                    shots.attacks(roll, blast + shots.rapid_fire.map_or(0, |dice| self.roll("Rapid Fire", dice)));
            }
        }
        attacks
    }

    /// Up to a handful of dice after their re-rolls, and the first roll.
    #[inline]
    fn handful(&mut self, names: Names, test: Test, dice: u32) -> [Handful; 2] {
        let first = self.roller.handful(dice);
        self.witness.dice(names[0], Some(test.pass), first.dice());
        if test.rerolled == Faces::NONE {
            return [first; 2];
        }
        let again = self.roller.handful(first.count(test.rerolled));
        self.witness.dice(names[1], Some(test.pass), again.dice());
        [first.replacing(test.rerolled, again), first]
    }

    #[inline]
    fn test(&mut self, names: Names, test: Test, mut dice: u32) -> Successes {
        let mut successes = Successes::default();
        loop {
            let count = dice.min(Handful::MAX);
            let [last, first] = self.handful(names, test, count);
            let critical = count - last.count(Faces::below(test.critical));
            let normal = count - last.count(test.failures()) - critical;
            let spare = if test.one_reroll { first.count(test.failures().without(test.rerolled)) } else { 0 };
            successes += Successes { normal, critical, spare };
            dice -= count;
            if dice == 0 {
                return successes;
            }
        }
    }

    #[inline]
    fn test_with_one_reroll(&mut self, names: Names, test: Test, dice: u32) -> Successes {
        let mut successes = self.test(names, test, dice);
        if successes.spare > 0 {
            successes += self.one_reroll(names, test);
        }
        successes
    }

    #[inline(never)]
    fn one_reroll(&mut self, names: Names, test: Test) -> Successes {
        self.test([names[1]; 2], test.fresh(), 1)
    }

    #[inline]
    fn wounds(&mut self, pool: &Pool, attacks: u32) -> Successes {
        let hits = match pool.hit {
            Some(test) => self.test_with_one_reroll(HIT, test, attacks),
            None => Successes { normal: attacks, ..Successes::default() },
        };
        let extra = pool.sustained.map_or(0, |dice| self.total("Sustained Hits", dice, hits.critical));
        let automatic = if pool.lethal { hits.critical } else { 0 };
        let rolls = hits.normal + hits.critical - automatic + extra;
        let mut wounds = match pool.wound[..] {
            [(_, test)] => self.test_with_one_reroll(WOUND, test, rolls),
            _ => self.wounds_of_rolled_strength(pool, rolls),
        };
        wounds.normal += automatic;
        wounds
    }

    #[inline(never)]
    fn wounds_of_rolled_strength(&mut self, pool: &Pool, rolls: u32) -> Successes {
        let (mut wounds, mut first_failure) = (Successes::default(), None);
        for _ in 0..rolls {
            let strength = self.roll("Strength", pool.strength);
            if let Some(&(_, test)) = pool.wound.iter().rfind(|(from, _)| *from <= strength) {
                let die = self.test(WOUND, test, 1);
                first_failure = first_failure.or((die.spare > 0).then_some(test));
                wounds += die;
            }
        }
        if let Some(test) = first_failure {
            wounds += self.one_reroll(WOUND, test);
        }
        wounds
    }
}
