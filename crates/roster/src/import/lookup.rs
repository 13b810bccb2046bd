//! Finding a list's units in the catalogue. A wrong match is worse than none, so each step is cautious.

use std::cmp::Reverse;

use super::List;
use crate::{Datasheet, Heading, Index, faction_of, name::Name};

/// A unit's name without a tag such as "[Legends]".
fn unit_name(name: &str) -> Name {
    Name::new(name.split('[').next().unwrap_or(name))
}

impl List {
    /// The ids of the factions whose files [`List::army`] needs.
    #[must_use]
    pub fn factions(&self, index: &Index) -> Vec<String> {
        let mut ids: Vec<String> =
            self.datasheets(index).iter().flatten().map(|id| faction_of(id).to_owned()).collect();
        ids.sort();
        ids.dedup();
        ids
    }

    /// Whether the list's heading names a faction. It is named last in "Chaos - Chaos Knights".
    pub(super) fn is_headed(&self, faction: &Heading) -> bool {
        self.heading.iter().flat_map(|line| line.split(" - ").flat_map(|part| part.split(':'))).any(|it| faction.is(it))
    }

    /// The id of each unit's datasheet. A name that several factions share goes to the army's own.
    pub(super) fn datasheets<'a>(&self, index: &'a Index) -> Vec<Option<&'a str>> {
        let listed: Vec<Name> = self.units.iter().map(|unit| unit_name(&unit.name)).collect();
        let names =
            |faction: &'a Heading| faction.units.iter().map(|it| (Name::new(&it.name), it.id.as_str())).collect();
        let mut factions: Vec<(&Heading, Vec<(Name, &str)>)> =
            index.factions.iter().map(|it| (it, names(it))).collect();
        factions.sort_by_cached_key(|(faction, known)| {
            let found = listed.iter().filter(|name| known.iter().any(|(other, _)| other.key == name.key)).count();
            Reverse((self.is_headed(faction), found))
        });
        let find = |name: &Name| {
            let (faction, own) = factions.first()?;
            let everywhere = factions.iter().flat_map(|(_, known)| known);
            let exact = everywhere.clone().find(|(other, _)| other.key == name.key);
            let nearly = || everywhere.clone().find(|(other, _)| other.is_nearly(name));
            exact.or_else(nearly).or_else(|| renamed(name, faction, own)).map(|&(_, id)| id)
        };
        listed.iter().map(find).collect()
    }
}

/// The faction's one unit whose name differs only by the faction's name, "Squad", or a tail such as "with Rifles".
fn renamed<'a, T>(name: &Name, faction: &Heading, units: &'a [(Name, T)]) -> Option<&'a (Name, T)> {
    let filler = Name::new(&format!("squad {}", faction.name));
    let core = |name: &Name| name.words.iter().filter(|word| !filler.words.contains(word)).cloned().collect::<Vec<_>>();
    let extends = |long: &Name, short: &Name, joints: &[&str]| {
        let tail = long.words.strip_prefix(short.words.as_slice()).and_then(<[String]>::first);
        tail.is_some_and(|joint| joints.contains(&joint.as_str()))
    };
    let alike = |other: &Name| {
        !name.words.is_empty() && core(other) == core(name)
            || extends(name, other, &["with"])
            || extends(other, name, &["in"])
    };
    only(units.iter().filter(|(other, _)| alike(other)))
}

pub(super) fn only<T>(mut found: impl Iterator<Item = T>) -> Option<T> {
    found.next().filter(|_| found.next().is_none())
}

/// Whether a datasheet can be the listed unit: "Squad with Rifles" must be able to take rifles.
pub(super) fn can_be(sheet: &Datasheet, listed: &str) -> bool {
    match unit_name(listed).words.strip_prefix(Name::new(&sheet.name).words.as_slice()) {
        Some([joint, tail @ ..]) if joint == "with" => {
            sheet.wargear.iter().any(|item| Name::new(&item.name).key.contains(&tail.concat()))
        }
        _ => true,
    }
}
