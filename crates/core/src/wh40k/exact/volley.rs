//! A whole volley: each pool in turn on the same distribution of the target's states.
//!
//! Where critical wounds wait for the end of the volley, their number is a second variable: the solver keeps a branch,
//! a distribution over the states, for each count so far. If Bₖ is the branch with k of them and T is what one does, they
//! land as Σ Bₖ·Tᵏ. Horner's rule, ((Bₙ·T + Bₙ₋₁)·T + …)·T + B₀, does that with one transition for each branch.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::{
    Space, WoundTrack,
    held::Planner,
    joint::Copies,
    pool::{PoolSolver, criticals_are_failed_saves, size},
    spread::{Spread, Spreads},
};
use crate::{
    dice::Dist,
    meter::{Meter, Metered, OverBudget},
    num::real,
    wh40k::{
        means::Means,
        rules::{Batch, Extra, Firing, FiringOrder, Pool, PoolId, Shooters, Standing, Volley},
        working::{Losses, Portion, Worksheet},
    },
};

/// Past this many once-only effects, their combinations alone are over any budget.
const MAX_TOKENS: u32 = 12;

/// The number of attacks that some weapons make.
pub(crate) fn attacks(shooters: &Shooters, meter: &Meter) -> Metered<Dist> {
    let mut total = Dist::certain(0);
    for &(shots, weapons, blast) in shooters {
        if shots.roll.count() == 0
            && let Some(added) = shots.added(blast)
        {
            total = total.shifted(((shots.roll.lowest() + added) * weapons) as usize);
            continue;
        }
        let one = shots.dist(blast);
        let all = match one.chances() {
            [_] => Dist::certain(one.first() * weapons as usize),
            _ => Copies::new(one.into(), false).exactly(weapons as usize, meter)?.rows.swap_remove(0),
        };
        meter.spend_product(total.chances().len(), all.chances().len())?;
        total = total.plus(&all);
        meter.trim(&mut total);
    }
    Ok(total)
}

/// What a solver does besides solving.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Plain,
    /// Keeps the accounts that the working needs.
    Explaining,
    /// Keeps each pool's effect on each state, for the many volleys of a duel.
    Remembering,
    /// Keeps what it often needs, for one attack that is made in many ways.
    Comparing,
}

type Numbered = (PoolId, Rc<Pool>);

/// Critical wounds that wait for the end of the volley.
struct Held {
    pool: Rc<Pool>,
    /// Branches whose counts of these differ by one are this far apart.
    stride: usize,
    batches: Vec<usize>,
}

pub(crate) struct Solver<'a> {
    pub volley: Volley<'a>,
    target: WoundTrack<'a>,
    mode: Mode,
    /// For each pool, with its critical wounds counted apart or merged.
    sums: Vec<[Option<PoolSolver>; 2]>,
    /// It takes over if a player holds a die.
    pub planner: Planner<'a>,
}

impl<'a> Solver<'a> {
    pub fn new(volley: Volley<'a>, space: &'a Space, meter: &'a Meter, mode: Mode) -> Self {
        let target = WoundTrack::new(volley.setting.target, space, meter, mode == Mode::Explaining);
        Self { volley, target, mode, sums: Vec::new(), planner: Planner::default() }
    }

