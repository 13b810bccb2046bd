//! One unsaved attack, as a sparse triangular matrix T on a unit's states.
//!
//! A distribution x over the states becomes x·T after one such attack. If the number of attacks is k with chance pₖ,
//! the result is Σ pₖ·x·Tᵏ. Overkill needs no special care: a row of T simply stops at the model's last wound.
//!
//! Example: Damage D3 against two models of 2 wounds. From "none lost", T gives 1 lost with chance ⅓ and 2 with ⅔. From
//! "1 lost" it gives 2 surely, since the rest of the damage is wasted.
//!
//! While a volley has once-only effects, an index is a state shifted left, with a bit for each spent token.

use std::rc::Rc;

use super::{Ledger, Space, spread::Spread};
use crate::{
    dice::{Dice, Dist},
    meter::{Meter, Metered, OverBudget},
    num::{narrow, real},
    wh40k::rules::{DamageProfile, DamageReroll, Due, Force, Test, Unsaved},
};

/// A unit's states, and the transitions between them that have been worked out.
pub(crate) struct WoundTrack<'a> {
    pub force: &'a Force<'a>,
    pub space: &'a Space,
    pub meter: &'a Meter,
    /// Whether steps keep a [`Ledger`].
    pub accounts: bool,
    steps: Vec<(Unsaved, (u32, bool), Rc<Transition>)>,
}

#[derive(Default)]
pub(super) struct Transition {
    /// For each index: where its entries end, and the end of all that it or a lower index leads to.
    rows: Vec<[u32; 2]>,
    entries: Vec<(u32, f64)>,
    ledgers: Vec<Ledger>,
}

/// What an unsaved attack does to one model, before the cap at its wounds.
struct Wounding {
    /// The damage felt, by the tokens that it spends.
    felt: Vec<(usize, Dist)>,
    ledger: Ledger,
}

/// The rolls that are kept, and the final rolls of those that are re-rolled.
fn rerolled(dice: Dice, is_poor: impl Fn(usize) -> bool, lowest_die: bool) -> [Dist; 2] {
    let rolls = dice.dist();
    let kept: Dist = rolls.outcomes().filter(|&(roll, _)| !is_poor(roll)).collect();
    let mut fresh = Dist::default();
    if lowest_die {
        let rest: Dist =
            dice.by_lowest_die().filter(|roll| is_poor(roll.0)).map(|(roll, die, p)| (roll - die, p)).collect();
        fresh = rest.plus(&Dist::die(dice.sides() as usize));
    } else {
        fresh.mix(&rolls, rolls.outcomes().filter(|&(roll, _)| is_poor(roll)).map(|(_, chance)| chance).sum());
    }
    [kept, fresh]
}

impl Wounding {
    fn new(profile: &DamageProfile, reroll: DamageReroll, left: u32, spends: usize) -> Self {
        let is_poor = |roll: usize| profile.is_poor(narrow(roll), left);
        let rolls = match (profile.roll, reroll) {
            (None, _) => vec![(spends, Dist::certain(0))],
            (Some(dice), DamageReroll::None) => vec![(spends, dice.dist())],
            (Some(dice), DamageReroll::Every) => vec![(spends, dice.dist().rerolled(is_poor))],
            (Some(dice), DamageReroll::Once { token, lowest_die }) => {
                let [kept, fresh] = rerolled(dice, is_poor, lowest_die);
                vec![(spends, kept), (spends | 1 << token, fresh)]
            }
        };
        let mut ledger = Ledger::default();
        let feel = |(spends, rolls): (usize, Dist)| {
            let damage = profile.damage_from(&rolls);
            ledger.damage += damage.mean();
            let felt = profile.felt(damage);
            ledger.felt += felt.mean();
            (spends, felt)
        };
        Self { felt: rolls.into_iter().map(feel).collect(), ledger }
    }
}

impl<'a> WoundTrack<'a> {
    pub fn new(force: &'a Force<'a>, space: &'a Space, meter: &'a Meter, accounts: bool) -> Self {
        Self { force, space, meter, accounts, steps: Vec::new() }
    }

    /// An attack that always lands. It counts in the ledger as an attack, or else as mortal wounds.
    pub(super) fn sure(&mut self, unsaved: &Unsaved, tokens: u32, attack: bool) -> Metered<Rc<Transition>> {
        self.meter.spend(self.steps.len() * 4)?;
        if let Some((.., step)) = self.steps.iter().find(|known| known.1 == (tokens, attack) && known.0 == *unsaved) {
            return Ok(Rc::clone(step));
        }
        let step = Rc::new(self.transition(unsaved, tokens, attack, &|_| 1.0)?);
        self.steps.push((unsaved.clone(), (tokens, attack), Rc::clone(&step)));
        Ok(step)
    }

