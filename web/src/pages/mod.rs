//! The table of pages. A page is a component with one property, `input: Bound<ItsInput>`.

mod armies;
pub mod matchup;
pub mod parts;
mod systems;

use std::rc::Rc;

use attrition::{Calculator, InputError, Scenario};
use yew::prelude::*;

use crate::{
    program,
    state::{Action, Bound, Dispatch},
};

/// `page!(Variant of Scenario, title, Place, component, examples)`.
macro_rules! page {
    ($calculator:ident, $title:literal, $place:ident, $component:ty, $examples:expr) => {
        Page {
            calculator: Calculator::$calculator,
            title: $title,
            place: Place::$place,
            content: Some(Content {
                examples: $examples,
                read: Calculator::$calculator.reader(),
                write: |scenario| {
                    if let Scenario::$calculator(input) = scenario {
                        Calculator::$calculator.write(&**input)
                    } else {
                        String::new()
                    }
                },
                view: |scenario, dispatch| {
                    let reach: Reach<_> =
                        |scenario| if let Scenario::$calculator(input) = scenario { Some(&**input) } else { None };
                    let input = bind(scenario, dispatch, reach, Scenario::$calculator)?;
                    Some(html! { <$component {input} /> })
                },
            }),
        }
    };
}

/// `examples!["Name" => "file", …]` reads `web/examples/file.json`. A page opens on its first example.
macro_rules! examples {
    ($($name:literal => $file:literal),+ $(,)?) => {
        &[$($crate::pages::Example {
            name: $name,
            json: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/", $file, ".json")),
        }),+]
    };
}
pub(crate) use examples;

/// Read only at compile time. A program has its own copy, from [`all`].
pub const PAGES: &[Page] = &[
    page!(Attack, "Attack", Bar, matchup::AttackPage, matchup::ATTACKS),
    page!(Duel, "Duel", Bar, matchup::DuelPage, matchup::DUELS),
    page!(Matrix, "Armies", Bar, armies::GridPage, armies::EXAMPLES),
    page!(Focus, "Armies", Tab, armies::FocusPage, &[]),
    page!(Plan, "Armies", Tab, armies::PlanPage, &[]),
    page!(Answers, "Armies", Tab, armies::AnswersPage, &[]),
    page!(Battle, "Armies", Tab, armies::BattlePage, &[]),
    page!(Warmaster, "Warmaster", Other, systems::WarmasterPage, systems::WARMASTER),
    page!(Initiative, "Initiative", Other, systems::InitiativePage, systems::INITIATIVE),
    page!(Epsilon, "Epsilon", Other, systems::EpsilonPage, systems::EPSILON),
    page!(Skm, "SKM", Other, systems::SkmPage, systems::SKM),
    page!(Salvo, "Salvo model", Other, systems::SalvoPage, systems::SALVO),
];

#[derive(Clone, Copy)]
pub struct Page {
    pub calculator: Calculator,
    pub title: &'static str,
    pub place: Place,
    /// None if the page is in another program.
    pub content: Option<Content>,
}

/// `Scenario`'s own methods, and its `Clone` and `PartialEq`, would link in the code of every calculator.
#[derive(Clone, Copy)]
pub struct Content {
    pub examples: &'static [Example],
    pub read: fn(&str) -> Result<Scenario, InputError>,
    pub write: fn(&Scenario) -> String,
    pub view: fn(&Scenario, &Dispatch) -> Option<Html>,
}

/// Where the navigation lists a page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Bar,
    /// Under "Other games".
    Other,
    /// Nowhere: it is a tab of the page with the same title.
    Tab,
}

#[derive(PartialEq, Eq)]
pub struct Example {
    pub name: &'static str,
    pub json: &'static str,
}

impl Example {
    /// A test reads every example, so the blank scenario never shows.
    pub fn scenario(&self) -> Rc<Scenario> {
        program::read(self.json).unwrap_or_else(|_| blank())
    }
}

fn blank() -> Rc<Scenario> {
    Rc::new(Scenario::Attack(Box::default()))
}

pub fn all() -> impl Iterator<Item = &'static Page> {
    program::running().pages.iter()
}

pub fn find(calculator: Calculator) -> Option<&'static Page> {
    all().find(|page| page.calculator == calculator)
}

pub fn content(calculator: Calculator) -> Option<Content> {
    find(calculator)?.content
}

pub fn first_example(calculator: Calculator) -> Option<Rc<Scenario>> {
    // A tab starts from the example of its page.
    let title = find(calculator)?.title;
    let mut tabs = find(calculator).into_iter().chain(all().filter(|page| page.title == title));
    carried(&tabs.find_map(|tab| tab.content?.examples.first())?.scenario(), calculator)
}

/// What this program shows when it has nothing else.
pub fn home() -> Rc<Scenario> {
    all().find_map(|page| first_example(page.calculator)).unwrap_or_else(blank)
}

/// What `calculator` takes over from a scenario that the user had open, if anything.
pub fn carried(scenario: &Rc<Scenario>, calculator: Calculator) -> Option<Rc<Scenario>> {
    if scenario.calculator() == calculator {
        Some(scenario.clone())
    } else {
        matchup::carried(scenario, calculator).or_else(|| armies::carried(scenario, calculator)).map(Rc::new)
    }
}

/// A scenario of this program, as a file.
pub fn json(scenario: &Scenario) -> String {
    content(scenario.calculator()).map(|content| (content.write)(scenario)).unwrap_or_default()
}

type Reach<T> = fn(&Scenario) -> Option<&T>;

fn bind<T: Clone + PartialEq + 'static>(
    scenario: &Scenario,
    dispatch: &Dispatch,
    reach: Reach<T>,
    wrap: fn(Box<T>) -> Scenario,
) -> Option<Bound<T>> {
    let dispatch = dispatch.clone();
    Some(Bound::new(Rc::new(reach(scenario)?.clone()), move |typing, change| {
        let edited = move |scenario: &Scenario| {
            let before = reach(scenario)?;
            let mut after = Box::new(before.clone());
            change(&mut after);
            (*after != *before).then(|| wrap(after))
        };
        dispatch.dispatch(Action::Edit { typing, edited: Box::new(edited) });
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_a_scenario_of_its_page() {
        for page in PAGES {
            for example in page.content.unwrap().examples {
                let calculator = Scenario::from_json(example.json).map(|scenario| scenario.calculator());
                assert_eq!(calculator, Ok(page.calculator), "{}", example.name);
            }
        }
    }
}
