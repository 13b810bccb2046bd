//! What Hazardous weapons do to their own unit.

use super::{Aim, Blow, Force, Groups, Harm, members, pick};
use crate::{
    dice::Target,
    wh40k::{Edition, Effect, Scope},
};

/// A die for each Hazardous weapon used.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hazard {
    /// The roll on which nothing happens.
    pub safe: Target,
    /// How many blows each failure deals.
    pub blows: u32,
    pub blow: Blow,
}

impl Hazard {
    pub(super) fn new(force: &Force, present: Groups) -> Self {
        let blow = |aim: Aim, damage: u32| {
            let harm = |group: usize| {
                let abilities = force.bearer(group, present).into_iter();
                let applying = abilities.filter(|ability| matches!(ability.scope, None | Some(Scope::MortalWounds)));
                let effects = applying.map(|ability| &ability.effect);
                Harm::fixed(damage, pick!(effects, Effect::FeelNoPain(roll) => *roll).min())
            };
            Blow::plain(aim, (0..force.groups.len()).map(harm).collect())
        };
        if force.edition == Edition::Tenth {
            return Self { safe: Target::clamped(2), blows: 1, blow: blow(Aim::HazardBearer, 3) };
        }
        let heavy = members(present).all(|group| force.is_monster_or_vehicle(1 << group));
        Self { safe: Target::clamped(3), blows: if heavy { 3 } else { 1 }, blow: blow(Aim::Usual, 1) }
    }
}
