//! The choices that point at units, and how they follow those units when an army changes.
//!
//! A scenario points at a unit by its place as fielded, which is short to write by hand. An edit goes through
//! [`Armies::edit_army`], which finds each unit again by its id.

use std::mem::swap;

use serde::{Deserialize, Serialize};

use super::{Armies, Army, Game, Pairing, Place, PlacedMark};
use crate::{input::is_default, num::narrow};

/// The fields of [`Armies`] that point at units, with the same meanings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Aims {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    locked: Vec<Pairing>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    forbidden: Vec<Pairing>,
    #[serde(skip_serializing_if = "is_default")]
    target: Place,
    #[serde(skip_serializing_if = "Option::is_none")]
    attackers: Option<Vec<Place>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sort_by_attacker: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sort_by_target: Option<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) marks: Vec<PlacedMark>,
}

impl Aims {
    /// Follows the attackers (side 0) or the targets to their new places, and forgets those that have none.
    fn follow(&mut self, side: usize, places: &[Option<Place>]) {
        let moved = |place: Place| places.get(place.get() as usize).copied().flatten();
        for pairings in [&mut self.locked, &mut self.forbidden] {
            pairings.retain_mut(|pairing| moved(pairing[side]).map(|place| pairing[side] = place).is_some());
        }
        if side == 0 {
            self.attackers = self.attackers.take().map(|attackers| attackers.into_iter().filter_map(moved).collect());
            self.sort_by_attacker = self.sort_by_attacker.and_then(moved);
        } else {
            self.marks.retain_mut(|mark| moved(mark.target).map(|place| mark.target = place).is_some());
            self.target = moved(self.target).unwrap_or_default();
            self.sort_by_target = self.sort_by_target.and_then(moved);
        }
    }
}

impl Armies {
    fn exchange_aims(&mut self) {
        let Aims { locked, forbidden, target, attackers, sort_by_attacker, sort_by_target, marks } =
            &mut self.after_flip;
        swap(locked, &mut self.locked);
        swap(forbidden, &mut self.forbidden);
        swap(marks, &mut self.marks);
        swap(target, &mut self.target);
        swap(attackers, &mut self.attackers);
        swap(sort_by_attacker, &mut self.sort_by_attacker);
        swap(sort_by_target, &mut self.sort_by_target);
    }

    /// Swaps the armies. Each keeps its colour, and has its locks and its target again after the next flip.
    pub fn flip(&mut self) {
        self.armies.swap(0, 1);
        self.flipped = !self.flipped;
        self.exchange_aims();
        self.game.iter_mut().for_each(Game::flip);
    }

    /// Changes one army. Locks, targets and sorts stay with their units, and go only with a unit that leaves the table
    /// or joins another.
    pub fn edit_army(&mut self, side: usize, change: impl FnOnce(&mut Army)) {
        let fielded = |army: &Army| army.listed_places().map(|unit| army.units[unit].id).collect::<Vec<_>>();
        let army = &mut self.armies[side];
        army.identify();
        let before = fielded(army);
        change(army);
        let after = fielded(army);
        self.game.iter_mut().for_each(|game| game.follow(side, army));
        army.identify();
        let moved = |id| after.iter().position(|other| other == id).map(|place| Place::clamped(narrow(place)));
        self.move_aims(side, &before.iter().map(moved).collect::<Vec<_>>());
    }

    /// Has all that points at one army's units follow them to their new places.
    pub(super) fn move_aims(&mut self, side: usize, places: &[Option<Place>]) {
        for side in [1 - side, side] {
            self.after_flip.follow(side, places);
            self.exchange_aims();
        }
    }

    /// Has a unit take this target in any plan, or frees it to take any.
    pub fn lock(&mut self, pairing: Pairing, locked: bool) {
        self.locked.retain(|other| other[0] != pairing[0]);
        self.allow(pairing);
        self.locked.extend(locked.then_some(pairing));
    }

    /// Keeps a unit from this target.
    pub fn forbid(&mut self, pairing: Pairing) {
        self.lock(pairing, false);
        self.forbidden.push(pairing);
    }

    /// Takes back [`Self::forbid`].
    pub fn allow(&mut self, pairing: Pairing) {
        self.forbidden.retain(|other| *other != pairing);
    }
}
