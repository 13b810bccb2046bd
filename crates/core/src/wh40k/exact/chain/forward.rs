//! Where a duel goes from its start: how it ends, and its course round by round.

use super::{Chain, Detail};
use crate::{
    dice::{Dist, add_scaled},
    wh40k::{
        duel::{Course, Ending, Endings, Strength},
        exact::Metered,
    },
};

/// Where the course by round is the answer, it leaves out cells with less than the first of these
/// chances, which add up to less than rounding error. Where it only fills a chart, the second.
const UNREACHED: [f64; 2] = [1e-22, 1e-14];
/// The rounds are listed until the chance of a longer fight is below this.
const UNLISTED: f64 = 1e-7;
/// The work that the course by round may take when it is not the answer itself.
const COURSE_WORK: u64 = 300_000_000;

/// A duel after some whole number of rounds.
struct Progress {
    rounds: usize,
    /// The chance of each cell in which the fight goes on, and of each in which it has ended.
    going: Vec<f64>,
    ended: Vec<f64>,
    chance_going: f64,
    mean_rounds: f64,
}

impl Chain<'_> {
    /// How the duel ends, and its course if that is asked for.
    pub fn solve(&mut self, detail: Detail) -> Metered<(Endings, Course)> {
        let mut course = Course::default();
        let mut progress = self.begin(&mut course)?;
        if let Some(limit) = self.fight.max_rounds {
            while progress.rounds < limit && progress.chance_going > 1e-16 {
                self.play_round(&mut progress, &mut course)?;
            }
            // What is left before the limit is too little to matter, and is not undecided.
            if progress.rounds < limit && progress.chance_going > 0.0 {
                self.meter.note_cut();
                progress.going.fill(0.0);
                progress.chance_going = 0.0;
            }
            course.rounds.add(progress.rounds, progress.chance_going);
            return Ok((self.endings(&progress), course));
        }

        if self.fight.rounds.has_opening {
            self.play_round(&mut progress, &mut course)?;
        }
        let endings = self.play_out(&progress)?;
        if detail == Detail::Full {
            self.meter.limit(COURSE_WORK);
            while progress.rounds < Course::MAX_ROUNDS && progress.chance_going > UNLISTED {
                if self.play_round(&mut progress, &mut course).is_err() {
                    break;
                }
            }
            course.rounds_beyond = progress.chance_going;
        }
        Ok((endings, course))
    }

    fn begin(&mut self, course: &mut Course) -> Metered<Progress> {
        let mut progress = Progress {
            rounds: 0,
            going: vec![0.0; self.cells],
            ended: vec![0.0; self.cells],
            chance_going: 0.0,
            mean_rounds: 0.0,
        };
        let stalled = self.sum_leave(true, 0)? + self.leave(0)? <= 0.0;
        *if stalled { &mut progress.ended[0] } else { &mut progress.going[0] } = 1.0;
        progress.chance_going = progress.going[0];
        course.rounds.add(0, progress.ended[0]);
        course.strength.push(self.strength(&progress));
        Ok(progress)
    }

    /// Plays one round. On an error, nothing has changed.
    fn play_round(&mut self, progress: &mut Progress, course: &mut Course) -> Metered<()> {
        let opening = progress.rounds == 0;
        let is_answer = self.fight.max_rounds.is_some() || (opening && self.fight.rounds.has_opening);
        let unreached = UNREACHED[usize::from(!is_answer)];
        let lowest = progress.going.iter().position(|&mass| mass > 0.0).unwrap_or(0);
        let mut going = Vec::new();
        for first in self.fight.rounds.starters() {
            let mut cells = progress.going.clone();
            if self.fight.rounds.starters().len() > 1 {
                (0..self.cells).filter(|&cell| self.first(opening, cell) != first).for_each(|cell| cells[cell] = 0.0);
            }
            for stage in self.stages(opening, first) {
                self.meter.spend(self.cells)?;
                // A move writes to its own cell and higher ones, so going down moves nothing twice.
                for cell in (lowest..self.cells).rev() {
                    if cells[cell] > 0.0 && !self.over[cell] {
                        let mass = std::mem::take(&mut cells[cell]);
                        if mass > unreached {
                            let step = self.step(stage, cell)?;
                            self.scatter(&step, mass, &mut cells)?;
                        } else if is_answer {
                            self.meter.note_cut();
                        }
                    }
                }
            }
            add_scaled(&mut cells, &going, 1.0);
            going = cells;
        }

        let mut ending = Vec::new();
        for (cell, &mass) in going.iter().enumerate().skip(lowest) {
            if mass > 0.0 && (self.over[cell] || (mass > unreached && self.leave(cell)? <= 0.0)) {
                ending.push(cell);
            }
        }
        let was_going = progress.chance_going;
        progress.rounds += 1;
        progress.mean_rounds += was_going;
        course.rounds.add(progress.rounds, ending.iter().fold(0.0, |sum, &cell| sum + going[cell]));
        for cell in ending {
            progress.ended[cell] += std::mem::take(&mut going[cell]);
        }
        progress.chance_going = going[lowest..].iter().sum();
        progress.going = going;
        if Course::charts(progress.rounds, was_going) {
            course.strength.push(self.strength(progress));
        }
        Ok(())
    }

    /// Plays every remaining round at once, cell by cell in the order that wounds rise.
    fn play_out(&mut self, from: &Progress) -> Metered<Endings> {
        let mut end = Progress { going: Vec::new(), ended: from.ended.clone(), ..*from };
        // The chance of arriving in each cell before each beat. Both orders of play share beat 0.
        let beats = self.beats;
        let mut arrivals = vec![vec![0.0; self.cells]; beats * self.fight.rounds.starters().len()];
        arrivals[0].clone_from(&from.going);
        let place = |first: usize, beat: usize| if beat == 0 { 0 } else { first * beats + beat };

        for cell in 0..self.cells {
            let arrived: f64 = arrivals.iter().map(|beat| beat[cell]).sum();
            if arrived <= 0.0 {
                continue;
            }
            let leave = if self.over[cell] { 0.0 } else { self.leave(cell)? };
            if leave <= 0.0 {
                end.ended[cell] += arrived;
                continue;
            }
            // A round that began in the other order finishes first, and feeds this cell's own.
            let own = self.first(false, cell);
            for first in self.fight.rounds.starters().filter(|&first| first != own).chain([own]) {
                let stages = self.stages(false, first);
                if first == own {
                    let mut finishing = 0.0;
                    for stage in stages.clone().skip(1) {
                        finishing =
                            (finishing + arrivals[place(first, stage.beat)][cell]) * self.step(stage, cell)?.stay;
                    }
                    arrivals[0][cell] = (arrivals[0][cell] + finishing) / leave;
                    end.mean_rounds += arrivals[0][cell];
                }
                let count = self.fight.rounds.beats[first].len();
                for stage in stages.skip(usize::from(first != own)) {
                    let mass = arrivals[place(first, stage.beat)][cell];
                    if mass > 0.0 {
                        let step = self.step(stage, cell)?;
                        self.scatter(&step, mass, &mut arrivals[place(first, (stage.beat + 1) % count)])?;
                    }
                }
            }
        }
        Ok(self.endings(&end))
    }

    fn models(&self, cell: usize) -> [usize; 2] {
        let states = self.states(cell);
        [0, 1].map(|side| self.spaces[side].states[states[side]].models)
    }

    fn endings(&self, progress: &Progress) -> Endings {
        let mut endings = Endings { mean_rounds: progress.mean_rounds, ..Endings::default() };
        for (cells, otherwise) in [(&progress.ended, Ending::Stalemate), (&progress.going, Ending::Undecided)] {
            for (cell, &chance) in cells.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                endings.add(self.models(cell), otherwise, chance);
            }
        }
        endings
    }

    fn strength(&self, progress: &Progress) -> [Strength; 2] {
        let mut states = [vec![0.0; self.spaces[0].len()], vec![0.0; self.width]];
        for cells in [&progress.going, &progress.ended] {
            for (first, line) in cells.chunks(self.width).enumerate() {
                states[0][first] += line.iter().sum::<f64>();
                add_scaled(&mut states[1], line, 1.0);
            }
        }
        [0, 1].map(|side| {
            let states = Dist::new(std::mem::take(&mut states[side]));
            Strength::of(&self.spaces[side].figure(&states, |standing| standing.models))
        })
    }
}
