//! The plans of one volley, for each way that the two units can stand as it begins.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Plan, account::Account};
use crate::{
    Method,
    dice::Dist,
    meter::{Meter, Metered},
    num::real,
    wh40k::{
        exact::{Space, WoundTrack},
        fight::Fight,
        rules::{Arm, Firing, Groups, Standing, Vigour, Volley, Weapons},
        working::Worksheet,
    },
};

/// Of two plays that do as well for the goal, the one that takes more wounds is better. All of them are worth this much.
const TIE_BREAK: f64 = 1e-10;
/// The work of one plan for a rolled duel, which needs one for each way that the units can stand.
const DUEL_WORK: u64 = 30_000_000;
/// The numbers that the rolled solver keeps in one volley's plans.
const ROOM: usize = 1_500_000;

type Situation = (Firing, (Groups, usize, Vigour));

#[derive(Default)]
pub(crate) struct Planner<'a> {
    /// The volleys that follow in the same attack, the last first, each with the chance that it is made.
    later: Vec<(Volley<'a>, f64)>,
    /// The work that one plan for the rolled solver may take.
    work: u64,
    /// What each state is worth once the volley is over.
    end: Option<Rc<[f64]>>,
    plans: FxHashMap<Situation, Option<Rc<Plan>>>,
    /// For the rolled solver: the states that the plans are for, whether planning is within its budget, and their size.
    space: Option<Rc<Space>>,
    is_affordable: Option<bool>,
    size: usize,
}

impl<'a> Planner<'a> {
    /// For one of a side's volleys, by its place.
    pub fn new(fight: &Fight<'a>, side: usize, place: usize) -> Self {
        if !fight.meeting.may_hold_dice() {
            return Self::default();
        }
        let is_duel = !fight.rounds[1].is_empty();
        let (volleys, charge) = (&fight.volleys[side], fight.meeting.charge_at_start().unwrap_or(1.0));
        let later = volleys.iter().skip(place + 1).rev().filter(|_| !is_duel && side == 0);
        // One charge decides all of the fight, so it is counted before the first of its volleys.
        let follows_charge = |volley: &Volley| {
            let first = volleys.iter().position(|volley| volley.setting.slot.weapons == Weapons::Melee);
            first.is_some_and(|first| volleys[first].setting.slot == volley.setting.slot)
        };
        let later = later.map(|volley| (volley.fresh(), if follows_charge(volley) { charge } else { 1.0 })).collect();
        Self { later, work: if is_duel { DUEL_WORK } else { Meter::work_for(Method::Auto) }, ..Self::default() }
    }

