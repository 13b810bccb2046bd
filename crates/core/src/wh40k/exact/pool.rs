//! One pool of attacks: its wound counts, then its saves and damage.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{
    Ground, Meter, Metered,
    counts::{Counter, Wounds},
    joint::Joint,
    spread::Spread,
    step::Step,
    volley::attacks,
};
use crate::{
    dice::{Dist, Faces},
    wh40k::rules::{Pool, Salvo, Test},
};

/// Save dice that fail against the same groups.
struct Band {
    /// The chance that a die of this band or a lower one is of this band.
    share: f64,
    step: Step,
    /// For each number of such dice, how many are of this band.
    splits: Vec<Dist>,
}

/// A number of attacks: its counts, and what they do from each state, by critical wounds.
struct Rows {
    counts: Joint,
    by_state: Vec<Option<Vec<Spread>>>,
}

pub(super) struct Sums {
    pool: Rc<Pool>,
    counter: Counter,
    /// Saves that nobody could fail are left out of the counts, and have no band.
    bands: Vec<Band>,
    /// For each state, the spread after each number of saves. Every attacker count shares these.
    tables: Vec<Vec<Spread>>,
    rows: FxHashMap<Salvo, Rows>,
}

fn fails(save: Test) -> f64 {
    save.chance_of(save.failures())
}

/// Whether a critical wound is only a save that always fails, so that one count serves for both.
pub(super) fn criticals_are_failed_saves(pool: &Pool) -> bool {
    pool.critical_mortals.is_none() && pool.common_save().is_some() && pool.devastating.as_ref() == Some(&pool.blow)
}

impl Sums {
    pub fn new(pool: Rc<Pool>, merged: bool, remember: bool, ground: &Ground) -> Metered<Self> {
        let risky = pool.saves.iter().copied().map(fails).fold(0.0, f64::max);
        let save = Dist::new(vec![1.0 - risky, risky]);
        let critical = match (&pool.devastating, &pool.critical_mortals) {
            _ if merged => vec![Dist::certain(1)],
            (Some(_), _) => vec![Dist::default(), Dist::certain(0)],
            (None, Some(_)) => vec![Dist::default(), save.clone()],
            (None, None) => vec![save.clone()],
        };
        let wounds = Wounds { normal: save.into(), critical: Joint { rows: critical } };
        let counter = Counter::new(&pool, &wounds, remember, ground.meter)?;

        let band = |share: f64, lands: &dyn Fn(usize) -> f64| {
            Ok(Band { share, step: ground.step(&pool.blow, pool.tokens, true, lands)?, splits: Vec::new() })
        };
        let mut bands = Vec::new();
        if pool.sorted {
            let (mut below, any) = (Faces::NONE, pool.saves[0]);
            for pass in (2..=7).filter(|&pass| pool.saves.iter().any(|save| save.pass == pass)) {
                let share = any.chance_of(Faces::below(pass).without(below)) / any.chance_of(Faces::below(pass));
                bands.push(band(share, &|group| f64::from(u8::from(pool.saves[group].pass >= pass)))?);
                below = Faces::below(pass);
            }
        } else {
            bands.push(band(1.0, &|group| fails(pool.saves[group]) / risky)?);
        }
        Ok(Self { pool, counter, bands, tables: Vec::new(), rows: FxHashMap::default() })
    }

    fn counts(&mut self, salvo: &Salvo, meter: &Meter) -> Metered<Joint> {
        let counts = self.counter.counts(&attacks(salvo, meter)?, meter)?;
        Ok(match self.pool.summed {
            Some([damage, wounds]) => counts.rows[0].map(|through| through * damage / wounds).into(),
            None => counts,
        })
    }

    /// The spread after the pool's saves, for each number of critical wounds.
    pub fn strike(&mut self, salvo: &Salvo, from: Dist, meter: &Meter) -> Metered<Vec<Spread>> {
        let counts = self.counts(salvo, meter)?;
        if let ([band], [saves]) = (&self.bands[..], &counts.rows[..]) {
            return Ok(vec![band.step.repeat(saves, from.into(), meter)?]);
        }
        by_criticals(&counts, &table(&mut self.bands, from, most_saves(&counts), meter)?, meter)
    }

