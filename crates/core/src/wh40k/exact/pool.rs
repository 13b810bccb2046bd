//! One pool of attacks: its wound counts, then its saves and damage.
//!
//! A save that even the worst-armoured model would pass does nothing, so it is dropped while counting: each wound adds
//! a save to take with chance r, the highest chance that any group fails. The saves that are left are then taken by
//! [`Band`]s. One at a time there is one band, in which a group that fails with chance f does so with chance f ÷ r.
//! Sorted, there is a band for each run of faces that fail against the same groups.
//!
//! Example: bodyguards on 5+ and a leader on 3+, so r = 4/6. Faces 1 and 2 fail against both, and are the lower band.
//! Faces 3 and 4 fail only against a bodyguard, and are half of the dice that are left.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::{
    WoundTrack,
    counts::{Counter, Wounds},
    joint::Joint,
    saves::{AfterSaves, Band},
    spread::{Spread, Spreads},
    volley::attacks,
};
use crate::{
    dice::{Dist, Faces},
    meter::{Meter, Metered},
    num::narrow,
    wh40k::rules::{Pool, Shooters, Test},
};

/// A pool's rows grow with the square of the states. Where Precision has made more than this many, they are not kept.
const MAX_ROWS: usize = 300;
const UNKNOWN: u32 = u32::MAX;

/// A number of attacks: its counts, and what they do from each state, by critical wounds.
struct Rows {
    counts: Joint,
    /// For each state, where its spreads begin.
    places: Vec<u32>,
    spreads: Vec<Spread>,
}

pub(super) struct PoolSolver {
    pool: Rc<Pool>,
    counter: Counter,
    /// Saves that nobody could fail are left out of the counts, and have no band.
    bands: Vec<Band>,
    /// For each state, the spread after each number of saves. Every attacker count shares these.
    tables: Vec<AfterSaves>,
    rows: Vec<Rows>,
    known_shooters: FxHashMap<Shooters, usize>,
    strikes: usize,
    has_too_many_rows: bool,
}

/// Whether a critical wound is only a save that always fails, so that one count serves for both.
pub(super) fn criticals_are_failed_saves(pool: &Pool) -> bool {
    pool.critical_mortals.is_none()
        && pool.critical_saves.is_none()
        && pool.common_save().is_some()
        && pool.critical.as_ref() == Some(&pool.failed_save)
}

impl PoolSolver {
    /// With `merged`, a critical wound counts as one more failed save. With `remember`, sums of dice are kept.
    pub fn new(pool: Rc<Pool>, merged: bool, remember: bool, track: &WoundTrack) -> Metered<Self> {
        let risky = pool.saves.iter().copied().map(Test::fails).fold(0.0, f64::max);
        let save = Dist::new(vec![1.0 - risky, risky]);
        // What a critical wound adds: row 0 leaves the count of criticals alone, and row 1 raises it by one.
        let critical = match (&pool.critical, &pool.critical_mortals) {
            _ if merged => smallvec![Dist::certain(1)],
            (Some(_), _) => smallvec![Dist::default(), Dist::certain(0)],
            (None, Some(_)) => smallvec![Dist::default(), save.clone()],
            (None, None) => smallvec![save.clone()],
        };
        let wounds = Wounds { normal: save.into(), critical: Joint { rows: critical } };
        let counter = Counter::new(&pool, &wounds, remember, track.meter)?;

        let band = |share: f64, lands: &dyn Fn(usize) -> f64| {
            Ok(Band::new(share, track.transition(&pool.failed_save, pool.tokens, true, lands)?))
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
            bands.push(band(1.0, &|group| pool.saves[group].fails() / risky)?);
        }
        Ok(Self {
            pool,
            counter,
            bands,
            tables: Vec::new(),
            rows: Vec::new(),
            known_shooters: FxHashMap::default(),
            strikes: 0,
            has_too_many_rows: track.space.len() > MAX_ROWS.max(2 * track.force.wounds),
        })
    }

