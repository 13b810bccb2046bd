//! The picker's results.

use std::rc::Rc;

use attrition::wh40k::Unit;
use attrition_roster::{Entry, Heading, Index, Query, Size, can_lead};

use crate::{
    format::counted,
    roster::{dates, priced, unit_summary},
};

/// More than the largest faction has. A longer name finds the rest.
const MAX_ROWS: usize = 400;
const FIRST_ROWS: usize = 40;

#[derive(Clone)]
pub enum Choice {
    Saved(Rc<Unit>),
    Catalogue { datasheet: String, models: u32 },
}

/// A unit in the results: itself, and for a catalogue unit its largest size.
pub struct Row {
    pub name: String,
    pub detail: String,
    pub choice: Choice,
    pub largest: Option<(Size, Choice)>,
}

impl Row {
    fn saved(unit: &Rc<Unit>, from: &str) -> Self {
        let detail = format!("{from} · {}", unit_summary(unit));
        Self { name: unit.name.clone(), detail, choice: Choice::Saved(unit.clone()), largest: None }
    }

    fn catalogued(index: &Index, (faction, unit): (&Heading, &Entry)) -> Option<Self> {
        let (smallest, larger) = unit.sizes.split_first()?;
        let choice = |size: &Size| Choice::Catalogue { datasheet: unit.id.clone(), models: size.models };
        let mode = if unit.combat_patrol { ", Combat Patrol" } else { "" };
        Some(Self {
            name: unit.name.clone(),
            detail: format!(
                "{}{mode} · {}{}",
                faction.name,
                size_summary(*smallest),
                dates::remark(index, faction, unit)
            ),
            choice: choice(smallest),
            largest: larger.last().map(|size| (*size, choice(size))),
        })
    }
}

/// The saved units that match, then the catalogue's. With `characters`, only those that could join another unit.
pub fn found(text: &str, characters: bool, saved: &[(Rc<Unit>, String)], index: Option<&Index>) -> Vec<Row> {
    let saved = saved.iter().filter(|(unit, _)| !characters || can_lead(unit));
    let matching = saved.filter(|(unit, from)| Query::new(text, from).distance(&unit.name).is_some());
    let mut rows: Vec<Row> = matching.take(MAX_ROWS).map(|(unit, from)| Row::saved(unit, from)).collect();
    if let Some(index) = index.filter(|_| !text.trim().is_empty()) {
        // A letter or two match most of the catalogue, and the player is still typing.
        let is_faction = index.factions.iter().any(|faction| faction.is(text));
        let most = if is_faction || text.trim().chars().count() > 2 { MAX_ROWS } else { FIRST_ROWS };
        let matching = index.search(text).into_iter().filter(|(_, unit)| !characters || unit.character);
        rows.extend(matching.take(most).filter_map(|found| Row::catalogued(index, found)));
    }
    rows
}

pub fn size_summary(size: Size) -> String {
    priced(counted(size.models as usize, "model"), size.points)
}
