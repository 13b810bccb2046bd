//! What a result says of its held dice.

use super::Planner;
use crate::wh40k::{AttackGoal, fight::Fight};

impl Fight<'_> {
    /// For each side, a line on each held die. `is_rolled` says that the figures come from dice.
    pub fn held_dice_notes(&self, is_rolled: bool) -> [Vec<String>; 2] {
        let mut notes = [Vec::new(), Vec::new()];
        for side in (0..2).filter(|_| self.meeting.may_hold_dice()) {
            for (place, volley) in self.volleys[side].iter().enumerate() {
                let (mut volley, target) = (volley.fresh(), self.forces[1 - side]);
                let order = volley.order(&volley.setting.firing_at_start(), &target.start);
                let is_planned = !is_rolled || Planner::new(self, side, place).is_affordable(&mut volley);
                for die in &order.dice {
                    let aim = match (volley.setting.goal(), die.is_targets) {
                        _ if !is_planned => {
                            "on the first roll that it betters: the best moment is too much work to find"
                        }
                        (AttackGoal::Wounds, false) => "where it takes the most wounds",
                        (AttackGoal::Wounds, true) => "where it saves the most wounds",
                        (AttackGoal::Models, false) => "where it slays the most models",
                        (AttackGoal::Models, true) => "where it saves the most models",
                        (AttackGoal::Destroyed, false) => "where it does most to destroy the target",
                        (AttackGoal::Destroyed, true) => "where it does most to survive",
                    };
                    let holder = side ^ usize::from(die.is_targets);
                    let (notes, holder) = (&mut notes[holder], self.forces[holder].unit.title());
                    let note = format!("{holder} has {} once in a volley, and spends it {aim}", die.name());
                    notes.extend((!notes.contains(&note)).then_some(note));
                }
            }
        }
        notes
    }
}