    /// An attack that lands with a chance that depends on the group that it meets.
    pub(super) fn transition(
        &self,
        unsaved: &Unsaved,
        tokens: u32,
        attack: bool,
        lands: &dyn Fn(usize) -> f64,
    ) -> Metered<Transition> {
        let indices = self.space.len().checked_mul(1 << tokens).ok_or(OverBudget)?;
        self.meter.keep(indices.saturating_mul(if self.accounts { 5 } else { 1 }))?;
        let mut step = Transition {
            rows: Vec::with_capacity(indices),
            entries: Vec::with_capacity(2 * indices),
            ..Transition::default()
        };
        let mut woundings: Vec<((usize, u32, DamageReroll, bool), Wounding)> = Vec::new();
        let mut reach = 0;
        for index in 0..indices {
            let (state, spent) = (index >> tokens, index & ((1 << tokens) - 1));
            let standing = &self.space.states[state];
            let victim = standing.victim(self.force, unsaved.aim);
            let group = victim.unwrap_or(self.force.last());
            let left = standing.left(self.force, group);

            let blunted = unsaved.blunted.get(group).and_then(Option::as_ref).filter(|_| spent & 1 == 0);
            let reroll = match unsaved.reroll {
                DamageReroll::Once { token, .. } if spent >> token & 1 == 1 => DamageReroll::None,
                reroll => reroll,
            };
            let key = (group, if reroll == DamageReroll::None { 0 } else { left }, reroll, blunted.is_some());
            let known = woundings.iter().rposition(|known| known.0 == key).unwrap_or(woundings.len());
            self.meter.spend(woundings.len() - known + 20)?;
            if known == woundings.len() {
                let profile = blunted.unwrap_or(&unsaved.profiles[group]);
                woundings.push((key, Wounding::new(profile, reroll, left, blunted.is_some().into())));
                self.meter.spend(20 * Meter::OVERHEAD + 40 * woundings[known].1.felt[0].1.end().pow(2))?;
            }
            let (wounding, chance) = (&woundings[known].1, lands(group));

            let before = step.entries.len();
            let mut enter = |to: usize, chance: f64| match step.entries[before..].first_mut() {
                _ if chance <= 0.0 => {}
                Some(first) if first.0 as usize == to => first.1 += chance,
                _ => {
                    step.entries.push((narrow(to), chance));
                    reach = reach.max(to + 1);
                }
            };
            enter(index, 1.0 - chance);
            for (spends, felt) in &wounding.felt {
                let mut to = state;
                let cap = if victim.is_some() { left as usize } else { 0 };
                for damage in 0..cap.min(felt.end()) {
                    enter(to << tokens | spent | spends, chance * felt.chance(damage));
                    to = self.space.wounded(to, group);
                }
                enter(to << tokens | spent | spends, chance * felt.at_least(cap));
            }
            self.meter.keep(2 * (step.entries.len() - before))?;
            step.rows.push([narrow(step.entries.len()), narrow(reach)]);

            if self.accounts {
                let capped = |(_, felt): &(usize, Dist)| felt.mean_of(|damage| real(damage.min(left as usize)));
                let beyond = if victim.is_none() { wounding.felt.iter().map(capped).sum() } else { 0.0 };
                let mut ledger = Ledger::default();
                ledger.mix(&Ledger { through: f64::from(u8::from(attack)), beyond, ..wounding.ledger }, chance);
                step.ledgers.push(ledger);
            }
        }
        Ok(step)
    }

    /// An attack that each group saves against by its own roll.
    pub(super) fn against(&self, unsaved: &Unsaved, saves: &[Test], tokens: u32) -> Metered<Rc<Transition>> {
        self.transition(unsaved, tokens, true, &|group| saves[group].fails()).map(Rc::new)
    }

    /// The number of mortal wounds that some rolls give.
    pub(super) fn points(&self, due: &Due) -> Metered<Dist> {
        let widest = (due.rolls as usize).saturating_mul(due.mortals.of_one_roll().end());
        self.meter.spend_product(widest, widest / 4 + 1)?;
        let mut points = due.mortals.points(due.rolls);
        self.meter.trim(&mut points);
        Ok(points)
    }

    /// Each spread after the mortal wounds of some rolls.
    pub(super) fn suffer(&mut self, due: &Due, tokens: u32, spreads: &mut [Spread]) -> Metered<()> {
        let points = self.points(due)?;
        let point = self.sure(&due.mortals.point, tokens, false)?;
        for spread in spreads {
            *spread = point.repeat(&points, std::mem::take(spread), self.meter)?;
        }
        Ok(())
    }
}

