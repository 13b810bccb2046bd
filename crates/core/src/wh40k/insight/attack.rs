//! Follow-up questions about an attack.

use serde::{Deserialize, Serialize};

use super::{
    OpenRuling, Outlays,
    enquiry::{Enquiry, Figures, Found, Values},
    open_rulings, worth_it,
};
use crate::{
    InputError,
    meter::{Meter, Metered},
    num::short_of_certain,
    wh40k::{
        Ability, AttackGoal, Edition, Matchup, Method, Situation, Unit, attack,
        best::Depth,
        fight::{Fight, Kind},
        rolled::{RolledFight, Tray},
        rules::Force,
        standard_targets,
    },
};

const GOALS: [AttackGoal; 3] = [AttackGoal::Wounds, AttackGoal::Models, AttackGoal::Destroyed];

/// The headline figures of an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Summary {
    /// `exact`, or `monte carlo` past the work budget.
    pub method: Method,
    /// Mean wounds lost.
    pub mean_wounds_lost: f64,
    /// Mean models slain.
    pub mean_models_slain: f64,
    /// The chance to destroy the unit.
    pub destroyed: f64,
    /// How far the mean wounds may be out, 19 times in 20. It is 0 for exact figures.
    pub margin: f64,
}

impl Figures for Summary {
    fn kind(_: &Matchup) -> Kind {
        Kind::PLAIN_ATTACK
    }

    fn forces(matchup: &Matchup, depth: Depth) -> Result<[Force<'_>; 2], InputError> {
        attack::forces(matchup, depth)
    }

    fn exact(fight: &Fight, meter: &Meter) -> Metered<Values> {
        let ([_, space], [_, states]) = attack::exact_states(fight, meter, None)?;
        let [wounds, models, destroyed] =
            GOALS.map(|goal| states.mean_of(|state| goal.score(fight.forces[1], &space.states[state])));
        Ok([wounds, models, short_of_certain(destroyed)])
    }

    fn roll(fight: &Fight, rolled: &mut RolledFight, tray: &mut Tray) -> Values {
        rolled.attack(tray);
        GOALS.map(|goal| goal.score(fight.forces[1], &rolled.standings()[1]))
    }

    fn new(Found { values: [mean_wounds_lost, mean_models_slain, destroyed], method, margin, .. }: Found) -> Self {
        Self { method, mean_wounds_lost, mean_models_slain, destroyed: destroyed.min(1.0), margin }
    }
}

impl Summary {
    /// Those of one attack, within the budget of a follow-up.
    ///
    /// # Errors
    /// As for the attack itself.
    pub fn of(matchup: &Matchup) -> Result<Self, InputError> {
        Ok(Enquiry::new(matchup)?.own)
    }

    fn differs(&self, other: &Self) -> bool {
        (self.mean_wounds_lost - other.mean_wounds_lost).abs() > 1e-9 || (self.destroyed - other.destroyed).abs() > 1e-9
    }
}

/// Something that a player can give a unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// An ability for the whole unit.
    Ability(Ability),
    /// A situation.
    Situation(Situation),
}

impl Change {
    /// Gives it to a unit.
    pub fn apply(&self, unit: &mut Unit) {
        match self {
            Self::Ability(ability) => unit.abilities.push(ability.clone()),
            Self::Situation(situation) => unit.situation.push(*situation),
        }
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Ability(ability) => ability.fmt(f),
            Self::Situation(situation) => situation.fmt(f),
        }
    }
}

/// A common buff or stratagem, and what the attack does with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Buff {
    /// Who gets it: 0 for the attacker, 1 for the target.
    pub side: usize,
    /// What it gives.
    pub change: Change,
    /// The attack with it.
    pub with: Summary,
    /// The change in mean wounds lost, which is negative for the target's buffs.
    pub gain: f64,
}

