//! The stratagems that a unit can still use. Each serves one unit for one phase, and is paid for.

use serde::{Deserialize, Serialize};

use super::{
    Position,
    calls::{Call, Called},
};
use crate::{
    input::Whole,
    wh40k::{Effect, Part, Phase, RuleKind, Switch, Unit, UnitId},
};

/// The charge has a phase of its own, for which [`Phase::Both`] stands here.
const CHARGE_REROLL: &str = "Command Re-roll (charge)";

/// One use of a stratagem, or of one of its parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Purchase {
    /// The stratagem's name.
    name: String,
    /// What that part needs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    needs: Option<String>,
    /// Its cost.
    cp: Whole<0, 9>,
    /// The phase that it is used in. `both` is the charge.
    phase: Phase,
}

/// What follows the name of a stratagem that could be used in either phase of an attack.
fn suffix(phase: Phase) -> String {
    format!(" ({phase})")
}

/// The phases of an attack in which a stratagem does something for a unit.
fn phases(unit: &Unit, rule: &str, attack: Phase) -> Vec<Phase> {
    if rule == CHARGE_REROLL {
        return vec![Phase::Both];
    }
    let parts: Vec<Switch> = unit.all_switches().filter(|it| it.is_stratagem() && it.rule() == rule).cloned().collect();
    let suits = |&phase: &Phase| {
        (attack == phase || attack == Phase::Both) && unit.why_all_idle(&parts, Part::Both, phase).is_none()
    };
    [Phase::Shooting, Phase::Fight].into_iter().filter(suits).collect()
}

/// A stratagem's switch as it is used in one of two phases.
fn in_phase(switch: &Switch, phase: Phase) -> Switch {
    let rule = switch.rule();
    let renamed = |name: &String| name.replacen(rule, &[rule, &suffix(phase)].concat(), 1);
    let [one_of, instead_of] = [&switch.one_of, &switch.instead_of].map(|name| name.as_ref().map(renamed));
    Switch { name: renamed(&switch.name), one_of, instead_of, ..switch.limited_to(phase) }
}

impl Purchase {
    fn new(name: &str, switch: &Switch, phase: Phase) -> Self {
        Self { name: name.to_owned(), needs: switch.needs.clone(), cp: switch.cp.unwrap_or_default(), phase }
    }

    /// That of a switch which [`Position::offer_stratagems`] gave a unit.
    pub fn of(unit: &Unit, switch: &Switch, attack: Phase) -> Self {
        let named = |phase| Some((switch.rule().strip_suffix(&suffix(phase))?, phase));
        let only = || (switch.rule(), phases(unit, switch.rule(), attack).first().copied().unwrap_or(attack));
        let (name, phase) = named(Phase::Shooting).or_else(|| named(Phase::Fight)).unwrap_or_else(only);
        Self::new(name, switch, phase)
    }

    fn all(calls: &[Call]) -> impl Iterator<Item = (&Call, &Self)> + Clone {
        calls.iter().filter_map(|call| if let Called::Stratagem(it) = &call.what { Some((call, it)) } else { None })
    }

    fn is_part_of(&self, other: &Self) -> bool {
        (&self.name, self.phase) == (&other.name, other.phase)
    }

    /// What the stratagems among some calls cost. The parts of one are paid for once.
    pub fn total(calls: &[Call]) -> u32 {
        let all = Self::all(calls).map(|(_, purchase)| purchase);
        let is_first = |(place, own): &(usize, &Self)| !all.clone().take(*place).any(|other| own.is_part_of(other));
        all.clone().enumerate().filter(is_first).map(|(_, purchase)| purchase.cp.get()).sum()
    }
}

impl Position {
    /// Whether a unit uses a stratagem against an enemy. `None` if it cannot: its player lacks the points, or has used it.
    fn uses(&self, side: usize, unit: UnitId, enemy: Option<UnitId>, wanted: &Purchase) -> Option<bool> {
        let (player, turn) = (&self.game.players[side], self.game.turn);
        let bought = Purchase::all(&player.calls).filter(|(call, it)| call.until >= turn && it.phase == wanted.phase);
        let mut same = bought.clone().filter(|(_, it)| it.is_part_of(wanted)).peekable();
        if same.peek().is_some() {
            let own = same.filter(|(call, _)| call.holds(turn, unit, enemy));
            return own.map(|(_, it)| it == wanted).reduce(|one, other| one || other);
        }
        let is_taken =
            self.lists.rules.rules().one_stratagem_a_unit && bought.clone().any(|(call, _)| call.is_for(unit));
        (wanted.cp.get() <= player.cp.get() && !is_taken).then_some(false)
    }

    /// Leaves a unit the stratagems that it uses, turned on, and those that it could, turned off.
    pub(super) fn offer_stratagems(&self, side: usize, id: UnitId, enemy: Option<UnitId>, unit: &mut Unit) {
        let is_new =
            |core: &&Switch| unit.is_one_of(&core.only) && unit.all_switches().all(|it| it.rule() != core.name);
        let core: Vec<Switch> = self.core.iter().filter(is_new).cloned().collect();
        unit.switches.extend(core);
        if side == 0 && self.lists.phase == Phase::Both && self.lists.distance.is_some() && !self.core.is_empty() {
            unit.switches.push(Switch {
                name: CHARGE_REROLL.to_owned(),
                abilities: vec![Effect::RerollCharge.into()],
                kind: Some(RuleKind::Stratagem),
                cp: Some(Whole::clamped(1)),
                ..Switch::default()
            });
        }
        let whole = unit.clone();
        let offers = |switch: Switch| -> Vec<Switch> {
            if !switch.is_stratagem() {
                return vec![switch];
            }
            let phases = phases(&whole, switch.rule(), self.lists.phase);
            let offer = |&phase: &Phase| {
                let on = self.uses(side, id, enemy, &Purchase::new(switch.rule(), &switch, phase))?;
                Some(Switch { on, ..if phases.len() > 1 { in_phase(&switch, phase) } else { switch.clone() } })
            };
            phases.iter().filter_map(offer).collect()
        };
        for switches in unit.switch_lists() {
            *switches = std::mem::take(switches).into_iter().flat_map(offers).collect();
        }
    }
}
