//! The exact solver: the chance of every outcome, with no dice rolled.
//!
//! A unit's states are numbered so that wounds only lead to higher numbers. One attack that
//! gets through is then a banded, triangular step on a distribution over those numbers.

mod counts;
mod duel;
pub(crate) mod held;
mod joint;
mod play;
mod pool;
mod saves;
mod space;
mod spread;
mod transition;
mod volley;

pub(crate) use duel::ExactDuel;
pub(crate) use play::Play;
pub(crate) use space::Space;
pub(crate) use spread::Ledger;
use transition::WoundTrack;
pub(crate) use volley::{Mode, Solver, attacks};
