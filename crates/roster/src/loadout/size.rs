//! Adding and removing models.

use attrition::wh40k::{Count, ModelGroup, Unit};

use crate::Datasheet;

/// How many models of one kind a unit has, and may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rank {
    /// What one of them is called.
    pub name: String,
    /// How many the unit has.
    pub count: u32,
    /// The fewest that the datasheet allows.
    pub min: u32,
    /// The most.
    pub max: u32,
}

impl Datasheet {
    /// The number of the unit's own models, without attached characters.
    #[must_use]
    pub fn size_of(unit: &Unit) -> u32 {
        unit.models.iter().filter(|group| group.datasheet.is_none()).map(|group| group.count.get()).sum()
    }

    /// Each of the datasheet's kinds of model, with the number that a unit has.
    #[must_use]
    pub fn ranks(&self, unit: &Unit) -> Vec<Rank> {
        let rank = |kind: &crate::catalogue::ModelKind| Rank {
            name: kind.name.clone(),
            count: 0,
            min: kind.min,
            max: kind.max,
        };
        let mut ranks: Vec<Rank> = self.models.iter().map(rank).collect();
        for group in unit.models.iter().filter(|group| self.has(unit, group)) {
            ranks.get_mut(self.kind_of(group)).into_iter().for_each(|rank| rank.count += group.count.get());
        }
        ranks
    }

    /// Adds or removes models until the unit has `size` of its own, and changes its price to match.
    pub fn resize(&self, unit: &mut Unit, size: u32) {
        let wanted = self.composition(size.max(1));
        let count = |kind| wanted.iter().find(|(other, _)| std::ptr::eq(*other, kind)).map_or(0, |&(_, count)| count);
        self.amend(unit, |unit| {
            for (place, kind) in self.models.iter().enumerate() {
                self.set_count(unit, place, count(kind));
            }
        });
    }

    /// Adds or removes models of the kind at this place in [`ranks`](Self::ranks). The unit keeps at least one model.
    pub fn set_rank(&self, unit: &mut Unit, kind: usize, count: u32) {
        let Some(rank) = self.ranks(unit).into_iter().nth(kind) else { return };
        let least = u32::from(rank.count >= Self::size_of(unit));
        self.amend(unit, |unit| self.set_count(unit, kind, count.max(least)));
    }

    fn set_count(&self, unit: &mut Unit, kind: usize, wanted: u32) {
        let is_kind = |group: &ModelGroup| group.datasheet.is_none() && self.kind_of(group) == kind;
        let mut places: Vec<usize> = (0..unit.models.len()).filter(|&place| is_kind(&unit.models[place])).collect();
        let present: u32 = places.iter().map(|&place| unit.models[place].count.get()).sum();
        // Where every model has a maul, those with a maul and nothing more are the plain ones.
        places.sort_by_cached_key(|&place| self.alterations(&unit.models[place]));
        if wanted > present {
            return self.grow(unit, kind, places.first().copied(), wanted - present);
        }
        let (mut surplus, mut gone) = (present - wanted, Vec::new());
        for place in places {
            let count = &mut unit.models[place].count;
            let lost = surplus.min(count.get());
            gone.extend((lost == count.get()).then_some(place));
            (surplus, *count) = (surplus - lost, Count::clamped(count.get() - lost));
        }
        gone.sort_unstable();
        gone.into_iter().rev().for_each(|place| drop(unit.models.remove(place)));
    }

    /// New models are like the `plainest` of their kind, unless the datasheet limits what those carry.
    fn grow(&self, unit: &mut Unit, kind: usize, plainest: Option<usize>, more: u32) {
        let mut recruits = self.default_group(&self.models[kind], more);
        let Some(place) = plainest else {
            let is_lost_later = |group: &ModelGroup| {
                group.datasheet.is_some() || self.models[self.kind_of(group)].max <= self.models[kind].max
            };
            let place = unit.models.iter().position(is_lost_later).unwrap_or(unit.models.len());
            return unit.models.insert(place, recruits);
        };
        let (outfitter, mut grown) = (self.outfitter(), unit.clone());
        grown.models[place].count = Count::clamped(unit.models[place].count.get() + more);
        if self.alterations(&unit.models[place]) == 0 || outfitter.excess_of(&grown) <= outfitter.excess_of(unit) {
            *unit = grown;
        } else {
            let kit = self.kit(&recruits);
            recruits = ModelGroup {
                count: recruits.count,
                slain: recruits.slain,
                hurt: recruits.hurt,
                ..unit.models[place].clone()
            };
            self.refit(&mut recruits, &kit);
            unit.models.insert(place, recruits);
        }
    }
}
