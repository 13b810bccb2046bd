//! Rolling a volley in which a player holds a die. Each die is rolled by itself, and the exact solver's plan says when
//! a held one is spent. Where planning is past its budget, a held die goes to the first roll that it would better.

mod damage;
mod together;

use std::rc::Rc;

use super::{Successes, Tray};
use crate::wh40k::{
    DieUse, RollKind,
    exact::{
        Space,
        held::{Counts, Moment, Plan, Planner, Point, Rest, RollId, Spend, Together, Waiting, WeaponRoll, wait},
    },
    rolled::witness::Witness,
    rules::{Batch, Firing, FiringOrder, Force, Hand, Pool, Standing, Volley, dice_of},
};

struct Held<'h, 'a, W> {
    tray: &'h mut Tray<W>,
    order: &'h FiringOrder<'a>,
    force: &'a Force<'a>,
    target: &'h mut Standing,
    plan: Option<(Rc<Plan>, Rc<Space>)>,
    hand: Hand,
    /// The plan's numbers for the pool and for its context.
    stage: usize,
    context: Option<u32>,
    rest: Rest,
}

impl<W: Witness> Tray<W> {
    #[cold]
    pub(super) fn volley_with_held_dice<'a>(
        &mut self,
        (volley, planner): (&mut Volley<'a>, &mut Planner<'a>),
        order: &FiringOrder<'a>,
        firing: &Firing,
        target: &mut Standing,
    ) {
        let (force, models, plan) = (volley.setting.target, target.models, planner.for_dice(volley, firing, target));
        self.spent.clear();
        self.spent.resize(order.tokens as usize, false);
        let (stage, context, rest) = Default::default();
        let mut held = Held { tray: self, order, force, target, plan, hand: Hand::MAX, stage, context, rest };
        // The plan's list merges waiting wounds that are alike, and this one keeps the first pool of each.
        let (mut waiting, mut pools) = (Waiting::new(), Vec::new());
        for (index, batch) in order.batches.iter().enumerate() {
            if held.target.is_destroyed() {
                break;
            }
            let pool = volley.pool(order, batch, held.target).1;
            let known = held.plan.as_ref().and_then(|(plan, space)| Some((plan, space.number(held.target)?)));
            let [stage, like] = known.map_or([index; 2], |(plan, target)| plan.stage(index, target));
            held.begin(batch, (index, stage), &waiting);
            let criticals = held.pool(&pool, batch, firing, models);
            if !pool.held {
                held.criticals(&pool, criticals);
            } else if criticals > 0 {
                wait(&mut waiting, like, criticals);
                pools.extend((pools.len() < waiting.len()).then_some((pool, batch)));
            }
            batch.mortals.iter().for_each(|extra| held.tray.mortals(&extra.due(firing), force, held.target));
        }
        for (pool, batch) in pools {
            let (stage, criticals) = waiting.remove(0);
            held.begin(batch, (order.batches.len(), stage), &waiting);
            held.criticals(&pool, criticals);
        }
        order.late_mortals.iter().for_each(|extra| self.mortals(&extra.due(firing), force, target));
    }
}

impl<W: Witness> Held<'_, '_, W> {
    fn begin(&mut self, batch: &Batch, (index, stage): (usize, usize), waiting: &Waiting) {
        self.tray.witness.weapon(batch);
        (self.stage, self.rest) = (stage, Rest::default());
        self.context = self.plan.as_ref().and_then(|(plan, _)| plan.context(index, stage, waiting.clone()));
    }

