//! What a player sets or spends in a game, whom it holds for, and how long it lasts.

use serde::{Deserialize, Serialize};

use super::{Game, Position, Turn, stratagems::Purchase};
use crate::{
    input::Whole,
    wh40k::{Matchup, RuleKind, Situation, Switch, Unit, UnitId, army::Armies},
};

/// What is set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(super) enum Called {
    /// A rule, with all that goes with it. The switch has no abilities.
    Rule(Box<Switch>),
    /// One option of a free choice, by the name of its switch.
    Pick(String),
    /// A stratagem.
    Stratagem(Purchase),
    /// A situation.
    Situation(Situation),
}

/// One thing that a player has set or spent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Call {
    /// What it is.
    pub what: Called,
    /// Whether it is turned on, or off.
    pub on: bool,
    /// The id of the unit that it holds for. Without one, it holds for the whole army.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<UnitId>,
    /// The id of the only enemy unit that it holds against.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<UnitId>,
    /// The last turn in which it holds.
    pub until: Turn,
}

impl Call {
    /// The rule, if this is one of its few uses in a battle.
    pub fn spent(&self) -> Option<&Switch> {
        self.rule().filter(|rule| rule.once && self.on)
    }

    pub fn rule(&self) -> Option<&Switch> {
        if let Called::Rule(rule) = &self.what { Some(rule) } else { None }
    }

    pub fn is_for(&self, unit: UnitId) -> bool {
        self.unit.is_none_or(|own| own == unit)
    }

    /// Whether it holds in this turn, for a unit against an enemy.
    pub fn holds(&self, turn: Turn, unit: UnitId, enemy: Option<UnitId>) -> bool {
        turn <= self.until && self.is_for(unit) && (self.against.is_none() || self.against == enemy)
    }

    fn is_about(&self, what: &Called) -> bool {
        match (&self.what, what) {
            (Called::Rule(own), Called::Rule(other)) => own.goes_with(other),
            (own, other) => own == other,
        }
    }
}

impl Switch {
    fn asks_about(&self, words: &[&str]) -> bool {
        self.question().is_some_and(|it| it.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word)))
    }

    /// Whether turning it on says something of the whole army, such as the doctrine that is active.
    fn is_called_for_all(&self) -> bool {
        let is_general = self.question().is_some() && !self.asks_about(&["it", "its", "bearer"]);
        self.is_army_wide() && (self.once || is_general)
    }
}

impl Game {
    /// The last turn before a side's next one.
    fn round_of(&self, side: usize) -> Turn {
        Turn::clamped(self.turn.get() + u32::from(self.active() == side))
    }

    fn make(&mut self, side: usize, ids: [UnitId; 2], call: Call) {
        let (turn, player) = (self.turn, &mut self.players[side]);
        let paid = Purchase::total(&player.calls);
        let count = player.calls.len();
        // A call that is taken back leaves the rule as the list has it.
        player
            .calls
            .retain(|old| !(old.on != call.on && old.is_about(&call.what) && old.holds(turn, ids[0], Some(ids[1]))));
        if player.calls.len() == count {
            player.calls.push(call);
        }
        player.cp = Whole::clamped((player.cp.get() + paid).saturating_sub(Purchase::total(&player.calls)));
    }
}

impl Position {
    /// The calls that make one form of a unit into another. `ids` are its own and its enemy's.
    fn calls_between(&self, side: usize, ids: [UnitId; 2], [old, new]: [&Unit; 2]) -> Vec<Call> {
        let (game, mut calls) = (&self.game, Vec::<Call>::new());
        let brief = |what, on, is_aimed: bool| Call {
            what,
            on,
            unit: Some(ids[0]),
            against: is_aimed.then_some(ids[1]),
            until: game.turn,
        };
        for &situation in Situation::ALL.iter().filter(|&&it| old.is(it) != new.is(it)) {
            use Situation as S;
            let is_aimed =
                situation.is_measured() || matches!(situation, S::TargetUnseen | S::TargetSpotted | S::ClosestTarget);
            let until = match situation {
                S::InCover | S::OnObjective | S::Engaged | S::PlungingFire => Turn::clamped(Turn::MAX),
                S::BattleShocked => game.round_of(side),
                _ => game.turn,
            };
            calls.push(Call { until, ..brief(Called::Situation(situation), new.is(situation), is_aimed) });
        }
        for (_, switch) in old.all_switches().zip(new.all_switches()).filter(|(old, new)| old.on != new.on) {
            let is_on = |unit: &Unit| unit.all_switches().any(|other| other.on && other.goes_with(switch));
            let parts = new.all_switches().filter(|other| other.goes_with(switch));
            let call = if is_on(old) == is_on(new) {
                brief(Called::Pick(switch.name.clone()), switch.on, false)
            } else if switch.is_stratagem() {
                // A single die is rolled in one attack.
                let is_aimed = parts.flat_map(|part| &part.abilities).any(|it| it.effect.held_die().is_some());
                let purchase = Purchase::of(new, switch, self.lists.phase);
                brief(Called::Stratagem(purchase), switch.on, is_aimed || switch.mark || switch.asks_about(&["target"]))
            } else {
                let is_mark = |switch: &Switch| self.mark(side, switch).is_some();
                let rank = |it: &&Switch| (is_mark(it), it.is_army_wide(), it.once, it.kind == Some(RuleKind::Army));
                let lead = parts.max_by_key(rank).unwrap_or(switch);
                let rule = Switch { abilities: Vec::new(), only: Vec::new(), on: false, ..lead.clone() };
                let call = brief(Called::Rule(rule.into()), switch.on, is_mark(lead) || lead.asks_about(&["target"]));
                let is_for_all = is_mark(lead) || lead.is_called_for_all();
                if is_for_all { Call { unit: None, until: game.round_of(side), ..call } } else { call }
            };
            if !calls.iter().any(|known| known.is_about(&call.what)) {
                calls.push(call);
            }
        }
        calls
    }
}

impl Armies {
    /// Makes a change to the [chosen attack](Position::open_attack), and keeps it in the game: what is left of each
    /// unit, its rules and situations, and the distance. Turning a stratagem on pays for it, and turning it off pays back.
    pub fn edit_attack(&mut self, change: impl FnOnce(&mut Matchup)) {
        let Ok(position) = self.position() else { return };
        let Some(places) = position.pair() else { return };
        let before = position.open_attack(places);
        let mut after = before.clone();
        change(&mut after);
        self.distance = after.distance;
        for side in 0..2 {
            let (old, new) = (&before.units[side], &after.units[side]);
            if old.remains(self.rules) != new.remains(self.rules) {
                self.record_losses(side, places[side], new);
            }
            let (ids, game) = ([side, 1 - side].map(|side| position.pieces[side][places[side]].id), self.game_mut());
            for call in position.calls_between(side, ids, [old, new]) {
                if let Some(mark) = call.rule().filter(|_| call.on).and_then(|rule| position.mark(side, rule)) {
                    let moves =
                        |old: &Call| old.against != call.against && old.rule().is_some_and(|it| mark.governs(it));
                    game.players[side].calls.retain(|old| !moves(old) || old.until < game.turn);
                }
                game.make(side, ids, call);
            }
        }
    }

    /// Gives back one of [the rules that a side has spent](Position::spent).
    pub fn give_back(&mut self, side: usize, spent: usize) {
        let calls = &mut self.game_mut().players[side].calls;
        if let Some(place) = (0..calls.len()).filter(|&place| calls[place].spent().is_some()).nth(spent) {
            calls.remove(place);
        }
    }
}
