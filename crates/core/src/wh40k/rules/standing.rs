//! The state of a unit: who lives, who is hurt, who is hit next and who attacks.

use super::{Force, Groups, members};

/// Which model an attack goes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Aim {
    /// Bodyguards before characters, and among them a hurt model first.
    Usual,
    /// The first living character, then the usual order.
    Characters,
    /// One character: the one in front while its group has this many living. Then the usual order.
    Character { group: usize, living: u32 },
    /// A bearer of a Hazardous weapon, hurt ones first, and nobody if there is none.
    HazardBearer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Squad {
    living: u32,
    /// Wounds lost by its one hurt model.
    hurt: u32,
}

/// What is left of a unit.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Standing {
    /// The groups with a living model.
    pub present: Groups,
    hurt: Groups,
    pub models: usize,
    /// Wounds lost from full strength.
    pub lost: usize,
    squads: Vec<Squad>,
}

impl Clone for Standing {
    fn clone(&self) -> Self {
        Self { squads: self.squads.clone(), ..*self }
    }

    /// Rolled trials reset a unit millions of times, so this keeps the allocation.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        (self.present, self.hurt, self.models, self.lost) = (source.present, source.hurt, source.models, source.lost);
        self.squads.clone_from(&source.squads);
    }
}

impl Standing {
    pub fn full(counts: impl Iterator<Item = u32>) -> Self {
        let squads: Vec<Squad> = counts.map(|living| Squad { living, hurt: 0 }).collect();
        let models = squads.iter().map(|squad| squad.living as usize).sum();
        Self { present: (1 << squads.len()) - 1, hurt: 0, models, lost: 0, squads }
    }

    #[inline]
    pub fn is_destroyed(&self) -> bool {
        self.present == 0
    }

    #[inline]
    pub fn living(&self, group: usize) -> u32 {
        self.squads[group].living
    }

    /// The wounds left on the model of this group that is hit next.
    #[inline]
    pub fn left(&self, force: &Force, group: usize) -> u32 {
        force.groups[group].wounds - self.squads[group].hurt
    }

    /// The wounds left on all models of these groups.
    pub fn wounds_left(&self, force: &Force, groups: Groups) -> usize {
        let left = |group: usize| self.living(group) * force.groups[group].wounds - self.squads[group].hurt;
        members(groups & self.present).map(|group| left(group) as usize).sum()
    }

    /// The group whose model takes the next wound.
    #[inline]
    pub fn victim(&self, force: &Force, aim: Aim) -> Option<usize> {
        let or = |preferred: Groups, others: Groups| if preferred == 0 { others } else { preferred };
        let hurt_first = |groups: Groups| or(groups & self.hurt, groups);
        let usual = || hurt_first(or(self.present & !force.characters, self.present));
        let candidates = match aim {
            Aim::Characters => or(self.present & force.characters, usual()),
            Aim::Character { group, living } if self.living(group) == living => return Some(group),
            Aim::Usual | Aim::Character { .. } => usual(),
            Aim::HazardBearer => hurt_first(self.present & force.hazard_bearers),
        };
        members(candidates).next()
    }

    /// Takes up to `damage` wounds from one living model of a group. Overkill is lost.
    #[inline]
    pub fn wound(&mut self, force: &Force, group: usize, damage: u32) {
        let wounds = force.groups[group].wounds;
        let squad = &mut self.squads[group];
        let taken = damage.min(wounds - squad.hurt);
        let slain = squad.hurt + taken == wounds;
        // Whether a model dies is as hard to predict as a die, so this has no branch.
        squad.hurt = (squad.hurt + taken) * u32::from(!slain);
        squad.living -= u32::from(slain);
        self.models -= usize::from(slain);
        self.lost += taken as usize;
        self.hurt = self.hurt & !(1 << group) | Groups::from(squad.hurt != 0) << group;
        self.present &= !(Groups::from(squad.living == 0) << group);
    }

    /// Takes wounds in the usual order, with none lost to overkill.
    #[inline]
    pub fn spill(&mut self, force: &Force, wounds: usize) {
        self.spill_at(force, Aim::Usual, wounds);
    }

    #[inline]
    pub fn spill_at(&mut self, force: &Force, aim: Aim, wounds: usize) {
        let goal = self.lost + wounds;
        while self.lost < goal
            && let Some(group) = self.victim(force, aim)
        {
            self.wound(force, group, crate::num::narrow(goal - self.lost));
        }
    }
}

/// The models that take part in a volley.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Firing {
    /// For each group, its fit models and its Damaged ones.
    pub models: Vec<[u32; 2]>,
    /// The groups with a fit model, and those with a Damaged one.
    pub groups: [Groups; 2],
    /// The groups that count as alive for their `Leading` abilities.
    pub present: Groups,
}

impl Firing {
    /// Every living model.
    pub fn of(force: &Force, standing: &Standing) -> Self {
        let mut firing = Self::default();
        firing.muster(force, standing);
        firing
    }

    /// Those who strike back besides the dying: the survivors, or nobody.
    pub fn striking_back(force: &Force, survivors: &Standing, with_unit: bool) -> Self {
        let mut firing = Self::of(force, survivors);
        if !with_unit {
            firing.dismiss(force, survivors.present);
        }
        firing
    }

    /// Becomes every living model.
    #[inline]
    pub fn muster(&mut self, force: &Force, standing: &Standing) {
        self.dismiss(force, standing.present);
        for group in members(standing.present) {
            let living = standing.living(group);
            let damaged = match force.groups[group].damaged_at {
                Some(level) if force.groups[group].wounds <= level => living,
                Some(level) => u32::from(standing.left(force, group) <= level),
                None => 0,
            };
            self.join(group, false, living - damaged);
            self.join(group, true, damaged);
        }
    }

    /// Becomes nobody.
    #[inline]
    fn dismiss(&mut self, force: &Force, present: Groups) {
        self.models.clear();
        self.models.resize(force.groups.len(), [0; 2]);
        (self.groups, self.present) = ([0; 2], present);
    }

    /// Adds slain models that fight on. They have a wound left at most, so they are Damaged.
    pub fn add_dying(&mut self, force: &Force, group: usize, count: u32) {
        self.join(group, force.groups[group].damaged_at.is_some(), count);
        self.present |= Groups::from(count > 0) << group;
    }

    #[inline]
    fn join(&mut self, group: usize, damaged: bool, count: u32) {
        self.models[group][usize::from(damaged)] += count;
        self.groups[usize::from(damaged)] |= Groups::from(count > 0) << group;
    }

    pub fn is_empty(&self) -> bool {
        self.groups == [0; 2]
    }
}
