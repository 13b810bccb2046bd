//! The rules, written once. They turn two units and their states into [`Pool`]s, which say what each die face does,
//! and give the [`Sequence`] of play. The solvers read those, and know no ability or edition by name.
//!
//! A [`Force`] lists who may have which ability. A [`Scene`] keeps those whose limits hold, and folds them into
//! [`Modifiers`], which each step of an attack then reads.

mod activation;
mod casualties;
mod damage;
mod edition;
mod force;
mod hand;
mod hit;
mod meeting;
mod modifiers;
mod mortals;
mod notes;
mod pool;
mod save;
mod scene;
mod sequence;
mod shots;
mod simple;
mod standing;
mod strike;
mod vigour;
mod volley;
mod wound;

pub(crate) use activation::Activation;
pub(crate) use casualties::Healing;
pub(crate) use damage::{DamageProfile, DamageReroll, Unsaved};
pub(crate) use edition::EditionRules;
pub(crate) use force::{Choice, Force, Groups, Options, Prices, Worth, members};
pub(crate) use hand::{Hand, HeldDie, dice_of};
pub(crate) use meeting::{Meeting, Terms};
pub(crate) use modifiers::{Modifiers, Traits};
pub(crate) use mortals::{Due, Mortals};
pub(crate) use notes::Notes;
pub(crate) use pool::{Odds, Pool, Test};
pub(crate) use scene::Scene;
pub(crate) use sequence::{Along, Beat, Replies, Sequence, Step};
pub(crate) use shots::Shots;
pub(crate) use standing::{Aim, Firing, Front, Standing};
pub(crate) use vigour::Vigour;
pub(crate) use volley::{Arm, Batch, Extra, FiringOrder, PoolId, Readied, Setting, Shooters, Slot, Volley, Weapons};
