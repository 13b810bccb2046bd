//! Both armies as they stand in their game.

use super::{
    Game,
    calls::{Call, Called},
};
use crate::{
    InputError,
    input::at_most,
    wh40k::{
        Matchup, Switch, Unit, UnitId,
        army::{Armies, Army, MAX_UNITS, Mark, muster::Fielded},
        insight::core_stratagems,
    },
};

/// No game comes near it, and each call is compared with every rule.
const MAX_CALLS: usize = 500;

/// A unit as fielded, as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// The unit with its losses, and with nothing that the game sets or spends.
    pub unit: Unit,
    /// No model of it is left.
    pub destroyed: bool,
    pub(super) id: UnitId,
}

/// Both armies as they stand in their game.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    /// Each side's units as fielded.
    pub pieces: [Vec<Piece>; 2],
    /// The game. Without one, it is the first turn and nobody has a command point.
    pub game: Game,
    pub(super) lists: Armies,
    pub(super) core: Vec<Switch>,
    marks: [Vec<Mark>; 2],
}

impl Armies {
    /// Both armies as they stand in their game.
    ///
    /// # Errors
    /// Names the field if an army is empty, has an attachment that cannot be made, or is past a limit.
    pub fn position(&self) -> Result<Position, InputError> {
        let (mut lists, game) = (self.clone(), self.game.clone().unwrap_or_default());
        for (side, (army, player)) in lists.armies.iter_mut().zip(&game.players).enumerate() {
            at_most(&format!("game.players[{side}].calls"), player.calls.len(), MAX_CALLS, "calls")?;
            at_most(&format!("game.players[{side}].losses"), player.losses.len(), MAX_UNITS, "units")?;
            army.identify();
            for unit in &mut army.units {
                if let Some(losses) = player.losses.iter().find(|losses| Some(losses.unit) == unit.id) {
                    losses.inflict(unit);
                }
            }
        }
        let mut units = Fielded::new(&lists)?.units;
        for switches in units.iter_mut().flatten().flat_map(Unit::switch_lists) {
            switches.retain_mut(|switch| switch.enter_round(game.round()));
        }
        let marks = units.each_ref().map(|units| Mark::of(units.iter()));
        let pieces = [0, 1].map(|side| {
            let piece = |(mut unit, id): (Unit, Option<UnitId>)| {
                // In a game these start unused, however the list has them.
                let is_limited =
                    |it: &Switch| it.once || it.is_stratagem() || marks[side].iter().any(|m| m.governs(it));
                unit.all_switches_mut().for_each(|switch| switch.on &= !is_limited(switch));
                let destroyed = unit.models.iter().all(|group| group.slain.get() >= group.count.get());
                Piece { unit, destroyed, id: id.unwrap_or_default() }
            };
            let ids = Army::fielded_ids(&lists.armies[side]);
            std::mem::take(&mut units[side]).into_iter().zip(ids).map(piece).collect()
        });
        Ok(Position { pieces, game, core: core_stratagems(lists.rules), lists, marks })
    }
}

/// How often a rule that is marked `once` can be used in a battle.
fn uses_allowed(rule: &Switch, unit: &Unit) -> usize {
    match rule.needs.as_deref().and_then(|needs| needs.split(' ').next()) {
        Some("Twice") => 2,
        Some("Each") => unit.all_switches().filter(|option| option.goes_with(rule)).count(),
        _ => 1,
    }
}

impl Position {
    /// The place of a side's chosen unit, if it is still on the table.
    #[must_use]
    pub fn chosen(&self, side: usize) -> Option<usize> {
        self.living(side).find(|&place| Some(self.pieces[side][place].id) == self.game.players[side].chosen)
    }

    /// The places of the attacker and its target, once both are chosen.
    #[must_use]
    pub fn pair(&self) -> Option<[usize; 2]> {
        Some([self.chosen(0)?, self.chosen(1)?])
    }

    pub(super) fn living(&self, side: usize) -> impl Iterator<Item = usize> {
        (0..self.pieces[side].len()).filter(move |&place| !self.pieces[side][place].destroyed)
    }

