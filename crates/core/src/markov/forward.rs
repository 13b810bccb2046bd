//! Where a contest goes from its start: how it ends, and its course round by round.

use super::{Chain, Contest, Course, Detail, Endings, MOST_ROUNDS, SETTLED, Strength};
use crate::{
    Ending,
    dice::{Dist, add_scaled},
    meter::Metered,
};

/// Where the course by round is the answer, it leaves out cells with less than the first of these
/// chances, which add up to less than rounding error. Where it only fills a chart, the second.
const UNREACHED: [f64; 2] = [1e-22, 1e-14];
/// The rounds are listed until the chance of a longer fight is below this.
const UNLISTED: f64 = 1e-7;
/// The work that the course by round may take when it is not the answer itself.
const COURSE_WORK: u64 = 300_000_000;

/// A contest after some whole number of rounds.
#[derive(Clone)]
struct Progress {
    rounds: usize,
    /// The chance of each cell in which the fight goes on, and of each in which it has ended.
    going: Vec<f64>,
    ended: Vec<f64>,
    chance_going: f64,
    mean_rounds: f64,
}

impl<C: Contest> Chain<'_, C> {
    /// How the contest ends, and its course if that is asked for.
    pub fn solve(&mut self, detail: Detail) -> Metered<(Endings, Course)> {
        let mut course = Course::default();
        let mut progress = self.begin(&mut course)?;
        if let Some(limit) = self.layout.max_rounds {
            while progress.rounds < limit && progress.chance_going > SETTLED {
                self.play_round(&mut progress, &mut course, true)?;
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

        if self.layout.has_opening {
            self.play_round(&mut progress, &mut course, true)?;
        }
        if let Some(played) = self.play_to_the_end(&progress, &course)? {
            return Ok(played);
        }
        let endings = self.play_out(&progress)?;
        if detail == Detail::Full {
            self.meter.limit(COURSE_WORK);
            while progress.rounds < Course::MAX_ROUNDS && progress.chance_going > UNLISTED {
                if self.play_round(&mut progress, &mut course, false).is_err() {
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
        let start = self.layout.start[0] * self.width + self.layout.start[1];
        let stalled = self.sum_leave(true, start)? + self.leave(start)? <= 0.0;
        *if stalled { &mut progress.ended[start] } else { &mut progress.going[start] } = 1.0;
        progress.chance_going = progress.going[start];
        course.rounds.add(0, progress.ended[start]);
        course.strength.push(self.strength(&progress));
        Ok(progress)
    }

    /// The chance of each cell a round later, and whether any was left out for being `unreached` or less.
    pub(super) fn round_from(&mut self, going: &[f64], opening: bool, unreached: f64) -> Metered<(Vec<f64>, bool)> {
        let (mut total, mut next, mut cut) = (Vec::new(), vec![0.0; self.cells], false);
        for first in 0..self.layout.starters {
            let mut cells = going.to_vec();
            if self.layout.starters > 1 {
                let others = cells
                    .iter_mut()
                    .enumerate()
                    .filter(|(cell, mass)| **mass > 0.0 && self.first(opening, *cell) != first);
                others.for_each(|(_, mass)| *mass = 0.0);
            }
            for stage in self.stages(opening, first) {
                self.meter.spend(self.cells)?;
                for (cell, mass) in cells.iter_mut().enumerate().filter(|(_, mass)| **mass > 0.0) {
                    let mass = std::mem::take(mass);
                    if self.over[cell] {
                        next[cell] += mass;
                    } else if mass > unreached {
                        let step = self.step(stage, cell)?;
                        self.scatter(&step, mass, &mut next)?;
                    } else {
                        cut = true;
                    }
                }
                std::mem::swap(&mut cells, &mut next);
            }
            add_scaled(&mut cells, &total, 1.0);
            total = cells;
        }
        Ok((total, cut))
    }

    /// Plays one round, for the answer or only for a chart. On an error, nothing has changed.
    fn play_round(&mut self, progress: &mut Progress, course: &mut Course, is_answer: bool) -> Metered<()> {
        let opening = progress.rounds == 0;
        let unreached = UNREACHED[usize::from(!is_answer)].max(self.faint);
        let (mut going, cut) = self.round_from(&progress.going, opening, unreached)?;
        if cut && is_answer {
            self.meter.note_cut();
        }

        let mut ending = Vec::new();
        for (cell, &mass) in going.iter().enumerate() {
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
        progress.chance_going = going.iter().sum();
        progress.going = going;
        if Course::charts(progress.rounds, was_going) {
            course.strength.push(self.strength(progress));
        }
        Ok(())
    }

    /// Plays a large contest with cycles round by round, until what is left is less than rounding error.
    /// None if it is not such a contest, or goes on too long.
    fn play_to_the_end(&mut self, from: &Progress, so_far: &Course) -> Metered<Option<(Endings, Course)>> {
        if !self.has_many_cycles() {
            return Ok(None);
        }
        let (mut progress, mut course) = (from.clone(), so_far.clone());
        while progress.chance_going > SETTLED.max(self.faint) {
            if progress.rounds >= MOST_ROUNDS {
                return Ok(None);
            }
            self.play_round(&mut progress, &mut course, true)?;
        }
        self.meter.note_cut();
        progress.going.fill(0.0);
        Ok(Some((self.endings(&progress), course)))
    }

    /// Plays every remaining round at once, cell by cell in the order that losses rise.
    fn play_out(&mut self, from: &Progress) -> Metered<Endings> {
        let mut end = Progress { going: Vec::new(), ended: from.ended.clone(), ..*from };
        if self.layout.recovers.contains(&true) {
            let mut cells = from.going.clone();
            end.mean_rounds += self.acyclic()?.play_out(&mut cells);
            add_scaled(&mut end.ended, &cells, 1.0);
            return Ok(self.endings(&end));
        }
        // The chance of arriving in each cell before each beat. Both orders of play share beat 0.
        let beats = self.beats;
        let mut arrivals = vec![vec![0.0; self.cells]; beats * self.layout.starters];
        arrivals[0].clone_from(&from.going);
        let place = |first: usize, beat: usize| if beat == 0 { 0 } else { first * beats + beat };

        for cell in 0..self.cells {
            let arrived: f64 = arrivals.iter().map(|beat| beat[cell]).sum();
            if arrived <= self.faint {
                continue;
            }
            let leave = self.leave(cell)?;
            if leave <= 0.0 {
                end.ended[cell] += arrived;
                continue;
            }
            // A round that began in the other order finishes first, and feeds this cell's own.
            let own = self.first(false, cell);
            for first in (0..self.layout.starters).filter(|&first| first != own).chain([own]) {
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
                let count = self.layout.beats[first];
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
        [0, 1].map(|side| self.contest.survivors(side, states[side]))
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
        let mut states = [vec![0.0; self.layout.states[0]], vec![0.0; self.width]];
        for cells in [&progress.going, &progress.ended] {
            for (first, line) in cells.chunks(self.width).enumerate() {
                states[0][first] += line.iter().sum::<f64>();
                add_scaled(&mut states[1], line, 1.0);
            }
        }
        [0, 1].map(|side| {
            let states = Dist::new(std::mem::take(&mut states[side]));
            Strength::of(&states.map(|state| self.contest.survivors(side, state)))
        })
    }
}