    fn counts(&mut self, shooters: &Shooters, meter: &Meter) -> Metered<Joint> {
        let counts = self.counter.counts(&attacks(shooters, meter)?, meter)?;
        let Some([damage, wounds]) = self.pool.summed else { return Ok(counts) };
        // A remote kill may be the only way that a fight ends, so here negligible is relative to any kill.
        let mut slain = counts.rows[0].map(|through| through * damage / wounds);
        if slain.trim(Meter::NEGLIGIBLE * slain.at_least(1)) {
            meter.note_cut();
        }
        Ok(slain.into())
    }

    /// The spread after the pool's saves, for each number of critical wounds.
    pub fn strike(&mut self, shooters: &Shooters, from: Dist, meter: &Meter) -> Metered<Spreads> {
        let counts = self.counts(shooters, meter)?;
        take_saves(&mut self.bands, &counts, from, meter)
    }

    /// The place of these weapons' rows.
    fn rows_of(&mut self, shooters: &Shooters, meter: &Meter) -> Metered<usize> {
        let known = self.known_shooters.get(shooters).copied().unwrap_or(self.rows.len());
        if known == self.rows.len() {
            let counts = self.counts(shooters, meter)?;
            meter.keep(counts.size())?;
            self.known_shooters.insert(shooters.clone(), known);
            self.rows.push(Rows { counts, places: Vec::new(), spreads: Vec::new() });
        }
        Ok(known)
    }

    /// The same from counts that are kept. A row for each state costs about a strike, so those wait for as many strikes.
    pub fn strike_again(&mut self, shooters: &Shooters, from: Dist, meter: &Meter) -> Metered<Spreads> {
        self.strikes += 1;
        if 2 * self.strikes > from.chances().len() {
            return self.strike_remembering(shooters, &from, meter);
        }
        let known = self.rows_of(shooters, meter)?;
        take_saves(&mut self.bands, &self.rows[known].counts, from, meter)
    }

    /// The same, from rows that are kept for each state.
    pub fn strike_remembering(&mut self, shooters: &Shooters, from: &Dist, meter: &Meter) -> Metered<Spreads> {
        let known = self.rows_of(shooters, meter)?;
        let Self { bands, tables, rows, .. } = self;
        let rows = &mut rows[known];
        if self.has_too_many_rows {
            return take_saves(bands, &rows.counts, from.clone(), meter);
        }
        tables.resize_with(tables.len().max(from.end()), AfterSaves::default);
        let mut row = |state: usize, counts: &Joint| {
            let table = &mut tables[state];
            if !table.reaches(counts.most_saves()) {
                let kept = table.size();
                *table = AfterSaves::new(bands, Dist::certain(state), counts.most_saves(), meter)?;
                meter.keep(table.size().saturating_sub(kept))?;
            }
            table.by_criticals(counts, meter)
        };
        // A volley's first pool starts from one state, and is seldom asked for it again.
        if from.chances() == [1.0] {
            return row(from.first(), &rows.counts);
        }
        meter.keep(from.end().saturating_sub(rows.places.len()) / 2)?;
        rows.places.resize(rows.places.len().max(from.end()), UNKNOWN);
        for (state, _) in from.outcomes() {
            if rows.places[state] == UNKNOWN {
                let row = row(state, &rows.counts)?;
                meter.keep(size(&row))?;
                rows.places[state] = narrow(rows.spreads.len());
                rows.spreads.extend(row);
            }
        }
        let sum = |criticals: usize| {
            let term = |(state, chance): (usize, f64)| (&rows.spreads[rows.places[state] as usize + criticals], chance);
            let (sum, work) = Spread::sum(from.outcomes().map(term));
            meter.spend(work).map(|()| sum)
        };
        (0..rows.counts.rows.len()).map(sum).collect()
    }
}

fn take_saves(bands: &mut [Band], counts: &Joint, from: Dist, meter: &Meter) -> Metered<Spreads> {
    if let ([band], [saves]) = (&*bands, &counts.rows[..]) {
        return Ok(smallvec![band.step.repeat(saves, from.into(), meter)?]);
    }
    AfterSaves::new(bands, from, counts.most_saves(), meter)?.by_criticals(counts, meter)
}

pub(super) fn size(spreads: &[Spread]) -> usize {
    spreads.iter().map(|spread| spread.width() + 10).sum()
}
