//! A duel ready for any solver: both units, their chosen weapons and the order of play.

use super::{
    Matchup,
    loadout::Loadout,
    rules::{Force, Rounds, Volley, Weapons},
};
use crate::InputError;

pub(crate) struct Fight<'a> {
    pub forces: [&'a Force<'a>; 2],
    pub rounds: Rounds<'a>,
    /// Each side's volleys. [`Fight::volley`] gives a volley's place.
    pub volleys: [Vec<Volley<'a>>; 2],
    pub max_rounds: Option<usize>,
    /// Each side's choices of weapons.
    pub choices: [Vec<String>; 2],
    pub most_attacks: u64,
}

impl<'a> Fight<'a> {
    pub fn new(matchup: &'a Matchup, [first, second]: &'a [Force<'a>; 2]) -> Result<Self, InputError> {
        let forces = [first, second];
        let rounds = Rounds::new(matchup, forces);
        let loadout = |side: usize| {
            let within = |error: InputError| error.within(&format!("units[{side}]"));
            let mut loadout =
                Loadout::new([forces[side], forces[1 - side]], matchup.phase, &matchup.rulings).map_err(within)?;
            if rounds.has_opening {
                loadout.add_later_rounds().map_err(within)?;
            }
            Ok(loadout)
        };
        let [first, second] = [loadout(0)?, loadout(1)?];
        Ok(Self {
            forces,
            rounds,
            volleys: [first.volleys, second.volleys],
            max_rounds: matchup.max_rounds.map(|limit| limit.get() as usize),
            choices: [first.notes, second.notes],
            most_attacks: first.most_attacks + second.most_attacks,
        })
    }

    #[inline]
    pub fn volley(&self, weapons: Weapons, opening: bool) -> usize {
        let later = usize::from(self.rounds.has_opening && !opening);
        later * self.rounds.weapons.len() + usize::from(weapons != self.rounds.weapons[0])
    }
}
