//! The controls as the pages use them. Each is a function, since every use of `html!` adds to the download.

use std::rc::Rc;

use attrition::Ending;
use yew::prelude::*;

use crate::{
    charts::{Chart, Plot},
    controls::{
        Card, DataTable, Entry, Field, Fold, Headline, Options, Pending, Segmented, Select, Table, Tone, Workbench,
        named,
    },
    format::decimals,
    work::Status,
};

/// An answer as the page gives it.
#[derive(Default)]
pub struct Results {
    pub summary: String,
    pub cards: Vec<Html>,
}

/// A whole page. `about` is its explanation and credit, a paragraph to a line.
pub fn page(status: Status, toolbar: Vec<Html>, inputs: Vec<Html>, results: Option<Results>, about: &str) -> Html {
    let Results { summary, mut cards } = results.unwrap_or_default();
    let paragraphs = about.lines().map(|line| html! { <p>{line}</p> }).collect();
    cards.push(card("How it works", "wide prose", Vec::new(), paragraphs));
    html! { <Workbench {status} {summary} toolbar={all(toolbar)} inputs={all(inputs)}>{all(cards)}</Workbench> }
}

pub fn all(parts: Vec<Html>) -> Html {
    parts.into_iter().collect()
}

pub fn block(class: &'static str, parts: Vec<Html>) -> Html {
    html! { <div {class}>{all(parts)}</div> }
}

/// A block that screen readers call `name`.
pub fn group(class: &'static str, name: &str, parts: Vec<Html>) -> Html {
    html! { <div {class} role="group" aria-label={name.to_owned()}>{all(parts)}</div> }
}

pub fn heading(text: &str) -> Html {
    html! { <h3>{text}</h3> }
}

pub fn card(title: &str, class: &'static str, actions: Vec<Html>, parts: Vec<Html>) -> Html {
    html! { <Card title={title.to_owned()} {class} actions={all(actions)}>{all(parts)}</Card> }
}

pub fn fold(title: &str, parts: Vec<Html>) -> Html {
    html! { <Fold title={title.to_owned()}>{all(parts)}</Fold> }
}

/// A follow-up's view, if it has ever been answered, and its progress.
pub fn pending(status: Status, parts: Option<Vec<Html>>) -> Html {
    html! { <Pending {status}>{parts.map(all)}</Pending> }
}

pub fn chart(title: &str, class: &'static str, plot: Plot, notes: Vec<Html>) -> Html {
    html! { <Chart title={title.to_owned()} {class} plot={Rc::new(plot)}>{all(notes)}</Chart> }
}

pub fn table(title: &str, columns: &[&str], rows: Vec<Vec<String>>, marked: Option<usize>) -> Html {
    html! { <DataTable title={title.to_owned()} table={Table::new(columns, rows)} {marked} /> }
}

/// What a field's box holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    Whole,
    /// A phone's keypad of digits has no point and no minus.
    Number,
    Text,
    /// The name at the head of a row.
    Name,
    /// The name at the head of a card.
    Title,
}

/// `placeholder` says what an empty box means.
pub fn field(holds: Holds, label: &'static str, placeholder: &str, value: Entry) -> Html {
    let class = match holds {
        Holds::Whole | Holds::Number => "",
        Holds::Text => "text",
        Holds::Name => "text plain unlabelled",
        Holds::Title => "text plain unlabelled title",
    };
    html! { <Field {label} {class} placeholder={placeholder.to_owned()} numeric={holds == Holds::Whole} {value} /> }
}

/// `entry!(unit.count)` is that field of a bound struct, for a text box.
macro_rules! entry {
    ($bound:ident . $field:ident) => {
        yew::html::IntoPropValue::<$crate::controls::Entry>::into_prop_value($crate::state::at!($bound.$field))
    };
}
pub(crate) use entry;

pub fn segmented(label: &'static str, options: Options) -> Html {
    html! { <Segmented {label} {options} /> }
}

pub fn select(label: &'static str, options: Options) -> Html {
    html! { <Select {label} {options} /> }
}

/// Which of a growing list is on show: the last, until another is chosen or the list changes length.
#[derive(Clone, PartialEq)]
pub struct Shown(UseStateHandle<[usize; 2]>);

#[hook]
pub fn use_shown() -> Shown {
    Shown(use_state_eq(|| [0, 0]))
}

impl Shown {
    pub fn index(&self, length: usize) -> usize {
        let [index, chosen_among] = *self.0;
        if chosen_among == length { index } else { length.saturating_sub(1) }
    }

    /// A drop-down list of `noun 1`, `noun 2` and so on, if there is a choice.
    pub fn picker(&self, noun: &'static str, length: usize) -> Html {
        if length < 2 {
            return Html::default();
        }
        let (state, labels) = (self.0.clone(), (1..=length).map(|number| format!("{noun} {number}")).collect());
        let onchoose = Callback::from(move |index| state.set([index, length]));
        let options = Options { labels, chosen: Some(self.index(length)), onchoose };
        html! { <Select label={noun} class="unlabelled" {options} /> }
    }
}

/// The first card, and its sentence as plain text. Each piece of the sentence may be a side's name.
pub fn headline(sentence: &[(&str, Option<usize>)], parts: Vec<Html>) -> Results {
    let piece =
        |&(text, side): &(&str, Option<usize>)| side.map_or_else(|| text.into(), |side| named(text, Tone::nth(side)));
    let card = html! { <Headline sentence={all(sentence.iter().map(piece).collect())}>{all(parts)}</Headline> };
    Results { summary: sentence.iter().map(|piece| piece.0).collect(), cards: vec![card] }
}

/// The headline of a battle that has come to `ending` after `length`: "3 days".
pub fn verdict(ending: Ending, names: [&str; 2], length: &str, parts: Vec<Html>) -> Results {
    let after = format!(" after {length}");
    let said = match (ending.winner(), ending) {
        (Some(side), _) => {
            return headline(&[("Victory for ", None), (names[side], Some(side)), (&after, None)], parts);
        }
        (None, Ending::BothDestroyed) => "Both sides are destroyed",
        (None, Ending::Stalemate) => "The fight is a stalemate",
        (None, _) => "Both sides are still fighting",
    };
    headline(&[(said, None), (&after, None)], parts)
}

pub fn name_or<'a>(name: &'a str, otherwise: &'a str) -> &'a str {
    Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(otherwise)
}

/// A side without a name goes by its colour.
pub fn side_name(name: &str, side: usize) -> &str {
    name_or(name, if side == 0 { "Blue" } else { "Orange" })
}

/// A number with up to `places` decimals and no trailing zeros: `2,500.5`.
pub fn trimmed(value: f64, places: usize) -> String {
    decimals(value, places.max(1)).trim_end_matches('0').trim_end_matches('.').to_owned()
}