    /// The same, from rows that are kept for each state.
    pub fn strike_remembering(&mut self, salvo: &Salvo, from: &Dist, meter: &Meter) -> Metered<Vec<Spread>> {
        if !self.rows.contains_key(salvo) {
            let counts = self.counts(salvo, meter)?;
            meter.keep(counts.size())?;
            self.rows.insert(salvo.clone(), Rows { counts, by_state: Vec::new() });
        }
        let Some(rows) = self.rows.get_mut(salvo) else { return Ok(Vec::new()) };
        meter.keep(3 * from.end().saturating_sub(rows.by_state.len()))?;
        rows.by_state.resize_with(rows.by_state.len().max(from.end()), || None);
        self.tables.resize_with(self.tables.len().max(from.end()), Vec::new);
        for (state, _) in from.outcomes() {
            if rows.by_state[state].is_none() {
                let (known, most) = (&mut self.tables[state], most_saves(&rows.counts));
                if known.len() <= most {
                    let kept = size(known);
                    *known = table(&mut self.bands, Dist::certain(state), most, meter)?;
                    meter.keep(size(known).saturating_sub(kept))?;
                }
                let row = by_criticals(&rows.counts, known, meter)?;
                meter.keep(size(&row))?;
                rows.by_state[state] = Some(row);
            }
        }
        let by_state = from.outcomes().filter_map(|(state, chance)| Some((rows.by_state[state].as_ref()?, chance)));
        let sum = |criticals: usize| {
            let (sum, work) = Spread::sum(by_state.clone().map(|(row, chance)| (&row[criticals], chance)));
            meter.spend(work).map(|()| sum)
        };
        (0..rows.counts.rows.len()).map(sum).collect()
    }
}

pub(super) fn size(spreads: &[Spread]) -> usize {
    spreads.iter().map(|spread| spread.width() + 10).sum()
}

fn most_saves(counts: &Joint) -> usize {
    counts.rows.iter().map(Dist::end).max().unwrap_or(0).saturating_sub(1)
}

fn by_criticals(counts: &Joint, table: &[Spread], meter: &Meter) -> Metered<Vec<Spread>> {
    let mixed = |saves: &Dist| {
        let (sum, work) =
            Spread::sum(table[saves.first().min(table.len())..].iter().zip(saves.chances().iter().copied()));
        meter.spend(work).map(|()| sum)
    };
    counts.rows.iter().map(mixed).collect()
}

/// The spread after each number of saves up to `most`, taken lowest band first.
///
/// If k of n dice are of the highest band, the other n − k are a smaller roll of the same
/// kind, whose result is already in the table, and k steps of that band follow.
fn table(bands: &mut [Band], from: Dist, most: usize, meter: &Meter) -> Metered<Vec<Spread>> {
    let Some((lowest, higher)) = bands.split_first_mut() else { return Ok(Vec::new()) };
    meter.borrow(most.saturating_mul(10))?;
    let mut table = Vec::with_capacity(most + 1);
    table.push(Spread::from(from));
    let mut numbers = 0;
    for saves in 0..most {
        let mut after = Spread::default();
        lowest.step.apply(&table[saves], &mut after, meter)?;
        numbers += after.width() + 10;
        meter.borrow(numbers * (1 + higher.len()))?;
        meter.spend(Meter::OVERHEAD)?;
        table.push(after);
    }
    let mut scratch = Spread::default();
    for band in higher {
        while band.splits.len() <= most {
            let one = Dist::new(vec![1.0 - band.share, band.share]);
            let mut split = band.splits.last().map_or(Dist::certain(0), |fewer| fewer.plus(&one));
            meter.trim(&mut split);
            meter.keep(split.chances().len())?;
            band.splits.push(split);
        }
        let lower = std::mem::replace(&mut table, vec![Spread::default(); most + 1]);
        for (below, mut spread) in lower.into_iter().enumerate() {
            let totals = table[below..].iter_mut().zip(&band.splits[below..]).enumerate();
            for (count, (sum, split)) in totals.take_while(|(count, (_, split))| *count < split.end()) {
                if count > 0 {
                    band.step.advance(&mut spread, &mut scratch, meter)?;
                }
                if count >= split.first() {
                    sum.mix(&spread, split.chance(count));
                }
            }
        }
    }
    Ok(table)
}
