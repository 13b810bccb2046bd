//! A game of chance and choice as a graph without cycles, in which each node has a worth for every state of the target.

use std::{ops::Range, rc::Rc};

use super::Spend;
use crate::{
    dice::{Dist, add_scaled},
    meter::{Meter, Metered},
    wh40k::exact::{Ledger, transition::Transition},
};

/// A die is spent only for a gain of more than this share of the worth. Less could be rounding.
const TIE: f64 = 1e-13;

/// The part of the volley that some wounds count towards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Stage(usize),
    /// The waiting critical wounds that this stage stands for.
    Waiting(usize),
    /// A roll for mortal wounds after a batch, or after them all.
    Extra {
        batch: usize,
        place: usize,
    },
}

pub(super) enum Node {
    End,
    /// Each next node, with its chance.
    Chance(Vec<(usize, f64)>),
    /// The next node for each state.
    Split(Vec<usize>),
    /// The target is wounded.
    Wound {
        step: Rc<Transition>,
        cause: Cause,
        next: usize,
    },
    /// A player keeps the dice, or spends one. `picks` has the option taken in each state, counted from 1.
    Choice {
        keep: usize,
        options: Vec<(usize, Spend)>,
        by_target: bool,
        picks: Vec<u8>,
    },
}

impl Node {
    fn next(&self, place: usize) -> Option<usize> {
        match self {
            Self::End => None,
            Self::Chance(edges) => edges.get(place).map(|edge| edge.0),
            Self::Split(nodes) => nodes.get(place).copied(),
            Self::Wound { next, .. } => (place == 0).then_some(*next),
            Self::Choice { keep, options, .. } => {
                place.checked_sub(1).map_or(Some(*keep), |option| options.get(option).map(|option| option.0))
            }
        }
    }

    /// Roughly the numbers that it holds.
    pub fn size(&self, lanes: usize) -> usize {
        10 + match self {
            Self::End | Self::Wound { .. } => 0,
            Self::Chance(edges) => 2 * edges.len(),
            Self::Split(nodes) => nodes.len(),
            Self::Choice { options, .. } => 3 * options.len() + lanes / 8,
        }
    }
}

/// What the chances meet as they flow forwards.
pub(super) trait Observer {
    fn reach(&mut self, _node: usize, _chances: &[f64]) {}
    fn spend(&mut self, _node: usize, _spend: Spend, _chance: f64) {}
    /// `chances` are those of the indices from `first`, before the step.
    fn wound(&mut self, _cause: Cause, _step: &Transition, _first: usize, _chances: &[f64], _ledger: Ledger) {}
}

impl Observer for () {}

/// Node 0 is the start. A lane is one of the indices that a transition works on.
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    lanes: usize,
    /// The nodes, each after all that it leads to, and each node's place in that order.
    order: Vec<usize>,
    places: Vec<usize>,
}

impl Graph {
    pub fn new(nodes: Vec<Node>, lanes: usize) -> Self {
        let (mut order, mut places) = (Vec::with_capacity(nodes.len()), vec![usize::MAX; nodes.len()]);
        let mut path = vec![(0, 0)];
        while let Some((node, done)) = path.last_mut() {
            if let Some(next) = nodes[*node].next(*done) {
                *done += 1;
                path.extend((places[next] == usize::MAX).then_some((next, 0)));
            } else {
                places[*node] = order.len();
                order.push(*node);
                path.pop();
            }
        }
        Self { nodes, lanes, order, places }
    }

