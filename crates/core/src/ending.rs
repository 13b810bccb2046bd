//! How a battle between two sides ends.

use crate::input::words;

words! {
    /// How a battle ends.
    pub enum Ending {
        /// Only the first side is left.
        FirstWins = "first wins",
        /// Only the second side is left.
        SecondWins = "second wins",
        /// Neither is left.
        BothDestroyed = "both destroyed",
        /// Neither can harm the other.
        Stalemate = "stalemate",
        /// It was stopped with both still fighting.
        Undecided = "undecided",
    }
}

impl Ending {
    /// The ending if either side is gone.
    pub(crate) fn of(gone: [bool; 2]) -> Option<Self> {
        match gone {
            [false, false] => None,
            [false, true] => Some(Self::FirstWins),
            [true, false] => Some(Self::SecondWins),
            [true, true] => Some(Self::BothDestroyed),
        }
    }

    /// The index of the side that won.
    #[must_use]
    pub fn winner(self) -> Option<usize> {
        match self {
            Self::FirstWins => Some(0),
            Self::SecondWins => Some(1),
            _ => None,
        }
    }
}
