//! What a unit may choose in one volley.

use std::ops::Range;

use itertools::Itertools;

use super::{
    dice_play,
    intent::{Turn, Wielded},
    outclass::outclasses,
};
use crate::{
    InputError,
    wh40k::{
        Choices,
        rules::{DamageReroll, Pool, Readied, Setting, Weapons},
        usable::{Usable, keep_forced, usable},
    },
};

/// A model with more ways than this to combine its guns has only these tried.
const MAX_WAYS: usize = 64;

/// Some weapons of one group, by their places in the menu, and the sets of them that it may use.
pub(super) struct Pick {
    pub weapons: Vec<usize>,
    pub ways: Vec<Vec<usize>>,
}

/// Weapons that are rolled together.
pub(super) struct Alike {
    pub weapons: Vec<usize>,
    /// The place in the firing order that the player gave it.
    pub order: u32,
    /// The ways to play its dice.
    pub plays: Vec<Choices>,
}

pub(super) struct Menu<'a> {
    pub setting: Setting<'a>,
    pub weapons: Vec<Usable<'a>>,
    pub picks: Vec<Pick>,
    pub pools: Vec<Alike>,
    /// For each weapon, its pool, if any way uses it.
    pub pool_of: Vec<Option<usize>>,
    /// Every order of the pools gives the same result.
    pub commutes: bool,
    /// No way was left out for being one too many.
    pub complete: bool,
    /// A line on each weapon that cannot be used.
    pub notes: Vec<String>,
}

/// What a menu needs to know of the fight.
#[derive(Clone, Copy)]
pub(super) struct Stakes {
    /// The unit's own losses can change the result.
    pub fears_harm: bool,
    /// The target's groups are all alike to an attack.
    pub plain_target: bool,
}

impl<'a> Menu<'a> {
    /// Errors name a field relative to the unit.
    pub fn new(setting: Setting<'a>, stakes: Stakes) -> Result<Self, InputError> {
        let mut notes = Vec::new();
        let groups = usable(&setting, &mut notes)?;
        let (weapons, picks, pools, pool_of) = Default::default();
        let mut menu = Self { setting, weapons, picks, pools, pool_of, commutes: true, complete: true, notes };
        for group in groups.into_iter().filter(|group| !group.is_empty()) {
            let first = menu.weapons.len();
            menu.weapons.extend(group);
            menu.add_group(first..menu.weapons.len(), stakes);
        }
        menu.gather_pools();
        menu.commutes = menu.pools.len() < 2 || (stakes.plain_target && menu.pools_commute());
        Ok(menu)
    }

    pub fn turn(&self) -> Turn {
        (self.setting.slot.weapons, self.setting.opening)
    }

    pub fn wielded(&self, weapon: usize, choices: Choices) -> Wielded {
        let Usable { arm, place, .. } = self.weapons[weapon];
        Wielded { line: [self.setting.attacker.groups[arm.group].listed, place], copies: arm.copies, choices }
    }

    /// Sorts lines into weapons, each with its profiles.
    fn by_weapon(&self, lines: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
        let mut weapons: Vec<Vec<usize>> = Vec::new();
        for line in lines {
            match weapons.iter_mut().find(|known| self.weapons[known[0]].is_profile_of(&self.weapons[line])) {
                Some(known) => known.push(line),
                None => weapons.push(vec![line]),
            }
        }
        weapons
    }

    /// The ways to use one weapon: each profile, or none if they all put the unit at risk.
    fn profiles(&self, lines: &[usize], stakes: Stakes) -> Vec<Vec<usize>> {
        let may_hold = stakes.fears_harm
            && self.setting.slot.weapons == Weapons::Ranged
            && lines.iter().all(|&line| self.weapons[line].risky);
        lines.iter().map(|&line| vec![line]).chain(may_hold.then(Vec::new)).collect()
    }

