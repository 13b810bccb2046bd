//! One way to make a volley, out of those on its menu.

use itertools::Itertools;

use super::{intent::Wielded, menu::Menu};
use crate::wh40k::{means::rough_wounds, rules::Volley, usable::Usable};

/// Past this many sets of weapons, nobody counts further.
const MAX_LOADOUTS: usize = 512;

/// Each number is a place in one of the menu's lists.
#[derive(Clone, PartialEq)]
pub(super) struct Selection {
    /// For each pick, its way.
    pub ways: Vec<usize>,
    /// For each pool, how its dice are played.
    pub plays: Vec<usize>,
    /// All pools, even those that no chosen weapon is in.
    pub order: Vec<usize>,
}

impl Menu<'_> {
    /// Roughly the wounds that some weapons of one group remove.
    pub fn rough(&self, weapons: &[usize]) -> f64 {
        let Some(&first) = weapons.first() else { return 0.0 };
        let mut volley =
            Volley::new(self.setting.clone(), weapons.iter().map(|&line| self.weapons[line].arm).collect());
        rough_wounds(&mut volley, &self.setting.firing_with(self.weapons[first].arm.group), &self.setting.target.start)
    }

    /// Where a search starts: the weapons that look best alone, in the order listed.
    pub fn first_selection(&self) -> Selection {
        let best = |ways: &[Vec<usize>]| match ways {
            [_] => 0,
            _ => ways.iter().map(|way| -self.rough(way)).position_min_by(f64::total_cmp).unwrap_or(0),
        };
        Selection {
            ways: self.picks.iter().map(|pick| best(&pick.ways)).collect(),
            plays: vec![0; self.pools.len()],
            order: (0..self.pools.len()).sorted_by_key(|&pool| self.pools[pool].order).collect(),
        }
    }

    /// The selection that comes nearest to another volley's weapons.
    pub fn imitate(&self, model: &[Wielded]) -> Selection {
        let place = |line: usize| {
            let own = self.wielded(line, self.weapons[line].arm.choices);
            model.iter().position(|wielded| wielded.line == own.line)
        };
        let mut selection = self.first_selection();
        for (way, pick) in selection.ways.iter_mut().zip(&self.picks) {
            let used = || pick.weapons.iter().filter(|&&line| place(line).is_some());
            *way = pick.ways.iter().position(|way| way.iter().sorted().eq(used())).unwrap_or(*way);
        }
        let first = |pool: usize| self.pools[pool].weapons.iter().filter_map(|&line| place(line)).min();
        selection.order.sort_by_key(|&pool| (self.pools[pool].order, first(pool).unwrap_or(usize::MAX)));
        for (pool, play) in selection.plays.iter_mut().enumerate() {
            let same = |first: usize| self.pools[pool].plays.iter().position(|play| *play == model[first].choices);
            *play = first(pool).and_then(same).unwrap_or(0);
        }
        selection
    }

    /// For each weapon, whether these ways use it.
    fn used(&self, ways: &[usize]) -> Vec<bool> {
        let mut used = vec![false; self.weapons.len()];
        self.picks.iter().zip(ways).flat_map(|(pick, &way)| &pick.ways[way]).for_each(|&line| used[line] = true);
        used
    }

    /// The pools that fire, in order.
    pub fn firing(&self, selection: &Selection) -> Vec<usize> {
        let used = self.used(&selection.ways);
        selection
            .order
            .iter()
            .copied()
            .filter(|&pool| self.pools[pool].weapons.iter().any(|&line| used[line]))
            .collect()
    }

    /// Those among them whose order is open and can matter.
    pub fn movable(&self, selection: &Selection) -> Vec<usize> {
        let mut pools = if self.commutes { Vec::new() } else { self.firing(selection) };
        pools.retain(|&pool| self.pools[pool].order == Usable::UNORDERED);
        pools
    }

    /// The weapons that fire, in order.
    pub fn weapons_of(&self, selection: &Selection) -> Vec<Wielded> {
        let (used, mut wielded) = (self.used(&selection.ways), Vec::new());
        for &pool in &selection.order {
            let (pool, play) = (&self.pools[pool], selection.plays[pool]);
            let choices = |line: usize| if play == 0 { self.weapons[line].arm.choices } else { pool.plays[play] };
            wielded
                .extend(pool.weapons.iter().filter(|&&line| used[line]).map(|&line| self.wielded(line, choices(line))));
        }
        wielded
    }

    /// Each set of weapons, in the order listed.
    fn loadouts(&self) -> impl Iterator<Item = Selection> {
        let order: Vec<usize> = (0..self.pools.len()).sorted_by_key(|&pool| self.pools[pool].order).collect();
        let ways = self.picks.iter().map(|pick| 0..pick.ways.len()).multi_cartesian_product();
        ways.map(move |ways| Selection { ways, plays: vec![0; order.len()], order: order.clone() })
    }

    /// How many selections there are, if they can all be listed.
    pub fn count(&self) -> Option<usize> {
        let loadouts = self.picks.iter().try_fold(1_usize, |count, pick| count.checked_mul(pick.ways.len()));
        loadouts.filter(|&count| self.complete && count <= MAX_LOADOUTS)?;
        self.loadouts().try_fold(0_usize, |count, loadout| {
            let plays = self.firing(&loadout).into_iter().map(|pool| self.pools[pool].plays.len());
            count.checked_add(plays.chain(1..=self.movable(&loadout).len()).try_fold(1, usize::checked_mul)?)
        })
    }

    /// Every selection. Those that differ only in their order come together, since the solver shares most for them.
    pub fn selections(&self) -> Vec<Selection> {
        let mut all = Vec::new();
        for loadout in self.loadouts() {
            let (firing, movable) = (self.firing(&loadout), self.movable(&loadout));
            let plays = |pool: usize| 0..if firing.contains(&pool) { self.pools[pool].plays.len() } else { 1 };
            for plays in (0..self.pools.len()).map(plays).multi_cartesian_product() {
                let played = Selection { plays, ..loadout.clone() };
                all.extend(movable.iter().copied().permutations(movable.len()).map(|order| played.ordered(&order)));
            }
        }
        all
    }
}

impl Selection {
    /// The same, with these pools in this order in the places that they have between them.
    pub fn ordered(&self, pools: &[usize]) -> Self {
        let mut selection = self.clone();
        let places = selection.order.iter_mut().filter(|pool| pools.contains(pool));
        places.zip(pools).for_each(|(place, &pool)| *place = pool);
        selection
    }

    /// Makes a pick in another way. A pool that is new takes the place of the one that it replaces.
    pub fn take(&mut self, menu: &Menu, pick: usize, way: usize) {
        let before = menu.firing(self);
        self.ways[pick] = way;
        let after = menu.firing(self);
        let only = |own: &[usize], other: &[usize]| -> Vec<usize> {
            let is_open = |pool: usize| menu.pools[pool].order == Usable::UNORDERED && !menu.commutes;
            let is_only = |&pool: &usize| own.contains(&pool) && !other.contains(&pool) && is_open(pool);
            self.order.iter().positions(is_only).collect()
        };
        for (gone, new) in only(&before, &after).into_iter().zip(only(&after, &before)) {
            self.order.swap(gone, new);
        }
    }
}
