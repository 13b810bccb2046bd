//! The sequence of play, on distributions.
//!
//! The two units' states are kept as a sum of branches. Within a branch they are independent, so it needs only one
//! distribution for each unit, and a volley changes only its target's. A step that makes one unit's fate depend on the
//! other's state splits the branch by that state. Most beats never split at all.

mod side;
mod steps;

use std::rc::Rc;

use side::Side;
use smallvec::SmallVec;

use super::{Mode, Solver, Space, WoundTrack, held::Planner};
use crate::{
    dice::Dist,
    markov::Term,
    meter::{Meter, Metered},
    wh40k::{
        fight::Fight,
        rules::{Arm, Beat, Firing, Standing, Step},
        working::Worksheet,
    },
};

#[derive(Clone)]
struct Branch {
    weight: f64,
    rows: Term,
    /// For each side, by their places in its lists: who is ready to attack, its remembered state, and what it owes.
    firing: [usize; 2],
    before: [usize; 2],
    debt: [usize; 2],
    /// The side that fights first, once a charge has been made.
    starter: Option<usize>,
    /// It takes no part in the rest of this beat.
    idle: bool,
}

pub(crate) struct Play<'a> {
    pub(super) fight: &'a Fight<'a>,
    meter: &'a Meter,
    mode: Mode,
    sides: [Side<'a>; 2],
    opening: bool,
    branches: Vec<Branch>,
    spare: Vec<Branch>,
}

