//! The answer to an attack.

use serde::{Deserialize, Serialize};

use crate::{
    dice::Dist,
    num::short_of_certain,
    wh40k::{
        Estimate, Method, Sampling, SplitResult, Tactics, Working,
        exact::Space,
        insight::AttackInsights,
        rules::{Force, Prices, Worth, members},
    },
};

/// The danger to one of the target's characters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CharacterRisk {
    /// Its model group's name.
    pub name: String,
    /// The chance that every model of that group is slain.
    pub slain: f64,
}

/// The headline figures of a rolled attack, with their errors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AttackEstimates {
    /// Mean models slain.
    pub mean_models_slain: Estimate,
    /// Mean wounds lost.
    pub mean_wounds_lost: Estimate,
    /// The chance to destroy the unit.
    pub destroyed: Estimate,
}

/// What an attack does. Losses are those of this attack, whatever was lost before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AttackResult {
    /// `exact` or `monte carlo`.
    pub method: Method,
    /// The target's models slain, from 0 to all.
    pub models_slain: Dist,
    /// The target's wounds lost, from 0 to all.
    pub wounds_lost: Dist,
    /// The attacker's wounds lost to its own weapons and rules, to explosions, to Overwatch and to the strike back.
    pub attacker_wounds_lost: Dist,
    /// The attacker's models slain by those.
    pub attacker_models_slain: Dist,
    /// The chance that they destroy the attacker.
    pub attacker_destroyed: f64,
    /// Where the charge is rolled, its chance with both units as they start.
    pub charge: Option<f64>,
    /// The unit shoots and fights with no distance stated, so the figures take its charge for granted.
    pub assumes_charge: bool,
    /// The mean of `models_slain`.
    pub mean_models_slain: f64,
    /// The mean of `wounds_lost`.
    pub mean_wounds_lost: f64,
    /// The chance to destroy the unit.
    pub destroyed: f64,
    /// The danger to each character of a led unit.
    pub characters: Vec<CharacterRisk>,
    /// The mean points of the models slain. Unless groups state their points, each is worth its unit's ÷ its size.
    pub points_removed: Option<f64>,
    /// The same, per 100 points that the attacker costs.
    pub points_per_100: Option<f64>,
    /// The mean of each model's points times the share of its wounds lost.
    pub mean_points: Option<f64>,
    /// The same, per 100 points that the attacker costs: the points traded.
    pub damage_per_100: Option<f64>,
    /// Outcomes too remote to matter were left out, or not rolled: a 0 does not mean impossible.
    pub tails_cut: bool,
    /// Where the attacks go, if the scenario asks to `explain`.
    pub working: Vec<Working>,
    /// Each choice between weapons, and each weapon that could not be used.
    pub choices: Vec<String>,
    /// Under best play, what each side chose.
    pub tactics: Option<[Tactics; 2]>,
    /// No other choices do better: the search tried them all.
    pub proven_best: bool,
    /// The weapons that attack, each as its group's place in the unit and its own in the group.
    pub weapons_used: Vec<[usize; 2]>,
    /// The same for the target's Overwatch and strike back.
    pub reply_weapons: Vec<[usize; 2]>,
    /// Rules of either unit that the figures leave out.
    pub unmodelled: Vec<String>,
    /// For Monte Carlo, the run.
    pub sampling: Option<Sampling>,
    /// For Monte Carlo, the errors.
    pub estimates: Option<AttackEstimates>,
    /// With `more_targets`, the best way to split the unit's fire. The other figures are of all of it at the second unit.
    pub split: Option<SplitResult>,
    /// The follow-up questions, if the scenario asks for them.
    pub insights: Option<AttackInsights>,
}

/// The groups of a led unit's characters.
pub(super) fn characters(target: &Force) -> impl Iterator<Item = usize> {
    let present = target.start.present;
    members(if present.count_ones() > 1 { present & target.characters } else { 0 })
}

impl AttackResult {
    /// `losses` are the target's models, the target's wounds, and then the attacker's.
    /// `priced` gives the points lost, where the target's groups have their own.
    pub(super) fn from_losses(
        forces: [&Force; 2],
        losses: [Dist; 4],
        slain: impl Fn(usize) -> f64,
        priced: impl FnOnce(&Prices) -> Worth,
    ) -> Self {
        let ([attacker, target], [models, wounds, own_models, own]) = (forces, losses);
        let lost = |prices: Prices| {
            if target.has_prices() { priced(&prices) } else { prices.of_losses(models.mean(), wounds.mean()) }
        };
        let lost = Prices::of(target).map(lost);
        let points_removed = lost.map(|lost| lost.models);
        let mean_points = lost.map(|lost| lost.wounds);
        let risk =
            |group: usize| CharacterRisk { name: target.groups[group].sheet.title().to_owned(), slain: slain(group) };
        Self {
            mean_models_slain: models.mean(),
            mean_wounds_lost: wounds.mean(),
            // Every attack can fail, however many there are.
            destroyed: short_of_certain(models.chance(target.start.models)),
            models_slain: models.padded(target.start.models),
            wounds_lost: wounds.padded(target.start.wounds_left(target, target.start.present) * target.wound_size),
            attacker_wounds_lost: own.padded(0),
            attacker_destroyed: short_of_certain(own_models.chance(attacker.start.models)),
            attacker_models_slain: own_models.padded(0),
            characters: characters(target).map(risk).collect(),
            points_removed,
            points_per_100: points_removed.and_then(|points| attacker.per_100(points)),
            mean_points,
            damage_per_100: mean_points.and_then(|points| attacker.per_100(points)),
            ..Self::default()
        }
    }

    pub(super) fn from_states(forces: [&Force; 2], spaces: &[Space; 2], states: &[Dist; 2], tails_cut: bool) -> Self {
        let wounds = |side: usize| {
            let force = forces[side];
            spaces[side].figure(&states[side], |standing| (standing.lost - force.start.lost) * force.wound_size)
        };
        let models =
            |side: usize| spaces[side].figure(&states[side], |standing| forces[side].start.models - standing.models);
        let slain = |group: usize| {
            short_of_certain(states[1].mean_of(|state| f64::from(u8::from(spaces[1].states[state].living(group) == 0))))
        };
        let priced = |prices: &Prices| {
            let mean = |way: fn(Worth) -> f64| states[1].mean_of(|state| way(prices.lost(&spaces[1].states[state])));
            Worth { models: mean(|lost| lost.models), wounds: mean(|lost| lost.wounds) }
        };
        let [own_models, own] = if spaces[0].len() == 1 { [0; 2].map(Dist::certain) } else { [models(0), wounds(0)] };
        let losses = [models(1), wounds(1), own_models, own];
        Self { method: Method::Exact, tails_cut, ..Self::from_losses(forces, losses, slain, priced) }
    }
}
