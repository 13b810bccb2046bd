//! The orders in which a unit may lose its groups.

use super::{Force, Groups, Held};
use crate::wh40k::{ModelGroup, rules::edition::EditionRules};

/// The same groups, once those at these old places stand in this order.
pub(crate) fn renumbered(groups: Groups, order: &[usize]) -> Groups {
    order.iter().enumerate().map(|(new, &old)| (groups >> old & 1) << new).sum()
}

impl EditionRules {
    /// Where saves are sorted, bodyguards with equal wounds and saves are one allocation group.
    pub(super) fn allocates_together(&self, left: &ModelGroup, right: &ModelGroup) -> bool {
        let key = |sheet: &ModelGroup| (sheet.character, sheet.wounds, sheet.save, sheet.invulnerable);
        self.sorted_saves && !left.character && key(left) == key(right)
    }
}

impl Force<'_> {
    /// The order nearest to this one that the rules and the player allow: characters last, each allocation group
    /// together and a hurt one first, and groups with a fixed place before the others.
    pub fn lawful(&self, mut order: Vec<usize>) -> Vec<usize> {
        let sheet = |group: usize| self.groups[group].sheet;
        let fixed = |group: usize| sheet(group).loss_order.map_or(u32::MAX, crate::input::Whole::get);
        let is_hurt =
            |group: usize| self.edition.sorted_saves && self.start.left(self, group) < self.groups[group].wounds;
        let key = |group: usize| {
            let together = |&(_, &other): &(usize, &usize)| {
                other == group || self.edition.allocates_together(sheet(group), sheet(other))
            };
            let fellows = order.iter().enumerate().filter(together);
            let first = fellows.map(|(place, &other)| (!is_hurt(other), fixed(other), place)).min();
            (sheet(group).character, first, fixed(group))
        };
        let keys: Vec<_> = (0..order.len()).map(key).collect();
        order.sort_by_key(|&group| keys[group]);
        order
    }

    /// The same unit, losing the groups at these places in this order. Earlier losses stay where they fell.
    pub fn reordered(&self, order: &[usize]) -> Self {
        let moved = |groups: Groups| renumbered(groups, order);
        let mut force = self.clone();
        force.groups = order.iter().map(|&group| self.groups[group].clone()).collect();
        (force.characters, force.hazard_bearers) = (moved(self.characters), moved(self.hazard_bearers));
        force.start = self.start.reordered(order);
        for Held { bearers, givers, leaders, .. } in &mut force.held {
            [*bearers, *givers, *leaders] = [*bearers, *givers, *leaders].map(moved);
        }
        force
    }
}
