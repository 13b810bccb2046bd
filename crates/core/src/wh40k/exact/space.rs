//! Every state that a unit can reach, numbered by wounds lost.

use rustc_hash::FxHashSet;

use crate::{
    dice::Dist,
    meter::{Meter, Metered},
    wh40k::rules::{Aim, Force, Healing, Meeting, Modifiers, Standing},
};

/// The last state is the destroyed unit.
pub(crate) struct Space {
    pub states: Vec<Standing>,
    /// The state that the unit starts in. It is 0 unless the unit can heal.
    pub start: usize,
    aims: Vec<Aim>,
    /// For each state and aim: the group that is hit, and the state after it loses one wound.
    next: Vec<Option<(usize, usize)>>,
}

/// The ways in which wounds can fall on `force`.
fn aims(force: &Force, enemies: &[&Force], attacks: bool) -> Vec<Aim> {
    let mut theirs = enemies.iter().map(|enemy| &enemy.at_most).chain(&force.inflicts);
    let mut aims = vec![Aim::Usual];
    if force.characters != 0 && theirs.any(|may| may.offence.precision.is_set()) {
        aims.push(Aim::Characters);
    }
    if attacks && force.edition.hazard_falls_on_bearer && force.hazard_bearers != 0 {
        aims.push(Aim::HazardBearer);
    }
    aims
}

impl Space {
    /// The states of `force` under fire from `enemies`, and from its own weapons if it `attacks`.
    pub fn new(force: &Force, enemies: &[&Force], attacks: bool, meter: &Meter) -> Metered<Self> {
        let aims = aims(force, enemies, attacks);
        let wounds = force.start.wounds_left(force, force.start.present) + 1;
        let mut space = Self { states: Vec::with_capacity(wounds), next: Vec::with_capacity(wounds), start: 0, aims };
        space.states.push(force.start.clone());
        let mut level = 0..1;
        while !level.is_empty() {
            for state in level.clone() {
                meter.keep(16 + force.groups.len())?;
                meter.spend_product(space.states.len() - level.end + 1, 4 * space.aims.len())?;
                for aim in 0..space.aims.len() {
                    let victim = space.states[state].victim(force, space.aims[aim]);
                    let next = victim.map(|group| (group, space.add_wounded(force, state, group, level.end)));
                    space.next.push(next);
                }
            }
            level = level.end..space.states.len();
        }
        Ok(space)
    }

    /// The states of one side of a duel, those that healing leads to included.
    pub fn in_duel(meeting: &Meeting, side: usize, meter: &Meter) -> Metered<Self> {
        let [force, enemy] = [side, 1 - side].map(|side| meeting.forces[side]);
        if meeting.may_heal(side) {
            Self::reached_from(vec![force.start.clone()], meeting, side, meter)
        } else {
            Self::new(force, &[enemy], true, meter)
        }
    }

    /// Some states of one side, and all that wounds and healing lead to from there.
    pub fn reached_from(mut states: Vec<Standing>, meeting: &Meeting, side: usize, meter: &Meter) -> Metered<Self> {
        let [force, enemy] = [side, 1 - side].map(|side| meeting.forces[side]);
        let has = |healing: &Healing| {
            meeting.may(side, |may: &Modifiers| may.traits.healing.iter().any(|has| has.0 == *healing))
        };
        let healings: Vec<Healing> =
            [Healing::Regain, Healing::Return, Healing::Reanimate].into_iter().filter(has).collect();
        let aims = aims(force, &[enemy], true);
        let hit = |standing: &Standing, aim: Aim| {
            let (group, mut wounded) = (standing.victim(force, aim)?, standing.clone());
            wounded.wound(force, group);
            Some((group, wounded))
        };
        let (mut seen, mut done) = (FxHashSet::default(), 0);
        states.retain(|state| seen.insert(state.clone()));
        while let Some(standing) = states.get(done).cloned() {
            meter.keep(2 * (16 + force.groups.len()))?;
            meter.spend(10 * Meter::OVERHEAD)?;
            let healed = healings.iter().map(|&healing| {
                let mut healed = standing.clone();
                healed.heal(force, healing, 1);
                healed
            });
            let wounded = aims.iter().filter_map(|&aim| hit(&standing, aim)).map(|(_, wounded)| wounded);
            states.extend(wounded.chain(healed).filter(|next| seen.insert(next.clone())));
            done += 1;
        }
        states.sort_by_key(|standing| standing.lost);
        let mut space = Self { states, start: 0, aims, next: Vec::new() };
        meter.spend_product(space.len(), space.len() / (force.wounds + 1) * space.aims.len())?;
        let next = |standing: &Standing, aim: Aim| {
            hit(standing, aim).and_then(|(group, next)| Some((group, space.number(&next)?)))
        };
        space.next =
            space.states.iter().flat_map(|standing| space.aims.iter().map(|&aim| next(standing, aim))).collect();
        space.start = space.number(&force.start).unwrap_or(0);
        Ok(space)
    }

    /// A unit that nothing can harm.
    pub fn untouched(force: &Force) -> Self {
        Self { states: vec![force.start.clone()], start: 0, aims: Vec::new(), next: Vec::new() }
    }

    fn add_wounded(&mut self, force: &Force, state: usize, group: usize, level: usize) -> usize {
        let mut wounded = self.states[state].clone();
        wounded.wound(force, group);
        let known = self.states[level..].iter().position(|other| *other == wounded);
        known.map_or_else(
            || {
                self.states.push(wounded);
                self.states.len() - 1
            },
            |offset| level + offset,
        )
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn number(&self, standing: &Standing) -> Option<usize> {
        let first = self.states.partition_point(|state| state.lost < standing.lost);
        Some(first + self.states[first..].iter().position(|state| state == standing)?)
    }

    /// The state after a model of `group` loses one wound. An attack that cannot happen changes nothing.
    pub fn wounded(&self, state: usize, group: usize) -> usize {
        let choices = &self.next[state * self.aims.len()..][..self.aims.len()];
        choices.iter().flatten().find(|next| next.0 == group).map_or(state, |next| next.1)
    }

    /// The states from the start to the last wound, as attacks in the usual order pass them.
    pub fn usual_line(&self) -> impl Iterator<Item = usize> {
        let next = |&state: &usize| self.next[state * self.aims.len()].map(|next| next.1);
        std::iter::successors(Some(self.start), next).filter(|&state| !self.states[state].is_destroyed())
    }

    /// The distribution of some figure of the unit, given the chance of each state.
    pub fn figure(&self, states: &Dist, figure: impl Fn(&Standing) -> usize) -> Dist {
        states.map(|state| figure(&self.states[state]))
    }
}
