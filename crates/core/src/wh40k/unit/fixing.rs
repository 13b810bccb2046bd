//! Fixing a unit's choices by hand, and freeing them again.
//!
//! A weapon's place is its group's place in the unit, and its own in the group.

use super::{Armament, Choices, Unit, UseChoice, Weapon};
use crate::{
    input::{Whole, same_words},
    num::narrow,
};

impl Weapon {
    /// Changes its choices in the first round, or after it. Later rounds follow the first until they are given their own.
    fn choose(&mut self, opening: bool, change: impl FnOnce(&mut Choices)) {
        let mut choices = self.choices_in(opening);
        change(&mut choices);
        if opening {
            self.choices = choices;
        } else {
            self.later_choices = Some(choices);
        }
        self.later_choices = self.later_choices.filter(|later| *later != self.choices);
    }
}

impl Unit {
    fn weapon_at(&mut self, [group, line]: [usize; 2]) -> Option<&mut Weapon> {
        self.models.get_mut(group)?.weapons.get_mut(line)
    }

    /// The profiles of the weapon at a place, itself among them.
    pub fn profiles(&self, [group, line]: [usize; 2]) -> impl Iterator<Item = ([usize; 2], &Weapon)> {
        let weapons = self.models.get(group).map_or(&[][..], |group| &group.weapons);
        let own = weapons.get(line);
        let is_twin = move |other: &Weapon| match (own.and_then(|own| own.profile_of.as_ref()), &other.profile_of) {
            (Some(whole), Some(name)) => !whole.trim().is_empty() && same_words(whole, name),
            _ => false,
        };
        let is_usable =
            move |other: &Weapon| other.enabled && own.is_some_and(|own| own.is_melee() == other.is_melee());
        let profiles = weapons.iter().enumerate();
        profiles
            .filter(move |&(place, other)| place == line || (is_twin(other) && is_usable(other)))
            .map(move |(place, other)| ([group, place], other))
    }

    fn with_profiles(&self, places: &[[usize; 2]]) -> Vec<[usize; 2]> {
        places.iter().flat_map(|&place| self.profiles(place)).map(|(place, _)| place).collect()
    }

    /// Changes the choices of some weapons, in a duel's first round or after it. An attack is a first round.
    ///
    /// A model uses one profile of a weapon, so one that is always to be used frees any other that was.
    pub fn choose(&mut self, places: &[[usize; 2]], opening: bool, change: impl Fn(&mut Choices)) {
        for &place in places {
            let Some(weapon) = self.weapon_at(place) else { continue };
            weapon.choose(opening, &change);
            if weapon.choices_in(opening).used != UseChoice::Always {
                continue;
            }
            for other in self.with_profiles(&[place]).into_iter().filter(|&other| other != place) {
                if let Some(other) = self.weapon_at(other).filter(|it| it.choices_in(opening).used == UseChoice::Always)
                {
                    other.choose(opening, |choices| choices.used = UseChoice::Best);
                }
            }
        }
    }

    /// Fixes the profile of some weapons in every round, by its line's name, or else frees it.
    pub fn fix_profile(&mut self, places: &[[usize; 2]], name: Option<&str>) {
        for place in self.with_profiles(places) {
            let Some(weapon) = self.weapon_at(place) else { continue };
            let used = if name == Some(&weapon.name) { UseChoice::Always } else { UseChoice::Best };
            for opening in [true, false] {
                weapon.choose(opening, |choices| choices.used = used);
            }
        }
    }

    /// Fixes the order of some weapons. Each keeps its turn, whichever profile it uses.
    pub fn fix_order(&mut self, order: &[Vec<[usize; 2]>], opening: bool) {
        for (turn, places) in order.iter().enumerate().rev() {
            for place in self.with_profiles(places) {
                if let Some(weapon) = self.weapon_at(place) {
                    weapon.choose(opening, |choices| choices.order = Some(Whole::clamped(narrow(turn + 1))));
                }
            }
        }
    }

    /// Fixes the order in which its groups are lost.
    pub fn fix_losses(&mut self, order: &[usize]) {
        for (turn, &group) in order.iter().enumerate() {
            if let Some(group) = self.models.get_mut(group) {
                group.loss_order = Some(Whole::clamped(narrow(turn + 1)));
            }
        }
    }

    /// Its groups in the order of losses that it states: leaders last, and otherwise as fixed or listed.
    #[must_use]
    pub fn stated_losses(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.models.len()).collect();
        order.sort_by_key(|&group| {
            (self.models[group].character, self.models[group].loss_order.map_or(u32::MAX, Whole::get))
        });
        order
    }

    /// Whether the player has fixed anything about its weapons or its losses.
    #[must_use]
    pub fn has_fixed_choices(&self) -> bool {
        let is_fixed = |weapon: &Weapon| weapon.choices != Choices::default() || weapon.later_choices.is_some();
        self.models.iter().any(|group| group.loss_order.is_some() || group.weapons.iter().any(is_fixed))
    }

    /// Frees all of those.
    pub fn free_choices(&mut self) {
        for group in &mut self.models {
            group.loss_order = None;
            for weapon in &mut group.weapons {
                (weapon.choices, weapon.later_choices) = (Choices::default(), None);
            }
        }
    }
}

impl Armament<'_> {
    /// Sorts weapons as they attack: guns first, those in use first, then by any fixed order, and then as in `used`.
    #[must_use]
    pub fn turn(&self, used: &[[usize; 2]], opening: bool) -> impl Ord + use<> {
        let place = used.iter().position(|place| self.places.contains(place));
        let fixed = self.weapon.choices_in(opening).order.map_or(u32::MAX, Whole::get);
        (self.weapon.is_melee(), place.is_none(), fixed, place)
    }
}
