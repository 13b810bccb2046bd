//! What follows each moment of a volley, from its first roll to its saves.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{
    Age, Counts, Moment, Point, Rest, RollId, Seen, Spend, Together,
    damage::Source,
    graph::{Cause, Node},
    moment::Context,
    plan::Moments,
    stage::Stage,
    together::Reach,
};
use crate::{
    dice::{Dice, Dist},
    meter::{Meter, Metered, OverBudget},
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
    size: usize,
    listings: FxHashMap<(usize, RollId, Reach), Listing>,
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

    fn attacks(&mut self, moment: Moment, total: u32, poorest: Option<u32>) -> Node {
        let mut options = Vec::new();
        if let Some(poorest) = poorest.map(|rank| &self.stage(moment).attacks.ranked[rank as usize]) {
            let again = poorest.again.clone().shifted((total - poorest.attacks) as usize);
            for (die, _) in self.spendable(moment, RollKind::Attacks) {
                let with = |(total, chance)| (moment.without(die).at(Point::Attacked(narrow(total))), chance);
                let node = self.chance(again.outcomes().map(with));
                options.push((self.add(node), Spend { die, class: 0 }));
            }
        }
        let keep = self.go(moment.at(Point::Attacked(total)));
        self.choice(keep, options, RollKind::Attacks)
    }

    /// The moment after a roll that stands as it is.
    fn settled(moment: Moment, roll: RollId, counts: Counts) -> Moment {
        match roll {
            RollId::Hit => moment.at(Point::Hit(counts)),
            RollId::Wound => moment.at(Point::Wounded(counts)),
            RollId::Saves => Moment { rest: Rest { failed: counts, ..moment.rest }, ..moment.at(Point::Resolve) },
            RollId::Save { .. } if counts == Counts::default() => moment.at(Point::Resolve),
            RollId::Save { critical, .. } => moment.at(Point::Through { critical }),
        }
    }

    /// The same for one that has been seen, and that held dice may yet change.
    fn seen(moment: Moment, roll: RollId, seen: Seen) -> Moment {
        if seen.is_settled() {
            Self::settled(moment, roll, seen.counts)
        } else {
            moment.at(Point::After { roll, seen })
        }
    }

    fn reach(&self, moment: Moment, kind: RollKind) -> Reach {
        Together::reach(&self.moments.uses, self.stage(moment).pool.usable(moment.hand, kind))
    }

    fn before(&mut self, moment: Moment, roll: RollId, dice: u32, counts: Counts) -> Metered<Node> {
        let together = Together::of(&self.stage(moment).pool, roll);
        let key @ (.., reach) = (self.stage_number(moment), roll, self.reach(moment, together.kind));
        let mut listing = self.listings.remove(&key).unwrap_or_default();
        let known = listing.len();
        together.list(&mut listing, dice, reach, self.track.meter)?;
        self.size += listing[known..].iter().map(|rolls| 3 * rolls.len()).sum::<usize>();
        let rolls = listing[dice as usize].iter();
        let keep = self.chance(rolls.map(|&(seen, chance)| (Self::seen(moment, roll, seen.added_to(counts)), chance)));
        self.listings.insert(key, listing);

        let mut options = Vec::new();
        for (die, does) in self.spendable(moment, together.kind) {
            if let (DieUse::Miracle(face), Some(dice)) = (does, dice.checked_sub(1)) {
                let point = |class| Point::Before { roll, dice, counts: counts.plus(Counts::of(class, 1)) };
                let node =
                    self.chance(together.showing(face).map(|(class, p)| (moment.without(die).at(point(class)), p)));
                options.push((self.add(node), Spend { die, class: 0 }));
            }
        }
        Ok(self.choice(keep, options, together.kind))
    }

    fn after(&mut self, moment: Moment, roll: RollId, seen: Seen) -> Node {
        let (together, mut options) = (Together::of(&self.stage(moment).pool, roll), Vec::new());
        for (die, does) in self.spendable(moment, together.kind) {
            let (spent, reach) = (moment.without(die), self.reach(moment.without(die), together.kind));
            for (class, age) in together.poor_classes().filter_map(|class| Some((class, seen.offers(does, class)?))) {
                let becomes = |(new, chance): (usize, f64), new_age: Age| {
                    let seen = together.within(seen.without(class, age).with(new, new_age), reach);
                    (Self::seen(spent, roll, seen), chance)
                };
                let node = match does {
                    DieUse::Reroll => self.chance(together.again(class).map(|new| becomes(new, Age::Rerolled))),
                    _ => self.chance(together.showing(6).map(|new| becomes(new, Age::Fixed))),
                };
                options.push((self.add(node), Spend { die, class }));
            }
        }
        let keep = self.go(Self::settled(moment, roll, seen.counts));
        self.choice(keep, options, together.kind)
    }

    fn hit(&mut self, moment: Moment, hits: Counts) -> Metered<Node> {
        let (pool, criticals) = (&self.stage(moment).pool, hits.get(2));
        let most = pool.sustained.map_or(0, Dice::highest) * criticals;
        if hits.get(1) + criticals + most > Counts::MAX {
            return Err(OverBudget);
        }
        let extra = pool.sustained.map_or(Dist::certain(0), |dice| dice.dist().times(criticals as usize));
        self.track.meter.spend(extra.chances().len().pow(2))?;
        let automatic = if pool.lethal { criticals } else { 0 };
        let point = |extra: usize| Point::Before {
            roll: RollId::Wound,
            dice: hits.get(1) + criticals - automatic + narrow(extra),
            counts: Counts::of(1, automatic),
        };
        Ok(self.chance(extra.outcomes().map(|(extra, chance)| (moment.at(point(extra)), chance))))
    }

    fn wounded(&mut self, moment: Moment, wounds: Counts) -> Node {
        let (stage, criticals) = (self.stage(moment), wounds.get(2));
        let (pool, mut rest) = (&stage.pool, Rest::of_criticals(&stage.pool, criticals));
        let dice = wounds.get(1) + if pool.critical.is_some() { 0 } else { criticals };
        // If nobody has a choice to make, equal saves do the same one at a time, which takes far fewer moments.
        let is_plain = pool.common_save().is_some() && !self.has_choices(moment, RollKind::Save);
        let point = if is_plain || !pool.saves_are_together() {
            rest.saves = dice;
            Point::Resolve
        } else {
            Point::Before { roll: RollId::Saves, dice, counts: Counts::default() }
        };
        self.go(Moment { rest, point, ..moment })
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
