//! One unit's turn against another: each volley, then its Hazardous rolls.

use super::{Ground, Meter, Metered, Mode, Solver, Space};
use crate::{
    dice::Dist,
    wh40k::{
        rules::{Firing, Volley},
        working::Worksheet,
    },
};

pub(crate) struct Turn<'a> {
    attacker: Ground<'a>,
    solvers: Vec<Solver<'a>>,
}

impl<'a> Turn<'a> {
    /// `spaces` are the attacker's and the target's. There is at least one volley.
    pub fn new(volleys: &[Volley<'a>], spaces: [&'a Space; 2], meter: &'a Meter, mode: Mode) -> Self {
        Self {
            attacker: Ground::new(volleys[0].setting.attacker, spaces[0], meter, false),
            solvers: volleys.iter().map(|volley| Solver::new(volley.fresh(), spaces[1], meter, mode)).collect(),
        }
    }

    /// The attacker's and the target's states afterwards, given the target's before.
    pub fn play(&mut self, target: Dist, mut sheet: Option<&mut Worksheet>) -> Metered<[Dist; 2]> {
        let (force, space) = (self.attacker.force, self.attacker.space);
        // The target's states, for each state of the attacker.
        let mut branches = vec![target];
        for solver in &mut self.solvers {
            let mut after: Vec<Dist> = Vec::new();
            let mut add = |own: usize, targets: Dist| {
                after.resize_with(after.len().max(own + 1), Dist::default);
                after[own].absorb(targets);
            };
            for (own, targets) in branches.into_iter().enumerate() {
                let firing = Firing::of(force, &space.states[own]);
                for (start, part) in solver.alike_targets(targets) {
                    if start.is_destroyed() || firing.is_empty() {
                        add(own, part);
                        continue;
                    }
                    let targets = solver.fire(&firing, start, part, sheet.as_deref_mut())?;
                    let plan = solver.volley.plan(&firing, start);
                    match &plan.hazard {
                        None => add(own, targets),
                        Some(hazard) => {
                            let hurt = self.attacker.hazard(hazard, plan.hazard_dice(&firing), Dist::certain(own))?;
                            hurt.outcomes().for_each(|(own, chance)| add(own, targets.scaled(chance)));
                        }
                    }
                }
            }
            branches = after;
        }
        let attacker =
            if branches.len() == 1 { Dist::certain(0) } else { Dist::new(branches.iter().map(Dist::total).collect()) };
        let mut target = Dist::default();
        for branch in branches {
            target.absorb(branch);
        }
        Ok([attacker, target])
    }
}
