//! The state of a unit: who lives, who is hurt, who is hit next and who attacks.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::{Force, Groups, Meeting, Vigour, force::renumbered, members};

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
    squads: SmallVec<[Squad; 3]>,
}

impl Clone for Standing {
    fn clone(&self) -> Self {
        Self { squads: SmallVec::from_slice(&self.squads), ..*self }
    }

    /// Rolled trials reset a unit millions of times, so this keeps the allocation.
    fn clone_from(&mut self, source: &Self) {
        (self.present, self.hurt, self.models, self.lost) = (source.present, source.hurt, source.models, source.lost);
        match (&mut self.squads[..], &source.squads[..]) {
            ([only], [source]) => *only = *source,
            (squads, source) if squads.len() == source.len() => squads.copy_from_slice(source),
            (_, source) => self.squads = SmallVec::from_slice(source),
        }
    }
}

impl Standing {
    pub fn full(counts: impl Iterator<Item = u32>) -> Self {
        let squads: SmallVec<[Squad; 3]> = counts.map(|living| Squad { living, hurt: 0 }).collect();
        let models = squads.iter().map(|squad| squad.living as usize).sum();
        Self { present: (1 << squads.len()) - 1, hurt: 0, models, lost: 0, squads }
    }

    /// The same models, with the groups at these old places in their new order.
    pub fn reordered(&self, order: &[usize]) -> Self {
        let squads = order.iter().map(|&group| self.squads[group]).collect();
        Self { present: renumbered(self.present, order), hurt: renumbered(self.hurt, order), squads, ..*self }
    }

    pub fn is_destroyed(&self) -> bool {
        self.present == 0
    }

    pub fn living(&self, group: usize) -> u32 {
        self.squads[group].living
    }

    pub fn living_by_group(&self) -> SmallVec<[u32; 6]> {
        self.squads.iter().map(|squad| squad.living).collect()
    }

    /// The wounds left on the model of this group that is hit next.
    pub fn left(&self, force: &Force, group: usize) -> u32 {
        force.groups[group].wounds - self.squads[group].hurt
    }

    /// The wounds left on all models of these groups.
    pub fn wounds_left(&self, force: &Force, groups: Groups) -> usize {
        let left = |group: usize| self.living(group) * force.groups[group].wounds - self.squads[group].hurt;
        members(groups & self.present).map(|group| left(group) as usize).sum()
    }

    /// The group whose model takes the next wound.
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

    /// The group that takes the next wound, with its models that take them in a row.
    pub fn front(&self, force: &Force, aim: Aim) -> Option<Front> {
        // With one group left, there is nobody else to pick.
        if self.present.is_power_of_two() && aim != Aim::HazardBearer {
            let group = self.present.trailing_zeros() as usize;
            return Some(self.front_of(force, group, self.living(group)));
        }
        let group = self.victim(force, aim)?;
        // The model after this one is of another group if this one was picked out, or another is hurt.
        let in_turn = self.hurt & !(1 << group) == 0
            && match aim {
                Aim::Usual => self.present.trailing_zeros() as usize == group,
                Aim::Characters => force.characters >> group & 1 == 1,
                Aim::Character { .. } | Aim::HazardBearer => false,
            };
        Some(self.front_of(force, group, if in_turn { self.living(group) } else { 1 }))
    }

    fn front_of(&self, force: &Force, group: usize, models: u32) -> Front {
        Front { group, wounds: force.groups[group].wounds, models, slain: 0, left: self.left(force, group) }
    }

    /// Records what a front has suffered.
    pub fn suffer(&mut self, front: Front) {
        let (squad, hurt) = (&mut self.squads[front.group], front.wounds - front.left);
        self.lost += (front.slain * front.wounds + hurt - squad.hurt) as usize;
        self.models -= front.slain as usize;
        *squad = Squad { living: squad.living - front.slain, hurt };
        self.hurt = self.hurt & !(1 << front.group) | Groups::from(hurt != 0) << front.group;
        self.present &= !(Groups::from(squad.living == 0) << front.group);
    }

    /// From full strength, loses the models and wounds that each group states.
    pub(super) fn take_stated_losses(&mut self, force: &Force) {
        for (place, group) in force.groups.iter().enumerate() {
            let front = self.front_of(force, place, self.living(place));
            self.suffer(Front { slain: group.sheet.slain.get(), left: group.wounds - group.sheet.hurt.get(), ..front });
        }
    }

    /// The same with fewer unhurt models in a group.
    pub fn without(&self, force: &Force, group: usize, slain: u32) -> Self {
        let mut fewer = self.clone();
        fewer.suffer(Front { slain, ..self.front_of(force, group, self.living(group)) });
        fewer
    }

    /// Takes one wound from a group that has a living model.
    pub fn wound(&mut self, force: &Force, group: usize) {
        let mut front = self.front_of(force, group, 1);
        front.take(1);
        self.suffer(front);
    }

    /// The last group to be lost among those with a hurt model.
    pub(super) fn last_hurt(&self) -> Option<usize> {
        members(self.hurt).last()
    }

