//! Armies: five questions about the same two armies, as tabs of one page.

mod answers;
mod battle;
mod candidates;
mod focus;
mod forms;
mod grid;
mod plan;
mod questions;
mod remarks;

pub use answers::AnswersPage;
use attrition::wh40k::army::{Armies, Place};
pub use battle::BattlePage;
pub use candidates::Candidates;
pub use focus::FocusPage;
pub use grid::GridPage;
pub use plan::PlanPage;
use yew::prelude::*;

use super::{Example, examples};
use crate::{
    cast::narrow,
    controls::{Sentence, Tone},
    format::name,
    names::of_sides,
    state::Bound,
};

pub const EXAMPLES: &[Example] = examples!["A strike force against a warband" => "armies"];

#[derive(PartialEq, Properties)]
pub struct ArmiesProps {
    pub input: Bound<Armies>,
}

/// An army keeps its colour through a flip.
fn tone(armies: &Armies, side: usize) -> Tone {
    Tone::nth(side ^ usize::from(armies.flipped))
}

fn army_name(armies: &Armies, side: usize) -> String {
    let blue = usize::from(armies.flipped);
    of_sides([blue, 1 - blue].map(|side| armies.armies[side].name.as_str()))[side ^ blue].clone()
}

/// The names of one side's units as fielded.
fn names(armies: &Armies, side: usize) -> Vec<String> {
    armies.armies[side].fielded_titles().iter().map(|title| name(title)).collect()
}

fn place(index: usize) -> Place {
    Place::clamped(narrow(index))
}

/// `A`, `A and B`, `A, B and C`.
fn listed<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    Sentence::new().names(names, Tone::Neutral).to_string()
}
