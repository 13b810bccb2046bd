//! An attack rolled many times.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{AttackEstimates, AttackResult, result::characters};
use crate::{
    dice::Dist,
    num::{real64, round64},
    sampling::{add_counts, count},
    wh40k::{
        Estimate, Method, Run, Sampling, Tally,
        fight::Fight,
        rolled::{RolledFight, Tray},
        rules::{Force, Prices, Worth},
    },
};

/// The counts of some rolled attacks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AttackTally {
    models_slain: Vec<u64>,
    wounds_lost: Vec<u64>,
    attacker_models_slain: Vec<u64>,
    attacker_wounds_lost: Vec<u64>,
    /// For each character's group, the trials that slew it.
    groups_slain: Vec<u64>,
    /// Where groups have prices: the points of the models and of the wounds lost in all trials, in thousandths.
    points_lost: [u64; 2],
}

impl Tally for AttackTally {
    fn merge(&mut self, next: &Self) {
        add_counts(&mut self.models_slain, &next.models_slain);
        add_counts(&mut self.wounds_lost, &next.wounds_lost);
        add_counts(&mut self.attacker_models_slain, &next.attacker_models_slain);
        add_counts(&mut self.attacker_wounds_lost, &next.attacker_wounds_lost);
        add_counts(&mut self.groups_slain, &next.groups_slain);
        self.add_points(next.points_lost);
    }

    fn trials(&self) -> u64 {
        self.models_slain.iter().sum()
    }
}

impl AttackTally {
    pub(super) fn roll(fight: &Fight, tray: &mut Tray, run: Run, chunks: Range<u32>) -> Self {
        let ([attacker, target], mut rolled) = (fight.forces, RolledFight::new(fight));
        let characters: Vec<usize> = characters(target).collect();
        let prices = target.has_prices().then(|| Prices::of(target)).flatten();
        let mut tally = Self::default();
        for (roller, trials) in run.each(chunks) {
            tray.roller = roller;
            for _ in trials {
                rolled.attack(tray);
                let [own, enemy] = rolled.standings();
                count(&mut tally.models_slain, target.start.models - enemy.models);
                count(&mut tally.wounds_lost, (enemy.lost - target.start.lost) * target.wound_size);
                count(&mut tally.attacker_models_slain, attacker.start.models - own.models);
                count(&mut tally.attacker_wounds_lost, (own.lost - attacker.start.lost) * attacker.wound_size);
                for &group in characters.iter().filter(|&&group| enemy.living(group) == 0) {
                    count(&mut tally.groups_slain, group);
                }
                if let Some(lost) = prices.as_ref().map(|prices| prices.lost(enemy)) {
                    tally.add_points([lost.models, lost.wounds].map(|points| round64(1000.0 * points)));
                }
            }
        }
        tally
    }

    fn add_points(&mut self, more: [u64; 2]) {
        self.points_lost = [0, 1].map(|way| self.points_lost[way].saturating_add(more[way]));
    }

    pub(super) fn result(&self, forces: [&Force; 2], run: Run, fell_back: bool) -> AttackResult {
        let trials = self.trials();
        let losses = [&self.models_slain, &self.wounds_lost, &self.attacker_models_slain, &self.attacker_wounds_lost]
            .map(|counts| Dist::observed(counts));
        let estimates = AttackEstimates {
            mean_models_slain: Estimate::mean_of(&losses[0], trials),
            mean_wounds_lost: Estimate::mean_of(&losses[1], trials),
            destroyed: Estimate::chance(self.models_slain.get(forces[1].start.models).copied().unwrap_or(0), trials),
        };
        let slain = |group: usize| real64(self.groups_slain.get(group).copied().unwrap_or(0)) / real64(trials.max(1));
        let [models, wounds] = self.points_lost.map(|total| real64(total) / 1000.0 / real64(trials.max(1)));
        AttackResult {
            method: Method::MonteCarlo,
            tails_cut: true,
            sampling: Some(Sampling { trials, seed: run.seed, fell_back }),
            estimates: Some(estimates),
            ..AttackResult::from_losses(forces, losses, slain, |_| Worth { models, wounds })
        }
    }
}
