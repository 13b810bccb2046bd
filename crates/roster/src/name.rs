//! Comparing names as people and programs spell them.

use std::sync::OnceLock;

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// A name without its case, accents, punctuation, plurals or "the".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Name {
    pub words: Vec<String>,
    /// The words run together, so that "multi-melta" is "multimelta".
    pub key: String,
}

/// The [`Name`] of a catalogue entry, worked out once. It adds nothing to the entry's identity.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folded(OnceLock<Name>);

impl Folded {
    pub fn of(&self, text: &str) -> &Name {
        self.0.get_or_init(|| Name::new(text))
    }
}

impl PartialEq for Folded {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Name {
    /// No real name is longer, and comparing names takes the square of their length.
    const MAX_LETTERS: usize = 200;

    pub fn new(text: &str) -> Self {
        let mut name = Self { words: Vec::new(), key: String::with_capacity(text.len().min(Self::MAX_LETTERS)) };
        let mut start = 0;
        for letter in text.chars().take(Self::MAX_LETTERS).chain([' ']) {
            match letter {
                'a'..='z' | 'A'..='Z' | '0'..='9' => name.key.push(letter.to_ascii_lowercase()),
                // U+FFFD is what becomes of an apostrophe in a file that is not UTF-8.
                '\'' | '’' | '‘' | '`' | '´' | 'ʼ' | '\u{FFFD}' => {}
                // Its stroke is no accent, so Unicode does not take it apart.
                'ø' | 'Ø' => name.key.push('o'),
                _ if letter.is_alphanumeric() || is_combining_mark(letter) => decompose_canonical(letter, |part| {
                    name.key.extend(part.to_lowercase().filter(|&part| !is_combining_mark(part)));
                }),
                _ => start = name.end_word(start),
            }
        }
        name
    }

    /// Ends the word that starts here in the key, and gives the start of the next.
    fn end_word(&mut self, start: usize) -> usize {
        let word = &self.key[start..];
        if word.is_empty() || word == "the" {
            self.key.truncate(start);
        } else {
            if word.len() > 3 && word.ends_with('s') {
                self.key.pop();
            }
            self.words.push(self.key[start..].to_owned());
        }
        self.key.len()
    }

    /// Whether the names differ by at most a slip of spelling, as "Agoniser" and "Agonizer" do.
    pub fn is_nearly(&self, other: &Self) -> bool {
        let comparable = self.key.len() > 6 && self.key.len().abs_diff(other.key.len()) < 2;
        let starts_alike = self.key.chars().next() == other.key.chars().next();
        self.key == other.key || comparable && starts_alike && strsim::osa_distance(&self.key, &other.key) < 2
    }

    /// Whether a word makes a weapon another one, and a stronger.
    pub fn is_grade(word: &str) -> bool {
        ["heavy", "twin", "dual", "storm", "assault", "master", "plasma"].contains(&word)
    }

    /// Whether two names can be of one weapon: a "Dual shoota" is no shoota.
    pub fn is_of_one_grade(&self, other: &Self) -> bool {
        let covers =
            |one: &Self, other: &Self| one.words.iter().all(|it| !Self::is_grade(it) || other.words.contains(it));
        covers(self, other) && covers(other, self)
    }

    /// Orders names by likeness: the same, then most words in common, then fewest others.
    pub fn likeness(&self, other: &Self) -> (bool, usize, isize) {
        let shared = other.words.iter().filter(|word| self.words.contains(word)).count();
        let others = if shared == 0 { 0 } else { other.words.len() - shared };
        (self.key == other.key, shared, -others.cast_signed())
    }
}

/// A rule's name without a tag such as "(Aura)".
pub(crate) fn untagged(name: &str) -> Name {
    Name::new(name.split('(').next().unwrap_or_default())
}

pub(crate) fn same(left: &str, right: &str) -> bool {
    left == right || Name::new(left).key == Name::new(right).key
}

/// What a player has typed to find a unit.
pub struct Query {
    typed: Name,
    /// How far each typed word is from the context.
    in_context: Vec<Option<usize>>,
}

impl Query {
    /// Reads the typed text. Its words may also match the `context`, such as the faction being searched.
    #[must_use]
    pub fn new(text: &str, context: &str) -> Self {
        let (typed, context) = (Name::new(text), Name::new(context));
        let in_context = typed.words.iter().map(|word| nearest(word, &context).map(|distance| distance + 25)).collect();
        Self { typed, in_context }
    }

    /// How far `name` is from what was typed, or `None` if it does not match.
    #[must_use]
    pub fn distance(&self, name: &str) -> Option<usize> {
        self.distance_to(&Name::new(name))
    }

    pub(crate) fn distance_to(&self, name: &Name) -> Option<usize> {
        let typed = &self.typed;
        if name.key == typed.key || typed.key.is_empty() {
            return Some(0);
        }
        let words = typed.words.iter().zip(&self.in_context);
        let by_word = words.map(|(word, &in_context)| nearest(word, name).into_iter().chain(in_context).min());
        let run_together = word_distance(&typed.key, &name.key).map(|distance| distance + 5);
        let distance = by_word.sum::<Option<usize>>().into_iter().chain(run_together).min()?;
        let starts_alike = name.key.chars().take(3).eq(typed.key.chars().take(3));
        Some(distance + name.words.len() + if starts_alike { 0 } else { 3 })
    }
}

fn nearest(typed: &str, name: &Name) -> Option<usize> {
    name.words.iter().filter_map(|word| word_distance(typed, word)).min()
}

/// A whole word is nearer than its start, which is nearer than a slip of typing.
fn word_distance(typed: &str, word: &str) -> Option<usize> {
    if word.starts_with(typed) {
        return Some(if word == typed { 0 } else { 6 });
    }
    let length = typed.chars().count();
    if length > 3 && word.contains(typed) {
        return Some(15);
    }
    let allowed = (length / 4).min(2);
    let start: String = word.chars().take(length).collect();
    let slips = |text: &str| Some(strsim::osa_distance(typed, text)).filter(|&slips| slips <= allowed);
    let whole = || slips(word).map(|slips| 20 * slips);
    (allowed > 0).then(|| whole().or_else(|| slips(&start).map(|slips| 20 * slips + 8)))?
}
