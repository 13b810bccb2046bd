//! A side's chance to win from every cell.

use super::{Chain, Contest, MOST_ROUNDS};
use crate::meter::Metered;

/// The chances have settled once a further round moves none of them by this much.
const UNCHANGED: f64 = 1e-13;

impl<C: Contest> Chain<'_, C> {
    /// A side's chance to win if the contest began from each pair of states: the first side's, then the second's.
    pub fn wins(&mut self, side: usize) -> Metered<impl Fn([usize; 2]) -> f64 + use<C>> {
        let opening = self.layout.has_opening || self.layout.max_rounds.is_some();
        let mut wins = self.decided(side);
        match self.layout.max_rounds {
            None if self.layout.recovers.contains(&true) => {
                if !(self.has_many_cycles() && self.go_back(&mut wins, MOST_ROUNDS)?) {
                    wins = self.decided(side);
                    self.acyclic()?.expect(&mut wins);
                }
            }
            None => wins = self.wins_to_the_death(side)?,
            Some(limit) => _ = self.go_back(&mut wins, limit - 1)?,
        }
        if opening {
            wins = self.wins_a_round_earlier(&wins, true)?;
        }
        let width = self.width;
        Ok(move |[first, second]: [usize; 2]| wins[first * width + second].min(1.0))
    }

    /// Goes back up to this many rounds, and says whether the chances stopped changing on the way.
    fn go_back(&mut self, wins: &mut Vec<f64>, rounds: usize) -> Metered<bool> {
        for _ in 0..rounds {
            let sooner = self.wins_a_round_earlier(wins, false)?;
            let settled = sooner.iter().zip(&*wins).all(|(sooner, later)| (sooner - later).abs() < UNCHANGED);
            *wins = sooner;
            if settled {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// 1 where a side has won, and 0 elsewhere.
    fn decided(&self, side: usize) -> Vec<f64> {
        let won = |cell: usize| self.over[cell] && self.states(cell)[side] + 1 < self.layout.states[side];
        (0..self.cells).map(|cell| f64::from(u8::from(won(cell)))).collect()
    }

    fn wins_a_round_earlier(&mut self, later: &[f64], opening: bool) -> Metered<Vec<f64>> {
        let mut wins = later.to_vec();
        for first in 0..self.layout.starters {
            let mut values = later.to_vec();
            for stage in self.stages(opening, first).rev() {
                let after = values.clone();
                for (cell, value) in values.iter_mut().enumerate() {
                    if !self.over[cell] {
                        let step = self.step(stage, cell)?;
                        *value = self.gather(&step, &after)?;
                    }
                }
            }
            for cell in (0..self.cells).filter(|&cell| self.first(opening, cell) == first) {
                wins[cell] = values[cell];
            }
        }
        Ok(wins)
    }

    fn wins_to_the_death(&mut self, side: usize) -> Metered<Vec<f64>> {
        // The chance to win from each cell before each beat. Both orders of play share beat 0.
        let beats = self.beats;
        let mut wins = vec![self.decided(side); beats * self.layout.starters];
        let place = |first: usize, beat: usize| if beat == 0 { 0 } else { first * beats + beat };
        let mut elsewhere = Vec::new();
        for cell in (0..self.cells).rev() {
            let leave = self.leave(cell)?;
            if leave <= 0.0 {
                continue;
            }
            let own = self.first(false, cell);
            for first in [own].into_iter().chain((0..self.layout.starters).filter(|&first| first != own)) {
                let count = self.layout.beats[first];
                // The part of each beat's value that comes from leaving this cell, last beat first.
                elsewhere.clear();
                for stage in self.stages(false, first).rev() {
                    let (step, next) = (self.step(stage, cell)?, &wins[place(first, (stage.beat + 1) % count)]);
                    elsewhere.push((stage.beat, self.gather(&step, next)? - step.stay * next[cell], step.stay));
                }
                if first == own {
                    wins[0][cell] = elsewhere.iter().fold(0.0, |after, (_, gain, stay)| gain + stay * after) / leave;
                }
                let mut after = wins[0][cell];
                for &(beat, gain, stay) in elsewhere.iter().filter(|(beat, ..)| *beat > 0) {
                    after = gain + stay * after;
                    wins[place(first, beat)][cell] = after;
                }
            }
        }
        Ok(wins.swap_remove(0))
    }
}
