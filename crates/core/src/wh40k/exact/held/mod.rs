//! Volleys in which a player holds a die, such as a Command Re-roll, and spends it at the best moment.
//!
//! A [`Moment`] is a point of the volley: the pool, the dice still held, and what has been rolled. The target's state is
//! not part of it. Each moment has a worth for every state, so one step of the induction is a sum or a maximum of vectors.
//!
//! `expand`, `rolls` and `damage` say what follows each moment, which makes a graph. `graph` values it from the end backwards, and notes the
//! best option wherever a player has a choice. The chances of the outcomes then flow forwards through those choices, and
//! the rolled solver looks up the same ones.
//!
//! Example: three attacks that hit on 4+, with one re-roll and nothing else to keep it for. Every moment that has seen a
//! miss spends it, so the mean is 3/2 + 7/8 · 1/2 hits.

mod account;
mod attacks;
mod damage;
mod expand;
mod graph;
mod moment;
mod notes;
mod plan;
mod planner;
mod rolls;
mod seen;
mod stage;
mod together;

pub(crate) use attacks::WeaponRoll;
pub(crate) use damage::{DamageRoll, miracle_face, wait};
pub(crate) use moment::{Moment, Point, Rest, Spend, Waiting};
pub(crate) use plan::Plan;
pub(crate) use planner::Planner;
pub(crate) use seen::{Age, Counts, Seen};
pub(crate) use together::{RollId, Together};
