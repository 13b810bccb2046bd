//! All of one side's choices, as plain data that fits its unit in any order of losses.

use crate::wh40k::{
    Choices,
    rules::{Arm, Options, Setting, Weapons},
};

/// A weapon that a group uses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wielded {
    /// The group's place in its unit's list, and the weapon's in the group's.
    pub line: [usize; 2],
    pub copies: u32,
    pub choices: Choices,
}

/// Which of a side's volleys: its weapons, and whether it is in the first round.
pub(super) type Turn = (Weapons, bool);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Intent {
    /// The rules that it goes without.
    pub declined: Options,
    /// Its force's groups, in the order to lose them.
    pub(super) losses: Vec<usize>,
    /// Each volley's weapons, in the order that they fire.
    pub(super) volleys: Vec<(Turn, Vec<Wielded>)>,
}

impl Intent {
    pub(super) fn wielded(&self, setting: &Setting) -> Option<&[Wielded]> {
        let turn = (setting.slot.weapons, setting.opening);
        self.volleys.iter().find(|volley| volley.0 == turn).map(|volley| &volley.1[..])
    }

    /// The weapons of a volley, if it has chosen them.
    pub fn arms<'a>(&self, setting: &Setting<'a>) -> Option<Vec<Arm<'a>>> {
        let groups = &setting.attacker.groups;
        let arm = |&Wielded { line: [listed, place], copies, choices }: &Wielded| {
            let group = groups.iter().position(|group| group.listed == listed)?;
            Some(Arm { group, weapon: groups[group].sheet.weapons.get(place)?, copies, choices })
        };
        self.wielded(setting)?.iter().map(arm).collect()
    }

    /// The groups that shoot in the first round, a bit for each place in the list. They decide who may shoot back.
    pub(super) fn gunners(&self) -> u64 {
        let guns =
            self.volleys.iter().filter(|volley| volley.0 == (Weapons::Ranged, true)).flat_map(|volley| &volley.1);
        guns.fold(0, |groups, gun| groups | 1 << gun.line[0])
    }
}
