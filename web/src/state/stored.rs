//! The workspace in the browser's storage, with a key for each desk.
//!
//! A tab keeps its desks in its own session, so that a reload is not disturbed by other tabs. The player's own work
//! also goes to the storage that all tabs share, which a new visit starts from. A link that is only looked at does not.

use std::{cell::RefCell, rc::Rc};

use attrition::{Calculator, Scenario};
use serde::{Deserialize, Serialize};
use web_sys::Storage;

use super::desk::{Desk, Work, Workspace};
use crate::browser::{STORED, announce, local_storage, session_storage};

const PAGE: &str = "attrition.page";

thread_local! {
    /// What was last loaded or saved. Desks that have not changed since are left to the other tabs.
    static SAVED: RefCell<Option<Workspace>> = const { RefCell::new(None) };
    /// The desks of the player's own work that the shared storage refused.
    static REFUSED: RefCell<Vec<Calculator>> = const { RefCell::new(Vec::new()) };
}

/// A desk is a list of these: its work, then what is aside. The scenario is a file's text, which any later version
/// reads.
#[derive(Serialize, Deserialize)]
struct Record {
    scenario: String,
    own: bool,
    lineage: u32,
}

fn key(desk: Calculator) -> String {
    format!("attrition.desk.{desk}")
}

fn write(desk: &Desk) -> String {
    let record = |work: &Work| Record { scenario: work.scenario.to_json(), own: work.own, lineage: work.lineage };
    serde_json::to_string(&desk.all_work().map(record).collect::<Vec<_>>()).unwrap_or_default()
}

fn read(name: Calculator, text: &str) -> Option<Desk> {
    let work = |Record { scenario, own, lineage }| {
        let scenario = Scenario::from_json(&scenario).ok().filter(|scenario| scenario.calculator() == name)?;
        Some(Work { scenario: Rc::new(scenario), own, lineage })
    };
    let mut all = serde_json::from_str::<Vec<Record>>(text).ok()?.into_iter().filter_map(work);
    Some(Desk { work: all.next()?, aside: all.collect() })
}

/// What this tab had, or else what any tab had last. What cannot be read gives way to the examples.
pub fn load() -> Workspace {
    let get = |key: &str| [session_storage(), local_storage()].iter().flatten().find_map(|it| it.get_item(key).ok()?);
    let workspace = Workspace {
        page: get(PAGE).and_then(|page| page.parse().ok()).unwrap_or(Calculator::Attack),
        desks: Calculator::ALL.iter().filter_map(|&name| Some((name, read(name, &get(&key(name))?)?))).collect(),
    };
    SAVED.set(Some(workspace.clone()));
    workspace
}

pub(super) fn save(workspace: &Workspace) {
    let was_unkept = is_unkept();
    let before = SAVED.replace(Some(workspace.clone()));
    let old = |name: &Calculator| before.as_ref().and_then(|before| before.desks.get(name));
    for (name, desk) in workspace.desks.iter().filter(|(name, desk)| old(name) != Some(desk)) {
        let key = key(*name);
        put(session_storage(), &key, &write(desk));
        let undone = old(name).is_some_and(|old| old.work.own && old.work.lineage == desk.work.lineage);
        let let_go = old(name).is_some_and(|old| old.aside.len() > desk.aside.len());
        if desk.work.own || undone || let_go {
            let stored = local_storage().and_then(|storage| read(*name, &storage.get_item(&key).ok()??));
            let merged = stored.map(|stored| desk.merged_over(&stored, old(name)));
            let kept = put(local_storage(), &key, &write(merged.as_ref().unwrap_or(desk)));
            REFUSED.with_borrow_mut(|refused| {
                refused.retain(|other| other != name);
                refused.extend((!kept && desk.all_work().any(|work| work.own)).then_some(*name));
            });
        }
    }
    put(session_storage(), PAGE, workspace.page.word());
    if workspace.desk().work.own {
        put(local_storage(), PAGE, workspace.page.word());
    }
    if is_unkept() != was_unkept {
        announce(STORED);
    }
}

/// Whether some of the player's work will not be there on the next visit.
pub fn is_unkept() -> bool {
    REFUSED.with_borrow(|refused| !refused.is_empty())
}

/// With no room, an older copy must not stay to be taken for the newest. The address still holds the page on screen.
fn put(storage: Option<Storage>, key: &str, text: &str) -> bool {
    storage.is_some_and(|storage| storage.set_item(key, text).map_err(|_| storage.remove_item(key)).is_ok())
}
