//! Joining a character to a unit.

use super::{Points, Unit};

impl Unit {
    /// Adds `leader`'s models, which keep its keywords and abilities to themselves.
    pub fn attach(&mut self, leader: Self) {
        // In a retinue, only the officer is a character.
        let officer = leader.models.iter().map(|group| group.wounds).max();
        for mut group in leader.models {
            group.character = Some(group.wounds) == officer;
            group.keywords.extend(leader.keywords.iter().cloned());
            group.abilities.extend(leader.abilities.iter().cloned());
            group.switches.extend(leader.switches.iter().cloned());
            group.datasheet = Some(leader.datasheet.as_ref().unwrap_or(&leader.name).clone());
            self.models.push(group);
        }
        self.name = format!("{} + {}", self.name, leader.name);
        self.points = self.points.map(|own| Points::clamped(own.get() + leader.points.unwrap_or_default().get()));
        for rule in leader.unmodelled {
            if !self.unmodelled.contains(&rule) {
                self.unmodelled.push(rule);
            }
        }
    }
}
