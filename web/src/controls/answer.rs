//! The answer as a sentence and a few figures.

use yew::prelude::*;

/// A colour of the page. As a class, it colours the controls and charts inside the element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    /// Blue.
    #[default]
    First,
    /// Orange.
    Second,
    /// Green.
    Third,
    /// Purple.
    Fourth,
    /// Grey: draws, and what belongs to neither side.
    Neutral,
}

impl Tone {
    pub const ALL: [Self; 5] = [Self::First, Self::Second, Self::Third, Self::Fourth, Self::Neutral];

    /// The colour of side or series `index`.
    pub fn nth(index: usize) -> Self {
        Self::ALL[index % Self::ALL.len()]
    }

    pub fn class(self) -> &'static str {
        ["first", "second", "third", "fourth", "neutral"][self as usize]
    }
}

impl From<Tone> for Classes {
    fn from(tone: Tone) -> Self {
        tone.class().into()
    }
}

/// A side's name in its colour.
pub fn named(name: &str, tone: Tone) -> Html {
    html! { <span class={classes!("named", tone)}>{name}</span> }
}

/// A large value over its caption.
#[derive(Clone, PartialEq)]
pub struct Figure {
    pub value: String,
    pub caption: String,
}

impl Figure {
    pub fn new(value: impl Into<String>, caption: impl Into<String>) -> Self {
        Self { value: value.into(), caption: caption.into() }
    }
}

pub fn figures(figures: &[Figure]) -> Html {
    let tile = |figure: &Figure| html! { <div><dt>{&figure.caption}</dt><dd>{&figure.value}</dd></div> };
    html! { <dl class="figures">{for figures.iter().map(tile)}</dl> }
}

#[derive(PartialEq, Properties)]
pub struct HeadlineProps {
    pub sentence: Html,
    #[prop_or_default]
    pub children: Html,
}

/// The first card of the results.
#[component]
pub fn Headline(HeadlineProps { sentence, children }: &HeadlineProps) -> Html {
    html! {
        <section class="card wide headline" aria-label="Answer">
            <h2>{sentence.clone()}</h2>
            {children.clone()}
        </section>
    }
}