impl Transition {
    pub fn keeps_accounts(&self) -> bool {
        !self.ledgers.is_empty()
    }

    /// Whether more attacks would change nothing: all of the spread is in the last index, and none are counted.
    pub fn is_settled(&self, spread: &Spread) -> bool {
        !self.keeps_accounts() && spread.states.first() + 1 >= self.rows.len()
    }

    /// Writes the spread after one more attack into `after`, whose allocation is reused.
    pub fn apply(&self, before: &Spread, after: &mut Spread, meter: &Meter) -> Metered<()> {
        let (first, chances) = (before.states.first(), before.states.chances());
        let rows = &self.rows[first..first + chances.len()];
        after.ledger = before.ledger;
        let sums = after.states.reset(first, rows.last().map_or(first, |row| row[1] as usize));
        let (mut start, mut entries) = (first.checked_sub(1).map_or(0, |below| self.rows[below][0] as usize), 0);
        for (&chance, &[end, _]) in chances.iter().zip(rows) {
            // Where Precision can hurt a character, most of the states between two others are not reached.
            if chance > 0.0 {
                for &(to, weight) in &self.entries[start..end as usize] {
                    sums[to as usize - first] += chance * weight;
                }
                entries += end as usize - start;
            }
            start = end as usize;
        }
        for (&chance, ledger) in chances.iter().zip(self.ledgers.get(first..).unwrap_or_default()) {
            after.ledger.mix(ledger, chance);
        }
        let work = 2 * entries + after.width() + 20;
        meter.trim(&mut after.states);
        meter.spend(work)
    }

    fn row(&self, index: usize) -> impl Iterator<Item = (usize, f64)> {
        let start = index.checked_sub(1).map_or(0, |below| self.rows[below][0]);
        self.entries[start as usize..self.rows[index][0] as usize].iter().map(|&(to, chance)| (to as usize, chance))
    }

    /// The end of all that this index or a lower one leads to.
    pub fn reach(&self, index: usize) -> usize {
        self.rows[index][1] as usize
    }

    /// Writes what each index is worth before an attack, given that afterwards. Gives the work that it took.
    pub fn pull(&self, after: &[f64], before: &mut [f64]) -> usize {
        for (index, worth) in before.iter_mut().enumerate() {
            *worth = self.row(index).map(|(to, chance)| chance * after[to]).sum();
        }
        2 * self.entries.len()
    }

    /// Adds what an attack makes of the chances of the indices from `first`, and gives its account.
    pub fn push(&self, first: usize, chances: &[f64], after: &mut [f64]) -> Ledger {
        let mut ledger = Ledger::default();
        for (index, &chance) in (first..).zip(chances) {
            self.row(index).for_each(|(to, share)| after[to] += chance * share);
            self.ledgers.get(index).inspect(|own| ledger.mix(own, chance));
        }
        ledger
    }

    /// The mean change that an attack makes to a figure of each index, from those chances.
    pub fn mean_change(&self, first: usize, chances: &[f64], figure: &[f64]) -> f64 {
        let change =
            |index: usize| self.row(index).map(|(to, share)| share * (figure[to] - figure[index])).sum::<f64>();
        (first..).zip(chances).map(|(index, chance)| chance * change(index)).sum()
    }

    /// Replaces a spread by the one after an attack.
    pub fn advance(&self, spread: &mut Spread, scratch: &mut Spread, meter: &Meter) -> Metered<()> {
        self.apply(spread, scratch, meter)?;
        std::mem::swap(spread, scratch);
        Ok(())
    }

    /// The spread after a random number of attacks.
    pub fn repeat(&self, counts: &Dist, mut spread: Spread, meter: &Meter) -> Metered<Spread> {
        // Room for the usual unit, so that none of the three grows a step at a time.
        let roomy = || Spread::from(Dist::new(Vec::with_capacity(self.rows.len().min(64))));
        let (mut sum, mut scratch, start) = (roomy(), roomy(), std::mem::replace(&mut spread, roomy()));
        spread.mix(&start, 1.0);
        for count in 0..counts.end() {
            if count > 0 {
                self.advance(&mut spread, &mut scratch, meter)?;
            }
            if self.is_settled(&spread) {
                sum.mix(&spread, counts.at_least(count));
                break;
            }
            if count >= counts.first() {
                sum.mix(&spread, counts.chance(count));
            }
        }
        Ok(sum)
    }
}
