//! The game as it stands, as two armies for the grid, focus fire and a plan.

use std::{borrow::Cow, mem::take};

use super::{Position, calls::Call};
use crate::{
    InputError,
    input::Whole,
    num::narrow,
    wh40k::{
        Unit,
        army::{Armies, Army, Place, PlacedMark},
    },
};

fn place(index: usize) -> Place {
    Place::clamped(narrow(index))
}

impl Position {
    fn army(&self, side: usize) -> Army {
        let is_placed_mark = |call: &Call| {
            call.rule().is_some_and(|rule| self.mark(side, rule).is_some())
                && self.living(1 - side).any(|enemy| Some(self.pieces[1 - side][enemy].id) == call.against)
        };
        let mut units: Vec<_> = self.living(side).map(|place| self.ready(side, place, None, &is_placed_mark)).collect();
        for switch in units.iter_mut().flat_map(Unit::all_switches_mut) {
            if switch.on && switch.is_stratagem() {
                // It is paid for.
                switch.cp = Some(Whole::default());
            }
        }
        let Army { name, faction, detachments, .. } = &self.lists.armies[side];
        Army {
            name: name.clone(),
            faction: faction.clone(),
            detachments: detachments.clone(),
            units,
            ..Army::default()
        }
    }

    fn placed_marks(&self, side: usize) -> Vec<PlacedMark> {
        let on = |(target, enemy)| {
            let marks = self.marks_on(1 - side, enemy).into_iter();
            marks.map(move |mark| PlacedMark { mark: mark.to_owned(), target: place(target) })
        };
        self.living(1 - side).enumerate().flat_map(on).collect()
    }

    fn armies(&self) -> Armies {
        let (armies, cp) = ([0, 1].map(|side| self.army(side)), Some(Whole::clamped(self.game.players[0].cp.get())));
        let mut armies = Armies { armies, cp, game: None, as_it_stands: false, ..self.lists.clone() };
        for side in 0..2 {
            let places = (0..self.pieces[side].len()).map(|old| self.living(side).position(|it| it == old).map(place));
            armies.move_aims(side, &places.collect::<Vec<_>>());
        }
        (armies.marks, armies.after_flip.marks) = (self.placed_marks(0), self.placed_marks(1));
        armies
    }
}

impl Armies {
    /// Whether the grid, focus fire and a plan are about the game.
    #[must_use]
    pub fn follows_game(&self) -> bool {
        self.as_it_stands && self.game.is_some()
    }

    /// The armies that the grid, focus fire and a plan are about. In a game, places count only the units that are left.
    ///
    /// # Errors
    /// As for [`Self::position`].
    pub fn in_question(&self) -> Result<Cow<'_, Self>, InputError> {
        Ok(if self.follows_game() { Cow::Owned(self.position()?.armies()) } else { Cow::Borrowed(self) })
    }

    /// Changes the settings, locks, target or sort of [those armies](Self::in_question). The lists and the game stay.
    pub fn edit_question(&mut self, change: impl FnOnce(&mut Self)) {
        let Some(position) = self.follows_game().then(|| self.position().ok()).flatten() else { return change(self) };
        let mut asked = position.armies();
        change(&mut asked);
        for side in 0..2 {
            asked.move_aims(side, &position.living(side).map(|old| Some(place(old))).collect::<Vec<_>>());
        }
        let Self { armies, game, as_it_stands, cp, marks, after_flip, .. } = take(self);
        *self = Self { armies, marks, cp, game, as_it_stands, after_flip, ..asked };
    }
}
