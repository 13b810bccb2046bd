//! A game in progress: the turn, the command points, the losses, and what each player has set or spent.
//!
//! A game lies over the two lists and never changes them, so a new game is only a new [`Game`]. It knows units by their
//! ids, and so follows them through any edit of a list.

mod calls;
mod losses;
mod odds;
mod position;
mod rounds;
mod standing;
mod stratagems;

use serde::{Deserialize, Serialize};

use self::{calls::Call, losses::Losses};
pub use self::{
    odds::{TableResult, TargetOdds, table, target_odds},
    position::{Piece, Position},
};
use super::{Armies, Army};
use crate::{
    input::{Whole, is_default},
    wh40k::UnitId,
};

/// A player's turn, counted through the game. Each round has two.
type Turn = Whole<1, 10>;

/// One army's share of a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Player {
    /// Its command points.
    pub cp: Whole<0, 99>,
    /// Its unit in the attack that is asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    chosen: Option<UnitId>,
    /// What its units have lost.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    losses: Vec<Losses>,
    /// What it has set or spent.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    calls: Vec<Call>,
}

/// A game between the two armies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    /// The turn, from 1 to 10. Each round has two.
    turn: Turn,
    /// The second army has the first turn of each round.
    #[serde(skip_serializing_if = "is_default")]
    second_starts: bool,
    /// Each army's share.
    pub players: [Player; 2],
}

impl Game {
    /// The battle round, from 1 to 5.
    #[must_use]
    pub fn round(&self) -> u32 {
        self.turn.get().div_ceil(2)
    }

    /// The side that has the first turn of each round.
    #[must_use]
    pub fn starter(&self) -> usize {
        usize::from(self.second_starts)
    }

    /// The side whose turn it is.
    #[must_use]
    pub fn active(&self) -> usize {
        self.starter() ^ usize::from(self.turn.get().is_multiple_of(2))
    }

    /// Whether no turn follows this one.
    #[must_use]
    pub fn is_last_turn(&self) -> bool {
        self.turn.get() == Turn::MAX
    }

    /// Both players gain a command point in each Command phase.
    fn begin_turn(&mut self) {
        let turn = self.turn;
        for player in &mut self.players {
            (player.cp, player.chosen) = (Whole::clamped(player.cp.get() + 1), None);
            player.calls.retain(|call| call.until >= turn || call.spent().is_some());
        }
    }

    pub(super) fn flip(&mut self) {
        self.players.swap(0, 1);
        self.second_starts = !self.second_starts;
    }

    /// Forgets the units that have left an army's list, whose ids a newcomer may take.
    pub(super) fn follow(&mut self, side: usize, army: &Army) {
        let is_listed = |id: UnitId| army.units.iter().any(|unit| unit.id == Some(id));
        let player = &mut self.players[side];
        player.chosen = player.chosen.filter(|&id| is_listed(id));
        player.losses.retain(|losses| is_listed(losses.unit));
        player.calls.retain(|call| call.unit.is_none_or(is_listed));
        self.players[1 - side].calls.retain(|call| call.against.is_none_or(is_listed) || call.spent().is_some());
    }
}

impl Armies {
    /// The game, which starts if there is none.
    fn game_mut(&mut self) -> &mut Game {
        self.armies.iter_mut().for_each(Army::identify);
        self.game.get_or_insert_default()
    }

    /// Starts a game with every unit at full strength, in the first turn of this side.
    pub fn new_game(&mut self, starter: usize) {
        self.game = None;
        self.game_mut().begin_turn();
        self.set_starter(starter);
    }

    /// Says which side has the first turn of each round. The army whose turn it then is attacks.
    pub fn set_starter(&mut self, side: usize) {
        self.game_mut().second_starts = side == 1;
        self.face_the_turn();
    }

    /// Ends the turn, and all that lasted until then. The other army attacks.
    pub fn next_turn(&mut self) {
        let game = self.game_mut();
        if !game.is_last_turn() {
            game.turn = Turn::clamped(game.turn.get() + 1);
            game.begin_turn();
            self.face_the_turn();
        }
    }

    fn face_the_turn(&mut self) {
        if self.game_mut().active() == 1 {
            self.flip();
        }
    }

    /// Chooses one army's unit for the attack by its place as fielded, or none. A new attacker has no target yet.
    pub fn choose(&mut self, side: usize, place: Option<usize>) {
        let id = place.and_then(|place| *self.armies[side].fielded_ids().get(place)?);
        let players = &mut self.game_mut().players;
        players[1].chosen = None;
        players[side].chosen = id;
    }
}
