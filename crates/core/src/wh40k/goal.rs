//! How well the players play, and what an attacker plays for.

use super::rules::{Force, Standing};
use crate::{input::words, num::real};

words! {
    /// How the choices that a scenario leaves open are made.
    #[derive(Default)]
    pub enum PlayStyle {
        /// Each side makes all its choices together, for the best result against the other's best reply.
        #[default]
        Best = "best",
        /// Weapons fire and models fall in the order listed, and each other choice is judged alone.
        AsListed = "as listed",
    }
}

words! {
    /// What an attacker plays for, and its target against.
    #[derive(Default)]
    pub enum AttackGoal {
        /// The mean wounds lost.
        #[default]
        Wounds = "wounds",
        /// The mean models slain.
        Models = "models",
        /// The chance to destroy the unit.
        Destroyed = "destroyed",
    }
}

impl AttackGoal {
    /// What it is worth to leave the target like this. The goal is the mean of that, which is 0 at the start.
    pub(crate) fn score(self, target: &Force, standing: &Standing) -> f64 {
        match self {
            Self::Wounds => (real(standing.lost) - real(target.start.lost)) * real(target.wound_size),
            Self::Models => real(target.start.models) - real(standing.models),
            Self::Destroyed => f64::from(u8::from(standing.is_destroyed())),
        }
    }
}
