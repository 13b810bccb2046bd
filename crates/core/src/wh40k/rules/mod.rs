//! The rules, written once. They turn two units and their states into [`Pool`]s, which say
//! what each die face does. The solvers read pools, and know no ability or edition by name.

mod damage;
mod force;
mod hazard;
mod hit;
mod mortals;
mod notes;
mod pool;
mod round;
mod save;
mod shots;
mod simple;
mod standing;
mod strike;
mod volley;
mod wound;

pub(crate) use damage::{Blow, DamageReroll, Harm};
pub(crate) use force::{Force, Groups, members};
pub(crate) use hazard::Hazard;
pub(crate) use mortals::Mortals;
pub(crate) use notes::Notes;
pub(crate) use pool::{Odds, Pool, Test};
pub(crate) use round::{Beat, Rounds};
pub(crate) use shots::Shots;
pub(crate) use standing::{Aim, Firing, Front, Standing};
pub(crate) use volley::{Arm, Batch, Plan, PoolId, Salvo, Setting, Volley, Weapons};

/// The first effect that matches a pattern, or all of them, from an iterator of `&Effect`.
macro_rules! pick {
    ($effects:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {
        $effects.filter_map(|effect| match effect {
            $pattern $(if $guard)? => Some($value),
            _ => None,
        })
    };
}
pub(crate) use pick;
