//! The search for the best way to divide some lots between targets, when the worth of a division is a sum over them.
//!
//! Where the work allows, each target is tried with every part, and a programme over the parts proves the best. Past
//! that, the search climbs by moving weapons from one target to another, and by trading them.

use rustc_hash::FxHashMap;

use crate::{InputError, meter::work_of, num::narrow, wh40k::PlayStyle};

/// What it takes to set up one attack, which no meter counts.
pub(crate) const SETTING_UP: u64 = 40_000;
/// A gain below this is rounding.
const SLIGHT: f64 = 1e-12;

/// For each target, how many of each lot it gets.
pub(crate) type Division = Vec<Vec<u32>>;

/// What a target's part is worth, when it is played in some way.
type Appraisal<'s> = &'s dyn Fn(PlayStyle, usize, &[u32]) -> Result<f64, InputError>;

pub(crate) struct Found {
    pub division: Division,
    pub worth: f64,
    pub proven_best: bool,
}

pub(crate) struct Search<'s> {
    /// How many there are of each lot.
    totals: &'s [u32],
    play: PlayStyle,
    appraise: Appraisal<'s>,
    /// For each target, the parts that have been tried.
    known: Vec<FxHashMap<Vec<u32>, f64>>,
    spent: u64,
}

impl<'s> Search<'s> {
    pub fn new(totals: &'s [u32], targets: usize, play: PlayStyle, appraise: Appraisal<'s>) -> Self {
        Self { totals, play, appraise, known: vec![FxHashMap::default(); targets], spent: 0 }
    }

    /// The best division that about this much work finds.
    pub fn run(mut self, budget: u64) -> Result<Found, InputError> {
        if let Some(division) = self.compare_all(budget)? {
            return Ok(Found { worth: self.total(&division)?, division, proven_best: true });
        }
        let targets = self.known.len();
        // Weapons are far quicker to judge in the order listed, and that seldom changes where they should go.
        let (starts, budget) = if self.play == PlayStyle::Best {
            let rough = Self::new(self.totals, targets, PlayStyle::AsListed, self.appraise).run(budget / 2)?;
            (vec![rough.division], budget / 2)
        } else {
            ((0..targets).map(|target| self.all_at(target)).chain([self.spread()]).collect(), budget)
        };
        let mut found = Vec::new();
        for division in starts {
            found.push(Found { worth: self.total(&division)?, division, proven_best: false });
        }
        found.sort_by(|left, right| right.worth.total_cmp(&left.worth));
        for start in &mut found {
            self.climb(start, budget)?;
        }
        let best = (0..found.len())
            .fold(0, |best, next| if found[next].worth > found[best].worth + SLIGHT { next } else { best });
        Ok(found.swap_remove(best))
    }

    fn worth(&mut self, target: usize, part: &[u32]) -> Result<f64, InputError> {
        self.spent += 100;
        if let Some(&known) = self.known[target].get(part) {
            return Ok(known);
        }
        let (worth, work) = work_of(|| (self.appraise)(self.play, target, part));
        self.spent += work + SETTING_UP;
        Ok(*self.known[target].entry(part.to_vec()).or_insert(worth?))
    }

    fn total(&mut self, division: &Division) -> Result<f64, InputError> {
        division.iter().enumerate().map(|(target, part)| self.worth(target, part)).sum()
    }

    fn all_at(&self, target: usize) -> Division {
        let mut division = vec![vec![0; self.totals.len()]; self.known.len()];
        division[target].copy_from_slice(self.totals);
        division
    }

    /// Everything dealt out in turn.
    fn spread(&self) -> Division {
        let (targets, mut next) = (self.known.len(), 0);
        let mut division = vec![vec![0; self.totals.len()]; targets];
        for (lot, &total) in self.totals.iter().enumerate() {
            for _ in 0..total {
                division[next % targets][lot] += 1;
                next += 1;
            }
        }
        division
    }

    /// A part's number has a digit for each lot, so that the numbers of two parts add up to that of both together.
    fn part(&self, mut number: usize) -> Vec<u32> {
        let digit = |&total: &u32| {
            let digit = narrow(number % (total as usize + 1));
            number /= total as usize + 1;
            digit
        };
        self.totals.iter().map(digit).collect()
    }

