//! The units to buy with a budget, to deal the most damage to a whole army in one turn.

use serde::{Deserialize, Serialize};

use super::{cost, rank};
use crate::{
    InputError,
    dice::Dist,
    wh40k::army::{
        Armies, MAX_CANDIDATES, MAX_UNITS,
        muster::{Fielded, Muster},
        under_fire::{Effort, UnderFire},
    },
};

/// The candidates that are considered for each enemy unit: the most efficient, and of the
/// efficient the cheapest, to use up the last points.
const EFFICIENT: usize = 12;
const CHEAP: usize = 3;
/// The purchases are made greedily, once with each of this many first picks.
const STARTS: usize = 8;

/// A unit to buy, and whom it attacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pick {
    /// Its place in the first army.
    pub unit: usize,
    /// Its name.
    pub name: String,
    /// Its cost.
    pub points: u32,
    /// Its target's place.
    pub target: usize,
    /// The mean damage that it adds to the picks before it, in points.
    pub damage: f64,
}

/// Units for a budget. They come from a search, and are not proven best.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Suggestion {
    /// In the order of fire.
    pub picks: Vec<Pick>,
    /// Their cost.
    pub points: u32,
    /// Their mean damage: each model's points times the share of its wounds that it loses.
    pub damage: f64,
}

/// The armies without the rules that cannot serve every pairing at once.
fn fielded(scenario: &Armies) -> Result<Fielded<'_>, InputError> {
    let fielded = Fielded::with_limit(scenario, MAX_CANDIDATES)?;
    Ok(fielded.without_stratagems(0).without_shared_stratagems(1).without_roaming_marks(0).without_roaming_marks(1))
}

fn shortlist_for(muster: &Muster, target: usize) -> Result<Vec<usize>, InputError> {
    let mut ranking = rank(muster, target)?;
    ranking.truncate(5 * EFFICIENT);
    if let Some(rest) = ranking.get_mut(EFFICIENT..) {
        rest.sort_by_key(|rank| rank.points);
    }
    Ok(ranking.iter().take(EFFICIENT + CHEAP).map(|rank| rank.unit).collect())
}

/// The candidates worth considering against one enemy unit. This is most of the work, so a host can share it out.
///
/// # Errors
/// Names the field if the values do not fit together or are past a limit.
pub fn shortlist(scenario: &Armies, target: usize) -> Result<Vec<usize>, InputError> {
    let fielded = fielded(scenario)?;
    let muster = fielded.muster()?;
    if target < muster.forces[1].len() { shortlist_for(&muster, target) } else { Ok(Vec::new()) }
}

/// The suggestion, from each enemy unit's [`shortlist`].
///
/// # Errors
/// Names the field if the values do not fit together or are past a limit.
pub fn suggest(scenario: &Armies, shortlists: &[Vec<usize>]) -> Result<Suggestion, InputError> {
    buy(&fielded(scenario)?.muster()?, shortlists)
}

pub(super) fn against_all(scenario: &Armies) -> Result<Suggestion, InputError> {
    let fielded = fielded(scenario)?;
    let muster = &fielded.muster()?;
    let shortlists = (0..muster.forces[1].len()).map(|target| shortlist_for(muster, target));
    buy(muster, &shortlists.collect::<Result<Vec<_>, _>>()?)
}

struct Shop<'a> {
    muster: &'a Muster<'a>,
    targets: Vec<UnderFire<'a>>,
    shortlists: &'a [Vec<usize>],
}

impl Shop<'_> {
    /// What each unit of a target's shortlist would add.
    fn offers(&mut self, place: usize, states: &Dist) -> Result<Vec<Pick>, InputError> {
        let (muster, target) = (self.muster, &mut self.targets[place]);
        muster.points(1, place)?;
        let mut offers = Vec::new();
        for &unit in self.shortlists[place].iter().filter(|&&unit| unit < muster.forces[0].len()) {
            let Some(points) = cost(muster, unit) else { continue };
            let after = target.after(unit, states)?;
            let damage = target.points(&after) - target.points(states);
            offers.push(Pick {
                unit,
                name: muster.forces[0][unit].unit.title().to_owned(),
                points,
                target: place,
                damage,
            });
        }
        Ok(offers)
    }

    fn greedily(&mut self, first: &Pick, mut offers: Vec<Vec<Pick>>) -> Result<Suggestion, InputError> {
        let Armies { budget, copies, .. } = *self.muster.scenario;
        let (mut bought, mut states) = (Suggestion::default(), vec![Dist::certain(0); offers.len()]);
        let mut next = Some(first.clone());
        while let Some(pick) = next.filter(|_| bought.picks.len() < MAX_UNITS) {
            states[pick.target] = self.targets[pick.target].after(pick.unit, &states[pick.target])?;
            offers[pick.target] = self.offers(pick.target, &states[pick.target])?;
            bought.points += pick.points;
            bought.damage += pick.damage;
            bought.picks.push(pick);
            let worthwhile = |offer: &&Pick| {
                offer.damage >= 0.05
                    && bought.points + offer.points <= budget.unwrap_or_default().get()
                    && bought.picks.iter().filter(|pick| pick.unit == offer.unit).count() < copies.get() as usize
            };
            next = offers
                .iter()
                .flatten()
                .filter(worthwhile)
                .max_by(|left, right| left.value().total_cmp(&right.value()))
                .cloned();
        }
        Ok(bought)
    }
}

impl Pick {
    fn value(&self) -> f64 {
        self.damage / f64::from(self.points)
    }
}

fn buy(muster: &Muster, shortlists: &[Vec<usize>]) -> Result<Suggestion, InputError> {
    let (effort, places) = (Effort::default(), 0..shortlists.len().min(muster.forces[1].len()));
    let targets = places.clone().map(|place| UnderFire::new(muster, &effort, place)).collect::<Result<_, _>>()?;
    let mut shop = Shop { muster, targets, shortlists };
    let offers = places.map(|place| shop.offers(place, &Dist::certain(0))).collect::<Result<Vec<_>, _>>()?;

    // Value for points alone can leave no room for one large unit, so the hardest hitters get starts too.
    let mut all: Vec<&Pick> = offers.iter().flatten().collect();
    let mut best = Suggestion::default();
    for merit in [Pick::value, |pick: &Pick| pick.damage] {
        all.sort_by(|left, right| merit(right).total_cmp(&merit(left)));
        for first in all.iter().take(STARTS / 2) {
            let bought = shop.greedily(first, offers.clone())?;
            best = if bought.damage > best.damage { bought } else { best };
        }
    }
    Ok(best)
}
