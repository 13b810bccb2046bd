//! Sixteen unbiased d6 from one random word.
//!
//! Multiplying a uniform fraction by 6ⁿ leaves n dice in the whole part and a new fraction.
//! Redrawing when the last fraction is below 2⁵³ mod 6ⁿ makes every outcome equally likely
//! (Lemire's method for a random integer in an interval). A table turns four dice into face counts.

use super::Handful;

/// The fraction's bits. 6⁴ needs the other 11, and wasm has no wider multiplication.
const BITS: u32 = 53;
const FRACTION: u64 = (1 << BITS) - 1;
pub(super) const DICE: u32 = 16;

/// Where the outcomes of 0, 1, 2, 3 and 4 dice start in [`COUNTS`].
const STARTS: [u64; 5] = [0, 1, 7, 43, 259];

/// The face counts of every outcome of up to four dice, padded to spare a bounds check.
static COUNTS: [u64; 2048] = {
    let mut counts = [0; 2048];
    // The outcomes form a tree, in which each has six children with one more die.
    let mut index = 1;
    while index < 259 + 1296 {
        counts[index] = counts[(index - 1) / 6] + (1 << (8 * ((index - 1) % 6)));
        index += 1;
    }
    counts
};

/// How to take some number of dice from a word, in four pieces.
#[derive(Clone, Copy)]
struct Split {
    outcomes: [u64; 4],
    starts: [u64; 4],
    unfair_below: u64,
}

static SPLITS: [Split; DICE as usize + 1] = {
    let mut splits = [Split { outcomes: [1; 4], starts: [0; 4], unfair_below: 0 }; DICE as usize + 1];
    let mut dice = 0;
    while dice <= DICE {
        let split = &mut splits[dice as usize];
        split.unfair_below = (1 << BITS) % 6_u64.pow(dice);
        let mut piece = 0;
        while piece < 4 {
            let size = (dice + piece) / 4;
            split.outcomes[piece as usize] = 6_u64.pow(size);
            split.starts[piece as usize] = STARTS[size as usize];
            piece += 1;
        }
        dice += 1;
    }
    splits
};

/// Up to [`DICE`] dice from a uniform word, or nothing if the word must be drawn again.
#[inline]
pub(super) fn pour(word: u64, dice: u32) -> Option<Handful> {
    let split = &SPLITS[dice.min(DICE) as usize];
    let (mut fraction, mut counts) = (word >> (64 - BITS), 0);
    for (outcomes, start) in split.outcomes.iter().zip(&split.starts) {
        fraction *= outcomes;
        counts += COUNTS[((start + (fraction >> BITS)) & 2047) as usize];
        fraction &= FRACTION;
    }
    (fraction >= split.unfair_below).then_some(Handful(counts))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dist, Faces, Roller, Seed};

    #[test]
    fn the_table_holds_every_roll_of_four_dice_once() {
        let mut listed: Vec<u64> = (0..1296)
            .map(|roll: u64| [1, 6, 36, 216].iter().map(|place| 1 << (8 * (roll / place % 6))).sum())
            .collect();
        let mut table = COUNTS[259..259 + 1296].to_vec();
        listed.sort_unstable();
        table.sort_unstable();
        assert_eq!(table, listed);
    }

    /// With 500 comparisons at 5 standard errors, a fair cup fails fewer than 1 seed in 1,000.
    #[test]
    fn each_face_of_a_handful_is_binomial() {
        let mut roller = Roller::new(Seed::from(1), 0);
        for dice in [1, 3, 5, 16, 17, 40] {
            let rolls: Vec<Handful> = (0..20_000).map(|_| roller.handful(dice)).collect();
            assert!(rolls.iter().all(|roll| roll.count(Faces::below(7)) == dice));
            let expected = Dist::certain(dice as usize).thinned(1.0 / 6.0);
            for face in 1..=6 {
                for (count, chance) in expected.outcomes().filter(|&(_, chance)| chance > 0.001) {
                    let seen = rolls.iter().filter(|roll| roll.count(Faces::only(face)) as usize == count).count();
                    let error = (chance * (1.0 - chance) / 20_000.0).sqrt();
                    assert!(
                        (crate::num::real(seen) / 20_000.0 - chance).abs() < 5.0 * error,
                        "{dice} dice, face {face}"
                    );
                }
            }
        }
    }
}
