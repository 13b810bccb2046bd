//! Reading what a group's models carry, and arming them otherwise.

use std::cmp::Reverse;

use attrition::wh40k::{Count, ModelGroup, Points, Weapon};

use crate::{
    Datasheet, Wargear,
    catalogue::{ModelKind, Slot, note},
    name::Name,
};

/// What one model carries: the copies of each item of its datasheet's `wargear`.
pub(super) type Kit = Vec<i32>;

/// Something that each model of a group carries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Held {
    /// What it is called.
    pub name: String,
    /// How many each model has.
    pub copies: u32,
    /// Whether it is only a name from a list, for which no stats were found.
    pub is_missing: bool,
}

pub(super) fn whole_name(weapon: &Weapon) -> &str {
    weapon.profile_of.as_ref().unwrap_or(&weapon.name)
}

/// The names of a group's weapons: one for each, whatever its profiles.
#[must_use]
pub fn weapons_held(group: &ModelGroup) -> Vec<String> {
    let mut names = Vec::new();
    group.weapons.iter().for_each(|weapon| note(&mut names, whole_name(weapon)));
    names
}

/// The copies of a weapon. Its profiles are lines of their own, each with the whole count.
fn copies(group: &ModelGroup, name: &str) -> u32 {
    let lines = || group.weapons.iter().filter(|weapon| whole_name(weapon) == name);
    let of_profile = |one: &Weapon| {
        let alike = lines().filter(|other| other.name == one.name && other.is_melee() == one.is_melee());
        alike.map(|weapon| weapon.count.get()).sum()
    };
    lines().map(of_profile).max().unwrap_or(0)
}

/// Changes a list, and keeps it in order of `rank` unless the player has put it in another.
fn keeping_order<T, R: Ord>(before: &[T], after: &mut [T], rank: impl Fn(&T) -> R) {
    if before.is_sorted_by_key(&rank) {
        after.sort_by_cached_key(rank);
    }
}

impl Datasheet {
    /// All that each model of a group carries: its weapons, its other wargear, and listed wargear that was not found.
    #[must_use]
    pub fn held(&self, group: &ModelGroup) -> Vec<Held> {
        let held = |name: String, copies| Held { name, copies, is_missing: false };
        let weapons = weapons_held(group).into_iter().map(|name| (copies(group, &name), name));
        let mut all: Vec<Held> = weapons.map(|(copies, name)| held(name, copies)).collect();
        let equipment =
            self.wargear.iter().zip(self.kit(group)).filter(|(it, count)| it.profiles.is_empty() && *count > 0);
        all.extend(equipment.map(|(item, copies)| held(item.name.clone(), copies.unsigned_abs())));
        for name in group.wargear.iter().filter(|name| self.item(name).is_none()) {
            match all.iter_mut().find(|known| known.name == *name) {
                Some(known) => known.copies += 1,
                None => all.push(held(name.clone(), 1)),
            }
        }
        let is_known =
            |name: &str| self.wargear.iter().any(|item| item.is_gap(name)) || all.iter().any(|it| it.name == name);
        let missing = group.unmodelled.iter().filter(|name| !is_known(name.trim_end_matches(" (in part)")));
        let missing: Vec<Held> = missing.map(|name| Held { name: name.clone(), copies: 1, is_missing: true }).collect();
        [all, missing].concat()
    }

    pub(super) fn kit_of(&self, names: &[String]) -> Kit {
        let mut kit = vec![0; self.wargear.len()];
        names.iter().filter_map(|name| self.place_of(name)).for_each(|place| kit[place] += 1);
        kit
    }

    pub(super) fn kit(&self, group: &ModelGroup) -> Kit {
        let mut kit = self.kit_of(&group.wargear);
        for name in weapons_held(group) {
            if let Some(place) = self.place_of(&name).filter(|&place| !self.wargear[place].profiles.is_empty()) {
                kit[place] += copies(group, &name).cast_signed();
            }
        }
        for (item, copies) in self.wargear.iter().zip(&mut kit).filter(|(item, _)| item.profiles.is_empty()) {
            if *copies == 0 {
                *copies = self.unrecorded(item, group).cast_signed();
            }
        }
        kit
    }

