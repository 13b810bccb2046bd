//! A plan as orders: who fires at each target, in which order, and with what.
//!
//! Once each unit has a target, best play puts each target's attackers in their best order. Each unit in turn may then
//! split its fire. One that does fires after all that do not, so that a single order of units serves every target.

use itertools::Itertools;

use super::search::Planner;
use crate::{
    InputError,
    dice::Dist,
    wh40k::{
        Allotted, Phase, PlayStyle, Unit,
        army::under_fire::Attacking,
        split::{Arsenal, Found, Search},
    },
};

/// The work of ordering one target's attackers, of one unit's search for a split, and of all those searches.
const ORDER_WORK: u64 = 10_000_000;
const SPLIT_WORK: u64 = 6_000_000;
const ALL_SPLITS_WORK: u64 = 400_000_000;
/// A gain in points below this is not worth splitting a unit's fire for.
const WORTHWHILE: f64 = 0.5;
/// The targets, besides its own, that a unit considers.
const OTHER_TARGETS: usize = 2;

/// What one target meets.
#[derive(Clone)]
pub(super) struct Barrage {
    /// The units that attack it with all that they have.
    pub team: Vec<Attacking>,
    /// Those that then attack it with a part, each with its weapons.
    pub parts: Vec<Part>,
    /// The chance of each of its states afterwards.
    pub states: Dist,
}

/// A unit with only some of its weapons, and those that it fires.
#[derive(Clone)]
pub(super) struct Part {
    pub attacker: usize,
    unit: Unit,
    pub weapons: Vec<Allotted>,
}

