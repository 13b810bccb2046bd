//! The first unit's chance to win from every cell.

use super::Chain;
use crate::wh40k::{
    duel::{Remaining, WinMap},
    exact::Metered,
};

/// The work that the map may take. The duel's answer stands without it.
const MAP_WORK: u64 = 400_000_000;
/// More states than this along a side are more than a chart can show.
const MAX_SIDE: usize = 100;

impl Chain<'_> {
    pub fn win_map(&mut self) -> Metered<WinMap> {
        self.meter.limit(MAP_WORK);
        let rounds = &self.fight.rounds;
        let opening = rounds.has_opening || self.fight.max_rounds.is_some();
        let mut wins = self.decided();
        match self.fight.max_rounds {
            None => wins = self.wins_to_the_death()?,
            Some(limit) => {
                for _ in 1..limit {
                    let sooner = self.wins_a_round_earlier(&wins, false)?;
                    let settled = sooner.iter().zip(&wins).all(|(sooner, later)| (sooner - later).abs() < 1e-16);
                    wins = sooner;
                    if settled {
                        break;
                    }
                }
            }
        }
        if opening {
            wins = self.wins_a_round_earlier(&wins, true)?;
        }
        let [first, second] = [0, 1].map(|side| self.axis(side));
        let remaining = |side: usize, states: &[usize]| {
            states
                .iter()
                .map(|&state| Remaining::of(self.fight.forces[side], &self.spaces[side].states[state]))
                .collect()
        };
        let line = |&first: &usize| second.iter().map(|second| wins[first * self.width + second].min(1.0)).collect();
        Ok(WinMap { wins: first.iter().map(line).collect(), states: [remaining(0, &first), remaining(1, &second)] })
    }

    /// The states to show for a side, weakest first and ending with its start.
    fn axis(&self, side: usize) -> Vec<usize> {
        let space = &self.spaces[side];
        let mut states: Vec<usize> = space.usual_line().collect();
        if states.len() > MAX_SIDE {
            states.dedup_by_key(|state| space.states[*state].models);
        }
        let mut shown: Vec<usize> = states.iter().copied().step_by(states.len().div_ceil(MAX_SIDE)).collect();
        shown.reverse();
        shown
    }

    /// 1 where the first unit has won, and 0 elsewhere.
    fn decided(&self) -> Vec<f64> {
        let won = |cell: usize| cell + self.width < self.cells && self.over[cell];
        (0..self.cells).map(|cell| f64::from(u8::from(won(cell)))).collect()
    }

    fn wins_a_round_earlier(&mut self, later: &[f64], opening: bool) -> Metered<Vec<f64>> {
        let mut wins = later.to_vec();
        for first in self.fight.rounds.starters() {
            let mut values = later.to_vec();
            for stage in self.stages(opening, first).rev() {
                // A move reads its own cell and higher ones, so going up overwrites nothing still needed.
                for cell in 0..self.cells {
                    if !self.over[cell] {
                        let step = self.step(stage, cell)?;
                        values[cell] = self.gather(&step, &values)?;
                    }
                }
            }
            for cell in (0..self.cells).filter(|&cell| self.first(opening, cell) == first) {
                wins[cell] = values[cell];
            }
        }
        Ok(wins)
    }

    fn wins_to_the_death(&mut self) -> Metered<Vec<f64>> {
        // The chance to win from each cell before each beat. Both orders of play share beat 0.
        let beats = self.beats;
        let mut wins = vec![self.decided(); beats * self.fight.rounds.starters().len()];
        let place = |first: usize, beat: usize| if beat == 0 { 0 } else { first * beats + beat };
        let mut elsewhere = Vec::new();
        for cell in (0..self.cells).rev() {
            let leave = if self.over[cell] { 0.0 } else { self.leave(cell)? };
            if leave <= 0.0 {
                continue;
            }
            let own = self.first(false, cell);
            for first in [own].into_iter().chain(self.fight.rounds.starters().filter(|&first| first != own)) {
                let count = self.fight.rounds.beats[first].len();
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
