//! One unit's volleys at another. Few things depend on state, so firing orders and pools are kept by those.

mod order;
mod readied;
mod setting;

use std::{borrow::Cow, rc::Rc};

pub(crate) use order::{Batch, Extra, FiringOrder, Shooters};
pub(crate) use readied::Readied;
use rustc_hash::FxHashMap;
pub(crate) use setting::{Arm, Setting, Slot, Weapons};

use super::{
    Firing, Groups, Hand, Notes, Pool, Shots, Standing, Vigour, dice_of,
    strike::{Facing, Strike},
};
use crate::{dice::Dice, wh40k::RollKind};

/// Equal pools of one [`Volley`] have equal numbers, counted from 0.
pub(crate) type PoolId = usize;

/// All that a firing order can read of the two units' states.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    attacking: [Groups; 2],
    present: [Groups; 2],
    vigour: [Vigour; 2],
}

#[derive(Clone)]
pub(crate) struct Volley<'a> {
    pub setting: Setting<'a>,
    arms: Vec<Arm<'a>>,
    latest: Option<(Key, Rc<FiringOrder<'a>>)>,
    orders: FxHashMap<Key, Rc<FiringOrder<'a>>>,
    /// Most volleys have one pool, which then needs no table.
    first_pool: Option<Rc<Pool>>,
    pools: FxHashMap<Rc<Pool>, PoolId>,
    /// Roughly how many values the firing orders and pools hold.
    size: usize,
}

impl<'a> Volley<'a> {
    pub fn new(setting: Setting<'a>, arms: Vec<Arm<'a>>) -> Self {
        let (orders, pools) = Default::default();
        Self { setting, arms, latest: None, orders, first_pool: None, pools, size: 0 }
    }

    /// The same weapons, with nothing remembered.
    pub fn fresh(&self) -> Self {
        Self::new(self.setting.clone(), self.arms.clone())
    }

    /// What comes before this volley, with the same weapons ready.
    pub fn prelude(&self) -> Self {
        let slot = Slot { prelude: true, ..self.setting.slot };
        Self::new(Setting { slot, ..self.setting.clone() }, self.arms.clone())
    }

    /// Takes up other weapons. Pools keep their numbers, and the same weapons in another order keep their pools.
    ///
    /// Says whether the weapons are the same.
    pub fn rearm(&mut self, arms: Vec<Arm<'a>>) -> bool {
        let same = arms.len() == self.arms.len() && arms.iter().all(|arm| self.arms.iter().any(|known| known.is(arm)));
        self.orders.extend(self.latest.take());
        self.orders.retain(|_, order| same && Rc::get_mut(order).map(|order| order.follow(&arms)).is_some());
        self.arms = arms;
        same
    }

    /// The groups that have a weapon to use.
    pub fn armed(&self) -> Groups {
        self.arms.iter().fold(0, |groups, arm| groups | 1 << arm.group)
    }

    /// Its weapons, each by its group's place in the unit and its own in the group.
    pub fn weapon_places(&self) -> impl Iterator<Item = [usize; 2]> {
        self.arms.iter().filter_map(|arm| {
            let group = &self.setting.attacker.groups[arm.group];
            Some([group.listed, group.sheet.weapons.iter().position(|weapon| std::ptr::eq(weapon, arm.weapon))?])
        })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Keeps a long run on units of many groups from filling memory. It renumbers the pools.
    pub fn forget_if_large(&mut self) {
        if self.size > 1_000_000 {
            *self = self.fresh();
        }
    }

    /// States of the target with the same likeness get the same volley. Blast counts models in fives.
    pub fn likeness(&self, target: &Standing) -> (Groups, usize, Vigour) {
        (target.present, target.models / 5, self.setting.meeting.vigour(1 - self.setting.side, target))
    }

    pub fn order(&mut self, firing: &Firing, target: &Standing) -> Rc<FiringOrder<'a>> {
        let vigour = [firing.vigour, self.setting.meeting.vigour(1 - self.setting.side, target)];
        let key = Key { attacking: firing.groups, present: [firing.present, target.present], vigour };
        match &self.latest {
            Some((latest, order)) if *latest == key => Rc::clone(order),
            _ => self.other_order(key, firing),
        }
    }

