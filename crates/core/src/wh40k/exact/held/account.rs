//! The working of a volley with held dice: the means of its rolls, its losses, and where each die goes.

use super::{
    Moment, Plan, Point, Spend,
    graph::{Cause, Observer},
};
use crate::{
    dice::Dice,
    num::real,
    wh40k::{
        RollKind,
        exact::{Ledger, WoundTrack, transition::Transition},
        means::Means,
        rules::{FiringOrder, Volley},
        working::{Losses, Portion, Worksheet},
    },
};

pub(super) struct Account<'p> {
    plan: &'p Plan,
    /// For each node that is one.
    moments: Vec<Option<Moment>>,
    /// For each lane, the wounds lost and the models lost.
    figures: [Vec<f64>; 2],
    /// For each stage.
    means: Vec<Means>,
    losses: Vec<(Cause, Losses)>,
    /// The chance that a die is spent on a roll of a batch.
    spent: Vec<((usize, usize, RollKind), f64)>,
}

impl<'p> Account<'p> {
    pub fn new(plan: &'p Plan, track: &WoundTrack) -> Self {
        let mut moments = vec![None; plan.graph.nodes.len()];
        plan.moments.numbers.iter().for_each(|(&moment, &node)| moments[node] = Some(moment));
        let lanes = || (0..track.space.len() << plan.shift).map(|lane| &track.space.states[lane >> plan.shift]);
        let figures = [
            lanes().map(|standing| real(standing.lost)).collect(),
            lanes().map(|standing| -real(standing.models)).collect(),
        ];
        let means = vec![Means::default(); plan.moments.stages.all.len()];
        Self { plan, moments, figures, means, losses: Vec::new(), spent: Vec::new() }
    }

    fn stage_and_point(&self, node: usize) -> Option<(usize, Point)> {
        let moment = self.moments[node]?;
        Some((self.plan.moments.contexts[moment.context as usize].stage?, moment.point))
    }

    fn losses_of(&self, is_its: impl Fn(Cause) -> bool) -> Losses {
        let mut sum = Losses::default();
        self.losses.iter().filter(|known| is_its(known.0)).for_each(|known| sum.add(known.1));
        sum
    }

    /// Adds it all to the working, in the order of play.
    pub fn write<'a>(
        mut self,
        sheet: &mut Worksheet,
        volley: &Volley<'a>,
        order: &FiringOrder<'a>,
        track: &WoundTrack,
    ) {
        let stages = &self.plan.moments.stages.all;
        self.spent.sort_by_key(|spent| spent.0);
        let add_extras = |sheet: &mut Worksheet, batch: usize| {
            let extras = order.batches.get(batch).map_or(&order.late_mortals, |batch| &batch.mortals);
            for (place, extra) in extras.iter().enumerate() {
                let losses = self.losses_of(|cause| cause == Cause::Extra { batch, place });
                sheet.add_losses(order, Portion::Mortals(extra.rule), losses);
            }
        };
        for (index, batch) in order.batches.iter().enumerate() {
            let fired =
                stages.iter().zip(&self.means).filter(|(stage, means)| stage.batch == index && means.attacks > 0.0);
            for (stage, &means) in fired {
                sheet.add_rolls(volley, (order, batch), (&track.space.states[stage.state], &stage.pool), means, 1.0);
            }
            let losses = self.losses_of(|cause| matches!(cause, Cause::Stage(stage) if stages[stage].batch == index));
            sheet.add_losses(order, Portion::Pool(index), losses);
            for &((_, die, roll), chance) in self.spent.iter().filter(|spent| spent.0.0 == index) {
                sheet.add_spent(batch, (&order.dice, die), roll, chance);
            }
            add_extras(sheet, index);
        }
        for like in (0..stages.len()).filter(|&like| self.losses.iter().any(|known| known.0 == Cause::Waiting(like))) {
            let mut batches: Vec<usize> =
                stages.iter().filter(|stage| stage.criticals_like == like).map(|stage| stage.batch).collect();
            batches.dedup();
            sheet.add_losses(order, Portion::Held(&batches), self.losses_of(|cause| cause == Cause::Waiting(like)));
        }
        add_extras(sheet, order.batches.len());
    }
}

impl Observer for Account<'_> {
    fn reach(&mut self, node: usize, chances: &[f64]) {
        let Some((stage, point)) = self.stage_and_point(node) else { return };
        let (means, chance) = (&mut self.means[stage], chances.iter().sum::<f64>());
        match point {
            Point::Attacked(attacks) => means.attacks += chance * f64::from(attacks),
            Point::Hit(hits) => {
                let each = 1.0 + self.plan.moments.stages.all[stage].pool.sustained.map_or(0.0, Dice::mean);
                means.hits += chance * (f64::from(hits.get(1)) + each * f64::from(hits.get(2)));
            }
            Point::Wounded(wounds) => means.wounds += chance * f64::from(wounds.get(1) + wounds.get(2)),
            _ => {}
        }
    }

    fn spend(&mut self, node: usize, spend: Spend, chance: f64) {
        let Some((stage, point)) = self.stage_and_point(node) else { return };
        let is_damage = matches!(point, Point::Through { .. } | Point::Damage { .. });
        let roll = if is_damage { RollKind::Damage } else { point.next_roll() };
        let key = (self.plan.moments.stages.all[stage].batch, spend.die, roll);
        match self.spent.iter_mut().find(|known| known.0 == key) {
            Some(known) => known.1 += chance,
            None => self.spent.push((key, chance)),
        }
    }

    fn wound(&mut self, cause: Cause, step: &Transition, first: usize, chances: &[f64], ledger: Ledger) {
        let [wounds, models] = self.figures.each_ref().map(|figure| step.mean_change(first, chances, figure));
        let losses = Losses { ledger, wounds, models };
        match self.losses.iter_mut().find(|known| known.0 == cause) {
            Some(known) => known.1.add(losses),
            None => self.losses.push((cause, losses)),
        }
    }
}
