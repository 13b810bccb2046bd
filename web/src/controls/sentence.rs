//! An answer in words. It knows which of them are names, since those are the user's text.

use std::fmt;

use yew::prelude::*;

use super::Tone;
use crate::{format::name, names::distinct};

#[derive(Clone, PartialEq)]
enum Piece {
    Words(String),
    Name(String, Tone),
}

#[derive(Clone, Default, PartialEq)]
pub struct Sentence(Vec<Piece>);

impl Sentence {
    pub fn new() -> Self {
        Self::default()
    }

    #[must_use]
    pub fn say(mut self, words: impl Into<String>) -> Self {
        self.0.push(Piece::Words(words.into()));
        self
    }

    #[must_use]
    pub fn name(mut self, name: &str, tone: Tone) -> Self {
        self.0.push(Piece::Name(name.to_owned(), tone));
        self
    }

    /// `A`, `A and B`, `A, B and C`.
    #[must_use]
    pub fn names<'a>(self, names: impl ExactSizeIterator<Item = &'a String>, tone: Tone) -> Self {
        let count = names.len();
        names.enumerate().fold(self, |sentence, (index, name)| match index {
            0 => sentence.name(name, tone),
            _ => sentence.say(if index + 1 == count { " and " } else { ", " }).name(name, tone),
        })
    }

    /// With each name in its side's colour.
    pub fn view(&self) -> Html {
        let piece = |piece: &Piece| match piece {
            Piece::Words(words) => words.into(),
            Piece::Name(text, tone) => html! { <bdi class={classes!("named", *tone)}>{name(text)}</bdi> },
        };
        self.0.iter().map(piece).collect()
    }

    /// As text of about `room` characters, if cutting its names short can make it so.
    pub fn within(&self, room: usize) -> String {
        // Most names of datasheets are no longer than this, and stay whole.
        const SHORTEST: usize = 20;
        const LONGEST: usize = 28;
        let fits = |text: &String| text.chars().count() <= room;
        let text_of = |piece: &Piece| if let Piece::Name(text, _) = piece { Some(text.clone()) } else { None };
        let names: Vec<String> = self.0.iter().filter_map(text_of).collect();
        let cut_to = |longest| {
            let mut short = distinct(&names, longest).into_iter();
            self.text(|_| short.next().unwrap_or_default())
        };
        (SHORTEST..=LONGEST).rev().map(cut_to).find(fits).unwrap_or_else(|| cut_to(SHORTEST))
    }

    fn text(&self, mut print: impl FnMut(&str) -> String) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Words(words) => words.clone(),
            Piece::Name(text, _) => print(text),
        };
        self.0.iter().map(piece).collect()
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(name))
    }
}