/// What stratagems and auras commonly give an attacker, and a target.
const COMMON: [&[&str]; 2] = [
    &[
        "+1 to hit",
        "+1 to wound",
        "Re-roll hits of 1",
        "Re-roll hits",
        "Re-roll one hit",
        "Re-roll wounds of 1",
        "Re-roll wounds",
        "Re-roll one wound",
        "Re-roll one damage",
        "Sustained Hits 1",
        "Lethal Hits",
        "Devastating Wounds",
        "Critical hits 5+",
        "Ignores Cover",
        "Improve AP by 1",
        "+1 Attacks",
        "+1 Strength",
        "+1 Damage",
        "half range",
        "stationary",
        "charged",
        "plunging fire",
    ],
    &[
        "in cover",
        "-1 to be hit",
        "-1 to be wounded",
        "Worsen AP by 1",
        "-1 damage taken",
        "Feel No Pain 6+",
        "Feel No Pain 5+",
        "Invulnerable 4+",
    ],
];

/// The common buffs that would change the attack: the attacker's first, then the target's, each best first.
///
/// # Errors
/// As for the attack itself.
pub fn buffs(matchup: &Matchup) -> Result<Vec<Buff>, InputError> {
    let enquiry = Enquiry::<Summary>::new(matchup)?;
    let without = enquiry.own;
    let mut buffs = Vec::new();
    for (side, common) in COMMON.iter().enumerate().filter(|_| matchup.rules != Edition::Simple) {
        let read =
            |text: &&str| text.parse().map(Change::Situation).or_else(|_| text.parse().map(Change::Ability)).ok();
        for change in common.iter().filter_map(read) {
            let mut buffed = matchup.clone();
            change.apply(&mut buffed.units[side]);
            // A buff that takes a unit past a limit is not on offer.
            if let Some(with) = enquiry.after(&buffed).ok().filter(|with| with.differs(&without)) {
                buffs.push(Buff { side, change, with, gain: with.mean_wounds_lost - without.mean_wounds_lost });
            }
        }
    }
    let benefit = |buff: &Buff| if buff.side == 0 { buff.gain } else { -buff.gain };
    buffs.sort_by(|left, right| left.side.cmp(&right.side).then(benefit(right).total_cmp(&benefit(left))));
    Ok(buffs)
}

/// The attack against one of [`standard_targets`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StandardTarget {
    /// The target's name.
    pub name: String,
    /// Its models.
    pub models: usize,
    /// The wounds of them all.
    pub wounds: usize,
    /// What the attack does to it.
    pub result: Summary,
}

/// The same attacker against each of [`standard_targets`], in that order.
///
/// # Errors
/// As for the attack itself.
pub fn against_standard_targets(matchup: &Matchup) -> Result<Vec<StandardTarget>, InputError> {
    let (enquiry, mut matchup) = (Enquiry::new(matchup)?, matchup.clone());
    let against = |mut target: Unit| {
        // A target's weapons play no part, and the simple rules would refuse most of them.
        target.models.iter_mut().for_each(|group| group.weapons.clear());
        let (name, models, wounds) = (target.name.clone(), target.size(), target.total_wounds());
        matchup.units[1] = target;
        Ok(StandardTarget { name, models, wounds, result: enquiry.apart(&matchup)? })
    };
    standard_targets().into_iter().map(against).collect()
}

/// The open points of the rules that change this attack.
///
/// # Errors
/// As for the attack itself.
pub fn attack_rulings(matchup: &Matchup) -> Result<Vec<OpenRuling<Summary>>, InputError> {
    open_rulings(matchup, Enquiry::new, Summary::differs)
}

/// Every follow-up question about an attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AttackInsights {
    /// See [`worth_it`].
    pub worth_it: [Outlays; 2],
    /// See [`buffs`].
    pub buffs: Vec<Buff>,
    /// See [`against_standard_targets`].
    pub standard_targets: Vec<StandardTarget>,
    /// See [`attack_rulings`].
    pub rulings: Vec<OpenRuling<Summary>>,
}

impl AttackInsights {
    /// Answers them all.
    ///
    /// # Errors
    /// As for the attack itself.
    pub fn new(matchup: &Matchup) -> Result<Self, InputError> {
        Ok(Self {
            worth_it: worth_it(matchup, &Default::default())?,
            buffs: buffs(matchup)?,
            standard_targets: against_standard_targets(matchup)?,
            rulings: attack_rulings(matchup)?,
        })
    }
}