    /// Makes each choice, given the worth of each lane at the end. Gives their worth at the start.
    pub fn solve(&mut self, end: &[f64], meter: &Meter) -> Metered<Vec<f64>> {
        let Self { nodes, lanes, order, places } = self;
        let mut worths = vec![0.0; order.len() * *lanes];
        for (place, &node) in order.iter().enumerate() {
            let (later, own) = worths.split_at_mut(place * *lanes);
            let (own, of) = (&mut own[..*lanes], |node: usize| &later[places[node] * *lanes..][..*lanes]);
            let work = match &mut nodes[node] {
                Node::End => {
                    own.copy_from_slice(end);
                    1
                }
                Node::Chance(edges) => {
                    for &(next, chance) in &*edges {
                        add_scaled(own, of(next), chance);
                    }
                    edges.len().div_ceil(2)
                }
                Node::Split(next) => {
                    own.iter_mut().enumerate().for_each(|(lane, worth)| *worth = of(next[lane])[lane]);
                    3
                }
                Node::Wound { step, next, .. } => step.pull(of(*next), own).div_ceil(*lanes),
                Node::Choice { keep, options, by_target, picks } => {
                    own.copy_from_slice(of(*keep));
                    *picks = vec![0; *lanes];
                    let sign = if *by_target { -1.0 } else { 1.0 };
                    for (pick, &(next, _)) in (1..=u8::MAX).zip(options.iter()) {
                        for ((best, picked), &worth) in own.iter_mut().zip(picks.iter_mut()).zip(of(next)) {
                            if sign * (worth - *best) > TIE * best.abs() {
                                (*best, *picked) = (worth, pick);
                            }
                        }
                    }
                    2 * options.len()
                }
            };
            meter.spend_product(work + 1, *lanes + 8)?;
        }
        Ok(worths.split_off(worths.len() - *lanes))
    }

    /// The chance of each lane at the end, given those at the start.
    pub fn flow(&self, from: &Dist, observer: &mut impl Observer, meter: &Meter) -> Metered<Dist> {
        let (lanes, count) = (self.lanes, self.order.len());
        meter.spend(count * (lanes / 4 + 2))?;
        let mut flow = Flow { chances: vec![0.0; count * lanes], spans: vec![lanes..0; count], lanes };
        flow.reach(count - 1, from.first()..from.end())[from.first()..from.end()].copy_from_slice(from.chances());
        let (mut end, mut own) = (Dist::default(), Vec::with_capacity(lanes));
        for (place, &node) in self.order.iter().enumerate().rev() {
            let span = flow.spans[place].clone();
            if span.is_empty() {
                continue;
            }
            own.clear();
            own.extend_from_slice(&flow.chances[place * lanes..][span.clone()]);
            observer.reach(node, &own);
            let each = || span.clone().zip(own.iter().copied()).filter(|&(_, chance)| chance > 0.0);
            let mut pass =
                |next: usize, lane: usize, chance: f64| flow.reach(self.places[next], lane..lane + 1)[lane] += chance;
            let mut work = 4;
            match &self.nodes[node] {
                Node::End => each().for_each(|(lane, chance)| end.add(lane, chance)),
                Node::Chance(edges) => {
                    for &(next, chance) in edges {
                        add_scaled(&mut flow.reach(self.places[next], span.clone())[span.start..], &own, chance);
                    }
                    work = edges.len().div_ceil(2);
                }
                Node::Split(next) => each().for_each(|(lane, chance)| pass(next[lane], lane, chance)),
                Node::Wound { step, cause, next } => {
                    let after = flow.reach(self.places[*next], span.start..step.reach(span.end - 1));
                    observer.wound(*cause, step, span.start, &own, step.push(span.start, &own, after));
                    work = 10;
                }
                Node::Choice { keep, options, picks, .. } => {
                    for (lane, chance) in each() {
                        let option = picks[lane].checked_sub(1).map(|pick| options[usize::from(pick)]);
                        option.inspect(|&(_, spend)| observer.spend(node, spend, chance));
                        pass(option.map_or(*keep, |option| option.0), lane, chance);
                    }
                }
            }
            meter.spend_product(work + 1, span.len() + 8)?;
        }
        Ok(end)
    }
}

/// The chances that have reached each node, and the lanes that they are in.
struct Flow {
    chances: Vec<f64>,
    spans: Vec<Range<usize>>,
    lanes: usize,
}

impl Flow {
    /// The chances of the node at this place, which are about to grow in these lanes.
    fn reach(&mut self, place: usize, lanes: Range<usize>) -> &mut [f64] {
        let span = &mut self.spans[place];
        *span = span.start.min(lanes.start)..span.end.max(lanes.end);
        &mut self.chances[place * self.lanes..][..self.lanes]
    }
}
