//! Each pool that a volley's batches can be, by the state of the target when their turn comes.

use std::rc::Rc;

use super::attacks::AttackRolls;
use crate::{
    dice::Dist,
    meter::{Meter, Metered},
    wh40k::{
        RollKind,
        exact::{Space, attacks},
        rules::{DamageReroll, Firing, FiringOrder, Hand, Pool, Standing, Volley},
    },
};

/// A batch as one pool.
pub(super) struct Stage {
    pub batch: usize,
    pub pool: Rc<Pool>,
    /// A state of the target that it is this pool against.
    pub state: usize,
    /// Its rolls for attacks if one can be re-rolled, and otherwise only their totals.
    pub attacks: AttackRolls,
    /// The first stage whose critical wounds do the same as its own.
    pub criticals_like: usize,
    /// For each kind of roll, the dice that can be spent on it or on any later one of the volley.
    pub useful: [Hand; 5],
}

impl Stage {
    /// The bit of its own single damage re-roll, if it has one.
    pub fn token(&self) -> u32 {
        match self.pool.failed_save.reroll {
            DamageReroll::Once { token, .. } => 1 << token,
            DamageReroll::None | DamageReroll::Every => 0,
        }
    }
}

pub(super) struct Stages {
    pub all: Vec<Stage>,
    /// For each batch, its stage against each state.
    pub by_state: Vec<Vec<usize>>,
    /// For each batch and for the end of the volley, the dice that can be spent from then on.
    pub useful: Vec<Hand>,
}

fn criticals_are_alike(one: &Pool, other: &Pool) -> bool {
    let of = |pool: &Pool| (pool.usable(Hand::MAX, RollKind::Damage), pool.held);
    one.critical == other.critical && one.critical_mortals == other.critical_mortals && of(one) == of(other)
}

impl Stages {
    pub fn new<'a>(
        volley: &mut Volley<'a>,
        order: &FiringOrder<'a>,
        (firing, start): (&Firing, &Standing),
        space: &Space,
        meter: &Meter,
    ) -> Metered<Self> {
        let mut stages = Self { all: Vec::new(), by_state: Vec::new(), useful: Vec::new() };
        let one_die = volley.setting.target.edition.rerolls_one_damage_die;
        let first_state = space.number(start).unwrap_or(0);
        for (index, batch) in order.batches.iter().enumerate() {
            meter.spend_product(space.len(), Meter::OVERHEAD)?;
            let (shooters, mut by_state) = (batch.shooters(firing, start.models), Vec::with_capacity(space.len()));
            for (state, standing) in space.states.iter().enumerate() {
                // A state that this batch cannot meet needs no pool of its own.
                let groups =
                    if index == 0 { standing.present ^ start.present } else { standing.present & !start.present };
                let state = if groups == 0 { state } else { first_state };
                let pool = volley.pool(order, batch, &space.states[state]).1;
                let is_it =
                    |stage: &Stage| stage.batch == index && (Rc::ptr_eq(&stage.pool, &pool) || stage.pool == pool);
                let place = stages.all.iter().position(is_it).unwrap_or(stages.all.len());
                by_state.push(place);
                if place < stages.all.len() {
                    continue;
                }
                let is_rolled = shooters.iter().any(|(shots, ..)| shots.roll.count() > 0);
                let attacks = if is_rolled && pool.usable(Hand::MAX, RollKind::Attacks) != 0 {
                    AttackRolls::new(&shooters, one_die, meter)?
                } else {
                    AttackRolls::settled(&attacks(&shooters, meter)?)
                };
                // Devastating Wounds land before their pool's mortal wounds, so two pools of both cannot be merged.
                let merges = pool.critical.is_none() || pool.critical_mortals.is_none();
                let like = stages.all.iter().position(|other| merges && criticals_are_alike(&other.pool, &pool));
                let criticals_like = like.unwrap_or(place);
                stages.all.push(Stage { batch: index, pool, state, attacks, criticals_like, useful: [0; 5] });
            }
            stages.by_state.push(by_state);
        }
        stages.find_useful();
        Ok(stages)
    }

    fn find_useful(&mut self) {
        let waits = |stage: &&Stage| stage.pool.held && stage.pool.critical.is_some();
        let last = self.all.iter().filter(waits).fold(0, |hand, it| hand | it.pool.usable(Hand::MAX, RollKind::Damage));
        self.useful = vec![last; self.by_state.len() + 1];
        for stage in self.all.iter_mut().rev() {
            let mut hand = self.useful[stage.batch + 1];
            for kind in (0..5).rev() {
                let is_rolled = kind != RollKind::Attacks as usize || !stage.attacks.ranked.is_empty();
                hand |= if is_rolled { stage.pool.held_dice[kind] } else { 0 };
                stage.useful[kind] = hand;
            }
            self.useful[stage.batch] |= hand;
        }
    }
}

impl AttackRolls {
    fn settled(totals: &Dist) -> Self {
        let outcomes = totals.outcomes().map(|(total, chance)| ((crate::num::narrow(total), None), chance));
        Self { ranked: Vec::new(), outcomes: outcomes.collect() }
    }
}
