//! Distributions, dice expressions and a seeded roller.

mod dist;
mod expression;
mod roller;
mod target;

pub use dist::Dist;
pub use expression::Dice;
pub use roller::{Entropy, Roller, Seed};
pub use target::Target;
