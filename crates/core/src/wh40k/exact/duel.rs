//! A duel as a contest for the Markov chain.

use super::{Mode, Play, Space};
use crate::{
    markov::{Chain, Contest, Detail, Layout, Stage, Term},
    meter::{Meter, Metered},
    wh40k::{
        duel::{Remaining, WinMap},
        fight::Fight,
    },
};

/// The work that the map of win chances may take. The duel's answer stands without it.
const MAP_WORK: u64 = 400_000_000;
/// More states than this along a side are more than a chart can show.
const MAX_SIDE: usize = 100;

pub(crate) struct ExactDuel<'a> {
    play: Play<'a>,
    spaces: &'a [Space; 2],
}

impl<'a> ExactDuel<'a> {
    pub fn spaces(fight: &Fight, meter: &Meter) -> Metered<[Space; 2]> {
        Ok([Space::in_duel(&fight.meeting, 0, meter)?, Space::in_duel(&fight.meeting, 1, meter)?])
    }

    pub fn chain(fight: &'a Fight<'a>, spaces: &'a [Space; 2], meter: &'a Meter) -> Metered<Chain<'a, Self>> {
        Chain::new(Self { play: Play::new(fight, spaces.each_ref(), meter, Mode::Remembering), spaces }, meter)
    }

    /// Each side's chance to win, by a solver that may have played before and is given back to play again.
    ///
    /// Pairs of states that are reached with no more than a `faint` chance are left out.
    pub fn wins(play: Play<'a>, spaces: &'a [Space; 2], faint: f64, meter: &'a Meter) -> Metered<(Play<'a>, [f64; 2])> {
        let mut chain = Chain::new(Self { play, spaces }, meter)?;
        chain.faint = faint;
        let [first, second, ..] = chain.solve(Detail::Ending)?.0.chances;
        Ok((chain.contest.play, [first, second]))
    }

    /// Each side's chance to win if one group of the second unit had only one living model, two, and so on.
    ///
    /// One chain serves them all, since a smaller unit is a larger one after losses.
    pub fn wins_by_size(fight: &Fight, group: usize, meter: &Meter) -> Metered<Vec<[f64; 2]>> {
        let (meeting, force) = (&fight.meeting, fight.forces[1]);
        let slain = (0..force.start.living(group)).rev();
        let starts: Vec<_> = slain.map(|slain| force.start.without(force, group, slain)).collect();
        let spaces = [Space::in_duel(meeting, 0, meter)?, Space::reached_from(starts.clone(), meeting, 1, meter)?];
        let mut chain = ExactDuel::chain(fight, &spaces, meter)?;
        let wins = [chain.wins(0)?, chain.wins(1)?];
        let cells = starts.iter().filter_map(|start| Some([spaces[0].start, spaces[1].number(start)?]));
        Ok(cells.map(|cell| wins.each_ref().map(|wins| wins(cell))).collect())
    }

    pub fn win_map(chain: &mut Chain<Self>, meter: &Meter) -> Metered<WinMap> {
        meter.limit(MAP_WORK);
        let (wins, duel) = (chain.wins(0)?, &chain.contest);
        let axes = [0, 1].map(|side| duel.axis(side));
        let remaining = |side: usize| {
            let remaining =
                |&state: &usize| Remaining::of(duel.play.fight.forces[side], &duel.spaces[side].states[state]);
            axes[side].iter().map(remaining).collect()
        };
        let line = |&first: &usize| axes[1].iter().map(|&second| wins([first, second])).collect();
        Ok(WinMap { wins: axes[0].iter().map(line).collect(), states: [remaining(0), remaining(1)] })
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
}

impl Contest for ExactDuel<'_> {
    fn layout(&self) -> Layout {
        let fight = self.play.fight;
        Layout {
            states: self.spaces.each_ref().map(Space::len),
            start: self.spaces.each_ref().map(|space| space.start),
            starters: 1 + usize::from(fight.contested),
            beats: fight.rounds.each_ref().map(Vec::len),
            has_opening: fight.has_opening,
            recovers: [0, 1].map(|side| fight.meeting.may_heal(side)),
            max_rounds: fight.max_rounds,
        }
    }

    fn survivors(&self, side: usize, state: usize) -> usize {
        self.spaces[side].states[state].models
    }

    fn first(&self, opening: bool, states: [usize; 2]) -> usize {
        self.play.fight.first(0, opening, self.play.standings(states))
    }

    fn is_stalemate(&mut self, opening: bool, states: [usize; 2]) -> bool {
        let (fight, standings) = (self.play.fight, self.play.standings(states));
        fight.is_stalemate(opening, standings, |side, volley| self.play.can_harm(side, volley, states))
    }

    fn play(&mut self, stage: Stage, states: [usize; 2], terms: &mut Vec<Term>) -> Metered<()> {
        self.play.beat(&self.play.fight.rounds[stage.first][stage.beat], stage.opening, states, terms)
    }
}