    /// The copies that show only by their effects, as in a unit that was saved before wargear was recorded.
    fn unrecorded(&self, item: &Wargear, group: &ModelGroup) -> u32 {
        let is_marked = item.is_in_name(group) && self.models.iter().all(|kind| kind.name != group.name);
        match (is_marked, item.extra_wounds) {
            (true, 0) => u32::from(!item.gifts.is_empty() || item.has_rules_on(group)),
            (true, each) => {
                let printed = self.stat_line(&group.name).map_or(0, |line| line.wounds.get());
                let copies = group.wounds.get().saturating_sub(printed) / each;
                if item.stacks { copies } else { copies.min(1) }
            }
            (false, _) => u32::from(item.has_rules_on(group)),
        }
    }

    /// The place in `models` of a group's kind: by its name, or if that says nothing, by what it carries.
    pub(super) fn kind_of(&self, group: &ModelGroup) -> usize {
        if let Some(exact) = self.models.iter().position(|kind| kind.name == group.name) {
            return exact;
        }
        let (name, kit) = (Name::new(&group.name), self.kit(group));
        let fit = |kind: &ModelKind| {
            let apart: u32 = self.kit_of(&kind.wargear).iter().zip(&kit).map(|(one, other)| one.abs_diff(*other)).sum();
            (name.likeness(&Name::new(&kind.name)), kind.max >= group.count.get(), Reverse(apart), kind.max)
        };
        (0..self.models.len()).min_by_key(|&place| Reverse(fit(&self.models[place]))).unwrap_or(0)
    }

    pub(super) fn cost_of(&self, kit: &Kit) -> i64 {
        let price = |item: &Wargear| i64::from(item.points.map_or(0, Points::get));
        self.wargear.iter().zip(kit).map(|(item, &copies)| price(item) * i64::from(copies)).sum()
    }

    /// Arms a group with `kit`. What stays is left as the player had it.
    pub(super) fn refit(&self, group: &mut ModelGroup, kit: &Kit) {
        let (before, old) = (group.clone(), self.kit(group));
        let kind = self.models.get(self.kind_of(group));
        for (place, item) in self.wargear.iter().enumerate() {
            let (from, to) = (old[place].unsigned_abs(), kit[place].max(0).unsigned_abs());
            let is_unrecorded = item.profiles.is_empty() && from > 0 && item.recorded(group) == 0;
            if from == to && !is_unrecorded {
                continue;
            }
            if item.profiles.is_empty() && kind.is_none_or(|kind| kind.name != group.name) {
                item.take_from_name(group);
            }
            let is_it = |weapon: &Weapon| self.place_of(whole_name(weapon)) == Some(place);
            if from == 0 {
                item.equip(group, to);
                continue;
            }
            let mut profiles = Vec::new();
            group.weapons.retain_mut(|weapon| {
                let profile = (weapon.name.clone(), weapon.is_melee());
                if !is_it(weapon) || item.profiles.is_empty() {
                    return true;
                }
                let stays = to > 0 && !profiles.contains(&profile);
                weapon.count = Count::clamped(to);
                profiles.push(profile);
                stays
            });
            item.change_effects(group, from, to);
        }
        group.points = group.points.map(|points| changed(points, self.cost_of(kit) - self.cost_of(&old)));
        self.put_in_order(&before, group, kind);
    }

    /// Lists things as a newly picked unit does, so that giving up an option leaves the very same unit.
    fn put_in_order(&self, before: &ModelGroup, group: &mut ModelGroup, kind: Option<&ModelKind>) {
        let defaults: Vec<usize> = kind.iter().flat_map(|it| &it.wargear).filter_map(|it| self.place_of(it)).collect();
        let rank = |place: Option<usize>| {
            place.map_or(usize::MAX, |place| {
                defaults.iter().position(|&it| it == place).unwrap_or(defaults.len() + place)
            })
        };
        let of = |is_it: &dyn Fn(&Wargear) -> bool| rank(self.wargear.iter().position(is_it));
        keeping_order(&before.weapons, &mut group.weapons, |it| (Slot::of(it), rank(self.place_of(whole_name(it)))));
        keeping_order(&before.switches, &mut group.switches, |switch| of(&|item| item.is(switch)));
        keeping_order(&before.unmodelled, &mut group.unmodelled, |name| of(&|item| item.is_gap(name)));
        group.wargear.sort_by_cached_key(|name| rank(self.place_of(name)));
    }
}

pub(super) fn changed(points: Points, by: i64) -> Points {
    Points::clamped(u32::try_from((i64::from(points.get()) + by).max(0)).unwrap_or(u32::MAX))
}
