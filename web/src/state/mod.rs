//! The page's one piece of state, a scenario, and the ways to change it.

pub mod address;
mod bound;
mod store;

pub(crate) use bound::at;
pub use bound::{Bound, use_bound};
pub use store::{Action, Dispatch, Leaving, Store};
