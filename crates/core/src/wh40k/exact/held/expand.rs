//! Builds a volley's graph moment by moment, and says what follows those between its pools.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{
    Counts, Moment, Point, Rest, RollId, Seen, Spend,
    damage::Source,
    graph::{Cause, Node},
    moment::Context,
    plan::Moments,
    stage::Stage,
    together::Reach,
};
use crate::{
    dice::Dist,
    meter::{Meter, Metered},
    num::narrow,
    wh40k::{
        DieUse, RollKind,
        exact::{WoundTrack, transition::Transition},
        rules::{Firing, FiringOrder, Hand, Pool, Unsaved, dice_of},
    },
};

/// Each way that some dice can fall, by their number.
type Listing = Vec<Vec<(Seen, f64)>>;

pub(super) struct Builder<'b, 't, 'a> {
    pub moments: &'b mut Moments,
    pub track: &'b mut WoundTrack<'t>,
    order: &'b FiringOrder<'a>,
    firing: &'b Firing,
    pub shift: u32,
    nodes: Vec<Node>,
    /// The moments that have a number and no node yet.
    open: Vec<(usize, Moment)>,
    pub size: usize,
    pub listings: FxHashMap<(usize, RollId, Reach), Listing>,
    pub steps: FxHashMap<(usize, Source), Rc<Transition>>,
}

