//! Rolling a volley: attacks, hits and wounds by the handful, then saves and damage.

mod damage;
mod held;
mod mortals;

use std::rc::Rc;

use super::witness::Witness;
use crate::{
    dice::{Dice, Faces, Handful, Roller, Seed},
    wh40k::{
        exact::held::Planner,
        rules::{Batch, Firing, FiringOrder, Pool, Standing, Test, Volley},
    },
};

/// Where the dice are rolled.
pub(crate) struct Tray<W = ()> {
    pub roller: Roller,
    pub witness: W,
    /// The volley's once-only effects that are spent.
    spent: Vec<bool>,
    /// Critical wounds that wait for the end of the volley, with their batch.
    held: Vec<(Rc<Pool>, u32, usize)>,
}

/// The normal and the critical successes of some rolls. One word, since wasm returns a pair through memory.
#[derive(Clone, Copy, Default)]
struct Successes(u64);

impl Successes {
    fn new(normal: u32, critical: u32) -> Self {
        Self(u64::from(normal) | u64::from(critical) << 32)
    }

    /// Of a handful of this many dice.
    fn of(test: Test, handful: Handful, dice: u32) -> Self {
        let uncritical = handful.count(Faces::below(test.critical));
        Self::new(uncritical - handful.count(test.failures()), dice - uncritical)
    }

    fn normal(self) -> u32 {
        (self.0 & 0xFFFF_FFFF) as u32
    }

