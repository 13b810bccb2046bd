//! The scenario, its history and the reducer that changes both.

use std::rc::Rc;

use attrition::{Calculator, InputError, Scenario};
use yew::{AttrValue, Reducible, UseReducerDispatcher};

use super::Change;
use crate::pages;

const UNDO_STEPS: usize = 200;

/// Sends an [`Action`] to the store. Every component can take it from the context.
pub type Dispatch = UseReducerDispatcher<Store>;

pub enum Action {
    /// Changes the scenario. Edits typed into the same field are one step of undo.
    Edit {
        typing: Option<AttrValue>,
        change: Change<Scenario>,
    },
    /// Replaces the scenario, with an example, a file or a question from another page.
    Open(Scenario),
    /// Changes calculator, to what the user last had there.
    Visit(Calculator),
    /// Follows the address bar.
    Arrive(Scenario),
    /// Reports a link or a file that cannot be opened.
    Refuse(AttrValue),
    Undo,
    Redo,
}

#[derive(Clone, PartialEq)]
pub struct Store {
    pub scenario: Rc<Scenario>,
    /// Whether the address bar should follow the scenario. It keeps what the user put there until they edit.
    pub edited: bool,
    /// Why the last link or file did not open.
    pub refusal: Option<AttrValue>,
    /// Rises when the scenario is replaced as a whole, so that fields drop half-typed text.
    pub epoch: u32,
    past: Vec<Rc<Scenario>>,
    future: Vec<Rc<Scenario>>,
    /// The last scenario of each calculator that was left, the latest first.
    left: Vec<Rc<Scenario>>,
    typing: Option<AttrValue>,
}

impl Action {
    /// Follows a link, or says why not.
    pub fn follow(link: Result<Scenario, InputError>) -> Self {
        match link {
            Ok(scenario) => Self::Arrive(scenario),
            Err(error) if error.field == "link" => Self::refuse("This link", &error.message),
            Err(error) => Self::refuse("This link", &error.to_string()),
        }
    }

    pub fn refuse(what: &str, reason: &str) -> Self {
        Self::Refuse(format!("{what} cannot be opened: {reason}.").into())
    }
}

impl Store {
    /// The store of a page that was opened at `link`.
    pub fn new(link: Result<Scenario, InputError>) -> Self {
        let mut store = Self {
            scenario: Rc::new(pages::home()),
            edited: false,
            refusal: None,
            epoch: 0,
            past: Vec::new(),
            future: Vec::new(),
            left: Vec::new(),
            typing: None,
        };
        store.apply(Action::follow(link));
        Self { past: Vec::new(), left: Vec::new(), ..store }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Edit { typing, change } => {
                let mut scenario = (*self.scenario).clone();
                change(&mut scenario);
                if scenario != *self.scenario {
                    if typing.is_none() || typing != self.typing {
                        self.remember();
                    }
                    self.show(Rc::new(scenario));
                    self.typing = typing;
                }
            }
            Action::Open(scenario) => self.open(scenario),
            Action::Visit(calculator) if calculator == self.scenario.calculator() => {}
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

    fn open(&mut self, scenario: Scenario) {
        if scenario != *self.scenario {
            self.remember();
        }
        self.replace(Rc::new(scenario));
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