impl<'a> Play<'a> {
    pub fn new(fight: &'a Fight<'a>, spaces: [&'a Space; 2], meter: &'a Meter, mode: Mode) -> Self {
        let side = |side: usize| {
            let solvers = fight.volleys[side].iter().enumerate().map(|(place, volley)| {
                let mut solver = Solver::new(volley.fresh(), spaces[1 - side], meter, mode);
                solver.planner = Planner::new(fight, side, place);
                solver
            });
            Side::new(WoundTrack::new(fight.forces[side], spaces[side], meter, false), solvers.collect())
        };
        Self { fight, meter, mode, sides: [side(0), side(1)], opening: true, branches: Vec::new(), spare: Vec::new() }
    }

    /// Gives one of a side's volleys other weapons, and keeps all that does not depend on them.
    ///
    /// Says whether they are the same ones in another order.
    pub fn rearm(&mut self, side: usize, volley: usize, arms: Vec<Arm<'a>>) -> bool {
        self.sides[side].fired.retain(|[solver, ..], _| *solver != volley);
        for (place, solver) in self.sides[side].solvers.iter_mut().enumerate() {
            solver.planner.rearm(volley.checked_sub(place), &arms);
        }
        self.sides[side].solvers[volley].volley.rearm(arms)
    }

    pub(super) fn standings(&self, states: [usize; 2]) -> [&'a Standing; 2] {
        [0, 1].map(|side| self.sides[side].standing(states[side]))
    }

    fn begin(&mut self, rows: Term, opening: bool) {
        self.opening = opening;
        self.branches.clear();
        self.branches.push(Branch {
            weight: 1.0,
            rows,
            firing: [0; 2],
            before: [0; 2],
            debt: [0; 2],
            starter: None,
            idle: false,
        });
    }

    /// Plays an attack, and gives the chance of each state of each unit afterwards, given those before.
    pub fn attack(&mut self, from: [Dist; 2], mut sheet: Option<&mut Worksheet>) -> Metered<[Dist; 2]> {
        self.begin(from.map(Rc::new), true);
        for beat in &self.fight.rounds[0] {
            self.play(beat, sheet.as_deref_mut())?;
        }
        let mut after = [Dist::default(), Dist::default()];
        for Branch { weight, rows, .. } in self.branches.drain(..) {
            let totals = rows.each_ref().map(|row| row.total());
            (0..2).for_each(|side| after[side].mix(&rows[side], weight * totals[1 - side]));
        }
        Ok(after)
    }

    /// Plays one beat of a duel from a pair of states, and adds the terms of its move.
    pub(super) fn beat(
        &mut self,
        beat: &Beat,
        opening: bool,
        states: [usize; 2],
        terms: &mut Vec<Term>,
    ) -> Metered<()> {
        let rows = [0, 1].map(|side| self.sides[side].certain(states[side]));
        self.begin(rows, opening);
        self.play(beat, None)?;
        if self.branches.len() == 1 && self.branches[0].weight >= 1.0 {
            terms.extend(self.branches.pop().map(|branch| branch.rows));
            return Ok(());
        }
        // Branches that leave one side in the same single state make one term.
        let singles =
            |side: usize| self.branches.iter().filter(|branch| branch.rows[side].chances().len() == 1).count();
        let (side, mut merged) = (usize::from(singles(1) > singles(0)), Vec::<(usize, Dist)>::new());
        for Branch { weight, mut rows, .. } in self.branches.drain(..) {
            self.meter.spend(merged.len() + rows[1 - side].chances().len())?;
            let &[chance] = rows[side].chances() else {
                rows[1 - side] = Rc::new(rows[1 - side].scaled(weight));
                terms.push(rows);
                continue;
            };
            match merged.iter_mut().rfind(|known| known.0 == rows[side].first()) {
                Some(known) => known.1.mix(&rows[1 - side], weight * chance),
                None => merged.push((rows[side].first(), rows[1 - side].scaled(weight * chance))),
            }
        }
        for (state, other) in merged {
            let mut rows = [self.sides[side].certain(state), Rc::new(other)];
            rows.rotate_left(side);
            terms.push(rows);
        }
        Ok(())
    }

    fn play(&mut self, beat: &Beat, mut sheet: Option<&mut Worksheet>) -> Metered<()> {
        for &step in beat {
            let mut before = std::mem::replace(&mut self.branches, std::mem::take(&mut self.spare));
            self.meter.spend(before.len() * Meter::OVERHEAD)?;
            self.meter.borrow(before.len() * Meter::OVERHEAD)?;
            for branch in before.drain(..) {
                match step {
                    _ if branch.idle => self.branches.push(branch),
                    Step::Charge => self.charge(branch),
                    Step::IfStartedBy(side) => {
                        self.branches.push(Branch { idle: branch.starter != Some(side), ..branch });
                    }
                    Step::Remember => self.remember(branch),
                    Step::Muster(side) => self.muster(branch, side),
                    Step::Rally { side, weapons, along } => self.rally(&branch, side, weapons, along)?,
                    Step::Fire { side, volley } => {
                        self.fire(branch, side, volley, sheet.as_deref_mut().filter(|_| side == 0))?;
                    }
                    Step::Backfire(side) => self.backfire(branch, side, sheet.as_deref_mut())?,
                    Step::Explode(side) => self.explode(branch, side, sheet.as_deref_mut())?,
                    Step::Recover(side) => self.recover(branch, side)?,
                }
            }
            self.spare = before;
        }
        self.branches.iter_mut().for_each(|branch| (branch.debt, branch.idle) = ([0; 2], false));
        Ok(())
    }

    /// The parts of a branch in which a side's states are of one kind.
    fn split<K: PartialEq>(
        branch: Branch,
        side: usize,
        mut kind: impl FnMut(usize) -> K,
    ) -> SmallVec<[(K, Branch); 1]> {
        let row = &branch.rows[side];
        if row.chances().len() == 1 {
            return [(kind(row.first()), branch)].into();
        }
        let part = |(kind, row): (K, Dist)| {
            let mut part = branch.clone();
            part.rows[side] = Rc::new(row);
            (kind, part)
        };
        Dist::clone(row).split(kind).into_iter().map(part).collect()
    }

    /// The same, by how many models of each group live and how strong the unit is.
    fn split_by_models(&self, branch: Branch, side: usize) -> impl Iterator<Item = Branch> + use<> {
        let kind = |state: usize| {
            let standing = self.sides[side].standing(state);
            (standing.living_by_group(), self.fight.meeting.vigour(side, standing))
        };
        Self::split(branch, side, kind).into_iter().map(|(_, part)| part)
    }

    /// The place of the firing of a side's living models.
    fn living(&mut self, side: usize, state: usize) -> usize {
        let own = &mut self.sides[side];
        if let Some(&Some(known)) = own.living.get(state) {
            return known;
        }
        let place = own.place_of(Firing::of(&self.fight.meeting, side, own.standing(state)));
        own.living.resize(own.living.len().max(state + 1), None);
        *own.living[state].insert(place)
    }

    /// Whether a side's living models could change either unit with a volley.
    pub(super) fn can_harm(&mut self, side: usize, volley: usize, states: [usize; 2]) -> bool {
        let (firing, enemy) = (self.living(side, states[side]), self.standings(states)[1 - side]);
        let Side { solvers, firings, .. } = &mut self.sides[side];
        solvers[volley].volley.can_harm(&firings[firing], enemy)
    }
}
