//! The cheapest set of units that destroys a target, by branch and bound.

use serde::{Deserialize, Serialize};

use super::Rank;
use crate::{
    InputError,
    dice::Dist,
    wh40k::army::{
        muster::Muster,
        under_fire::{Effort, UnderFire},
    },
};

/// The search takes the most efficient candidates, and the cheapest that are efficient at all, to fill gaps.
const EFFICIENT: usize = 32;
const CHEAP: usize = 8;
const MAX_TEAM: usize = 40;
const SEARCH_WORK: u64 = 60_000_000;

/// Units that attack one target together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Team {
    /// Their places, in the order of fire.
    pub units: Vec<usize>,
    /// Their names.
    pub names: Vec<String>,
    /// Their cost.
    pub points: u32,
    /// The chance that they destroy the target.
    pub destroyed: f64,
    /// Every cheaper set was tried, firing most efficient first.
    pub proven_best: bool,
}

struct Search<'s, 'a> {
    target: UnderFire<'a>,
    effort: &'a Effort,
    candidates: Vec<&'s Rank>,
    copies: usize,
    certainty: f64,
    team: Vec<&'s Rank>,
    best: Option<Team>,
    /// The likeliest of the teams that are not enough.
    nearest: Option<Team>,
    budget: Option<u32>,
    complete: bool,
}

impl Search<'_, '_> {
    fn offer(&mut self, points: u32, destroyed: f64) -> bool {
        let enough = destroyed >= self.certainty - 1e-12;
        let kept = if enough { &mut self.best } else { &mut self.nearest };
        let beats = |kept: &Team| {
            if enough { (points, -destroyed) < (kept.points, -kept.destroyed) } else { destroyed > kept.destroyed }
        };
        if destroyed > 0.0 && kept.as_ref().is_none_or(beats) {
            let (units, names) = self.team.iter().map(|rank| (rank.unit, rank.name.clone())).unzip();
            *kept = Some(Team { units, names, points, destroyed, proven_best: false });
        }
        enough
    }

    /// Tries each way to add candidates from `from` on. Says whether any such team can be enough.
    fn extend(&mut self, from: usize, points: u32, states: &Dist) -> Result<bool, InputError> {
        let mut hopeful = false;
        for index in from..self.candidates.len() {
            let rank = self.candidates[index];
            if self.team.iter().filter(|member| member.unit == rank.unit).count() == self.copies {
                continue;
            }
            let limit = self.best.as_ref().map(|best| best.points).or(self.budget);
            let spent = limit.is_some() && self.effort.work.get() > SEARCH_WORK;
            self.complete &= !spent && self.team.len() < MAX_TEAM;
            if spent || limit.is_some_and(|limit| points + rank.points > limit) {
                hopeful = true;
                continue;
            }
            let after = self.target.after(rank.unit, states)?;
            self.team.push(rank);
            let enough = self.offer(points + rank.points, self.target.destroyed(&after))
                || (self.team.len() < MAX_TEAM && self.extend(index, points + rank.points, &after)?);
            self.team.pop();
            if !enough {
                // All the rest together fell short with this one, so they do without it.
                break;
            }
            hopeful = true;
        }
        Ok(hopeful)
    }
}

/// The cheapest team that is enough, or else the one that comes nearest.
pub(super) fn search(muster: &Muster, target: usize, ranking: &[Rank]) -> Result<[Option<Team>; 2], InputError> {
    let mut cheap: Vec<usize> = (EFFICIENT..ranking.len().min(10 * EFFICIENT)).collect();
    cheap.sort_by_key(|&index| ranking[index].points);
    cheap.truncate(CHEAP);
    cheap.sort_unstable();
    let effort = Effort::default();
    let percent = muster.scenario.certainty();
    let mut search = Search {
        target: UnderFire::new(muster, &effort, target)?,
        effort: &effort,
        candidates: ranking.iter().take(EFFICIENT).chain(cheap.into_iter().map(|index| &ranking[index])).collect(),
        copies: muster.scenario.copies.get() as usize,
        certainty: f64::from(percent) / 100.0,
        team: Vec::new(),
        best: None,
        nearest: None,
        budget: muster.scenario.budget.map(crate::wh40k::Points::get),
        complete: ranking.len() <= EFFICIENT + CHEAP,
    };
    for rank in ranking.iter().filter(|rank| rank.attack.method == crate::wh40k::Method::Exact) {
        search.team = vec![rank];
        search.offer(rank.points, rank.attack.destroyed);
    }
    search.team.clear();
    search.extend(0, 0, &Dist::certain(0))?;
    let nearest = search.nearest.filter(|_| search.best.is_none());
    Ok([search.best.map(|best| Team { proven_best: search.complete, ..best }), nearest])
}