    /// The die that is spent now, if any. `betters` is the rule of thumb: the class that a die would take, if it helps.
    fn spend(
        &mut self,
        (pool, kind): (&Pool, RollKind),
        point: Point,
        roll: Option<&Together>,
        betters: impl Fn(DieUse) -> Option<usize>,
    ) -> Option<(DieUse, usize)> {
        let mut usable = dice_of(pool.usable(self.hand, kind));
        let spend = match &self.plan {
            _ if usable.clone().next().is_none() => return None,
            Some((plan, space)) => {
                let tokens = self.tray.spent.iter().enumerate();
                let spent = tokens.map(|(token, &spent)| u32::from(spent) << token).sum::<u32>();
                let blunts = !pool.failed_save.blunted.is_empty();
                let spent_alone = spent & !u32::from(blunts);
                let moment =
                    Moment { context: self.context?, hand: self.hand, spent: spent_alone, rest: self.rest, point };
                plan.advice(moment, roll, space.number(self.target)?, blunts && spent & 1 == 1)?
            }
            None => usable.find_map(|die| Some(Spend { die, class: betters(self.order.dice[die].does)? }))?,
        };
        self.hand &= !(1 << spend.die);
        let die = &self.order.dice[spend.die];
        self.tray.witness.spent(die, kind);
        Some((die.does, spend.class))
    }

    /// Rolls a pool as far as its critical wounds, and gives their number if they do more than other wounds.
    fn pool(&mut self, pool: &Pool, batch: &Batch, firing: &Firing, target_models: usize) -> u32 {
        let attacks = self.attacks(pool, batch, firing, target_models);
        let hits = match pool.hit {
            Some(_) => self.successes(pool, RollId::Hit, attacks, 0),
            None => Successes::new(attacks, 0),
        };
        let [rolls, automatic] = self.tray.after_hits(pool, hits);
        let wounds = self.successes(pool, RollId::Wound, rolls, automatic);
        self.rest = Rest::of_criticals(pool, wounds.critical());
        self.saves(pool, wounds.normal() + if pool.critical.is_some() { 0 } else { wounds.critical() });
        wounds.critical()
    }

    /// The hits or wounds of some dice, besides those that are automatic.
    fn successes(&mut self, pool: &Pool, roll: RollId, dice: u32, automatic: u32) -> Successes {
        let together = Together::of(pool, roll);
        let mut successes = Successes::new(automatic, 0);
        for die in self.together(pool, (roll, &together), dice, Counts::of(1, automatic)) {
            let class = together.class(die.test, die.face);
            successes += Successes::new((class == 1).into(), (class == 2).into());
        }
        successes
    }

    fn attacks(&mut self, pool: &Pool, batch: &Batch, firing: &Firing, target_models: usize) -> u32 {
        let (one_die, mut total, mut fresh) = (self.force.edition.rerolls_one_damage_die, 0, Vec::new());
        for (line, (shots, weapons, blast)) in batch.shooters(firing, target_models).into_iter().enumerate() {
            for _ in 0..weapons {
                let (roll, lowest) = shots.roll.roll_with_lowest(&mut self.tray.roller);
                self.tray.witness.dice("Attacks", None, [roll].into_iter().filter(|_| shots.roll.count() > 0));
                let is_poor = roll < shots.keep_from;
                let roll = if is_poor { self.tray.roll("Attacks re-roll", shots.roll) } else { roll };
                let extra = blast + shots.rapid_fire.map_or(0, |dice| self.tray.roll("Rapid Fire", dice));
                let roll = WeaponRoll { line, roll, kept: one_die.then(|| roll.wrapping_sub(lowest)), extra };
                total += roll.attacks(&shots);
                fresh.extend((!is_poor && shots.roll.count() > 0).then_some((roll, shots)));
            }
        }
        let rank = |roll: WeaponRoll| self.plan.as_ref().and_then(|(plan, _)| plan.rank(self.stage, roll));
        let poorest = fresh.into_iter().max_by_key(|&(roll, _)| (rank(roll), std::cmp::Reverse(roll.roll)));
        let Some((roll, shots)) = poorest else { return total };
        let (point, is_low) = (Point::Attacks { total, poorest: rank(roll) }, f64::from(roll.roll) < shots.roll.mean());
        if self.spend((pool, RollKind::Attacks), point, None, |_| is_low.then_some(0)).is_none() {
            return total;
        }
        let again = match roll.kept {
            Some(kept) => kept.wrapping_add(self.tray.roller.die(shots.roll.sides())),
            None => shots.roll.roll(&mut self.tray.roller),
        };
        self.tray.witness.dice("Attacks re-roll", None, [again].into_iter());
        total - roll.attacks(&shots) + shots.attacks(again, roll.extra)
    }
}
