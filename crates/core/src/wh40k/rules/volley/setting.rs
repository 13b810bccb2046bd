//! Who attacks whom with what, before any state is known.

use std::rc::Rc;

use super::super::{Firing, Force, Groups, Meeting, Scene, Vigour, modifiers::Defence};
use crate::wh40k::{AttackGoal, Choices, Phase, Weapon};

/// The weapons of one volley.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Weapons {
    Ranged,
    Melee,
}

impl Weapons {
    /// Those of a unit's turn, in order.
    pub fn of(phase: Phase) -> &'static [Self] {
        match phase {
            Phase::Shooting => &[Self::Ranged],
            Phase::Fight => &[Self::Melee],
            Phase::Both => &[Self::Ranged, Self::Melee],
        }
    }

    pub fn include(self, weapon: &Weapon) -> bool {
        weapon.enabled && weapon.is_melee() == (self == Self::Melee)
    }
}

/// A volley's place in its unit's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub weapons: Weapons,
    /// No weapon is used yet: these are the mortal wounds that come first, such as those of a charge.
    pub prelude: bool,
}

/// A weapon in the hands of a group.
#[derive(Clone, Copy)]
pub(crate) struct Arm<'a> {
    pub group: usize,
    pub weapon: &'a Weapon,
    /// How many of it each model uses.
    pub copies: u32,
    /// How its dice are played.
    pub choices: Choices,
}

impl Arm<'_> {
    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self.weapon, other.weapon) && self.choices == other.choices
    }
}

#[derive(Clone)]
pub(crate) struct Setting<'a> {
    pub meeting: Rc<Meeting<'a>>,
    /// The side that attacks.
    pub side: usize,
    pub attacker: &'a Force<'a>,
    pub target: &'a Force<'a>,
    pub slot: Slot,
    /// It is the first round, when a unit has charged or is on overwatch, and has its One Shot weapons.
    pub opening: bool,
}

impl<'a> Setting<'a> {
    pub fn new(meeting: &Rc<Meeting<'a>>, side: usize, slot: Slot, opening: bool) -> Self {
        let [attacker, target] = [side, 1 - side].map(|side| meeting.forces[side]);
        Self { meeting: Rc::clone(meeting), side, attacker, target, slot, opening }
    }

    /// What the attacker plays for. A target that strikes back plays for wounds.
    pub fn goal(&self) -> AttackGoal {
        if self.side == 0 { self.meeting.terms.goal } else { AttackGoal::Wounds }
    }

    /// The attacker's living models as the scenario has them.
    pub fn firing_at_start(&self) -> Firing {
        Firing::of(&self.meeting, self.side, &self.attacker.start)
    }

    /// The same, with one model of this group if it has none, since the slain may return.
    pub fn firing_with(&self, group: usize) -> Firing {
        let mut firing = self.firing_at_start();
        if self.attacker.start.living(group) == 0 {
            firing.add_dying(self.attacker, group, 1);
        }
        firing
    }

    /// The start of the volley, given the attacker's living groups and strength, then the target's.
    pub fn scene(&self, mut sides: [(Groups, Vigour); 2]) -> Scene<'_, 'a> {
        sides.rotate_left(self.side);
        let mut scene = Scene::new(&self.meeting, self.opening, sides);
        scene.attack.weapons = Some(self.slot.weapons);
        scene.shooter = (self.slot.weapons == Weapons::Ranged).then_some(self.side);
        scene
    }

    /// The same with both units as the scenario has them.
    pub fn scene_at_start(&self) -> Scene<'_, 'a> {
        let of = |side: usize| {
            let start = &self.meeting.forces[side].start;
            (start.present, self.meeting.vigour(side, start))
        };
        self.scene([of(self.side), of(1 - self.side)])
    }

    /// What protects each of the target's groups. The last stands in for a destroyed unit; others that are gone have nothing.
    pub(in super::super) fn defences(&self, scene: &Scene<'_, 'a>) -> Vec<Defence<'a>> {
        let met = scene.present[1 - self.side] | 1 << self.target.last();
        let of = |group: usize| (met >> group & 1 == 1).then(|| scene.defence(1 - self.side, group));
        (0..self.target.groups.len()).map(|group| of(group).unwrap_or_default()).collect()
    }
}