impl<'b, 't, 'a> Builder<'b, 't, 'a> {
    /// The nodes of a volley, and roughly how many numbers they hold.
    pub fn build(
        moments: &'b mut Moments,
        track: &'b mut WoundTrack<'t>,
        (order, firing): (&'b FiringOrder<'a>, &'b Firing),
        shift: u32,
    ) -> Metered<(Vec<Node>, usize)> {
        let (nodes, open, listings, steps) = Default::default();
        let mut builder = Self { moments, track, order, firing, shift, nodes, open, size: 0, listings, steps };
        let start = Moment { context: 0, hand: Hand::MAX, spent: 0, rest: Rest::default(), point: Point::Begin };
        builder.enter(start, Context { batch: 0, stage: None, waiting: super::Waiting::new() }, Point::Begin);
        let (meter, lanes) = (builder.track.meter, builder.lanes());
        while let Some((number, moment)) = builder.open.pop() {
            let before = builder.size;
            let node = builder.expand(moment)?;
            builder.size += node.size(lanes) + 12;
            builder.nodes[number] = node;
            meter.spend((builder.size - before) * Meter::OVERHEAD / 3)?;
            meter.borrow(builder.nodes.len().saturating_mul(lanes).saturating_add(builder.size))?;
        }
        Ok((builder.nodes, builder.size))
    }

    pub fn lanes(&self) -> usize {
        self.track.space.len() << self.shift
    }

    pub fn number(&mut self, moment: Moment) -> usize {
        let moment = self.moments.plain(moment);
        *self.moments.numbers.entry(moment).or_insert_with(|| {
            self.open.push((self.nodes.len(), moment));
            self.nodes.push(Node::End);
            self.nodes.len() - 1
        })
    }

    /// The number of a node that is no moment of its own.
    pub fn add(&mut self, node: Node) -> usize {
        match node {
            Node::Chance(edges) if edges.len() == 1 => edges[0].0,
            node => {
                self.size += node.size(self.lanes());
                self.nodes.push(node);
                self.nodes.len() - 1
            }
        }
    }

    pub fn enter(&mut self, moment: Moment, context: Context, point: Point) -> usize {
        let Moments { contexts, context_numbers, .. } = self.moments;
        let context = *context_numbers.entry(context).or_insert_with_key(|context| {
            contexts.push(context.clone());
            narrow(contexts.len() - 1)
        });
        self.number(Moment { context, point, ..moment })
    }

    pub fn context(&self, moment: Moment) -> &Context {
        &self.moments.contexts[moment.context as usize]
    }

    pub fn stage_number(&self, moment: Moment) -> usize {
        self.context(moment).stage.unwrap_or(0)
    }

    pub fn stage(&self, moment: Moment) -> &Stage {
        &self.moments.stages.all[self.stage_number(moment)]
    }

    pub fn chance(&mut self, outcomes: impl IntoIterator<Item = (Moment, f64)>) -> Node {
        Node::Chance(outcomes.into_iter().map(|(moment, chance)| (self.number(moment), chance)).collect())
    }

    pub fn go(&mut self, moment: Moment) -> Node {
        self.chance([(moment, 1.0)])
    }

    /// Goes on by a kind that each lane has.
    pub fn split<K: PartialEq + Copy>(
        &mut self,
        kinds: &[K],
        mut next: impl FnMut(&mut Self, K) -> Metered<usize>,
    ) -> Metered<Node> {
        let (mut known, mut nodes) = (Vec::<(K, usize)>::new(), Vec::with_capacity(kinds.len()));
        for &kind in kinds {
            if known.iter().all(|known| known.0 != kind) {
                known.push((kind, next(self, kind)?));
            }
            nodes.extend(known.iter().find(|known| known.0 == kind).map(|known| known.1));
        }
        Ok(if let [(_, only)] = known[..] { Node::Chance(vec![(only, 1.0)]) } else { Node::Split(nodes) })
    }

    pub fn choice(&mut self, keep: Node, options: Vec<(usize, Spend)>, kind: RollKind) -> Node {
        if options.is_empty() {
            return keep;
        }
        Node::Choice { keep: self.add(keep), options, by_target: kind == RollKind::Save, picks: Vec::new() }
    }

    /// The held dice that may be spent on a roll now, with what each does. Of dice that are alike, only the first.
    pub fn spendable(&self, moment: Moment, kind: RollKind) -> Vec<(usize, DieUse)> {
        let Moments { stages, uses, .. } = &*self.moments;
        let usable = dice_of(self.stage(moment).pool.usable(moment.hand, kind));
        let are_alike = |one: usize, other: usize| {
            let mut hands = stages.all.iter().flat_map(|stage| stage.pool.held_dice);
            uses[one] == uses[other] && hands.all(|hand| hand >> one & 1 == hand >> other & 1)
        };
        let is_first = |&die: &usize| !usable.clone().any(|other| other < die && are_alike(other, die));
        usable.clone().filter(is_first).map(|die| (die, uses[die])).collect()
    }

    fn expand(&mut self, moment: Moment) -> Metered<Node> {
        Ok(match moment.point {
            Point::Begin => self.begin(moment)?,
            Point::Attacks { total, poorest } => self.attacks(moment, total, poorest),
            Point::Attacked(dice) => {
                self.go(moment.at(Point::Before { roll: RollId::Hit, dice, counts: Counts::default() }))
            }
            Point::Before { roll, dice, counts } => self.before(moment, roll, dice, counts)?,
            Point::After { roll, seen } => self.after(moment, roll, seen),
            Point::Hit(hits) => self.hit(moment, hits)?,
            Point::Wounded(wounds) => self.wounded(moment, wounds),
            Point::Resolve => self.resolve(moment)?,
            Point::Through { critical } => self.through(moment, critical)?,
            Point::Damage { critical, roll } => self.damage(moment, critical, roll)?,
            Point::Extras(place) => self.extras(moment, place)?,
        })
    }

    fn begin(&mut self, moment: Moment) -> Metered<Node> {
        let mut context = self.context(moment).clone();
        if context.stage.is_some() {
            let outcomes = self.stage(moment).attacks.outcomes.clone();
            let can_change = self.stage(moment).pool.usable(moment.hand, RollKind::Attacks) != 0;
            let point = |total, poorest: Option<u32>| match poorest {
                Some(_) if can_change => Point::Attacks { total, poorest },
                _ => Point::Attacked(total),
            };
            return Ok(self.chance(outcomes.into_iter().map(|((total, rank), p)| (moment.at(point(total, rank)), p))));
        }
        if let Some(by_state) = self.moments.stages.by_state.get(context.batch) {
            let stages: Vec<usize> = (0..self.lanes()).map(|lane| by_state[lane >> self.shift]).collect();
            let of = |stage| Context { stage: Some(stage), ..context.clone() };
            return self.split(&stages, |builder, stage| Ok(builder.enter(moment, of(stage), Point::Begin)));
        }
        if context.waiting.is_empty() {
            return Ok(self.go(moment.at(Point::Extras(0))));
        }
        let (stage, criticals) = context.waiting.remove(0);
        let rest = Rest::of_criticals(&self.moments.stages.all[stage].pool, criticals);
        let next = self.enter(Moment { rest, ..moment }, Context { stage: Some(stage), ..context }, Point::Resolve);
        Ok(Node::Chance(vec![(next, 1.0)]))
    }

    /// Whether a held die or a single re-roll can be spent on this roll or on the Damage.
    pub fn has_choices(&self, moment: Moment, kind: RollKind) -> bool {
        let stage = self.stage(moment);
        let usable = |kind| stage.pool.usable(moment.hand, kind);
        usable(kind) | usable(RollKind::Damage) != 0 || stage.token() & !moment.spent != 0
    }

    /// A random number of mortal wounds, and then a node.
    pub fn mortals(&mut self, point: &Unsaved, points: &Dist, cause: Cause, mut next: usize) -> Metered<Node> {
        let (step, mut edges) = (self.track.sure(point, self.shift, false)?, Vec::new());
        self.track.meter.borrow(points.end().saturating_mul(self.lanes()))?;
        for count in 0..points.end() {
            if count > 0 {
                next = self.add(Node::Wound { step: Rc::clone(&step), cause, next });
            }
            edges.extend(Some((next, points.chance(count))).filter(|edge| edge.1 > 0.0));
        }
        Ok(Node::Chance(edges))
    }

    fn extras(&mut self, moment: Moment, place: usize) -> Metered<Node> {
        let context = self.context(moment).clone();
        let batch = self.order.batches.get(context.batch);
        let Some(extra) = batch.map_or(&self.order.late_mortals, |batch| &batch.mortals).get(place) else {
            let next = Context { batch: context.batch + 1, ..context };
            return Ok(batch.map_or(Node::End, |_| Node::Chance(vec![(self.enter(moment, next, Point::Begin), 1.0)])));
        };
        let due = extra.due(self.firing);
        let (points, next) = (self.track.points(&due)?, self.number(moment.at(Point::Extras(place + 1))));
        self.mortals(&due.mortals.point, &points, Cause::Extra { batch: context.batch, place }, next)
    }
}

impl Rest {
    /// What some critical wounds of a pool leave to be done.
    pub fn of_criticals(pool: &Pool, criticals: u32) -> Self {
        let of = |has: bool| if has { criticals } else { 0 };
        Self { criticals: of(pool.critical.is_some()), mortals: of(pool.critical_mortals.is_some()), ..Self::default() }
    }
}
