//! The sequence of play, with every roll at its mean, rounded down.

use rustc_hash::FxHashSet;

use super::{DuelResult, Ending, Remaining};
use crate::{
    InputError,
    dice::Dist,
    markov::{Course, Endings, Strength},
    meter::Meter,
    num::{floor, narrow, real},
    wh40k::{
        Matchup, Method,
        exact::{ExactDuel, Mode, Solver, Space},
        fight::Fight,
        means::{mean_wounds_taken, rough_wounds},
        rules::{Aim, Due, Firing, Scene, Standing, Step, Volley},
        working::Worksheet,
    },
};

/// A mean that should be whole may come out a hair under.
fn whole(mean: f64) -> usize {
    floor(mean + 1e-9)
}

struct MeanFight<'a> {
    fight: &'a Fight<'a>,
    volleys: [Vec<Volley<'a>>; 2],
    /// Empty where the rough mean is exact, or the exact one is over budget.
    solvers: [Vec<Solver<'a>>; 2],
    standings: [Standing; 2],
    remembered: [Standing; 2],
    firings: [Firing; 2],
    owed: [Vec<Due>; 2],
    opening: bool,
    /// Some volley of this side had held dice, and a mean too costly to find with them.
    lacks_dice: [bool; 2],
}

impl<'a> MeanFight<'a> {
    /// The mean wounds that a volley takes from the whole unit, and from its characters by Precision.
    ///
    /// The mean is not cut short by the end of the unit: rounded down, that would never take its last wound.
    fn exact_means(&mut self, side: usize, index: usize) -> Option<[f64; 2]> {
        let (solver, target) = (self.solvers[side].get_mut(index)?, &self.standings[1 - side]);
        let (space, force, firing) = (solver.space(), self.fight.forces[1 - side], &self.firings[side]);
        let (from, mut sheet) = (Dist::certain(space.number(target)?), Worksheet::default());
        let after = solver.fire(firing, target, from, Some(&mut sheet)).ok()?;
        let characters = |standing: &Standing| real(standing.wounds_left(force, force.characters));
        let sniped = characters(target) - after.mean_of(|state| characters(&space.states[state]));
        let has_precision = solver.volley.order(firing, target).has_precision();
        Some([sheet.wounds_with_no_last_model(), if has_precision { sniped } else { 0.0 }])
    }

    fn fire(&mut self, side: usize, volley: usize) {
        if self.firings[side].is_empty() || self.standings[1 - side].is_destroyed() {
            return;
        }
        let index = self.fight.volleys_of_round(side, self.opening).start + volley;
        let exact = self.exact_means(side, index);
        if exact.is_none() {
            self.solvers[side].clear();
        }
        let (volley, target) = (&mut self.volleys[side][index], &mut self.standings[1 - side]);
        let (firing, enemy) = (&self.firings[side], self.fight.forces[1 - side]);
        let [wounds, sniped] = exact.unwrap_or_else(|| [rough_wounds(volley, firing, target), 0.0]).map(whole);
        let order = volley.order(firing, target);
        order.owe(firing, &mut self.owed[side]);
        self.lacks_dice[side] |= exact.is_none() && !order.dice.is_empty();
        target.spill_at(enemy, Aim::Characters, sniped);
        target.spill(enemy, wounds.saturating_sub(sniped));
    }

    fn suffer(&mut self, side: usize, dues: Vec<Due>) {
        let (force, standing) = (self.fight.forces[side], &mut self.standings[side]);
        for due in dues {
            let point = &due.mortals.point;
            let group = standing.victim(force, point.aim).unwrap_or(force.last());
            let each = mean_wounds_taken(&point.profiles[group], force.groups[group].wounds);
            standing.spill_at(force, point.aim, whole(due.mean_points() * each));
        }
    }

    fn remembered_scene(&self) -> Scene<'a, 'a> {
        self.fight.meeting.scene(self.opening, self.remembered.each_ref())
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Remember => self.remembered.clone_from(&self.standings),
            Step::Muster(side) => self.firings[side].muster(&self.fight.meeting, side, &self.standings[side]),
            Step::Rally { side, weapons, along } => {
                let states = [&self.remembered[side], &self.standings[side]];
                let (mut firing, dying) = self.remembered_scene().rally(side, states, weapons, along);
                for group in dying {
                    let strikers = whole(f64::from(group.slain) * group.roll.get());
                    firing.add_dying(self.fight.forces[side], group.group, narrow(strikers));
                }
                self.firings[side] = firing;
            }
            Step::Fire { side, volley } => self.fire(side, volley),
            Step::Backfire(side) => {
                let owed = std::mem::take(&mut self.owed[side]);
                self.suffer(side, owed);
            }
            Step::Explode(side) => {
                let explosions =
                    self.remembered_scene().explosions(side, [&self.remembered[side], &self.standings[side]]);
                self.suffer(1 - side, explosions);
            }
            // A duel rolls no charge.
            Step::Charge | Step::IfStartedBy(_) => {}
            Step::Recover(side) => {
                for (healing, dice) in self.remembered_scene().recovery(side) {
                    self.standings[side].heal(self.fight.forces[side], healing, narrow(whole(dice.mean())));
                }
            }
        }
    }

    fn is_over(&self) -> bool {
        self.standings.iter().any(Standing::is_destroyed)
    }

    fn play_round(&mut self) {
        for beat in &self.fight.rounds[self.fight.first(0, self.opening, self.standings.each_ref())] {
            if !self.is_over() {
                beat.iter().for_each(|&step| self.take(step));
                self.owed = Default::default();
            }
        }
    }

    /// Both units after each round, and how it ends if both live.
    ///
    /// With no luck in it, a fight that comes back to an earlier state goes round for ever: that is its stalemate.
    fn play(&mut self) -> (Vec<[Remaining; 2]>, Ending) {
        let (mut rounds, mut eventful, mut seen) = (Vec::new(), 0, FxHashSet::default());
        while !self.is_over() {
            self.opening = rounds.is_empty();
            let before = self.standings.clone();
            self.play_round();
            if !seen.insert(self.standings.clone()) {
                break;
            }
            if self.fight.max_rounds == Some(rounds.len()) {
                return (rounds, Ending::Undecided);
            }
            rounds.push([0, 1].map(|side| Remaining::of(self.fight.forces[side], &self.standings[side])));
            eventful = if self.standings == before { eventful } else { rounds.len() };
        }
        rounds.truncate(eventful);
        (rounds, Ending::Stalemate)
    }
}

