//! When each held die of a volley is spent.

use rustc_hash::FxHashMap;

use super::{
    Moment, Point, Spend, Together, Waiting, WeaponRoll,
    expand::Builder,
    graph::{Graph, Node},
    moment::Context,
    stage::Stages,
};
use crate::{
    meter::{Metered, OverBudget},
    wh40k::{
        DieUse, RollKind,
        exact::WoundTrack,
        rules::{Firing, Standing, Volley},
    },
};

/// Past this many held dice or single damage re-rolls, their combinations alone are over any budget.
const MAX_DICE: usize = 12;

/// The moments of a volley that have been met, by their numbers in its graph.
pub(super) struct Moments {
    pub stages: Stages,
    /// What each held die does.
    pub uses: Vec<DieUse>,
    pub contexts: Vec<Context>,
    pub context_numbers: FxHashMap<Context, u32>,
    pub numbers: FxHashMap<Moment, usize>,
}

impl Moments {
    /// Forgets what cannot matter any more, so that moments with the same future are one.
    pub fn plain(&self, mut moment: Moment) -> Moment {
        let context = &self.contexts[moment.context as usize];
        let stage = context.stage.map(|stage| &self.stages.all[stage]);
        moment.hand &= match stage.filter(|stage| stage.batch == context.batch) {
            Some(stage) => stage.useful[moment.point.next_roll() as usize],
            None => self.stages.useful[context.batch],
        };
        if context.waiting.is_empty() {
            moment.spent &= stage.map_or(0, super::stage::Stage::token);
        }
        if let (Point::Damage { roll, .. }, Some(stage)) = (&mut moment.point, stage)
            && stage.pool.usable(moment.hand, RollKind::Damage) == 0
        {
            *roll = roll.settled();
        }
        moment
    }
}

/// It serves every state of the target that is like the one that it was made for.
pub(crate) struct Plan {
    pub(super) moments: Moments,
    pub(super) graph: Graph,
    /// A lane is a state shifted left by this, with a bit that says whether a first failed save has been shrugged off.
    pub(super) shift: u32,
    /// What each state is worth as the volley begins.
    pub(super) worth: Vec<f64>,
    /// Roughly how many numbers it holds.
    pub(super) size: usize,
}

impl Plan {
    /// `end` is what each state is worth to the attacker once the volley is over.
    pub(super) fn new(
        volley: &mut Volley,
        track: &mut WoundTrack,
        (firing, start): (&Firing, &Standing),
        end: &[f64],
    ) -> Metered<Self> {
        let (order, meter) = (volley.order(firing, start), track.meter);
        if order.dice.len().max(order.tokens as usize) > MAX_DICE {
            return Err(OverBudget);
        }
        let stages = Stages::new(volley, &order, (firing, start), track.space, meter)?;
        let shift = u32::from(stages.all.iter().any(|stage| !stage.pool.failed_save.blunted.is_empty()));
        let uses = order.dice.iter().map(|die| die.does).collect();
        let (contexts, context_numbers, numbers) = Default::default();
        let mut moments = Moments { stages, uses, contexts, context_numbers, numbers };
        let (nodes, size) = Builder::build(&mut moments, track, (&order, firing), shift)?;
        let end: Vec<f64> = (0..end.len() << shift).map(|lane| end[lane >> shift]).collect();
        let mut graph = Graph::new(nodes, end.len());
        let worth = graph.solve(&end, meter)?.into_iter().step_by(1 << shift).collect();
        Ok(Self { moments, graph, shift, worth, size })
    }

    /// The stage that a batch is against a state, and one that stands for its critical wounds while they wait.
    pub fn stage(&self, batch: usize, target: usize) -> [usize; 2] {
        let stage = self.moments.stages.by_state[batch][target];
        [stage, self.moments.stages.all[stage].criticals_like]
    }

    /// The number of a context, unless it is too remote to have been planned for.
    pub fn context(&self, batch: usize, stage: usize, waiting: Waiting) -> Option<u32> {
        self.moments.context_numbers.get(&Context { batch, stage: Some(stage), waiting }).copied()
    }

    /// The rank of a weapon's roll among those that could be re-rolled.
    pub fn rank(&self, stage: usize, roll: WeaponRoll) -> Option<u32> {
        self.moments.stages.all[stage].attacks.rank(roll)
    }

    /// The die to spend now, if any. `roll` is the one that has just been seen.
    pub fn advice(&self, mut moment: Moment, roll: Option<&Together>, target: usize, blunted: bool) -> Option<Spend> {
        if let (Point::After { seen, .. }, Some(roll)) = (&mut moment.point, roll) {
            let stage = self.moments.contexts[moment.context as usize].stage?;
            let usable = self.moments.stages.all[stage].pool.usable(moment.hand, roll.kind);
            *seen = roll.within(*seen, Together::reach(&self.moments.uses, usable));
        }
        let node = *self.moments.numbers.get(&self.moments.plain(moment))?;
        let Node::Choice { options, picks, .. } = &self.graph.nodes[node] else { return None };
        let lane = target << self.shift | usize::from(blunted && self.shift > 0);
        Some(options[usize::from(picks[lane].checked_sub(1)?)].1)
    }
}
