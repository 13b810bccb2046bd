//! The matchup that a first visit opens on.

use attrition::wh40k::{Matchup, Unit};

use super::Catalogue;
use crate::faction_of;

/// A datasheet and its leader's, for each side. They make a close fight that is quick to solve.
const PAIR: [[&str; 2]; 2] = [
    ["tau-empire/crisis-fireknife-battlesuits", "tau-empire/commander-farsight"],
    ["tyranids/tyranid-warriors-with-ranged-bio-weapons", "tyranids/winged-tyranid-prime"],
];

impl Catalogue<'_> {
    /// The ids of the factions that [`Self::showcase`] needs.
    pub fn showcase_factions() -> impl Iterator<Item = &'static str> {
        PAIR.into_iter().map(|[unit, _]| faction_of(unit))
    }

    /// An attack between two well-known units, if the catalogue has them.
    #[must_use]
    pub fn showcase(&self) -> Option<Matchup> {
        let led = |[unit, leader]: [&str; 2]| -> Option<Unit> {
            let mut unit = self.datasheet(unit)?.unit(None);
            self.attach(&mut unit, self.datasheet(leader)?.unit(None));
            Some(unit)
        };
        Some(Matchup { units: [led(PAIR[0])?, led(PAIR[1])?], ..Matchup::default() })
    }
}