/// Solves a duel by expected value, whatever the matchup's method.
///
/// # Errors
/// Names the field if the values do not fit together or are past a limit.
pub fn expected_duel(matchup: &Matchup) -> Result<DuelResult, InputError> {
    let (forces, edition) = (super::forces(matchup, super::Depth::Advice)?, matchup.rules.rules());
    let (fight, meter) = (Fight::duel(matchup, &forces)?, edition.meter(Meter::work_for(Method::Auto)));
    let spaces: Option<[Space; 2]> = (!edition.whole_models).then(|| ExactDuel::spaces(&fight, &meter).ok()).flatten();
    let solvers = [0, 1].map(|side| {
        let solver = |volley: &_| {
            Some(Solver::new(Volley::fresh(volley), &spaces.as_ref()?[1 - side], &meter, Mode::Explaining))
        };
        fight.volleys[side].iter().filter_map(solver).collect()
    });
    let (standings, (firings, owed)) = (fight.forces.map(|force| force.start.clone()), Default::default());
    let (volleys, remembered) = (fight.fresh_volleys(), standings.clone());
    let (fight, lacks_dice) = (&fight, [false; 2]);
    let mut means =
        MeanFight { fight, volleys, solvers, standings, remembered, firings, owed, opening: true, lacks_dice };
    let (rounds, otherwise) = means.play();

    let models: Vec<[usize; 2]> = rounds.iter().map(|round| round.map(|left| left.models)).collect();
    let start = fight.forces.map(|force| force.start.models);
    let mut endings = Endings { mean_rounds: real(rounds.len()), ..Endings::default() };
    endings.add(models.last().copied().unwrap_or(start), otherwise, 1.0);
    let charted = [start].into_iter().chain(models.iter().copied()).take(Course::MAX_CHARTED + 1);
    let strength = charted.map(|round| round.map(|models| Strength::of(&Dist::certain(models)))).collect();
    let course = Course { rounds: Dist::certain(rounds.len()), rounds_beyond: 0.0, strength };
    let mut result = DuelResult::new(Method::ExpectedValue, fight, endings, course);
    for side in (0..2).filter(|&side| means.lacks_dice[side]) {
        let unit = fight.forces[side].unit.title();
        result.unmodelled.push(format!("Single dice in the attacks of {unit}, which are too many to plan for"));
    }
    Ok(DuelResult {
        models_by_round: Some(models),
        wounds_by_round: Some(rounds.iter().map(|round| round.map(|left| left.wounds)).collect()),
        ..result
    })
}
