//! The workspace, its one history, and the reducer that changes both.

use std::rc::Rc;

use attrition::{Calculator, Scenario};
use yew::{AttrValue, Reducible, UseReducerDispatcher};

use super::desk::{Work, Workspace};
use crate::pages;

const UNDO_STEPS: usize = 200;

/// Sends an [`Action`] to the store. Every component can take it from the context.
pub type Dispatch = UseReducerDispatcher<Store>;

pub enum Action {
    /// Changes the scenario on a desk. Edits typed into the same field are one step of undo.
    Edit {
        desk: Calculator,
        typing: Option<AttrValue>,
        change: Box<dyn FnOnce(&mut Scenario)>,
    },
    /// Shows a scenario that the player chose: a file, an example or a cell of the grid.
    Open(Scenario),
    /// Changes page, to whatever is on its desk.
    Visit(Calculator),
    /// Follows the address bar. Unless the desk has the work of this lineage, it takes the link.
    Arrive {
        page: Option<Calculator>,
        link: Option<Scenario>,
        lineage: u32,
    },
    /// Takes back the work that was set aside last.
    TakeBack,
    /// Lets go of the work that was set aside last.
    LetGo,
    /// Reports a link or a file that cannot be opened.
    Refuse(AttrValue),
    Undo,
    Redo,
}

/// One step of undo. Either end has the page that the step was made on.
#[derive(Clone)]
struct Step {
    before: Workspace,
    after: Workspace,
}

#[derive(Clone)]
pub struct Store {
    pub workspace: Workspace,
    /// Whether the address bar should hold the scenario. A plain address stays plain while it shows an example, and
    /// a link that does not open stays as it is.
    pub addressed: bool,
    /// Why the last link or file did not open.
    pub refusal: Option<AttrValue>,
    /// Rises when the scenario is replaced as a whole, so that fields drop half-typed text.
    pub epoch: u32,
    past: Vec<Step>,
    future: Vec<Step>,
    typing: Option<AttrValue>,
}

impl Action {
    pub fn refuse(what: &str, reason: &str) -> Self {
        Self::Refuse(format!("{what} cannot be opened: {reason}.").into())
    }
}

impl Store {
    /// The store as the page opens, on what was kept and with what the address asks for.
    pub fn new(workspace: Workspace, arrival: Action) -> Self {
        let (past, future) = Default::default();
        let mut store = Self { workspace, addressed: false, refusal: None, epoch: 0, past, future, typing: None };
        store.apply(arrival);
        // There is nothing to go back to but an example, unless the link set something aside.
        if store.workspace.desk().aside.is_empty() {
            store.past.clear();
        }
        store.workspace.desk_mut();
        store
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    fn apply(&mut self, action: Action) {
        let mut next = self.workspace.clone();
        match action {
            Action::Edit { desk, typing, change } => {
                let Some(work) = next.desks.get_mut(&desk).map(|desk| &mut desk.work) else { return };
                let before = work.scenario.clone();
                change(Rc::make_mut(&mut work.scenario));
                if work.scenario != before {
                    work.own = true;
                    let after = work.scenario.clone();
                    next.carry_back(&before, &after);
                    self.record(&next, typing.is_some() && typing == self.typing);
                    self.show(next);
                    self.typing = typing;
                }
            }
            Action::Open(scenario) => {
                next.page = pages::opening(scenario.calculator());
                let work = &mut next.desk_mut().work;
                *work = Work { own: true, ..Work::new(&scenario, work.lineage) };
                self.replace(next);
            }
            Action::Visit(page) => self.turn_to(Workspace { page, ..next }),
            Action::Arrive { page, link, lineage } => self.arrive(page.unwrap_or(next.page), link.as_ref(), lineage),
            Action::TakeBack => {
                let desk = next.desk_mut();
                if !desk.aside.is_empty() {
                    desk.work = desk.aside.remove(0);
                }
                self.replace(next);
            }
            Action::LetGo => {
                let aside = &mut next.desk_mut().aside;
                aside.drain(..aside.len().min(1));
                self.replace(next);
            }
            Action::Refuse(reason) => (self.refusal, self.addressed) = (Some(reason), false),
            Action::Undo => {
                if let Some(step) = self.past.pop() {
                    self.turn_to(step.before.clone());
                    self.future.push(step);
                }
            }
            Action::Redo => {
                if let Some(step) = self.future.pop() {
                    self.turn_to(step.after.clone());
                    self.past.push(step);
                }
            }
        }
    }

    fn arrive(&mut self, page: Calculator, link: Option<&Scenario>, lineage: u32) {
        self.turn_to(Workspace { page: pages::opening(page), ..self.workspace.clone() });
        let mut next = self.workspace.clone();
        let desk = next.desk_mut();
        // After a reload with nothing kept, the example has the lineage of the work that grew from it.
        let known = desk.recall(lineage) && (desk.work.own || lineage != 0);
        if let Some(work) = link.filter(|_| !known).map(|link| Work::new(link, lineage))
            && work.shared_as(page) != desk.work.shared_as(page)
        {
            desk.displace(work);
        }
        let addressed = link.is_some() || desk.work.own;
        self.replace(next);
        self.addressed = addressed;
    }

    fn record(&mut self, after: &Workspace, continues: bool) {
        match self.past.last_mut().filter(|_| continues) {
            Some(step) => step.after = after.clone(),
            None => self.past.push(Step { before: self.workspace.clone(), after: after.clone() }),
        }
        self.past.drain(..self.past.len().saturating_sub(UNDO_STEPS));
        self.future.clear();
    }

    fn replace(&mut self, next: Workspace) {
        if next.desks != self.workspace.desks {
            self.record(&next, false);
        }
        self.turn_to(next);
    }

    fn turn_to(&mut self, mut next: Workspace) {
        // The example that a page opens on goes with the player to the other pages of its desk.
        next.desk_mut();
        self.epoch += 1;
        self.show(next);
    }

    fn show(&mut self, workspace: Workspace) {
        (self.workspace, self.addressed, self.refusal, self.typing) = (workspace, true, None, None);
    }
}

impl Reducible for Store {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}

#[cfg(test)]
mod tests;
