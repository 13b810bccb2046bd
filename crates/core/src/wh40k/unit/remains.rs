//! What is left of a unit before the start, as a player counts it.

use super::{ModelGroup, Unit, Weapon};
use crate::{
    InputError,
    input::Whole,
    wh40k::{Count, Edition, Phase, rules::Force},
};

/// What is left of one model group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupLeft {
    /// Its living models.
    pub models: u32,
    /// The wounds left on the one that is hit next.
    pub wounds: u32,
    full_models: u32,
    full_wounds: u32,
    character: bool,
}

/// What is left of each of a unit's groups. Every change leaves at least one model.
///
/// Get it with [`Unit::remains`], change it, and give it back with [`Unit::set_remains`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remains(Vec<GroupLeft>);

impl GroupLeft {
    fn of(group: &ModelGroup) -> Self {
        let (full_models, full_wounds) = (group.count.get(), group.wounds.get());
        let models = full_models.saturating_sub(group.slain.get());
        let wounds = if models == 0 { full_wounds } else { full_wounds.saturating_sub(group.hurt.get()).max(1) };
        Self { models, wounds, full_models, full_wounds, character: group.character }
    }

    fn is_hurt(&self) -> bool {
        self.wounds < self.full_wounds
    }

    /// The hurt model is the first to go.
    fn keep(&mut self, models: u32) {
        if models < self.models {
            self.wounds = self.full_wounds;
        }
        self.models = models;
    }
}

impl Remains {
    /// Each group, as the unit lists them.
    #[must_use]
    pub fn groups(&self) -> &[GroupLeft] {
        &self.0
    }

    /// The living models.
    #[must_use]
    pub fn models(&self) -> u32 {
        self.0.iter().map(|group| group.models).sum()
    }

    /// The wounds left on them all.
    #[must_use]
    pub fn wounds(&self) -> u32 {
        self.0.iter().map(|group| (group.models * group.full_wounds + group.wounds) - group.full_wounds).sum()
    }

    /// The group whose model is hit next: bodyguards before characters, a hurt model first, and else as listed.
    #[must_use]
    pub fn front(&self) -> Option<usize> {
        let living = self.0.iter().enumerate().filter(|(_, group)| group.models > 0);
        living.min_by_key(|(_, group)| (group.character, !group.is_hurt())).map(|(place, _)| place)
    }

    /// Removes models from the front, or returns them with the last to be lost first.
    pub fn set_models(&mut self, models: u32) {
        while self.models() > models.max(1)
            && let Some(group) = self.front().map(|front| &mut self.0[front])
        {
            group.keep(group.models - 1);
        }
        while self.models() < models
            && let Some(group) = self.0.iter_mut().filter(|it| it.models < it.full_models).max_by_key(|it| it.character)
        {
            group.models += 1;
        }
    }

    /// Sets one group's living models.
    pub fn set_group_models(&mut self, group: usize, models: u32) {
        let all = self.models();
        if let Some(group) = self.0.get_mut(group) {
            group.keep(models.clamp(u32::from(all == group.models), group.full_models));
        }
    }

    /// Sets the wounds left on the model of a group that is hit next.
    pub fn set_wounds(&mut self, group: usize, wounds: u32) {
        if let Some(group) = self.0.get_mut(group).filter(|group| group.models > 0) {
            group.wounds = wounds.clamp(1, group.full_wounds);
        }
    }
}

impl ModelGroup {
    /// The wounds that `slain` and `hurt` come to.
    pub(super) fn wounds_gone(&self) -> usize {
        (self.slain.get() * self.wounds.get() + self.hurt.get()) as usize
    }

    pub(super) fn validate_losses(&self) -> Result<(), InputError> {
        let (slain, hurt) = (self.slain.get(), self.hurt.get());
        let (field, message) = match () {
            () if slain > self.count.get() => ("slain", format!("{slain} slain is more than its {}", self.count)),
            () if hurt >= self.wounds.get() => ("hurt", format!("losing {hurt} slays a model with W{}", self.wounds)),
            () if hurt > 0 && slain == self.count.get() => ("hurt", "no model is left to be hurt".to_owned()),
            () => return Ok(()),
        };
        Err(InputError::new(field, message))
    }
}

/// Like weapons of a unit's living models.
#[derive(Clone, Debug, PartialEq)]
pub struct Armament<'a> {
    /// How many there are in all.
    pub count: u32,
    /// The first of them.
    pub weapon: &'a Weapon,
    /// Each line that has them, as its group's place in the unit and its own in the group.
    pub places: Vec<[usize; 2]>,
}

impl Unit {
    /// What is left of it. The edition decides which models its own `wounds_lost` fall on.
    #[must_use]
    pub fn remains(&self, edition: Edition) -> Remains {
        let mut groups: Vec<GroupLeft> = self.models.iter().map(GroupLeft::of).collect();
        let edition = if edition == Edition::Simple { Edition::default() } else { edition };
        if self.wounds_lost.get() > 0
            && let Ok(force) = Force::checked(self, edition, Phase::Both)
        {
            for (place, group) in force.groups.iter().enumerate() {
                let left = &mut groups[group.listed];
                (left.models, left.wounds) = (force.start.living(place), force.start.left(&force, place));
            }
        }
        Remains(groups)
    }

    /// Records what is left of it, group by group.
    pub fn set_remains(&mut self, remains: &Remains) {
        self.wounds_lost = Whole::default();
        for (group, left) in self.models.iter_mut().zip(&remains.0) {
            group.slain = Whole::clamped(left.full_models - left.models);
            group.hurt = Whole::clamped(left.full_wounds - left.wounds);
        }
    }

    /// Makes a change to its models or wargear. If its groups are no longer the same, it is at full strength again.
    pub fn refit(&mut self, change: impl FnOnce(&mut Self)) {
        let shape = |unit: &Self| unit.models.iter().map(|it| (it.count, it.wounds, it.slain, it.hurt)).collect();
        let before: Vec<_> = shape(self);
        change(self);
        if before != shape(self) {
            for group in &mut self.models {
                (group.slain, group.hurt) = Default::default();
            }
        }
    }

    /// The weapons of its living models that `is_used` accepts by their group and place, with like ones merged.
    #[must_use]
    pub fn armament(&self, remains: &Remains, is_used: impl Fn([usize; 2], &Weapon) -> bool) -> Vec<Armament<'_>> {
        let mut merged: Vec<Armament> = Vec::new();
        let single = |weapon: &Weapon| Weapon { count: Count::default(), ..weapon.clone() };
        for (index, (group, left)) in self.models.iter().zip(&remains.0).enumerate() {
            let carried = group.weapons.iter().enumerate().filter(|(_, weapon)| weapon.enabled && left.models > 0);
            for (place, weapon) in carried.filter(|&(place, weapon)| is_used([index, place], weapon)) {
                let count = left.models * weapon.count.get();
                match merged.iter_mut().find(|it| it.weapon.name == weapon.name && single(it.weapon) == single(weapon))
                {
                    Some(like) => {
                        like.count += count;
                        like.places.push([index, place]);
                    }
                    None => merged.push(Armament { count, weapon, places: vec![[index, place]] }),
                }
            }
        }
        merged
    }
}
