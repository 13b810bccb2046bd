//! What a unit could spend on an attack, and how each is written in the scenario.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::stratagems::{core_stratagems, is_core};
use crate::wh40k::{Ability, Matchup, NamedRule, Part, Phase, Switch, Unit};

/// Some switches. In JSON they are a plain list, and they can cross a binary format too, which a switch alone cannot.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Switches(pub Vec<Switch>);

impl Serialize for Switches {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return self.0.serialize(serializer);
        }
        serde_json::to_string(&self.0).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Switches {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Vec::deserialize(deserializer).map(Self);
        }
        serde_json::from_str(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

/// The change to a scenario that uses something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Spending {
    /// Turn on the unit's switches of these names, and add those that it lacks to its `switches`.
    Switches {
        /// The unit's place.
        side: usize,
        /// The switches, turned on.
        switches: Switches,
    },
    /// Set `reroll` in the scenario's `charge`.
    ChargeReroll,
}

impl Spending {
    /// Uses it, or stops using it.
    pub fn set(&self, matchup: &mut Matchup, on: bool) {
        match self {
            Self::ChargeReroll => matchup.charge.reroll = on,
            Self::Switches { side, switches } => {
                let Some(unit) = matchup.units.get_mut(*side) else { return };
                for switch in &switches.0 {
                    if on && unit.all_switches().all(|own| own.name != switch.name) {
                        unit.switches.push(switch.clone());
                    }
                    unit.all_switches_mut().filter(|own| own.name == switch.name).for_each(|own| own.on = on);
                }
            }
        }
    }
}

/// A rule that a unit could use, or is using.
pub(super) struct Candidate {
    pub name: String,
    pub switches: Vec<Switch>,
    pub is_on: bool,
}

/// Whether using it costs something: command points, its one use, or whatever else it names that is no question.
fn has_cost(switch: &Switch) -> bool {
    switch.is_stratagem() || switch.once || (switch.needs.is_some() && switch.question().is_none())
}

/// A stratagem lasts for a phase. One that suits both is two uses, of which a unit may want only one.
fn by_phase(switches: &[Switch]) -> [Candidate; 2] {
    [Phase::Shooting, Phase::Fight].map(|phase| {
        let limited = |switch: &Switch| {
            let renamed = |name: &String| format!("{name}: {phase}");
            let [one_of, instead_of] = [&switch.one_of, &switch.instead_of].map(|name| name.as_ref().map(renamed));
            Switch { name: renamed(&switch.name), one_of, instead_of, ..switch.limited_to(phase) }
        };
        let name = format!("{}: {phase}", switches[0].rule());
        Candidate { name, switches: switches.iter().map(limited).collect(), is_on: false }
    })
}

/// Those of its own rules that have a cost. Of a stratagem's parts, those that are on, or else those like its first.
fn own(unit: &Unit) -> Vec<Candidate> {
    let suited: Vec<&Switch> =
        unit.all_switches().filter(|switch| has_cost(switch) && unit.is_one_of(&switch.only)).collect();
    let (mut candidates, mut stratagems) = (Vec::new(), Vec::new());
    for &switch in suited.iter().filter(|switch| switch.is_stratagem() && switch.on) {
        // Its uses in two phases are judged apart.
        let phase = [": shooting", ": fight"].into_iter().find(|phase| switch.name.ends_with(phase)).unwrap_or("");
        let name = format!("{}{phase}", switch.name.split(": ").next().unwrap_or_default());
        stratagems.push(switch.rule());
        match candidates.iter_mut().find(|known: &&mut Candidate| known.name == name) {
            Some(known) => known.switches.push(switch.clone()),
            None => candidates.push(Candidate { name, switches: vec![switch.clone()], is_on: true }),
        }
    }
    for rule in NamedRule::all(suited.iter().copied()) {
        let (first, is_on) = (rule.first(), rule.is_on());
        if first.is_stratagem() && (is_core(first) || stratagems.contains(&first.rule())) {
            continue;
        }
        stratagems.extend(suited.iter().find(|it| it.is_stratagem() && it.name == first.name).map(|it| it.rule()));
        let used = rule.switches().iter().filter(|switch| switch.on || !is_on);
        let switches = used.map(|switch| Switch { on: true, ..switch.clone() }).collect();
        candidates.push(Candidate { name: rule.name, switches, is_on });
    }
    candidates
}

/// All that one side could use: its own rules, the core stratagems, and those that a catalogue offers it.
pub(super) fn candidates(matchup: &Matchup, side: usize, offers: &[Switch]) -> Vec<Candidate> {
    let (unit, mut candidates) = (&matchup.units[side], own(&matchup.units[side]));
    let core = core_stratagems(matchup.rules);
    let offered = offers.iter().filter(|switch| switch.on && has_cost(switch) && !is_core(switch));
    for rule in NamedRule::all(core.iter().chain(offered).filter(|switch| unit.is_one_of(&switch.only))) {
        if candidates.iter().all(|known| known.name != rule.name) {
            candidates.push(Candidate { switches: rule.switches().to_vec(), name: rule.name, is_on: false });
        }
    }
    let mut all: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        let Candidate { switches, is_on, .. } = &candidate;
        let spans =
            matchup.phase == Phase::Both && switches.iter().flat_map(|it| &it.abilities).any(Ability::spans_phases);
        let uses =
            if spans && !is_on && switches[0].is_stratagem() { by_phase(switches).into() } else { vec![candidate] };
        for candidate in uses {
            if all.iter().all(|known| known.name != candidate.name) {
                all.push(candidate);
            }
        }
    }
    let replies = matchup.strike_back || matchup.overwatch;
    let part = if replies { Part::Both } else { [Part::Attacker, Part::Target][side] };
    all.retain(|candidate| unit.why_all_idle(&candidate.switches, part, matchup.phase).is_none() || replies);
    all
}

impl Candidate {
    /// What it costs in all, if it is a stratagem.
    pub fn cp(&self, phase: Phase) -> Option<u32> {
        let spans =
            phase == Phase::Both && self.switches.iter().flat_map(|it| &it.abilities).any(Ability::spans_phases);
        Some(self.switches[0].cp?.get() * (1 + u32::from(spans)))
    }
}