    fn critical(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

impl std::ops::AddAssign for Successes {
    fn add_assign(&mut self, more: Self) {
        self.0 += more.0;
    }
}

/// The names of a roll and of its re-roll.
type Names = [&'static str; 2];
const HIT: Names = ["Hit", "Hit re-roll"];
const WOUND: Names = ["Wound", "Wound re-roll"];

impl Default for Tray {
    fn default() -> Self {
        Self::new(Roller::new(Seed::default(), 0), ())
    }
}

impl<W: Witness> Tray<W> {
    pub fn new(roller: Roller, witness: W) -> Self {
        Self { roller, witness, spent: Vec::new(), held: Vec::new() }
    }

    /// Rolls a volley, and gives its order, which knows what the attacker has risked.
    pub fn volley<'a>(
        &mut self,
        (volley, planner): (&mut Volley<'a>, &mut Planner<'a>),
        firing: &Firing,
        target: &mut Standing,
    ) -> Rc<FiringOrder<'a>> {
        let (order, force, models) = (volley.order(firing, target), volley.setting.target, target.models);
        if !order.dice.is_empty() {
            self.volley_with_held_dice((volley, planner), &order, firing, target);
            return order;
        }
        if order.tokens > 0 {
            self.spent.clear();
            self.spent.resize(order.tokens as usize, false);
        }
        for (index, batch) in order.batches.iter().enumerate() {
            if target.is_destroyed() {
                break;
            }
            self.witness.weapon(batch);
            let pool = volley.pool_of(&order, batch, target);
            let attacks = self.attacks(batch, firing, models);
            let wounds = self.wounds(&pool, attacks);
            let saves = wounds.normal() + if pool.critical.is_some() { 0 } else { wounds.critical() };
            self.saves(&pool, saves, force, target);
            if pool.has_criticals() {
                if pool.held {
                    self.held.push((pool.into_owned(), wounds.critical(), index));
                } else {
                    self.criticals(&pool, wounds.critical(), force, target);
                }
            }
            batch.mortals.iter().for_each(|extra| self.mortals(&extra.due(firing), force, target));
        }
        if !self.held.is_empty() {
            let mut held = std::mem::take(&mut self.held);
            for (pool, criticals, batch) in held.drain(..) {
                self.witness.weapon(&order.batches[batch]);
                self.criticals(&pool, criticals, force, target);
            }
            self.held = held;
        }
        order.late_mortals.iter().for_each(|extra| self.mortals(&extra.due(firing), force, target));
        order
    }

    fn roll(&mut self, name: &'static str, dice: Dice) -> u32 {
        let total = dice.roll(&mut self.roller);
        if dice.count() > 0 {
            self.witness.dice(name, None, [total].into_iter());
        }
        total
    }

    /// The total of `times` rolls.
    fn total(&mut self, name: &'static str, dice: Dice, times: u32) -> u32 {
        dice.as_fixed().map_or_else(|| self.rolled_total(name, dice, times), |each| each * times)
    }

    fn rolled_total(&mut self, name: &'static str, dice: Dice, times: u32) -> u32 {
        let (sides, mut left) = (dice.sides(), dice.count() * times);
        if 6 % sides != 0 {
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

    /// Up to a handful of dice after the re-rolls that are always made, given their first roll.
    fn reroll(&mut self, names: Names, test: Test, first: Handful) -> Handful {
        self.witness.dice(names[0], Some(test.pass), first.dice());
        if test.rerolled == Faces::NONE {
            return first;
        }
        let again = self.roller.handful(first.count(test.rerolled));
        self.witness.dice(names[1], Some(test.pass), again.dice());
        first.replacing(test.rerolled, again)
    }

    fn test(&mut self, names: Names, test: &Test, dice: u32) -> Successes {
        if dice > Handful::MAX || test.one_reroll {
            return self.test_in_handfuls(
                names,
                (0..dice).step_by(Handful::MAX as usize).map(|rolled| (*test, Handful::MAX.min(dice - rolled))),
            );
        }
        let first = self.roller.handful(dice);
        Successes::of(*test, self.reroll(names, *test, first), dice)
    }

    /// Rolls each handful of a pool. Its one re-roll goes to the first die that can use it.
    fn test_in_handfuls(&mut self, names: Names, handfuls: impl Iterator<Item = (Test, u32)>) -> Successes {
        let (mut successes, mut failed) = (Successes::default(), None);
        for (test, dice) in handfuls {
            let first = self.roller.handful(dice);
            successes += Successes::of(test, self.reroll(names, test, first), dice);
            let spare = test.one_reroll && first.count(test.failures().without(test.rerolled)) > 0;
            failed = failed.or(spare.then_some(test));
        }
        if let Some(test) = failed {
            successes += self.test([names[1]; 2], &test.fresh(), 1);
        }
        successes
    }

    /// The wound rolls that some hits give, and the wounds that need none.
    fn after_hits(&mut self, pool: &Pool, hits: Successes) -> [u32; 2] {
        let extra = pool.sustained.map_or(0, |dice| self.total("Sustained Hits", dice, hits.critical()));
        let automatic = if pool.lethal { hits.critical() } else { 0 };
        self.tell("Sustained Hits", extra, ["more hit", "more hits"]);
        self.tell("Lethal Hits", automatic, ["hit wounds without a roll", "hits wound without a roll"]);
        [hits.normal() + hits.critical() - automatic + extra, automatic]
    }

    /// Tells the witness what a rule did, in the words for one and for several.
    fn tell(&mut self, rule: &str, count: u32, words: [&str; 2]) {
        if count > 0 {
            self.witness.effect(rule, || format!("{count} {}", words[usize::from(count > 1)]));
        }
    }

    fn wounds(&mut self, pool: &Pool, attacks: u32) -> Successes {
        let hits = pool.hit.as_ref().map_or(Successes::new(attacks, 0), |test| self.test(HIT, test, attacks));
        let [rolls, automatic] = self.after_hits(pool, hits);
        let mut wounds = match &pool.wound[..] {
            [(_, test)] => self.test(WOUND, test, rolls),
            _ => self.wounds_of_rolled_strength(pool, rolls),
        };
        wounds += Successes::new(automatic, 0);
        wounds
    }

    fn wounds_of_rolled_strength(&mut self, pool: &Pool, rolls: u32) -> Successes {
        let strengths: Vec<u32> = (0..rolls).map(|_| self.roll("Strength", pool.strength)).collect();
        let test = |strength: u32| pool.wound.iter().rfind(|(from, _)| *from <= strength).map(|&(_, test)| (test, 1));
        self.test_in_handfuls(WOUND, strengths.into_iter().filter_map(test))
    }
}