    fn add_group(&mut self, lines: Range<usize>, stakes: Stakes) {
        let (first, weapons) = (self.weapons[lines.start], self.by_weapon(lines.clone()));
        if self.setting.slot.weapons == Weapons::Melee {
            let (extra, main): (Vec<_>, Vec<_>) =
                weapons.into_iter().partition(|lines| lines.iter().all(|&line| self.weapons[line].extra));
            for lines in [main.concat()].into_iter().chain(extra).filter(|lines| !lines.is_empty()) {
                self.add_pick(self.profiles(&lines, stakes));
            }
            return;
        }
        let (alike, others): (Vec<usize>, Vec<usize>) =
            lines.partition(|&line| self.weapons[line].pistol == first.pistol);
        if others.is_empty() || self.setting.attacker.is_monster_or_vehicle(1 << first.arm.group) {
            for lines in &weapons {
                self.add_pick(self.profiles(lines, stakes));
            }
            return;
        }
        let mut ways = Vec::new();
        for lines in [alike, others] {
            let profiles = |lines: &Vec<usize>| {
                let mut profiles = self.profiles(lines, stakes);
                keep_forced(&mut profiles, |&line| self.weapons[line].forced);
                profiles
            };
            let each: Vec<_> = self.by_weapon(lines.into_iter()).iter().map(profiles).collect();
            let mut all = each.into_iter().multi_cartesian_product().map(|profiles| profiles.concat());
            ways.extend(all.by_ref().take(MAX_WAYS));
            self.complete &= all.next().is_none();
        }
        // A safe weapon is always better than none.
        let is_safe = |way: &Vec<usize>| !way.is_empty() && way.iter().all(|&line| !self.weapons[line].risky);
        let has_safe = ways.iter().any(is_safe);
        self.add_pick(ways.into_iter().filter(|way| !(has_safe && way.is_empty())).unique().collect());
    }

    /// Whether each weapon of one way has its own match, or better, in another.
    fn covers(&self, better: &[usize], worse: &[usize]) -> bool {
        let mut spare = better.to_vec();
        let matched = worse.iter().all(|&weak| {
            let beats = |&line: &usize| {
                line == weak || outclasses(&self.setting, self.weapons[line].arm, self.weapons[weak].arm)
            };
            spare.iter().position(beats).map(|place| spare.swap_remove(place)).is_some()
        });
        matched && !worse.is_empty() && spare.iter().all(|&line| !self.weapons[line].risky)
    }

    fn add_pick(&mut self, mut all: Vec<Vec<usize>>) {
        let weapons = all.iter().flatten().copied().sorted_unstable().dedup().collect();
        keep_forced(&mut all, |&line| self.weapons[line].forced);
        let mut ways: Vec<Vec<usize>> = Vec::new();
        for way in all {
            if !ways.iter().any(|known| self.covers(known, &way)) {
                ways.retain(|known| !self.covers(&way, known));
                ways.push(way);
            }
        }
        self.picks.push(Pick { weapons, ways });
    }

    fn gather_pools(&mut self) {
        let (scene, mut firsts) = (self.setting.scene_at_start(), Vec::<Readied>::new());
        self.pool_of = vec![None; self.weapons.len()];
        for line in self.picks.iter().flat_map(|pick| pick.ways.iter().flatten().copied()).sorted_unstable().dedup() {
            let Usable { arm, order, .. } = self.weapons[line];
            let readied = Readied::new(&self.setting, &scene, arm);
            let place = firsts.iter().position(|first| first.is_like(&readied)).unwrap_or_else(|| {
                self.pools.push(Alike { weapons: Vec::new(), order, plays: dice_play::ways(&self.setting, &readied) });
                firsts.push(readied);
                firsts.len() - 1
            });
            if self.pools[place].plays[0] != arm.choices {
                // The player has chosen for its weapons one by one.
                self.pools[place].plays.truncate(1);
            }
            self.pools[place].weapons.push(line);
            self.pools[place].order = self.pools[place].order.min(order);
            self.pool_of[line] = Some(place);
        }
    }

    /// Against models that are all alike, order is nothing if no damage is wasted by it, or if all attacks do the same.
    fn pools_commute(&self) -> bool {
        let Setting { meeting, side, target, .. } = &self.setting;
        if meeting.has_once_only(*side) {
            return false;
        }
        if target.groups[0].wounds == 1 {
            return true;
        }
        let of = |alike: &Alike| dice_play::pools(&self.setting, self.weapons[alike.weapons[0]].arm).into_iter().next();
        let pools: Vec<_> = self.pools.iter().filter_map(of).collect();
        let does_the_same = |pool: &Pool| {
            pool.failed_save == pools[0].failed_save
                && pool.critical.as_ref().is_none_or(|critical| *critical == pool.failed_save)
                && pool.critical_mortals.is_none()
        };
        pools.iter().all(|pool| pool.failed_save.reroll == DamageReroll::None)
            && (target.size == 1
                || (pools.iter().all(|pool| does_the_same(pool))
                    && !meeting.may(*side, |may| !may.offence.mortal_wounds.is_empty())))
    }
}