    /// The mark that a switch is part of.
    pub(super) fn mark(&self, side: usize, switch: &Switch) -> Option<&Mark> {
        self.marks[side].iter().find(|mark| mark.governs(switch))
    }

    /// The names of the enemy's marks that sit on a unit.
    #[must_use]
    pub fn marks_on(&self, side: usize, place: usize) -> Vec<&str> {
        let (id, calls) = (self.pieces[side][place].id, &self.game.players[1 - side].calls);
        let here = calls.iter().filter(|call| call.on && call.against == Some(id) && call.until >= self.game.turn);
        let sits = |mark: &&Mark| here.clone().filter_map(Call::rule).any(|rule| mark.governs(rule));
        self.marks[1 - side].iter().filter(sits).map(|mark| mark.name.as_str()).collect()
    }

    /// Each use that a side has made of a once-a-battle rule: its name, and its unit unless it is the whole army's.
    #[must_use]
    pub fn spent(&self, side: usize) -> Vec<(&str, Option<&str>)> {
        let user = |call: &Call| self.pieces[side].iter().find(|it| Some(it.id) == call.unit).map(|it| it.unit.title());
        self.game.players[side].calls.iter().filter_map(|call| Some((call.spent()?.rule(), user(call)))).collect()
    }

    /// A unit with the calls that hold for it against an enemy, or against any, and without the rules that are spent.
    /// `is_kept` adds calls that are for another enemy.
    pub(super) fn ready(
        &self,
        side: usize,
        place: usize,
        enemy: Option<UnitId>,
        is_kept: &dyn Fn(&Call) -> bool,
    ) -> Unit {
        let (Piece { mut unit, id, .. }, calls) = (self.pieces[side][place].clone(), &self.game.players[side].calls);
        let held = calls
            .iter()
            .filter(|call| call.holds(self.game.turn, id, if is_kept(call) { call.against } else { enemy }));
        self.offer_stratagems(side, id, enemy, &mut unit);
        let mut picks = Vec::new();
        for call in held {
            match &call.what {
                Called::Rule(rule) => {
                    unit.all_switches_mut().filter(|it| it.goes_with(rule)).for_each(|it| it.on = call.on);
                }
                Called::Situation(situation) => {
                    unit.situation.retain(|other| other != situation);
                    unit.situation.extend(call.on.then_some(*situation));
                }
                Called::Pick(name) => picks.push((name, call.on)),
                Called::Stratagem(_) => {}
            }
        }
        let whole = unit.clone();
        let is_in_use = |switch: &Switch| whole.all_switches().any(|other| other.on && other.goes_with(switch));
        for (name, on) in picks {
            unit.all_switches_mut().filter(|it| it.name == *name && is_in_use(it)).for_each(|it| it.on = on);
        }
        let is_spent = |switch: &Switch| {
            let uses = calls.iter().filter(|call| call.is_for(id)).filter_map(Call::spent);
            switch.once
                && !is_in_use(switch)
                && uses.filter(|used| used.goes_with(switch)).count() >= uses_allowed(switch, &whole)
        };
        unit.switch_lists().for_each(|switches| switches.retain(|switch| !is_spent(switch)));
        unit
    }

    /// The attack of the first army's unit on the second's, by their places. All that either could still use is off.
    ///
    /// # Panics
    /// If a place is not one of `pieces`.
    #[must_use]
    pub fn open_attack(&self, places: [usize; 2]) -> Matchup {
        let enemy = |side: usize| Some(self.pieces[1 - side][places[1 - side]].id);
        self.lists.matchup([0, 1].map(|side| self.ready(side, places[side], enemy(side), &|_| false)))
    }

    /// The same without the stratagems and gifts that are not in use.
    ///
    /// # Panics
    /// If a place is not one of `pieces`.
    #[must_use]
    pub fn attack(&self, places: [usize; 2]) -> Matchup {
        let mut matchup = self.open_attack(places);
        matchup.units.iter_mut().for_each(Unit::drop_unused_offers);
        matchup
    }
}
