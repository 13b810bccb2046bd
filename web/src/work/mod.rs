//! Solving off the main thread: what can be asked, the workers that answer, and the hooks that ask.

mod hooks;
mod job;
pub mod jobs;
mod pool;
mod run;

pub use hooks::{Answered, Solving, Status, use_answer, use_follow_up, use_parts};
pub use job::{Job, Solver};
pub use pool::{shut_down, warm_up};
pub use run::Phase;
