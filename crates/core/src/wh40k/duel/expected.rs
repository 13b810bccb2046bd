//! The duel in which every volley does its mean, rounded down.

use super::{Course, DuelResult, Ending, Endings, Remaining, Strength};
use crate::{
    InputError,
    dice::Dist,
    num::{floor, narrow, real},
    wh40k::{
        Edition, Matchup, Method,
        exact::{Chain, Meter, Mode, Solver, Space},
        fight::Fight,
        means::{mean_harm, rough_wounds},
        rules::{Aim, Beat, Firing, Standing, Volley, Weapons},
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
}

impl MeanFight<'_> {
    /// The mean wounds that a volley takes from the whole unit, and from its characters by Precision.
    ///
    /// The mean is not cut short by the end of the unit: rounded down, that would never take its last wound.
    fn exact_means(&mut self, side: usize, index: usize, firing: &Firing) -> Option<[f64; 2]> {
        let (solver, target) = (self.solvers[side].get_mut(index)?, &self.standings[1 - side]);
        let (space, force) = (solver.space(), self.fight.forces[1 - side]);
        let (from, mut sheet) = (Dist::certain(space.number(target)?), Worksheet::default());
        let after = solver.fire(firing, target, from, Some(&mut sheet)).ok()?;
        let characters = |standing: &Standing| real(standing.wounds_left(force, force.characters));
        let sniped = characters(target) - after.mean_of(|state| characters(&space.states[state]));
        Some([
            sheet.wounds_with_no_last_model(),
            if solver.volley.plan(firing, target).has_precision() { sniped } else { 0.0 },
        ])
    }

    /// Deals a volley's mean, and gives the wounds that its Hazardous weapons will cost.
    fn volley(&mut self, side: usize, weapons: Weapons, opening: bool, firing: &Firing) -> usize {
        let (index, [own, enemy]) =
            (self.fight.volley(weapons, opening), [side, 1 - side].map(|side| self.fight.forces[side]));
        if firing.is_empty() || self.standings[1 - side].is_destroyed() {
            return 0;
        }
        let exact = self.exact_means(side, index, firing);
        if exact.is_none() {
            self.solvers[side].clear();
        }
        let (volley, target) = (&mut self.volleys[side][index], &mut self.standings[1 - side]);
        let [wounds, sniped] = exact.unwrap_or_else(|| [rough_wounds(volley, firing, target), 0.0]).map(whole);
        let plan = volley.plan(firing, target);
        target.spill_at(enemy, Aim::Characters, sniped);
        target.spill(enemy, wounds.saturating_sub(sniped));
        plan.hazard.as_ref().map_or(0, |hazard| {
            let group = self.standings[side].victim(own, hazard.blow.aim).unwrap_or(own.last());
            let blows = f64::from(plan.hazard_dice(firing) * hazard.blows) * (1.0 - hazard.safe.chance());
            whole(blows * mean_harm(&hazard.blow.harms[group], own.groups[group].wounds))
        })
    }

    fn suffer(&mut self, side: usize, wounds: usize) {
        let force = self.fight.forces[side];
        let aim = if force.edition == Edition::Tenth { Aim::HazardBearer } else { Aim::Usual };
        self.standings[side].spill_at(force, aim, wounds);
    }

    fn strike(&mut self, side: usize, weapons: Weapons, opening: bool, firing: &Firing) {
        let hazard = self.volley(side, weapons, opening, firing);
        self.suffer(side, hazard);
    }

    fn living(&self, side: usize) -> Firing {
        Firing::of(self.fight.forces[side], &self.standings[side])
    }

    /// Plays a round, and says whether it changed anything.
    fn play_round(&mut self, opening: bool) -> bool {
        let before = self.standings.clone();
        for &beat in &self.fight.rounds.beats[self.fight.rounds.first(opening, before.each_ref())] {
            match beat {
                _ if self.standings.iter().any(Standing::is_destroyed) => break,
                Beat::Volley { side, weapons } => self.strike(side, weapons, opening, &self.living(side)),
                Beat::FightOnDeath { side, with_unit } => {
                    let (force, before) = (self.fight.forces[1 - side], self.standings[1 - side].clone());
                    self.strike(side, Weapons::Melee, opening, &self.living(side));
                    let mut firing = Firing::striking_back(force, &self.standings[1 - side], with_unit);
                    for (group, slain, roll) in force.dying(&before, &self.standings[1 - side]) {
                        firing.add_dying(force, group, narrow(whole(f64::from(slain) * roll.chance())));
                    }
                    self.strike(1 - side, Weapons::Melee, opening, &firing);
                }
                Beat::Exchange => {
                    let (firings, weapons) = ([0, 1].map(|side| self.living(side)), self.fight.rounds.weapons);
                    let hazards = [0, 1].map(|side| {
                        weapons.iter().map(|&weapons| self.volley(side, weapons, opening, &firings[side])).sum()
                    });
                    (0..2).for_each(|side| self.suffer(side, hazards[side]));
                }
            }
        }
        self.standings != before
    }

    /// Both units after each round, and how it ends if both live.
    fn play(&mut self) -> (Vec<[Remaining; 2]>, Ending) {
        let mut rounds = Vec::new();
        let mut eventful = 0;
        while !self.standings.iter().any(Standing::is_destroyed) {
            let opening = rounds.is_empty();
            let changes = self.play_round(opening);
            if !changes && !opening {
                break;
            }
            if self.fight.max_rounds == Some(rounds.len()) {
                return (rounds, Ending::Undecided);
            }
            rounds.push([0, 1].map(|side| Remaining::of(self.fight.forces[side], &self.standings[side])));
            eventful = if changes { rounds.len() } else { eventful };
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
    let forces = matchup.forces()?;
    let fight = Fight::new(matchup, &forces)?;
    let meter = Meter::for_method(matchup.rules, Method::Auto);
    let spaces: Option<[Space; 2]> =
        (matchup.rules != Edition::Simple).then(|| Chain::spaces(&fight, &meter).ok()).flatten();
    let volleys = |side: usize| fight.volleys[side].iter().map(Volley::fresh);
    let solvers = [0, 1].map(|side| match &spaces {
        Some(spaces) => {
            volleys(side).map(|volley| Solver::new(volley, &spaces[1 - side], &meter, Mode::Explaining)).collect()
        }
        None => Vec::new(),
    });
    let standings = fight.forces.map(|force| force.start.clone());
    let (rounds, otherwise) =
        MeanFight { fight: &fight, volleys: [0, 1].map(|side| volleys(side).collect()), solvers, standings }.play();

    let models: Vec<[usize; 2]> = rounds.iter().map(|round| round.map(|left| left.models)).collect();
    let start = fight.forces.map(|force| force.start.models);
    let mut endings = Endings { mean_rounds: real(rounds.len()), ..Endings::default() };
    endings.add(models.last().copied().unwrap_or(start), otherwise, 1.0);
    let charted = [start].into_iter().chain(models.iter().copied()).take(Course::MAX_CHARTED + 1);
    let strength = charted.map(|round| round.map(|models| Strength::of(&Dist::certain(models)))).collect();
    let course = Course { rounds: Dist::certain(rounds.len()), rounds_beyond: 0.0, strength };
    Ok(DuelResult {
        models_by_round: Some(models),
        wounds_by_round: Some(rounds.iter().map(|round| round.map(|left| left.wounds)).collect()),
        ..DuelResult::new(Method::ExpectedValue, &fight, endings, course)
    })
}