    pub fn space(&self) -> &'a Space {
        self.target.space
    }

    /// Sorts states into those that a volley treats alike, and gives one of each sort.
    pub fn alike_targets(&self, states: Dist) -> impl Iterator<Item = (&'a Standing, Dist)> + use<'a> {
        let space = self.target.space;
        let parts = states.split(|state| self.volley.likeness(&space.states[state]));
        parts.into_iter().map(|(_, part)| (&space.states[part.first()], part))
    }

    /// The target's states after a volley, from states that are all like `start`.
    pub fn fire(
        &mut self,
        firing: &Firing,
        start: &Standing,
        from: Dist,
        mut sheet: Option<&mut Worksheet>,
    ) -> Metered<Dist> {
        let (meter, known) = (self.target.meter, self.volley.size());
        let order = self.volley.order(firing, start);
        if !order.dice.is_empty() {
            let (parts, remember) = ((&mut self.volley, &mut self.target), self.mode == Mode::Remembering);
            return self.planner.fire(parts, (firing, start), &from, remember, sheet);
        }
        let tokens = Some(order.tokens).filter(|&tokens| tokens <= MAX_TOKENS).ok_or(OverBudget)?;
        meter.borrow(from.chances().len().saturating_mul(1 << tokens))?;
        let mut branches: Spreads =
            smallvec![Spread::from(if tokens == 0 { from } else { from.map(|state| state << tokens) })];
        let mut held: Vec<Held> = Vec::new();
        let mut before = sheet.is_some().then(|| self.take_account(&mut branches, tokens));
        let mut record = |solver: &Self, sheet: &mut Option<&mut Worksheet>, branches: &mut [Spread], part: Portion| {
            if let (Some(sheet), Some(before)) = (sheet, &mut before) {
                let after = solver.take_account(branches, tokens);
                let losses =
                    Losses { wounds: after.wounds - before.wounds, models: before.models - after.models, ..after };
                sheet.add_losses(&order, part, losses);
                *before = after;
            }
        };

        for (index, batch) in order.batches.iter().enumerate() {
            let (_, pool) = self.volley.pool(&order, batch, start);
            // With nothing held and nothing to come, waiting changes nothing.
            let waits = pool.held && pool.has_criticals() && (index + 1 < order.batches.len() || !held.is_empty());
            if waits {
                hold(&mut held, pool, index, &mut branches);
            }
            let stride = held.last().filter(|_| waits).map(|held| held.stride);
            let shooters = batch.shooters(firing, start.models);
            branches = self.fire_batch(&order, batch, &shooters, branches, stride, sheet.as_deref_mut())?;
            record(self, &mut sheet, &mut branches, Portion::Pool(index));
            for extra in &batch.mortals {
                self.inflict(extra, firing, tokens, &mut branches)?;
                record(self, &mut sheet, &mut branches, Portion::Mortals(extra.rule));
            }
        }
        for (index, class) in held.iter().enumerate() {
            let counts = held.get(index + 1).map_or(branches.len(), |next| next.stride / class.stride);
            branches = branches
                .chunks_mut(counts.max(1))
                .map(|chunk| self.land(&class.pool, chunk))
                .collect::<Metered<_>>()?;
            record(self, &mut sheet, &mut branches, Portion::Held(&class.batches));
        }
        for extra in &order.late_mortals {
            self.inflict(extra, firing, tokens, &mut branches)?;
            record(self, &mut sheet, &mut branches, Portion::Mortals(extra.rule));
        }
        meter.keep(self.volley.size() - known)?;

        let mut states = branches.pop().unwrap_or_default().states;
        meter.trim(&mut states);
        Ok(if tokens == 0 { states } else { states.map(|index| index >> tokens) })
    }

    /// Empties the branches' ledgers into a losses, with the mean wounds lost and models alive so far.
    fn take_account(&self, branches: &mut [Spread], tokens: u32) -> Losses {
        let mut losses = Losses::default();
        for branch in branches {
            losses.ledger.mix(&std::mem::take(&mut branch.ledger), 1.0);
            for (index, chance) in branch.states.outcomes() {
                let standing = &self.target.space.states[index >> tokens];
                losses.wounds += chance * real(standing.lost * self.target.force.wound_size);
                losses.models += chance * real(standing.models);
            }
        }
        losses
    }

    /// Fires one pool at every branch. With a `stride`, its critical wounds become new branches.
    fn fire_batch(
        &mut self,
        order: &FiringOrder<'a>,
        batch: &Batch<'a>,
        shooters: &Shooters,
        branches: Spreads,
        stride: Option<usize>,
        mut sheet: Option<&mut Worksheet>,
    ) -> Metered<Spreads> {
        let (space, meter) = (self.target.space, self.target.meter);
        let mut after: Spreads = smallvec![Spread::default(); branches.len()];
        let mut numbers = 0;
        for (index, branch) in branches.into_iter().enumerate() {
            meter.spend(Meter::OVERHEAD + 4 * branch.width())?;
            for ((id, pool), part) in self.by_pool(order, batch, branch.states) {
                if let Some(sheet) = &mut sheet {
                    let now = &space.states[part.first() >> order.tokens];
                    let attacks = attacks(shooters, meter)?;
                    let means = Means::of(&pool, attacks.mean(), || attacks);
                    sheet.add_rolls(&self.volley, (order, batch), (now, &pool), means, part.total());
                }
                let merged = stride.is_none() && criticals_are_failed_saves(&pool);
                let mut by_criticals = self.strike(id, &pool, merged, shooters, part)?;
                let Some(stride) = stride else {
                    after[index].absorb(self.land(&pool, &mut by_criticals)?);
                    continue;
                };
                numbers += size(&by_criticals);
                let needed = by_criticals.len().saturating_mul(stride).saturating_add(index);
                meter.borrow(needed.saturating_mul(10).saturating_add(numbers))?;
                for (criticals, mut spread) in by_criticals.into_iter().enumerate() {
                    meter.trim(&mut spread.states);
                    if spread.width() > 0 {
                        let place = index + criticals * stride;
                        after.resize_with(after.len().max(place + 1), Spread::default);
                        after[place].absorb(spread);
                    }
                }
            }
        }
        Ok(after)
    }

    /// Splits states by the pool that the batch is against each.
    fn by_pool(&mut self, order: &FiringOrder<'a>, batch: &Batch<'a>, states: Dist) -> SmallVec<[(Numbered, Dist); 1]> {
        let space = self.target.space;
        let mut pool_at = |index: usize| self.volley.pool(order, batch, &space.states[index >> order.tokens]);
        let parts = match states.chances() {
            [] => SmallVec::new(),
            _ if order.has_one_pool() => [(0, states)].into(),
            _ => states.split(|index| pool_at(index).0),
        };
        parts.into_iter().map(|(_, part)| (pool_at(part.first()), part)).collect()
    }

    fn strike(
        &mut self,
        id: PoolId,
        pool: &Rc<Pool>,
        merged: bool,
        shooters: &Shooters,
        from: Dist,
    ) -> Metered<Spreads> {
        let remember = matches!(self.mode, Mode::Remembering | Mode::Comparing);
        self.sums.resize_with(self.sums.len().max(id + 1), || [None, None]);
        let sums = match &mut self.sums[id][usize::from(merged)] {
            Some(sums) => sums,
            empty => empty.insert(PoolSolver::new(Rc::clone(pool), merged, remember, &self.target)?),
        };
        let meter = self.target.meter;
        match self.mode {
            Mode::Remembering => sums.strike_remembering(shooters, &from, meter),
            Mode::Comparing => sums.strike_again(shooters, from, meter),
            Mode::Plain | Mode::Explaining => sums.strike(shooters, from, meter),
        }
    }

    /// Lands a pool's critical wounds by Horner's rule, given the spread for each number of them.
    fn land(&mut self, pool: &Pool, by_criticals: &mut [Spread]) -> Metered<Spread> {
        if let [only] = by_criticals {
            return Ok(std::mem::take(only));
        }
        let meter = self.target.meter;
        let devastating = match (&pool.critical, &pool.critical_saves) {
            (Some(critical), Some(saves)) => Some(self.target.against(critical, saves, pool.tokens)?),
            (Some(critical), None) => Some(self.target.sure(critical, pool.tokens, true)?),
            (None, _) => None,
        };
        let mortals = pool
            .critical_mortals
            .as_ref()
            .map(|mortals| Ok((self.target.sure(&mortals.point, pool.tokens, false)?, mortals.of_one_roll())));
        let mortals = mortals.transpose()?;
        let (mut sum, mut scratch) = (Spread::default(), Spread::default());
        for (criticals, spread) in by_criticals.iter_mut().enumerate().rev() {
            if let Some((point, points)) = &mortals {
                sum = point.repeat(points, sum, meter)?;
                // Every Devastating Wound lands before the first of these mortal wounds.
                for step in devastating.iter().cycle().take(criticals) {
                    step.advance(spread, &mut scratch, meter)?;
                }
            } else if let Some(step) = &devastating {
                step.advance(&mut sum, &mut scratch, meter)?;
            }
            sum.absorb(std::mem::take(spread));
        }
        Ok(sum)
    }

    fn inflict(&mut self, extra: &Extra, firing: &Firing, tokens: u32, branches: &mut [Spread]) -> Metered<()> {
        self.target.suffer(&extra.due(firing), tokens, branches)
    }
}

/// Starts to hold a pool's critical wounds. They join the last ones held if they do the same.
fn hold(held: &mut Vec<Held>, pool: Rc<Pool>, batch: usize, branches: &mut Spreads) {
    let alike = |last: &Held| {
        last.pool.critical == pool.critical
            && last.pool.critical_mortals == pool.critical_mortals
            && (pool.critical.is_none() || pool.critical_mortals.is_none())
    };
    match held.last_mut() {
        Some(last) if alike(last) => last.batches.push(batch),
        last => {
            let stride = branches.len().next_multiple_of(last.map_or(1, |last| last.stride));
            branches.resize_with(stride, Spread::default);
            held.push(Held { pool, stride, batches: vec![batch] });
        }
    }
}
