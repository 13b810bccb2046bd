//! What a side chose, as a result tells it and as a scenario can fix it.

use serde::{Deserialize, Serialize};

use super::{candidate::Candidate, intent::Wielded, player::Player};
use crate::{
    input::Whole,
    num::narrow,
    wh40k::{Choices, LethalChoice, RerollChoice, Unit, UseChoice},
};

/// A weapon that a side could use, and what it does with it. All but the first three fields are those of its `choices`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ChosenWeapon {
    /// Its group's place in the unit's `models`.
    pub group: usize,
    /// Its place in that group's `weapons`.
    pub weapon: usize,
    /// What it is called.
    pub name: String,
    /// `always` or `never`.
    pub used: UseChoice,
    /// If it is used, its pool's place in the volley, from 1.
    pub order: Option<u32>,
    /// Precision.
    pub precision: UseChoice,
    /// Lethal Hits.
    pub lethal_hits: LethalChoice,
    /// A free re-roll of hits.
    pub hits: RerollChoice,
    /// A free re-roll of wounds.
    pub wounds: RerollChoice,
    /// A re-roll of damage.
    pub damage: RerollChoice,
    /// A re-roll of the number of attacks.
    pub attacks: RerollChoice,
}

impl ChosenWeapon {
    /// The weapon's `choices` that fix it so.
    #[must_use]
    pub fn choices(&self) -> Choices {
        let Self { used, precision, lethal_hits, hits, wounds, damage, attacks, .. } = *self;
        Choices { hits, wounds, damage, attacks, lethal_hits, precision, used, order: self.order.map(Whole::clamped) }
    }
}

/// What one side chose.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Tactics {
    /// The choices that matter, in a line. Empty if none does.
    pub advice: String,
    /// Its guns and then its melee weapons, those in use first and in order.
    pub weapons: Vec<ChosenWeapon>,
    /// The same after a duel's first round. Empty unless that round differs.
    pub later_weapons: Vec<ChosenWeapon>,
    /// The places of its groups in `models`, in the order that it loses them.
    pub losses: Vec<usize>,
    /// The options of its free choices that it does not take, by the names of their switches.
    pub declined: Vec<String>,
}

impl Tactics {
    pub(super) fn new(player: &Player, chosen: &Candidate, advice: String) -> Self {
        let mut rounds = [Vec::new(), Vec::new()];
        for (_, menu, selection) in chosen.each() {
            let (wielded, firing) = (menu.weapons_of(selection), menu.firing(selection));
            let describe = |line: usize| {
                let own = menu.wielded(line, menu.weapons[line].arm.choices);
                let used = wielded.iter().find(|wielded| wielded.line == own.line);
                let Wielded { line: [group, weapon], choices, .. } = *used.unwrap_or(&own);
                let Choices { hits, wounds, damage, attacks, lethal_hits, precision, .. } = choices;
                let place = used.and_then(|_| firing.iter().position(|&pool| menu.pool_of[line] == Some(pool)));
                ChosenWeapon {
                    group,
                    weapon,
                    name: menu.weapons[line].arm.weapon.title().to_owned(),
                    used: if used.is_some() { UseChoice::Always } else { UseChoice::Never },
                    order: place.map(|place| narrow(place + 1)),
                    precision,
                    lethal_hits,
                    hits,
                    wounds,
                    damage,
                    attacks,
                }
            };
            let mut weapons: Vec<ChosenWeapon> = (0..menu.weapons.len()).map(describe).collect();
            weapons.sort_by_key(|weapon| weapon.order.unwrap_or(u32::MAX));
            rounds[usize::from(!menu.setting.opening)].extend(weapons);
        }
        let options = player
            .rules
            .iter()
            .filter(|choice| !player.force.is_rivalry(choice.all()))
            .flat_map(|choice| &choice.options);
        let declined = options.filter(|option| option.0 & chosen.menus.declined != 0).map(|option| option.1.to_owned());
        let [weapons, later_weapons] = rounds;
        let losses = chosen.losses.iter().map(|&group| player.force.groups[group].listed).collect();
        Self { advice, weapons, later_weapons, losses, declined: declined.collect() }
    }

    /// The places of the weapons that it uses in the first round, or after it, in the order of use.
    pub fn used(&self, opening: bool) -> impl Iterator<Item = [usize; 2]> {
        let weapons = if opening || self.later_weapons.is_empty() { &self.weapons } else { &self.later_weapons };
        weapons.iter().filter(|chosen| chosen.used == UseChoice::Always).map(|chosen| [chosen.group, chosen.weapon])
    }

    /// Fixes all these choices in the unit that made them.
    pub fn fix(&self, unit: &mut Unit) {
        self.fix_weapons(unit);
        self.fix_losses(unit);
        unit.all_switches_mut()
            .filter(|switch| self.declined.contains(&switch.name))
            .for_each(|switch| switch.on = false);
    }

    /// Fixes which weapons it uses, in what order and how.
    pub fn fix_weapons(&self, unit: &mut Unit) {
        let first = self.weapons.iter().map(|chosen| (chosen, true));
        for (chosen, opening) in first.chain(self.later_weapons.iter().map(|chosen| (chosen, false))) {
            let weapon = unit.models.get_mut(chosen.group).and_then(|group| group.weapons.get_mut(chosen.weapon));
            match weapon {
                Some(weapon) if opening => weapon.choices = chosen.choices(),
                Some(weapon) => weapon.later_choices = Some(chosen.choices()).filter(|later| *later != weapon.choices),
                None => {}
            }
        }
    }

    /// Fixes its order of losses.
    pub fn fix_losses(&self, unit: &mut Unit) {
        unit.fix_losses(&self.losses);
    }
}
