//! A unit's other loadouts and leaders, as armies to compare.

use attrition::wh40k::{Army, Unit};

use super::Catalogue;
use crate::{Datasheet, attached_leaders, faction_of};

/// The most loadouts that are made into units.
const MAX_LOADOUTS: usize = 5_000;

impl<'a> Catalogue<'a> {
    /// The characters at hand that can join a unit.
    #[must_use]
    pub fn leaders(&self, unit: &Unit) -> Vec<&'a Datasheet> {
        let sheets = self.0.iter().flat_map(|faction| &faction.datasheets);
        let joins = |sheet: &&Datasheet| unit.datasheet.as_ref().is_some_and(|id| sheet.leads.contains(id));
        sheets.filter(joins).collect()
    }

    /// Whether two characters can join one unit: a leader and a support, who are not of different chapters.
    #[must_use]
    pub fn can_pair(&self, one: &Datasheet, other: &Datasheet) -> bool {
        let chapter = |sheet: &'_ Datasheet| self.faction(faction_of(&sheet.id))?.chapter(sheet);
        one.support != other.support && chapter(one).zip(chapter(other)).is_none_or(|(one, other)| one == other)
    }

    /// Each character that can join a unit, then each pair that can.
    #[must_use]
    pub fn leader_sets(&self, unit: &Unit) -> Vec<Vec<&'a Datasheet>> {
        let all = self.leaders(unit);
        let pairs = all.iter().filter(|it| !it.support).flat_map(|&one| all.iter().map(move |&other| vec![one, other]));
        all.iter().map(|&one| vec![one]).chain(pairs.filter(|pair| self.can_pair(pair[0], pair[1]))).collect()
    }

    /// The unit with no leader, then with each of its [sets](Self::leader_sets), who have their default wargear.
    #[must_use]
    pub fn with_each_leader(&self, unit: &Unit) -> Army {
        let mut alone = unit.clone();
        for id in attached_leaders(unit) {
            self.dismiss(&mut alone, &id);
        }
        let led = |set: Vec<&Datasheet>| {
            let mut unit = alone.clone();
            for leader in set {
                self.attach(&mut unit, leader.unit(None));
            }
            unit
        };
        let units = [Vec::new()].into_iter().chain(self.leader_sets(unit)).map(led).collect();
        Army { name: format!("Leaders of {}", alone.title()), units, ..Army::default() }
    }

    /// The unit with each of its [distinct legal loadouts](crate::Outfitter::loadouts), named after what it has taken.
    ///
    /// Where there are too many, it is the unit as it is and its neighbours, and a warning says so.
    #[must_use]
    pub fn with_each_loadout(&self, unit: &Unit) -> Army {
        let mut army = Army { name: format!("Loadouts of {}", unit.title()), ..Army::default() };
        let Some(sheet) = self.sheet(unit.datasheet.as_ref()) else {
            army.warnings.push(format!("{} is not from the catalogue, so its options are not known.", unit.title()));
            return Army { units: vec![unit.clone()], ..army };
        };
        let outfitter = sheet.outfitter();
        let loadouts = outfitter.loadouts(unit, MAX_LOADOUTS).unwrap_or_else(|| {
            army.warnings
                .push("It has too many loadouts to list. These are its own, and those one change away.".to_owned());
            army.units.push(unit.clone());
            outfitter.neighbours(unit)
        });
        for loadout in loadouts {
            let mut armed =
                Unit { name: format!("{}: {}", unit.title(), outfitter.describe(&loadout)), ..unit.clone() };
            outfitter.arm(&mut armed, &loadout);
            army.units.push(armed);
        }
        army.warnings.extend(
            sheet.unread_options.iter().map(|it| format!("This option could not be read, and is left out: {it}.")),
        );
        army
    }
}
