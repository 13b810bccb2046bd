//! One of each of a side's choices, and the small changes that lead from it to others.

use std::rc::Rc;

use itertools::Itertools;

use super::{Intent, menu::Menu, player::Player, selection::Selection};
use crate::wh40k::rules::Options;

/// A side's volleys, those of the first round first, when it declines some rules.
pub(super) struct Menus<'a> {
    pub declined: Options,
    pub volleys: Vec<Menu<'a>>,
}

#[derive(Clone)]
pub(super) struct Candidate<'a> {
    pub menus: Rc<Menus<'a>>,
    pub losses: Vec<usize>,
    /// For each menu. A search may leave out the later ones.
    pub volleys: Vec<Selection>,
}

/// The kinds of change, with those that usually matter most first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aspect {
    /// Rules and weapons.
    Arms,
    Losses,
    /// How each pool's dice are played.
    Dice,
    Order,
}

impl Aspect {
    pub const ALL: [Self; 4] = [Self::Arms, Self::Losses, Self::Dice, Self::Order];
}

impl<'a> Menu<'a> {
    /// The names of the weapons of one way to make a pick.
    pub fn names(&self, pick: usize, way: usize) -> Vec<&'a str> {
        self.picks[pick].ways[way].iter().map(|&line| self.weapons[line].arm.weapon.title()).collect()
    }
}

impl Candidate<'_> {
    pub fn intent(&self) -> Intent {
        let volleys = self.each().map(|(_, menu, selection)| (menu.turn(), menu.weapons_of(selection))).collect();
        Intent { declined: self.menus.declined, losses: self.losses.clone(), volleys }
    }

    /// Each volley's place, menu and selection.
    pub fn each(&self) -> impl Iterator<Item = (usize, &Menu<'_>, &Selection)> {
        self.menus
            .volleys
            .iter()
            .zip(&self.volleys)
            .enumerate()
            .map(|(place, (menu, selection))| (place, menu, selection))
    }

    pub fn with(&self, volley: usize, selection: Selection) -> Self {
        let mut changed = self.clone();
        changed.volleys[volley] = selection;
        changed
    }

    /// Every group that uses the weapons of one name takes those of the other, in every round, if it can.
    pub fn swapping(&self, from: &[&str], to: &[&str]) -> Self {
        let mut changed = self.clone();
        for (menu, selection) in self.menus.volleys.iter().zip(&mut changed.volleys) {
            for pick in 0..menu.picks.len() {
                let way = (0..menu.picks[pick].ways.len()).find(|&way| menu.names(pick, way) == to);
                if let Some(way) = way.filter(|_| menu.names(pick, selection.ways[pick]) == from) {
                    selection.take(menu, pick, way);
                }
            }
        }
        changed
    }

    /// The later rounds follow the first.
    pub fn repeated(mut self) -> Self {
        let first = self.intent().volleys;
        let later = self.menus.volleys[first.len()..].iter().zip(&first).map(|(menu, (_, model))| menu.imitate(model));
        self.volleys.extend(later);
        self
    }

    /// The groups that do least for their wounds are lost first.
    pub fn sparing_the_strong(&self, player: &Player) -> Self {
        let (force, mut worth) = (player.force, vec![0.0; self.losses.len()]);
        for (_, menu, selection) in self.each() {
            for (pick, &way) in menu.picks.iter().zip(&selection.ways) {
                let group = menu.weapons[pick.weapons[0]].arm.group;
                let wounds = force.start.living(group).max(1) * force.groups[group].wounds;
                worth[group] += menu.rough(&pick.ways[way]) / f64::from(wounds);
            }
        }
        // Rounding must not part groups that are equal.
        let order = self.losses.iter().copied().sorted_by_key(|&group| crate::num::round64(1e6 * worth[group]));
        Self { losses: force.lawful(order.collect()), ..self.clone() }
    }
}

/// The most places that one pool is tried in, besides the first and the last.
const REACH: usize = 6;

impl<'a> Player<'a> {
    /// The candidates that differ from this one in one part of an aspect. None once there are no more parts.
    pub fn near(&self, from: &Candidate<'a>, aspect: Aspect, part: usize) -> Option<Vec<Candidate<'a>>> {
        let parts = |count: fn(&Menu, &Selection) -> usize, part: usize| {
            let of_volley = |(volley, menu, selection)| (0..count(menu, selection)).map(move |index| (volley, index));
            let (volley, index) = from.each().flat_map(of_volley).nth(part)?;
            Some((volley, &from.menus.volleys[volley], &from.volleys[volley], index))
        };
        Some(match aspect {
            Aspect::Arms if part < self.rules.len() => {
                let choice = self.rules[part];
                choice.ways().into_iter().filter_map(|taken| self.taking(from, choice, taken)).collect()
            }
            Aspect::Arms => {
                let (volley, menu, selection, pick) = parts(|menu, _| menu.picks.len(), part - self.rules.len())?;
                let others = (0..menu.picks[pick].ways.len()).filter(|&way| way != selection.ways[pick]);
                let alone_and_together = |way: usize| {
                    let mut alone = selection.clone();
                    alone.take(menu, pick, way);
                    [
                        from.swapping(&menu.names(pick, selection.ways[pick]), &menu.names(pick, way)),
                        from.with(volley, alone),
                    ]
                };
                others.flat_map(alone_and_together).collect()
            }
            Aspect::Losses => {
                let orders = self.losses.as_ref().filter(|_| part == 0)?.near(&from.losses);
                orders.into_iter().map(|losses| Candidate { losses, ..from.clone() }).collect()
            }
            Aspect::Dice => {
                let (volley, menu, selection, pool) = parts(|menu, _| menu.pools.len(), part)?;
                let playing = |play: usize| {
                    let mut changed = from.clone();
                    changed.volleys[volley].plays[pool] = play;
                    changed
                };
                (0..menu.pools[pool].plays.len()).filter(|&play| play != selection.plays[pool]).map(playing).collect()
            }
            Aspect::Order => {
                let (volley, menu, selection, place) = parts(|menu, selection| menu.movable(selection).len(), part)?;
                let pools = menu.movable(selection);
                let is_tried =
                    |&to: &usize| to != place && (to.abs_diff(place) <= REACH || to == 0 || to + 1 == pools.len());
                let moved = |to: usize| {
                    let mut order = pools.clone();
                    let pool = order.remove(place);
                    order.insert(to, pool);
                    from.with(volley, selection.ordered(&order))
                };
                (0..pools.len()).filter(is_tried).map(moved).collect()
            }
        })
    }
}
