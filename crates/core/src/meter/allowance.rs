//! Trying a solve on a small allowance of work, for a host that must not be kept waiting.
//!
//! One answer takes several meters: one for each choice of weapons, and one for the solve itself. They all draw on
//! the thread's allowance, so that no solver has to pass it along.

use std::cell::Cell;

thread_local! {
    /// The work that is left, while [`within_work`] runs.
    static LEFT: Cell<Option<u64>> = const { Cell::new(None) };
    /// All the work that the thread has done.
    static DONE: Cell<u64> = const { Cell::new(0) };
}

/// What `solve` gives, if its exact solves take less than `work` in all. A unit of work is about a nanosecond.
///
/// An answer from here is the same as with no allowance: one that had to do without anything is thrown away.
/// Rolled dice are not counted, so `solve` should roll none.
pub fn within_work<T>(work: u64, solve: impl FnOnce() -> T) -> Option<T> {
    let outer = LEFT.replace(Some(work));
    let answer = solve();
    (LEFT.replace(outer) != Some(0)).then_some(answer)
}

/// What `solve` gives, and the work of all its meters, by which a search knows when to stop.
pub(crate) fn work_of<T>(solve: impl FnOnce() -> T) -> (T, u64) {
    let before = DONE.get();
    (solve(), DONE.get().wrapping_sub(before))
}

/// Adds to what [`work_of`] finds.
pub(crate) fn count_work(work: u64) {
    DONE.set(DONE.get().wrapping_add(work));
}

/// As much of `work` as the allowance covers.
pub(super) fn grant(work: u64) -> u64 {
    LEFT.get().map_or(work, |left| left.min(work))
}

pub(super) fn charge(work: u64) {
    LEFT.set(LEFT.get().map(|left| left.saturating_sub(work)));
}
