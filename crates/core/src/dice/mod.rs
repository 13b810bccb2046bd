//! Distributions, dice expressions and a seeded roller.

mod cup;
mod dist;
mod expression;
mod faces;
mod roller;
mod target;

pub use dist::Dist;
pub(crate) use dist::add_scaled;
pub use expression::Dice;
pub(crate) use faces::{Faces, Handful};
pub use roller::{Entropy, Roller, Seed};
pub use target::Target;
