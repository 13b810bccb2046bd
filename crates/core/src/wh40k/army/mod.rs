//! Whole armies.

mod list;

pub use list::{Army, Attachment, MAX_UNITS, Unresolved};
