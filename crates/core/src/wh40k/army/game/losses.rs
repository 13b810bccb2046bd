//! What each listed unit has lost.

use serde::{Deserialize, Serialize};

use crate::{
    input::{Whole, is_default},
    wh40k::{ModelGroup, Unit, UnitId, army::Armies},
};

/// What one model group has lost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct GroupLosses {
    /// The group's name, by which its losses find it again in a changed list.
    name: String,
    /// Its slain models.
    #[serde(skip_serializing_if = "is_default")]
    slain: Whole<0, 500>,
    /// The wounds that one of the living has lost.
    #[serde(skip_serializing_if = "is_default")]
    hurt: Whole<0, 99>,
}

/// What one unit of a list has lost. A leader has its own, which it takes along to another unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Losses {
    /// The unit's id.
    pub unit: UnitId,
    /// No model is left. Its groups are then as they were just before.
    #[serde(default, skip_serializing_if = "is_default")]
    destroyed: bool,
    /// Each of its groups.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    models: Vec<GroupLosses>,
}

impl Losses {
    /// Gives the unit these losses. Where its groups have changed, they fall on namesakes first, and then on any.
    pub fn inflict(&self, unit: &mut Unit) {
        if self.destroyed || !self.models.is_empty() {
            unit.wounds_lost = Whole::default();
            for group in &mut unit.models {
                group.slain = Whole::clamped(if self.destroyed { group.count.get() } else { 0 });
                group.hurt = Whole::default();
            }
        }
        let living = |group: &ModelGroup| group.count.get().saturating_sub(group.slain.get());
        for (place, lost) in self.models.iter().enumerate().take(crate::wh40k::MAX_GROUPS) {
            let mut groups: Vec<_> = unit.models.iter_mut().enumerate().collect();
            groups.sort_by_key(|(other, group)| (group.name != lost.name, *other != place));
            let (mut slain, mut hurt) = (lost.slain.get(), lost.hurt.get());
            for (_, group) in groups {
                let falling = slain.min(living(group));
                (group.slain, slain) = (Whole::clamped(group.slain.get() + falling), slain - falling);
                if living(group) == 0 {
                    group.hurt = Whole::default();
                } else if hurt > 0 {
                    group.hurt = Whole::clamped(std::mem::take(&mut hurt).min(group.wounds.get() - 1));
                }
            }
        }
    }
}

impl Armies {
    /// Changes the losses of each member of a unit as fielded, given its number of groups.
    fn edit_losses(&mut self, side: usize, place: usize, mut change: impl FnMut(&mut Losses, usize)) {
        self.game_mut();
        let Some(game) = &mut self.game else { return };
        let (army, all) = (&self.armies[side], &mut game.players[side].losses);
        for member in army.members(place).into_iter().map(|member| &army.units[member]) {
            let Some(unit) = member.id else { continue };
            if all.iter().all(|losses| losses.unit != unit) {
                all.push(Losses { unit, ..Losses::default() });
            }
            all.iter_mut().filter(|losses| losses.unit == unit).for_each(|it| change(it, member.models.len()));
        }
    }

    /// Records what is left of the unit at a place.
    pub(super) fn record_losses(&mut self, side: usize, place: usize, fielded: &Unit) {
        let lost = |group: &ModelGroup| GroupLosses { name: group.name.clone(), slain: group.slain, hurt: group.hurt };
        let mut groups = fielded.models.iter().map(lost);
        self.edit_losses(side, place, |losses, count| {
            (losses.destroyed, losses.models) = (false, groups.by_ref().take(count).collect());
        });
    }

    /// Takes a unit as fielded off the table, or puts it back as it last stood.
    pub fn destroy(&mut self, side: usize, place: usize, destroyed: bool) {
        self.edit_losses(side, place, |losses, _| losses.destroyed = destroyed);
        // A list that has changed since may have fewer models than were slain.
        if !destroyed && self.position().is_ok_and(|now| now.pieces[side].get(place).is_some_and(|it| it.destroyed)) {
            self.edit_losses(side, place, |losses, _| losses.models.clear());
        }
    }
}
