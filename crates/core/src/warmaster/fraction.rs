//! Exact chances, to print beside the decimals.

use std::fmt;

/// A fraction in lowest terms. Arithmetic gives nothing once a term passes 128 bits.
#[derive(Clone, Copy)]
pub(super) struct Fraction {
    above: u128,
    below: u128,
}

fn common_divisor(left: u128, right: u128) -> u128 {
    if right == 0 { left } else { common_divisor(right, left % right) }
}

impl Fraction {
    /// `below` is not 0.
    pub fn new(above: u32, below: u32) -> Self {
        Self::reduced(above.into(), below.into())
    }

    fn reduced(above: u128, below: u128) -> Self {
        let divisor = common_divisor(above, below);
        Self { above: above / divisor, below: below / divisor }
    }

    pub fn times(self, other: Self) -> Option<Self> {
        Some(Self::reduced(self.above.checked_mul(other.above)?, self.below.checked_mul(other.below)?))
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        let below = (self.below / common_divisor(self.below, other.below)).checked_mul(other.below)?;
        let over_below = |term: Self| term.above.checked_mul(below / term.below);
        Some(Self::reduced(over_below(self)?.checked_add(over_below(other)?)?, below))
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.below == 1 { self.above.fmt(f) } else { write!(f, "{}/{}", self.above, self.below) }
    }
}