    /// The numbers of all that can be taken from a part.
    fn within(&self, number: usize) -> Vec<usize> {
        let (mut numbers, mut stride) = (vec![0], 1);
        for (&total, most) in self.totals.iter().zip(self.part(number)) {
            numbers =
                (0..=most as usize).flat_map(|taken| numbers.iter().map(move |rest| rest + taken * stride)).collect();
            stride *= total as usize + 1;
        }
        numbers
    }

    /// The best of all divisions, unless that takes too much work. Ties go to the first target.
    fn compare_all(&mut self, budget: u64) -> Result<Option<Division>, InputError> {
        let product =
            |each: fn(u64) -> u64| self.totals.iter().map(|&total| each(total.into())).fold(1, u64::saturating_mul);
        let (parts, pairs) = (product(|total| total + 1), product(|total| (total + 1) * (total + 2) / 2));
        let targets = self.known.len();
        if parts.saturating_mul(SETTING_UP * targets as u64) > budget || pairs > budget / 20 {
            return Ok(None);
        }
        let parts = usize::try_from(parts).unwrap_or(0);
        // The parts are tried in a scattered order, so that the first few tell what all of them will cost.
        let mut order: Vec<usize> = (0..parts).collect();
        order.sort_by_key(|number| narrow(number + 1).wrapping_mul(0x9E37_79B9));
        let mut worths = vec![vec![0.0; parts]; targets];
        for (done, number) in order.into_iter().enumerate() {
            if self.spent > budget / 8 && self.spent / done.max(1) as u64 * parts as u64 > budget + self.spent {
                return Ok(None);
            }
            for (target, worths) in worths.iter_mut().enumerate() {
                worths[number] = self.worth(target, &self.part(number))?;
            }
        }
        // For each part, the most that it is worth to the targets so far, and how much of it each later one takes.
        let (mut best, mut picks) = (worths[0].clone(), Vec::new());
        for worths in &worths[1..] {
            let choose = |number: usize| {
                let options =
                    self.within(number).into_iter().map(|taken| (best[number - taken] + worths[taken], taken));
                options.fold((f64::NEG_INFINITY, 0), |top, next| if next.0 > top.0 + SLIGHT { next } else { top })
            };
            let (next, taken): (Vec<f64>, Vec<usize>) = (0..parts).map(choose).unzip();
            best = next;
            picks.push(taken);
        }
        let (mut left, mut division) = (parts - 1, Division::new());
        for taken in picks.iter().rev() {
            division.insert(0, self.part(taken[left]));
            left -= taken[left];
        }
        division.insert(0, self.part(left));
        Ok(Some(division))
    }

    /// Improves a division until no move does, or the work is spent. Trades are tried only once no plain move helps.
    fn climb(&mut self, found: &mut Found, budget: u64) -> Result<(), InputError> {
        while self.spent < budget && (self.sweep(found, false, budget)? || self.sweep(found, true, budget)?) {}
        Ok(())
    }

    /// Tries each move or each trade once, and says whether any was made.
    fn sweep(&mut self, found: &mut Found, trades: bool, budget: u64) -> Result<bool, InputError> {
        let (targets, lots, before) = (self.known.len(), self.totals.len(), found.worth);
        let ways = (0..targets).flat_map(|from| (0..targets).filter(move |&to| to != from).map(move |to| [from, to]));
        for (lot, [from, to]) in (0..lots).flat_map(|lot| ways.clone().map(move |way| (lot, way))) {
            // A trade sends one of this lot, and brings some of another back.
            for other in (0..lots).filter(|&other| (other != lot) == trades) {
                let [giver, taker] = if trades { [to, from] } else { [from, to] };
                let mut count = found.division[giver][other];
                while count > 0 && found.division[from][lot] > 0 && self.spent < budget {
                    let mut next = found.division.clone();
                    (next[giver][other], next[taker][other]) = (next[giver][other] - count, next[taker][other] + count);
                    if trades {
                        (next[from][lot], next[to][lot]) = (next[from][lot] - 1, next[to][lot] + 1);
                    }
                    let worth = self.total(&next)?;
                    if worth > found.worth + SLIGHT {
                        (found.division, found.worth) = (next, worth);
                    }
                    count = (count / 2).min(found.division[giver][other]);
                }
            }
        }
        Ok(found.worth > before)
    }
}