    /// Forgets what depended on the weapons of a volley that comes this many after its own, if it does not come before.
    pub fn rearm(&mut self, after: Option<usize>, arms: &[Arm<'a>]) {
        let Some(after) = after.filter(|&after| after <= self.later.len()) else { return };
        self.plans.clear();
        self.size = 0;
        if after > 0 {
            let place = self.later.len() - after;
            self.later[place].0.rearm(arms.to_vec());
            self.end = None;
        }
    }

    /// What each state is worth to the attacker once this volley is over, with all of its models making the later ones.
    fn end(&mut self, volley: &Volley, track: &mut WoundTrack) -> Metered<Rc<[f64]>> {
        if let Some(end) = &self.end {
            return Ok(Rc::clone(end));
        }
        let (force, space, goal) = (track.force, track.space, volley.setting.goal());
        let score = |state: &Standing| goal.score(force, state) + TIE_BREAK * real(state.lost) / real(force.wounds);
        let last: Vec<f64> = space.states.iter().map(score).collect();
        let mut end = last.clone();
        for (volley, chance) in &mut self.later {
            let (firing, after) = (volley.setting.firing_at_start(), end.clone());
            let living =
                (0..space.len()).filter(|&state| !space.states[state].is_destroyed()).map(|state| (state, 1.0));
            for (_, alike) in living.collect::<Dist>().split(|state| volley.likeness(&space.states[state])) {
                let plan = Plan::new(volley, track, (&firing, &space.states[alike.first()]), &after)?;
                for (state, _) in alike.outcomes() {
                    end[state] = *chance * plan.worth[state] + (1.0 - *chance) * last[state];
                }
            }
        }
        Ok(Rc::clone(self.end.insert(end.into())))
    }

    fn plan(&mut self, volley: &mut Volley<'a>, track: &mut WoundTrack, at: (&Firing, &Standing)) -> Metered<Plan> {
        let end = self.end(volley, track)?;
        Plan::new(volley, track, at, &end)
    }

    /// The target's states after a volley, from states that are all like `start`. With `remember`, the plan is kept.
    pub(in super::super) fn fire(
        &mut self,
        (volley, track): (&mut Volley<'a>, &mut WoundTrack),
        at @ (firing, start): (&Firing, &Standing),
        from: &Dist,
        remember: bool,
        sheet: Option<&mut Worksheet>,
    ) -> Metered<Dist> {
        let (situation, meter) = ((firing.clone(), volley.likeness(start)), track.meter);
        let plan = if let Some(Some(plan)) = self.plans.get(&situation) {
            Rc::clone(plan)
        } else {
            let plan = Rc::new(self.plan(volley, track, at)?);
            if remember {
                self.keep(situation, Some(Rc::clone(&plan)));
            }
            plan
        };
        let from = from.map(|state| state << plan.shift);
        let after = match sheet {
            Some(sheet) => {
                let mut account = Account::new(&plan, track);
                let after = plan.graph.flow(&from, &mut account, meter)?;
                let order = volley.order(firing, start);
                account.write(sheet, volley, &order, track);
                after
            }
            None => plan.graph.flow(&from, &mut (), meter)?,
        };
        let mut after = after.map(|lane| lane >> plan.shift);
        meter.trim(&mut after);
        Ok(after)
    }

    fn keep(&mut self, situation: Situation, plan: Option<Rc<Plan>>) {
        if self.size > ROOM {
            self.plans.clear();
            self.size = 0;
        }
        self.size += plan.as_ref().map_or(0, |plan| plan.size);
        self.plans.insert(situation, plan);
    }

    /// Whether the rolled solver has plans for this volley. That is judged once, as both units start, so that it does
    /// not depend on the dice.
    pub fn is_affordable(&mut self, volley: &mut Volley<'a>) -> bool {
        if self.is_affordable.is_none() {
            let (firing, target) = (volley.setting.firing_at_start(), volley.setting.target);
            let needs_none = volley.order(&firing, &target.start).dice.is_empty();
            self.is_affordable = Some(true);
            self.is_affordable = Some(needs_none || self.for_dice(volley, &firing, &target.start).is_some());
        }
        self.is_affordable == Some(true)
    }

    /// A plan for the rolled solver and the states that it numbers, unless that is past the budget.
    pub fn for_dice(
        &mut self,
        volley: &mut Volley<'a>,
        firing: &Firing,
        start: &Standing,
    ) -> Option<(Rc<Plan>, Rc<Space>)> {
        if !self.is_affordable(volley) {
            return None;
        }
        let (target, work) = (volley.setting.target, self.work);
        let meter = || target.edition.meter(work);
        if self.space.as_ref().is_none_or(|space| space.number(start).is_none()) {
            // In a battle, another unit's fire may have left the target as this attacker alone could not.
            let (meeting, side) = (&volley.setting.meeting, volley.setting.side);
            let mut seeds = self.space.as_ref().map_or_else(Vec::new, |space| space.states.clone());
            seeds.extend([target.start.clone(), start.clone()]);
            self.space = Some(Rc::new(Space::reached_from(seeds, meeting, 1 - side, &meter()).ok()?));
            (self.end, self.size) = (None, 0);
            self.plans.clear();
        }
        let (space, situation) = (Rc::clone(self.space.as_ref()?), (firing.clone(), volley.likeness(start)));
        if let Some(known) = self.plans.get(&situation) {
            return Some((Rc::clone(known.as_ref()?), space));
        }
        let meter = meter();
        let plan = self.plan(volley, &mut WoundTrack::new(target, &space, &meter, false), (firing, start));
        let plan = plan.ok().map(Rc::new);
        self.keep(situation, plan.clone());
        Some((plan?, space))
    }
}
