//! One cell of the grid as a scenario of its own, and the way back for the rules that are set there.
//!
//! The two units keep their ids. A matchup is a cell's for as long as both have the ids and names that the armies do.

use super::{Armies, Army, Fact, Place};
use crate::{
    num::narrow,
    wh40k::{Matchup, Points, RuleKind, Situation, Switch, Unit, UnitId, Wounds},
};

/// Whether two forms of a unit have the same models, wargear and detachments. Other ones make another list.
fn is_made_alike(old: &Unit, new: &Unit) -> bool {
    let is_innate = |switch: &&Switch| {
        switch.from.is_none() && matches!(switch.kind, None | Some(RuleKind::Datasheet | RuleKind::Wargear))
    };
    let [before, after] = [old, new].map(|unit| unit.all_switches().filter(is_innate).map(|switch| &switch.name));
    old.detachments == new.detachments && old.models.len() == new.models.len() && before.eq(after)
}

impl Army {
    /// The ids of its units as fielded, which they have or else will be given.
    pub(super) fn fielded_ids(&self) -> Vec<Option<UnitId>> {
        let ids_only = self.units.iter().map(|unit| Unit { id: unit.id, ..Unit::default() });
        let mut army = Self { units: ids_only.collect(), ..Self::default() };
        army.identify();
        self.listed_places().map(|unit| army.units[unit].id).collect()
    }

    /// Gives a unit as fielded a rule that its copy has taken: on the same model group, or on the unit.
    fn take(&mut self, place: usize, copy: &Unit, switch: &Switch) {
        let members = self.members(place);
        let groups =
            members.iter().flat_map(|&member| (0..self.units[member].models.len()).map(move |group| (member, group)));
        match groups.zip(&copy.models).find(|(_, group)| group.switches.contains(switch)) {
            Some(((member, group), _)) => self.units[member].models[group].switches.push(switch.clone()),
            None => self.units[members[0]].switches.push(switch.clone()),
        }
    }

    fn give_up(&mut self, place: usize, name: &str) {
        for member in self.members(place) {
            self.units[member].switch_lists().for_each(|held| held.retain(|switch| switch.name != name));
        }
    }

    /// Follows what an enhancement does to its bearer's price and wounds.
    fn reprice(&mut self, place: usize, [old, new]: [&Unit; 2]) {
        let mut groups = old.models.iter().zip(&new.models);
        let (members, price) = (self.members(place), |unit: &Unit| unit.points.unwrap_or_default().get());
        let mut bearer = members[0];
        for member in members {
            for (group, (old, new)) in self.units[member].models.iter_mut().zip(groups.by_ref()) {
                group.wounds =
                    Wounds::clamped((group.wounds.get() + new.wounds.get()).saturating_sub(old.wounds.get()));
                bearer = if old.switches.len() == new.switches.len() { bearer } else { member };
            }
        }
        self.amend(|army| {
            let points = &mut army.units[bearer].points;
            *points = points.map(|points| Points::clamped((points.get() + price(new)).saturating_sub(price(old))));
        });
    }
}

impl Armies {
    /// The attack that a cell of the grid stands for, without the stratagems and gifts that are not in use.
    #[must_use]
    pub fn pair(&self, places: [usize; 2]) -> Option<Matchup> {
        let unit = |side: usize| {
            let unit = self.units(side).ok()?.into_iter().nth(places[side])?;
            Some(Unit { id: *self.armies[side].fielded_ids().get(places[side])?, ..unit })
        };
        let mut units = self.facing([unit(0)?, unit(1)?], places);
        units.iter_mut().for_each(Unit::drop_unused_offers);
        Some(self.matchup(units))
    }

    /// The side and the place of each of a matchup's units, if it came from [`Self::pair`].
    fn find(&self, matchup: &Matchup) -> Option<[(usize, usize); 2]> {
        let find = |index: usize| {
            let (unit, side) = (&matchup.units[index], index ^ usize::from(matchup.flipped != self.flipped));
            let id = unit.id?;
            let place = self.armies[side].fielded_ids().iter().position(|&other| other == Some(id))?;
            (self.armies[side].fielded_titles().get(place) == Some(&unit.name)).then_some((side, place))
        };
        Some([find(0)?, find(1)?])
    }

    /// The armies with the named rules, the situations and the distance that an edit set in one of their
    /// [pairs](Self::pair). `None` if it is no pair of theirs, or if they would stay as they are.
    #[must_use]
    pub fn following(&self, before: &Matchup, after: &Matchup) -> Option<Self> {
        let found = self.find(before).filter(|found| self.find(after) == Some(*found) && !self.follows_game())?;
        let mut armies = self.clone();
        if before.distance != after.distance {
            armies.distance = after.distance;
        }
        if before.charge != after.charge {
            armies.charge = after.charge;
        }
        for (index, (side, place)) in found.into_iter().enumerate() {
            let (old, new) = (&before.units[index], &after.units[index]);
            for &situation in Situation::ALL.iter().filter(|&&it| old.is(it) != new.is(it)) {
                armies.armies[side].situate(place, situation, new.is(situation));
            }
            if is_made_alike(old, new) {
                armies.follow_taken(side, place, [old, new]);
                armies.follow_turned(side, [place, found[1 - index].1], [old, new]);
            }
        }
        (armies != *self).then_some(armies)
    }

    /// Follows the rules that a unit's copy has taken or given up.
    fn follow_taken(&mut self, side: usize, place: usize, [old, new]: [&Unit; 2]) {
        let (army, mut enhanced) = (&mut self.armies[side], false);
        let lacks = |unit: &Unit, switch: &Switch| {
            let is_it = |other: &Switch| (&other.name, &other.abilities) == (&switch.name, &switch.abilities);
            !unit.all_switches().any(is_it)
        };
        for switch in old.all_switches().filter(|switch| lacks(new, switch)) {
            army.give_up(place, &switch.name);
            enhanced |= switch.kind == Some(RuleKind::Enhancement);
        }
        for switch in new.all_switches().filter(|switch| lacks(old, switch)) {
            if !army.switches.iter().any(|known| (&known.name, &known.abilities) == (&switch.name, &switch.abilities)) {
                army.give_up(place, &switch.name);
                army.take(place, new, switch);
            }
            enhanced |= switch.kind == Some(RuleKind::Enhancement);
        }
        if enhanced {
            army.reprice(place, [old, new]);
        }
    }

    /// Follows the rules that it has turned on or off. A mark is the whole army's, and comes to sit on the enemy.
    fn follow_turned(&mut self, side: usize, [place, enemy]: [usize; 2], [old, new]: [&Unit; 2]) {
        let is_on = |unit: &Unit, name: &str| unit.all_switches().any(|switch| switch.on && switch.name == name);
        let all = || new.all_switches().chain(old.all_switches());
        let marks = self.marks_of(side);
        for switch in all().filter(|switch| is_on(old, &switch.name) != is_on(new, &switch.name)) {
            let Some(mark) = marks.iter().find(|mark| mark.governs(switch)) else {
                self.armies[side].turn_for(place, |other| other.name == switch.name, is_on(new, &switch.name));
                continue;
            };
            let parts = || all().filter(|part| mark.governs(part));
            let [was, is] = [old, new].map(|unit| parts().any(|part| is_on(unit, &part.name)));
            if was != is {
                self.use_mark(side, mark, is, Some(Place::clamped(narrow(enemy))));
            }
            for part in parts().filter(|_| is) {
                let fact = Fact::deciding(part);
                let on = parts().any(|other| fact.decides(other) && is_on(new, &other.name));
                self.answer(side, &fact, on);
            }
        }
    }
}
