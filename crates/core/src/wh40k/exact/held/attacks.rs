//! The roll for a pool's attacks, of which a held re-roll can take one weapon's.

use std::collections::BTreeMap;

use crate::{
    dice::{Dice, Dist},
    meter::{Meter, Metered},
    num::{narrow, real},
    wh40k::rules::{Shooters, Shots},
};

/// What one weapon of a pool's line rolled, and has not re-rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WeaponRoll {
    pub line: usize,
    pub roll: u32,
    /// The part of the roll that a re-roll keeps: all but the lowest die, or nothing if the whole is rolled again.
    pub kept: Option<u32>,
    /// From Rapid Fire and Blast.
    pub extra: u32,
}

impl WeaponRoll {
    pub fn attacks(self, shots: &Shots) -> u32 {
        shots.attacks(self.roll, self.extra)
    }

    fn again(self, shots: &Shots) -> Dist {
        let roll = match self.kept {
            Some(kept) => Dist::die(shots.roll.sides() as usize).map(|die| narrow(die).wrapping_add(kept) as usize),
            None => shots.roll.dist(),
        };
        roll.map(|roll| shots.attacks(narrow(roll), self.extra) as usize)
    }
}

/// A roll that could be re-rolled, with its attacks as it stands and afterwards.
pub(super) struct Candidate {
    pub roll: WeaponRoll,
    pub attacks: u32,
    pub again: Dist,
}

#[derive(Default)]
pub(super) struct AttackRolls {
    /// The one that gains least by a re-roll comes first.
    pub ranked: Vec<Candidate>,
    /// The chance of each total, with the highest rank among its weapons' rolls.
    pub outcomes: BTreeMap<(u32, Option<u32>), f64>,
}

/// Each roll of one weapon with its chance, and whether it is fresh.
fn rolls(line: usize, shots: &Shots, blast: u32, one_die: bool) -> Vec<(WeaponRoll, bool, f64)> {
    let (dice, mut rolls) = (shots.roll, Vec::new());
    for (extra, share) in shots.rapid_fire.map_or(Dist::certain(0), Dice::dist).outcomes() {
        let of = |roll: usize, kept| WeaponRoll { line, roll: narrow(roll), kept, extra: narrow(extra) + blast };
        if dice.count() == 0 {
            rolls.push((of(dice.lowest() as usize, None), false, share));
            continue;
        }
        let mut poor = 0.0;
        for (roll, lowest, chance) in dice.by_lowest_die().filter(|roll| roll.2 > 0.0) {
            if narrow(roll) < shots.keep_from {
                poor += chance;
            } else {
                rolls.push((
                    of(roll, one_die.then(|| narrow(roll).wrapping_sub(narrow(lowest)))),
                    true,
                    share * chance,
                ));
            }
        }
        let again = dice.dist().scaled(share * poor);
        rolls.extend(again.outcomes().map(|(roll, chance)| (of(roll, None), false, chance)));
    }
    rolls
}

impl AttackRolls {
    /// With `one_die`, a re-roll takes one die of a weapon's roll, and not all of it.
    pub fn new(shooters: &Shooters, one_die: bool, meter: &Meter) -> Metered<Self> {
        let (mut lines, mut ranked) = (Vec::new(), Vec::<Candidate>::new());
        for (line, (shots, _, blast)) in shooters.iter().enumerate() {
            let most = (shots.roll.highest() * shots.rapid_fire.map_or(1, Dice::highest)) as usize;
            meter.spend_product(most * shots.roll.sides() as usize, most * Meter::OVERHEAD)?;
            lines.push(rolls(line, shots, *blast, one_die));
            for &(roll, ..) in lines[line].iter().filter(|roll| roll.1) {
                if ranked.iter().all(|known| known.roll != roll) {
                    ranked.push(Candidate { roll, attacks: roll.attacks(shots), again: roll.again(shots) });
                }
            }
        }
        let gain = |candidate: &Candidate| candidate.again.mean() - real(candidate.attacks as usize);
        ranked.sort_by(|left, right| gain(left).total_cmp(&gain(right)));
        let mut all = Self { ranked, outcomes: BTreeMap::from([((0, None), 1.0)]) };
        for ((shots, weapons, _), rolls) in shooters.iter().zip(&lines) {
            let rank = |roll: WeaponRoll, fresh: bool| all.rank(roll).filter(|_| fresh);
            let rolls: Vec<_> =
                rolls.iter().map(|&(roll, fresh, p)| (roll.attacks(shots), rank(roll, fresh), p)).collect();
            for _ in 0..*weapons {
                meter.spend_product(all.outcomes.len(), rolls.len() * Meter::OVERHEAD)?;
                for ((total, poorest), chance) in std::mem::take(&mut all.outcomes) {
                    for &(attacks, rank, share) in &rolls {
                        *all.outcomes.entry((total + attacks, poorest.max(rank))).or_default() += chance * share;
                    }
                }
            }
        }
        Ok(all)
    }

    pub fn rank(&self, roll: WeaponRoll) -> Option<u32> {
        self.ranked.iter().position(|known| known.roll == roll).map(narrow)
    }
}