    /// Heals one wound of a group's hurt model.
    pub(super) fn regain_wound(&mut self, group: usize) {
        self.squads[group].hurt -= 1;
        self.lost -= 1;
        self.hurt &= !(Groups::from(self.squads[group].hurt == 0) << group);
    }

    /// Returns a slain model with this many wounds. Unless it is unhurt, its group must have no hurt model.
    pub(super) fn return_model(&mut self, force: &Force, group: usize, wounds: u32) {
        let hurt = force.groups[group].wounds - wounds;
        self.squads[group].living += 1;
        self.squads[group].hurt += hurt;
        self.hurt |= Groups::from(hurt != 0) << group;
        self.present |= 1 << group;
        self.models += 1;
        self.lost -= wounds as usize;
    }

    /// Takes wounds in the usual order, with none lost to overkill.
    pub fn spill(&mut self, force: &Force, wounds: usize) {
        self.spill_at(force, Aim::Usual, wounds);
    }

    pub fn spill_at(&mut self, force: &Force, aim: Aim, wounds: usize) {
        let mut points = crate::num::narrow(wounds);
        while points > 0
            && let Some(mut front) = self.front(force, aim)
        {
            points -= front.take_each(1, points);
            self.suffer(front);
        }
    }
}

/// Models of one group that take attacks one after another.
#[derive(Clone, Copy)]
pub(crate) struct Front {
    pub group: usize,
    wounds: u32,
    models: u32,
    slain: u32,
    /// The wounds left on the next of them.
    pub left: u32,
}

impl Front {
    pub fn stands(&self) -> bool {
        self.slain < self.models
    }

    /// One unsaved attack. Overkill is lost.
    pub fn take(&mut self, damage: u32) {
        let slain = damage >= self.left;
        self.slain += u32::from(slain);
        // Whether a model dies is as hard to predict as a die.
        self.left = select_unpredictable(slain, self.wounds, self.left.wrapping_sub(damage));
    }

    /// Up to `count` attacks of the same damage, which is at least 1. Gives the number that it took.
    pub fn take_each(&mut self, damage: u32, count: u32) -> u32 {
        if damage >= self.wounds {
            self.slain = count.min(self.models);
            self.left = if count > 0 { self.wounds } else { self.left };
            return self.slain;
        }
        // Counting attacks from the start of the first model makes every model alike. Division is slow, and 1 is common.
        let attacks = |wounds: u32| if damage == 1 { wounds } else { wounds.div_ceil(damage) };
        let (first, each) = (attacks(self.left), attacks(self.wounds));
        let taken = count.min(first + (self.models - 1) * each);
        let total = taken + each - first;
        self.slain = total / each;
        let (alone, after) =
            (self.left.wrapping_sub(taken * damage), self.wounds - (total - self.slain * each) * damage);
        self.left = select_unpredictable(self.slain == 0, alone, after);
        taken
    }
}

/// The models that take part in a volley.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Firing {
    /// For each group, its fit models and its Damaged ones.
    pub models: SmallVec<[[u32; 2]; 6]>,
    /// The groups with a fit model, and those with a Damaged one.
    pub groups: [Groups; 2],
    /// The groups that count as alive for what they give their unit.
    pub present: Groups,
    pub vigour: Vigour,
}

impl Firing {
    /// Every living model of a side.
    pub fn of(meeting: &Meeting, side: usize, standing: &Standing) -> Self {
        let mut firing = Self::default();
        firing.muster(meeting, side, standing);
        firing
    }

    /// A group does not attack, though it still counts for what it gives.
    pub fn stand_down(&mut self, group: usize) {
        self.models[group] = [0; 2];
        self.groups = self.groups.map(|groups| groups & !(1 << group));
    }

    /// Becomes every living model of a side.
    pub fn muster(&mut self, meeting: &Meeting, side: usize, standing: &Standing) {
        let force = meeting.forces[side];
        self.vigour = meeting.vigour(side, standing);
        self.models.resize(force.groups.len(), [0; 2]);
        (self.groups, self.present) = ([0; 2], standing.present);
        for (index, ((models, squad), group)) in
            self.models.iter_mut().zip(&standing.squads).zip(&force.groups).enumerate()
        {
            let damaged = match group.damaged_at {
                Some(level) if group.wounds <= level => squad.living,
                Some(level) => u32::from(group.wounds - squad.hurt <= level),
                None => 0,
            };
            *models = [squad.living - damaged, damaged];
            self.groups[0] |= Groups::from(squad.living > damaged) << index;
            self.groups[1] |= Groups::from(damaged > 0) << index;
        }
    }

    /// Adds slain models that fight on. They have a wound left at most, so they are Damaged.
    pub fn add_dying(&mut self, force: &Force, group: usize, count: u32) {
        let (damaged, joins) =
            (usize::from(force.groups[group].damaged_at.is_some()), Groups::from(count > 0) << group);
        self.models[group][damaged] += count;
        self.groups[damaged] |= joins;
        self.present |= joins;
    }

    pub fn is_empty(&self) -> bool {
        self.groups == [0; 2]
    }
}
