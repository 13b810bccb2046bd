//! Whole armies.

mod list;

pub use list::{Army, MAX_UNITS, Unresolved};
