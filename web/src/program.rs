//! The site is three programs, so that a first visit downloads only the calculators that it opens.
//!
//! `boot.js` loads one and swaps in another when the user asks for its pages. Each runs both in the page and
//! in its workers, so its solvers are downloaded and compiled once.

use std::{rc::Rc, sync::OnceLock};

use attrition::{Calculator, InputError, Scenario};

use crate::{
    pages::{self, Page},
    work::{Solver, jobs},
};

/// A WebAssembly program of the site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    /// Attack and Duel.
    Matchup,
    /// The army calculators.
    Armies,
    /// The other games.
    Games,
}

impl Program {
    /// `boot.js` has the same table, to guess from an address which program to load first.
    pub(crate) const fn of(calculator: Calculator) -> Self {
        use Calculator as C;
        match calculator {
            C::Attack | C::Duel => Self::Matchup,
            C::Matrix | C::Focus | C::Plan | C::Answers | C::Battle => Self::Armies,
            C::Warmaster | C::Initiative | C::Epsilon | C::Skm | C::Salvo => Self::Games,
        }
    }

    pub(crate) const fn has(self, calculator: Calculator) -> bool {
        Self::of(calculator) as u8 == self as u8
    }

    /// The name of its binary.
    pub(crate) fn name(self) -> &'static str {
        ["matchup", "armies", "games"][self as usize]
    }
}

/// The page and job tables with only one program's code in them. Made as a constant, it leaves the rest unlinked.
pub struct Contents {
    pub(crate) program: Program,
    pub(crate) pages: [Page; pages::PAGES.len()],
    pub(crate) solvers: [Option<Solver>; jobs::SOLVERS.len()],
}

static RUNNING: OnceLock<&Contents> = OnceLock::new();

impl Contents {
    /// What `program` holds.
    #[must_use]
    pub const fn of(program: Program) -> Self {
        let mut contents = Self { program, pages: [pages::PAGES[0]; _], solvers: [None; _] };
        let mut index = 0;
        while index < pages::PAGES.len() {
            contents.pages[index] = pages::PAGES[index];
            if !program.has(pages::PAGES[index].calculator) {
                contents.pages[index].content = None;
            }
            index += 1;
        }
        index = 0;
        while index < jobs::SOLVERS.len() {
            if program.has(jobs::SOLVERS[index].calculator) {
                contents.solvers[index] = Some(jobs::SOLVERS[index]);
            }
            index += 1;
        }
        contents
    }

    /// Makes these the running program's contents. The page then calls `open`, and a worker `solve`.
    pub fn install(&'static self) {
        RUNNING.get_or_init(|| self);
    }
}

pub(crate) fn running() -> &'static Contents {
    RUNNING.get().expect("every binary's main installs its contents")
}

/// Why a scenario was not read.
pub(crate) enum Unread {
    Refused(InputError),
    /// It is for this other program.
    Elsewhere(Program),
}

/// Reads a scenario of the running program.
pub(crate) fn read(json: &str) -> Result<Rc<Scenario>, Unread> {
    let calculator = Calculator::of_json(json).map_err(Unread::Refused)?;
    match pages::content(calculator) {
        Some(content) => (content.read)(json).map(Rc::new).map_err(Unread::Refused),
        None if pages::find(calculator).is_some() => Err(Unread::Elsewhere(Program::of(calculator))),
        None => Err(Unread::Refused(InputError::new("calculator", format!("“{calculator}” has no page")))),
    }
}
