//! One battle: whole turns, in which each unit takes the target that it expects to cost the enemy most.

use crate::{
    InputError,
    num::{real, round64},
    wh40k::{
        Order,
        army::muster::Muster,
        fight::{Fight, Terms},
        means::rough_wounds,
        rolled::{Bout, Table},
        rules::{Firing, Standing},
    },
};

/// Past this many, the bouts' caches are dropped and built again as needed.
const MAX_BOUTS: usize = 2_000;

/// Every pair of opposing units.
pub(super) struct Pairs<'a> {
    muster: &'a Muster<'a>,
    /// By the first army's unit, then the second's.
    fights: Vec<Fight<'a>>,
    /// For each pair, each side's mean steps of damage at full strength: in later rounds, and in the first.
    damage: Vec<[[f64; 2]; 2]>,
    /// For each army and unit, the points of one model and of one step of damage.
    worth: [Vec<[f64; 2]>; 2],
}

impl<'a> Pairs<'a> {
    pub fn new(muster: &'a Muster<'a>) -> Result<Self, InputError> {
        let scenario = muster.scenario;
        let terms =
            Terms { phase: scenario.phase, order: Order::Alternating, rulings: &scenario.rulings, max_rounds: None };
        let mut pairs = Self { muster, fights: Vec::new(), damage: Vec::new(), worth: Default::default() };
        for (side, forces) in muster.forces.iter().enumerate() {
            for (place, force) in forces.iter().enumerate() {
                let points = f64::from(muster.points(side, place)?);
                let steps = force.unit.total_wounds() / force.wound_size;
                pairs.worth[side].push([points / real(force.unit.size()), points / real(steps)]);
            }
        }
        for (first, own) in muster.forces[0].iter().enumerate() {
            for (second, enemy) in muster.forces[1].iter().enumerate() {
                let blame = |(side, error): (usize, InputError)| scenario.blame(side, [first, second][side], error);
                let fight =
                    Fight { choices: Default::default(), ..Fight::between([own, enemy], terms).map_err(blame)? };
                let damage = |side: usize, opening: bool| {
                    let firing = Firing::of(fight.forces[side], &fight.forces[side].start);
                    let volleys = fight
                        .rounds
                        .weapons
                        .iter()
                        .map(|&weapons| fight.volleys[side][fight.volley(weapons, opening)].fresh());
                    volleys.map(|mut volley| rough_wounds(&mut volley, &firing, &fight.forces[1 - side].start)).sum()
                };
                pairs.damage.push([0, 1].map(|side| [damage(side, false), damage(side, true)]));
                pairs.fights.push(fight);
            }
        }
        Ok(pairs)
    }

    fn index(&self, side: usize, unit: usize, enemy: usize) -> usize {
        let [first, second] = if side == 0 { [unit, enemy] } else { [enemy, unit] };
        first * self.muster.forces[1].len() + second
    }
}

pub(super) struct Field<'a> {
    pairs: &'a Pairs<'a>,
    bouts: Vec<Option<Box<Bout<'a>>>>,
    built: usize,
    pub units: [Vec<Standing>; 2],
    /// Whether each unit has had its turn this round.
    acted: [Vec<bool>; 2],
}

impl<'a> Field<'a> {
    pub fn new(pairs: &'a Pairs<'a>) -> Self {
        let forces = pairs.muster.forces.each_ref();
        Self {
            pairs,
            bouts: pairs.fights.iter().map(|_| None).collect(),
            built: 0,
            units: forces.map(|forces| forces.iter().map(|force| force.start.clone()).collect()),
            acted: forces.map(|forces| vec![false; forces.len()]),
        }
    }

    pub fn deploy(&mut self) {
        for (units, forces) in self.units.iter_mut().zip(&self.pairs.muster.forces) {
            units.iter_mut().zip(forces).for_each(|(unit, force)| unit.clone_from(&force.start));
        }
        if self.built > MAX_BOUTS {
            self.bouts.fill_with(|| None);
            self.built = 0;
        }
    }

    /// Whether an army has a model left.
    pub fn standing(&self, side: usize) -> bool {
        !self.units[side].iter().all(Standing::is_destroyed)
    }

    /// The points of each army's living models, in thousandths.
    pub fn points(&self) -> [u64; 2] {
        [0, 1].map(|side| {
            let units = self.units[side].iter().zip(&self.pairs.worth[side]);
            round64(1000.0 * units.map(|(unit, worth)| real(unit.models) * worth[0]).sum::<f64>())
        })
    }

    pub fn play_round(&mut self, table: &mut Table, first: usize, round: u32) {
        self.acted.iter_mut().for_each(|acted| acted.fill(false));
        // A unit of the second side that would strike first in a duel with its target does so here.
        for (side, early) in [(1 - first, true), (first, false), (1 - first, false)] {
            for unit in 0..self.units[side].len() {
                let force = &self.pairs.muster.forces[side][unit];
                if self.acted[side][unit] || self.units[side][unit].is_destroyed() || (early && !force.is_eager) {
                    continue;
                }
                let Some(enemy) = self.best_target(side, unit, round == 1) else { continue };
                let pair = self.pairs.index(side, unit, enemy);
                let places = if side == 0 { [unit, enemy] } else { [enemy, unit] };
                let standings = [0, 1].map(|side| &self.units[side][places[side]]);
                if !early || self.pairs.fights[pair].rounds.first_if(first, round == 1, standings) == side {
                    self.acted[side][unit] = true;
                    self.attack(table, (pair, places), side, round);
                }
            }
        }
    }

    fn best_target(&self, side: usize, unit: usize, opening: bool) -> Option<usize> {
        let forces = &self.pairs.muster.forces;
        let strength = real(self.units[side][unit].models) / real(forces[side][unit].start.models);
        let mut best = (0.0, None);
        for (enemy, standing) in self.units[1 - side].iter().enumerate().filter(|(_, unit)| !unit.is_destroyed()) {
            let damage = strength * self.pairs.damage[self.pairs.index(side, unit, enemy)][side][usize::from(opening)];
            let left = real(forces[1 - side][enemy].steps - standing.lost);
            // A unit that costs nothing is still worth shooting when there is no other.
            let value = damage.min(left) * (self.pairs.worth[1 - side][enemy][1] + 1e-6);
            best = if value > best.0 { (value, Some(enemy)) } else { best };
        }
        best.1
    }

    fn attack(&mut self, table: &mut Table, (pair, places): (usize, [usize; 2]), side: usize, round: u32) {
        let bout = self.bouts[pair].get_or_insert_with(|| {
            self.built += 1;
            Box::new(Bout::new(&self.pairs.fights[pair]))
        });
        let mut exchange = |bout: &mut Bout| {
            (0..2).for_each(|side| std::mem::swap(&mut bout.standings[side], &mut self.units[side][places[side]]));
        };
        exchange(bout);
        bout.round = round;
        bout.take_turn(table, side, !self.acted[1 - side][places[1 - side]]);
        exchange(bout);
    }
}
