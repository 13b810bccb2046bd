//! The scenario, its history and the reducer that changes both.

use std::rc::Rc;

use attrition::{Calculator, Scenario};
use yew::{AttrValue, Reducible, UseReducerDispatcher};

use crate::{
    pages,
    program::{self, Program, Unread},
};

const UNDO_STEPS: usize = 200;

/// Sends an [`Action`] to the store. Every component can take it from the context.
pub type Dispatch = UseReducerDispatcher<Store>;

/// Gives the scenario after an edit, unless that changes nothing.
type Edit = Box<dyn FnOnce(&Scenario) -> Option<Scenario>>;

pub enum Action {
    /// Changes the scenario. Edits typed into the same field are one step of undo.
    Edit {
        typing: Option<AttrValue>,
        edited: Edit,
    },
    /// Replaces the scenario, with another of this program: see [`Action::open_text`] for any.
    Open(Rc<Scenario>),
    /// Changes calculator, to what the user last had there.
    Visit(Calculator),
    /// Follows the address bar.
    Arrive(Rc<Scenario>),
    /// Reports a link or a file that cannot be opened.
    Refuse(AttrValue),
    /// Hands the page to another program.
    Leave(Leaving),
    Undo,
    Redo,
}

#[derive(Clone, PartialEq)]
pub struct Leaving {
    pub program: Program,
    /// A calculator's name to visit, or a scenario's JSON to open. Without one, the address says what to show.
    pub request: Option<String>,
}

#[derive(Clone)]
pub struct Store {
    pub scenario: Rc<Scenario>,
    /// Whether the address bar should follow the scenario. It keeps what the user put there until they edit.
    pub edited: bool,
    /// Why the last link or file did not open.
    pub refusal: Option<AttrValue>,
    /// Rises when the scenario is replaced as a whole, so that fields drop half-typed text.
    pub epoch: u32,
    pub leaving: Option<Leaving>,
    past: Vec<Rc<Scenario>>,
    future: Vec<Rc<Scenario>>,
    /// The last scenario of each calculator that was left, the latest first.
    left: Vec<Rc<Scenario>>,
    typing: Option<AttrValue>,
}

impl Action {
    /// Opens the text of a file, or says why `what` does not open.
    pub fn open_text(what: &str, json: String) -> Self {
        match program::read(&json) {
            Ok(scenario) => Self::Open(scenario),
            Err(Unread::Refused(error)) => Self::refuse(what, &error.to_string()),
            Err(Unread::Elsewhere(program)) => Self::Leave(Leaving { program, request: Some(json) }),
        }
    }

    pub fn refuse(what: &str, reason: &str) -> Self {
        Self::Refuse(format!("{what} cannot be opened: {reason}.").into())
    }
}

impl Store {
    /// The store as the program opens with `action`: the one `kept` from its last turn, or a new one.
    pub fn resume(kept: Option<Self>, action: Action) -> Self {
        if let Some(mut store) = kept {
            store.apply(action);
            return store;
        }
        let mut store = Self {
            scenario: pages::home(),
            edited: false,
            refusal: None,
            epoch: 0,
            leaving: None,
            past: Vec::new(),
            future: Vec::new(),
            left: Vec::new(),
            typing: None,
        };
        store.apply(action);
        Self { past: Vec::new(), left: Vec::new(), ..store }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    fn apply(&mut self, action: Action) {
        self.leaving = None;
        match action {
            Action::Leave(leaving) => {
                // After Back or Forward the address has moved on, and must not be written over.
                self.edited &= leaving.request.is_some();
                self.leaving = Some(leaving);
            }
            Action::Visit(calculator) if !program::running().program.has(calculator) => {
                self.leaving =
                    Some(Leaving { program: Program::of(calculator), request: Some(calculator.to_string()) });
            }
            Action::Edit { typing, edited } => {
                if let Some(scenario) = edited(&self.scenario) {
                    if typing.is_none() || typing != self.typing {
                        self.remember();
                    }
                    self.show(Rc::new(scenario));
                    self.typing = typing;
                }
            }
            Action::Open(scenario) => self.open(scenario),
            Action::Visit(calculator) => {
                let carried = [&self.scenario]
                    .into_iter()
                    .chain(&self.left)
                    .find_map(|recent| pages::carried(recent, calculator));
                if let Some(scenario) = carried.or_else(|| pages::first_example(calculator)) {
                    self.open(scenario);
                }
            }
            Action::Arrive(scenario) => {
                self.open(scenario);
                self.edited = false;
            }
            Action::Refuse(reason) => {
                self.refusal = Some(reason);
                self.edited = false;
            }
            Action::Undo => {
                if let Some(scenario) = self.past.pop() {
                    self.future.push(self.scenario.clone());
                    self.replace(scenario);
                }
            }
            Action::Redo => {
                if let Some(scenario) = self.future.pop() {
                    self.past.push(self.scenario.clone());
                    self.replace(scenario);
                }
            }
        }
    }

    fn open(&mut self, scenario: Rc<Scenario>) {
        if pages::json(&scenario) != pages::json(&self.scenario) {
            self.remember();
        }
        self.replace(scenario);
    }

    fn remember(&mut self) {
        if self.past.len() == UNDO_STEPS {
            self.past.remove(0);
        }
        self.past.push(self.scenario.clone());
        self.future.clear();
    }

    fn replace(&mut self, scenario: Rc<Scenario>) {
        self.epoch += 1;
        self.show(scenario);
    }

    fn show(&mut self, scenario: Rc<Scenario>) {
        let old = std::mem::replace(&mut self.scenario, scenario);
        if old.calculator() != self.scenario.calculator() {
            self.left.retain(|left| left.calculator() != old.calculator());
            self.left.insert(0, old);
        }
        self.edited = true;
        self.refusal = None;
        self.typing = None;
    }
}

impl Reducible for Store {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}
