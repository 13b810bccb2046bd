//! Monte Carlo: real dice from the same pools. It shares no sums with the exact solver, so
//! that each checks the other.

mod fight;
mod tray;
mod witness;

pub(crate) use fight::{MAX_ROUNDS, RolledFight};
pub(crate) use tray::Tray;
pub(crate) use witness::Recorder;
pub use witness::{Deed, Replay, ReplayRoll, ReplayVolley};
