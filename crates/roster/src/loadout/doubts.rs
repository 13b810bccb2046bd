//! Taking an import's mark off a unit once the player has changed the very thing that it is about.
//!
//! A unit keeps its doubts as sentences, which `import` words. They are known here by what they name.

use attrition::wh40k::{ModelGroup, Unit, Weapon};

use crate::{Datasheet, Held};

/// How each doubt about the number of the unit's own models starts.
const ABOUT_SIZE: [&str; 3] = ["It has ", "It costs ", "Its datasheet has no "];

impl Datasheet {
    pub(super) fn drop_mended_doubts(&self, before: &[ModelGroup], unit: &mut Unit) {
        if unit.doubts.is_empty() {
            return;
        }
        let own = |groups: &[ModelGroup]| -> Vec<ModelGroup> {
            groups.iter().filter(|group| self.has(unit, group)).cloned().collect()
        };
        let (before, after) = (own(before), own(&unit.models));
        let size = |groups: &[ModelGroup]| groups.iter().map(|group| group.count.get()).sum::<u32>();
        if size(&before) != size(&after) {
            return unit.doubts.retain(|doubt| !ABOUT_SIZE.iter().any(|start| doubt.starts_with(start)));
        }
        let of_each_model = |groups: &[ModelGroup]| -> Vec<Held> {
            groups.iter().flat_map(|group| vec![self.held(group); group.count.get() as usize]).flatten().collect()
        };
        let (old, new) = (of_each_model(&before), of_each_model(&after));
        let total = |all: &[Held], name: &str| all.iter().filter(|it| it.name == name).map(|it| it.copies).sum::<u32>();
        let names = old.iter().chain(&new).map(|held| held.name.as_str());
        let changed: Vec<&str> = names.filter(|name| total(&old, name) != total(&new, name)).collect();
        let all_fight = after.iter().all(|group| group.weapons.iter().any(Weapon::is_melee));
        // A leader's doubts start with its name.
        let is_leader = after.iter().any(|group| group.datasheet.is_some());
        let is_its_own = |doubt: &str| doubt.split_once(": ").is_some_and(|(name, _)| !name.contains('“')) == is_leader;
        unit.doubts.retain(|doubt| {
            let still_holds = |held: &Held| {
                held.is_missing && doubt.contains(&held.name)
                    || doubt.contains(&format!(" {} × {},", held.copies, held.name))
            };
            let is_changed = changed.iter().any(|name| doubt.contains(name))
                || !changed.is_empty() && doubt.contains("default weapons")
                || all_fight && doubt.contains("too few melee weapons");
            !is_its_own(doubt) || !is_changed || new.iter().any(still_holds)
        });
    }
}
