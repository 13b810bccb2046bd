//! The stratagems that every army has, so that a unit needs no catalogue to be offered them.

use crate::{
    input::Whole,
    wh40k::{Edition, RuleKind, Switch, Unit},
};

const THROWN: &str = "First mortal wounds 1 on 4+ for 6 dice: ranged: unless beyond 8: unless advanced: unless engaged: unless enemy engaged";
const RAMMED: &str = "First mortal wounds 1 on 5+ for each point of Toughness up to 6: melee: if charged";
const RECOIL: &str = "First suffers 1 on 1 for each point of Toughness up to 6: melee: if charged";

/// A name, the units that may use it, and what it does. Each costs 1 CP.
type Reading = (&'static str, &'static [&'static str], &'static [&'static str]);

const TENTH: &[Reading] = &[
    ("Command Re-roll", &[], &["Command Re-roll"]),
    ("Epic Challenge", &["Character"], &["Precision: melee: for Character"]),
    ("Go to Ground", &["Infantry"], &["Invulnerable 6+: ranged", "Benefit of Cover: ranged"]),
    ("Grenade", &["Grenades"], &[THROWN]),
    ("Smokescreen", &["Smoke"], &["Benefit of Cover: ranged", "Stealth"]),
    ("Tank Shock", &["Vehicle"], &[RAMMED]),
];

const ELEVENTH: &[Reading] = &[
    ("Command Re-roll", &[], &["Command Re-roll"]),
    ("Crushing Impact", &["Monster", "Vehicle"], &[RAMMED, RECOIL]),
    ("Epic Challenge", &["Character"], &["Precision: melee: for Character"]),
    ("Explosives", &["Explosives", "Grenades"], &[THROWN]),
    ("Smokescreen", &["Smoke"], &["Benefit of Cover: ranged"]),
];

/// An edition's core stratagems that can change an attack, turned on. A test holds them equal to the rulebook's.
#[must_use]
pub fn core_stratagems(edition: Edition) -> Vec<Switch> {
    let readings = match edition {
        Edition::Tenth => TENTH,
        Edition::Eleventh => ELEVENTH,
        Edition::Simple => &[],
    };
    let switch = |&(name, only, does): &Reading| Switch {
        name: name.to_owned(),
        abilities: does.iter().filter_map(|ability| ability.parse().ok()).collect(),
        on: true,
        kind: Some(RuleKind::Stratagem),
        only: only.iter().filter_map(|filter| filter.parse().ok()).collect(),
        cp: Some(Whole::clamped(1)),
        ..Switch::default()
    };
    readings.iter().map(switch).collect()
}

/// Whether it is a core stratagem of either edition.
pub(super) fn is_core(switch: &Switch) -> bool {
    switch.is_stratagem() && TENTH.iter().chain(ELEVENTH).any(|reading| reading.0 == switch.rule())
}

/// A Miracle die that the player gives a unit by hand. It has a cost, so it is weighed as a stratagem is.
fn miracle_die(face: u32) -> Switch {
    Switch {
        name: "Miracle die".to_owned(),
        abilities: format!("Miracle die {face}").parse().into_iter().collect(),
        on: true,
        kind: Some(RuleKind::Own),
        needs: Some("Spend a Miracle die".to_owned()),
        ..Switch::default()
    }
}

impl Unit {
    /// The face of the die that [`Self::set_miracle_die`] gave it, while that is on.
    #[must_use]
    pub fn miracle_die(&self) -> Option<u32> {
        (1..=6).find(|&face| self.switches.contains(&miracle_die(face)))
    }

    /// Gives it one Miracle die with a face from 1 to 6, or takes that away.
    pub fn set_miracle_die(&mut self, face: Option<u32>) {
        let name = miracle_die(6).name;
        self.switches.retain(|switch| switch.name != name);
        self.switches.extend(face.map(|face| miracle_die(face.clamp(1, 6))));
    }
}