impl Planner<'_> {
    /// Each unit whole, in the order listed.
    pub fn barrages(&mut self) -> Result<Vec<Barrage>, InputError> {
        (0..self.targets.len()).map(|place| self.barrage(place, self.team(place), Vec::new())).collect()
    }

    fn barrage(&mut self, place: usize, team: Vec<Attacking>, parts: Vec<Part>) -> Result<Barrage, InputError> {
        let mut barrage = Barrage { states: self.targets[place].after_all(&team)?, team, parts: Vec::new() };
        parts.into_iter().try_for_each(|part| self.add_part(place, &mut barrage, part.attacker, part.unit))?;
        Ok(barrage)
    }

    fn add_part(&self, place: usize, barrage: &mut Barrage, attacker: usize, unit: Unit) -> Result<(), InputError> {
        let part = (unit.clone(), PlayStyle::Best);
        let (states, weapons) =
            self.targets[place].after_part(self.attacking(attacker, place), part, &barrage.states)?;
        barrage.states = states;
        barrage.parts.push(Part { attacker, unit, weapons });
        Ok(())
    }

    pub fn put_in_order(&mut self, barrages: &mut [Barrage]) -> Result<(), InputError> {
        let goal = self.muster.scenario.goal;
        for (target, barrage) in self.targets.iter_mut().zip(barrages) {
            let limit = self.effort.work.get() + ORDER_WORK;
            target.put_in_order(&mut barrage.team, limit, |target, states| goal.score(target, states))?;
            barrage.states = target.after_all(&barrage.team)?;
        }
        Ok(())
    }

    /// Splits the fire of each unit that gains by it, and lists those in their order of fire.
    pub fn split_units(&mut self, barrages: &mut [Barrage]) -> Result<Vec<usize>, InputError> {
        let (mut split, limit) = (Vec::new(), self.effort.work.get() + ALL_SPLITS_WORK);
        // A unit that shoots and then charges has one target.
        for attacker in self.active.clone().into_iter().filter(|_| self.muster.scenario.phase != Phase::Both) {
            if self.effort.work.get() < limit && self.split_unit(attacker, barrages)? {
                split.push(attacker);
            }
        }
        Ok(split)
    }

    fn split_unit(&mut self, attacker: usize, barrages: &mut [Barrage]) -> Result<bool, InputError> {
        let (home, force) = (self.plan[attacker], &self.muster.forces[0][attacker]);
        let whole = (force.unit.clone(), PlayStyle::AsListed);
        let (_, fired) = self.targets[home].after_part(self.attacking(attacker, home), whole, &Dist::certain(0))?;
        let fired: Vec<(usize, usize)> = fired.iter().map(|used| (used.group, used.line)).collect();
        let arsenals = Arsenal::each(force, self.muster.scenario.phase, &fired);
        let arsenals: Vec<Arsenal> = arsenals.into_iter().map(Arsenal::with_marks_placed).collect();
        let Some(first) = arsenals.first().filter(|first| first.totals.iter().sum::<u32>() > 1) else {
            return Ok(false);
        };
        let places = [vec![home], self.inviting(attacker, first, barrages)?].concat();
        if places.len() < 2 {
            return Ok(false);
        }

        let Barrage { mut team, parts, .. } = barrages[home].clone();
        team.retain(|other| other.0 != attacker);
        let mut after: Vec<Barrage> = places.iter().map(|&place| barrages[place].clone()).collect();
        after[0] = self.barrage(home, team, parts)?;
        let mut best = None::<(&Arsenal, Found)>;
        for arsenal in &arsenals {
            let appraise = |_, target: usize, part: &[u32]| {
                self.score_with(attacker, arsenal.armed(part, &[]), places[target], &after[target])
            };
            let found = Search::new(&arsenal.totals, places.len(), PlayStyle::AsListed, &appraise).run(SPLIT_WORK)?;
            if best.as_ref().is_none_or(|best| found.worth > best.1.worth) {
                best = Some((arsenal, found));
            }
        }
        let Some((arsenal, Found { division, .. })) = best else { return Ok(false) };
        let used: Vec<usize> =
            (0..places.len()).filter(|&target| division[target].iter().any(|&count| count > 0)).collect();
        if used.len() < 2 {
            return Ok(false);
        }
        for &target in &used {
            self.add_part(
                places[target],
                &mut after[target],
                attacker,
                arsenal.armed(&division[target], &division[..target]),
            )?;
        }
        let gain = |(&place, after): (&usize, &Barrage)| {
            self.score(place, &after.states) - self.score(place, &barrages[place].states)
        };
        if places.iter().zip(&after).map(gain).sum::<f64>() < WORTHWHILE {
            return Ok(false);
        }
        places.into_iter().zip(after).for_each(|(place, after)| barrages[place] = after);
        Ok(true)
    }

    /// What a target scores if this form of an attacker follows its barrage. Weapons are quickest to judge as listed.
    fn score_with(&self, attacker: usize, unit: Unit, place: usize, barrage: &Barrage) -> Result<f64, InputError> {
        let after = self.targets[place].after_part(
            self.attacking(attacker, place),
            (unit, PlayStyle::AsListed),
            &barrage.states,
        )?;
        Ok(self.score(place, &after.0))
    }

    /// The other targets at which one kind of the attacker's weapons would add most, with one target for each kind.
    fn inviting(&self, attacker: usize, arsenal: &Arsenal, barrages: &[Barrage]) -> Result<Vec<usize>, InputError> {
        let others = (0..barrages.len()).filter(|&place| place != self.plan[attacker] && self.allowed[attacker][place]);
        let (mut best, limit) = (Vec::new(), self.effort.work.get() + 2 * SPLIT_WORK);
        for lot in (0..arsenal.totals.len()).take_while(|_| self.effort.work.get() < limit) {
            let mut part = vec![0; arsenal.totals.len()];
            part[lot] = arsenal.totals[lot];
            let mut top = (WORTHWHILE, None);
            for place in others.clone() {
                let with = self.score_with(attacker, arsenal.armed(&part, &[]), place, &barrages[place])?;
                let gain = with - self.score(place, &barrages[place].states);
                top = if gain > top.0 { (gain, Some(place)) } else { top };
            }
            best.extend(top.1.map(|place| (top.0, place)));
        }
        best.sort_by(|left, right| right.0.total_cmp(&left.0));
        Ok(best.into_iter().map(|(_, place)| place).unique().take(OTHER_TARGETS).collect())
    }
}