    #[cold]
    fn other_order(&mut self, key: Key, firing: &Firing) -> Rc<FiringOrder<'a>> {
        let order = self.orders.get(&key).cloned().unwrap_or_else(|| {
            let order = Rc::new(FiringOrder::new(&self.setting, &self.arms, firing, (key.present[1], key.vigour[1])));
            self.size += order.batches.iter().map(|batch| 40 + 4 * batch.readied.size()).sum::<usize>();
            order
        });
        if let Some((key, order)) = self.latest.replace((key, Rc::clone(&order))) {
            self.orders.insert(key, order);
        }
        order
    }

    /// A batch's pool against the target as it stands now.
    pub fn pool(&mut self, order: &FiringOrder<'a>, batch: &Batch<'a>, now: &Standing) -> (PoolId, Rc<Pool>) {
        let facing = Facing::new(&self.setting, batch.precision, now);
        if let Some((_, id, pool)) = batch.pools.borrow().iter().find(|known| known.0 == facing) {
            return (*id, Rc::clone(pool));
        }
        self.new_pool(order, batch, facing)
    }

    /// The same without its number. Against one group there is only one, which spares the lookup.
    pub fn pool_of<'b>(&mut self, order: &FiringOrder<'a>, batch: &'b Batch<'a>, now: &Standing) -> Cow<'b, Rc<Pool>> {
        if order.has_one_pool() {
            Cow::Borrowed(batch.only_pool.get_or_init(|| self.pool(order, batch, now).1))
        } else {
            Cow::Owned(self.pool(order, batch, now).1)
        }
    }

    fn strike<'s>(&'s self, order: &FiringOrder<'a>, batch: &'s Batch<'a>, facing: Facing) -> Strike<'s, 'a> {
        Strike::new(&self.setting, &self.setting.scene(order.start), &batch.readied, batch.damaged, facing)
    }

    #[cold]
    fn new_pool(&mut self, order: &FiringOrder<'a>, batch: &Batch<'a>, facing: Facing) -> (PoolId, Rc<Pool>) {
        let strike = self.strike(order, batch, facing);
        let mut pool = strike.pool(order.tokens, batch.token, &mut Notes::default());
        pool.held_dice = strike.usable_dice(&order.dice, &pool);
        let (pool, next) = (Rc::new(pool), self.pools.len() + 1);
        self.size += 40 * (1 + pool.saves.len());
        let is_first = *self.first_pool.get_or_insert_with(|| Rc::clone(&pool)) == pool;
        let id = if is_first { 0 } else { *self.pools.entry(Rc::clone(&pool)).or_insert(next) };
        batch.pools.borrow_mut().push((facing, id, Rc::clone(&pool)));
        (id, pool)
    }

    /// The group that a batch hits first, and the reasons behind its pool.
    pub fn explain(&self, order: &FiringOrder<'a>, batch: &Batch<'a>, now: &Standing) -> (usize, Notes) {
        let facing = Facing::new(&self.setting, batch.precision, now);
        let (strike, mut notes) = (self.strike(order, batch, facing), Notes::recording());
        Shots::new(&strike.scene, batch.readied.arm, &strike.offence, &mut notes);
        strike.pool(order.tokens, batch.token, &mut notes);
        (facing.first, notes)
    }

    /// Whether any roll of the dice changes either unit.
    pub fn can_harm(&mut self, firing: &Firing, target: &Standing) -> bool {
        let order = self.order(firing, target);
        let (mut failed_saves, mut sure_saves) = (0, Hand::MAX);
        for batch in &order.batches {
            let pool = self.pool_of(&order, batch, target);
            let hits =
                || batch.most_attacks(firing, target.models) * u64::from(1 + pool.sustained.map_or(0, Dice::highest));
            if let Some([damage, wounds]) = pool.summed {
                return hits() * damage as u64 >= wounds as u64;
            }
            let first = Facing::new(&self.setting, batch.precision, target).first;
            let usable = dice_of(pool.usable(sure_saves, RollKind::Save));
            sure_saves =
                usable.filter(|&die| order.dice[die].saves_surely(pool.saves[first])).map(|die| 1 << die).sum();
            let blunted = pool.failed_save.blunted.get(first).and_then(Option::as_ref);
            let shrugs = blunted.is_some_and(|blunted| blunted.damage(0, blunted.melta.map_or(0, Dice::highest)) == 0);
            let stopped = u64::from(sure_saves.count_ones() + u32::from(shrugs));
            failed_saves += if stopped == 0 { 1 } else { hits() };
            if failed_saves > stopped || pool.can_bypass_saves() || !batch.mortals.is_empty() {
                return true;
            }
        }
        !order.late_mortals.is_empty() || order.can_backfire()
    }
}
