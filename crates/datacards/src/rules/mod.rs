//! The faction's rules, as a book of its own: from the rulebook where it has the same text, or else from the reader.

mod army;
mod known;
mod printed;
mod reading;

use std::collections::BTreeMap;

use attrition::wh40k::RuleKind;
use attrition_rulebook::{Book, Line, is_beside_the_point, key, text};
use serde_json::{Value, json};

use crate::{
    File,
    base::Base,
    datasheet::Card,
    words::{lines, names},
};
use printed::Printed;
use reading::Vocabulary;

/// The version of the data that the rulebook's fingerprints are from. Its readings without one are of later texts.
const FINGERPRINTED_VERSION: u32 = 912;
const NOT_READ: &str = "Its text was not understood";

/// A rule whose text the rulebook does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Its kind.
    pub kind: RuleKind,
    /// Its name.
    pub name: String,
    /// The ids of its datasheets, or the name of its detachment.
    pub holders: Vec<String>,
    /// The fingerprint of its text.
    pub fingerprint: String,
    /// Whether the rulebook has another text of that name.
    pub changed: bool,
    /// What the reader made of it.
    pub outcome: Outcome,
}

/// What the reader made of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It never changes the odds.
    NoEffect,
    /// It does these things.
    Read(Vec<String>),
    /// It was not understood, for this reason, which may quote it.
    NotUnderstood(String),
}

#[derive(Default)]
pub struct Rules {
    pub book: Book,
    pub texts: Vec<Value>,
    pub findings: Vec<Finding>,
}

pub fn read(files: &[&File], cards: &[Card], known: &Book, base: &Base) -> Rules {
    let (detachments, of_armies) = printed::of_armies(files);
    let mut rules = Rules { book: Book { detachments, ..Book::default() }, ..Rules::default() };
    let vocabulary = Vocabulary::new(cards, base);
    let is_later = files.iter().all(|file| file.version().is_some_and(|version| version > FINGERPRINTED_VERSION));
    let mut texts: BTreeMap<(String, String), Vec<String>> = BTreeMap::new();
    for rule in printed::of_cards(cards).iter().chain(&of_armies) {
        let card = rule.card.map(|place| &cards[place]);
        let holder = card.map(|card| text(&card.sheet["id"]).to_owned()).or_else(|| rule.detachment.clone());
        let (mut lines, is_known) = if let Some(lines) = known::lines(known, rule, cards) {
            (lines, true)
        } else {
            let read = vocabulary.read(rule, card);
            rules.note(rule, holder.as_ref(), &read, known);
            let unchecked = || if is_later { known::unchecked(known, rule, cards) } else { Vec::new() };
            let unread = Line { missing: Some(NOT_READ.to_owned()), ..Line::new(rule.kind, &rule.name) };
            (read.unwrap_or_else(|_| [unchecked(), vec![unread]].concat()), false)
        };
        match (rule.kind, is_known) {
            (RuleKind::Army, true) if !lines.is_empty() => {
                army::share_known(&mut lines, &rule.name, known, cards, base);
            }
            (RuleKind::Army, _) => army::share_new(&mut lines, &rule.name, cards),
            _ => lines.iter_mut().for_each(|line| line.units = card.iter().map(|card| card.id.clone()).collect()),
        }
        if let Some(card) = card {
            for line in &mut lines {
                known::check_weapons(line, card);
            }
        }
        // An option's switch is named after its choice.
        let shown = lines
            .first()
            .and_then(|line| Some((&line.name, line.option.as_ref()?)))
            .filter(|(name, _)| key(name) != key(&rule.name));
        let name = shown.map_or_else(
            || lines.first().map_or(&rule.name, |it| &it.name).clone(),
            |(name, option)| format!("{name}: {option}"),
        );
        texts.entry((name, self::lines(&rule.text).join("\n"))).or_default().extend(holder);
        rules.add(rule, lines);
    }
    rules.add_unprinted(files, cards, known, base);
    let text = |((name, words), holders)| json!({ "name": name, "holders": holders, "words": words });
    rules.texts = texts.into_iter().map(text).collect();
    rules
}

impl Rules {
    fn add(&mut self, rule: &Printed, mut lines: Vec<Line>) {
        match rule.kind {
            // One that changes nothing still costs points.
            RuleKind::Enhancement if lines.is_empty() => lines.push(Line::new(rule.kind, &rule.name)),
            _ if lines.is_empty() => {
                self.book.no_effect.entry(rule.name.clone()).or_default().push(rule.fingerprint.clone());
            }
            _ => {}
        }
        for mut line in lines {
            (line.text, line.detachment) = (Some(rule.fingerprint.clone()), rule.detachment.clone());
            match rule.kind {
                RuleKind::Stratagem => line.cp = rule.cost.unwrap_or(1).min(9).to_string().parse().ok(),
                RuleKind::Enhancement => {
                    (line.points, line.upgrade) =
                        (rule.cost, line.upgrade || rule.upgrade && line.does.is_empty() && line.wounds.is_none());
                }
                _ => {}
            }
            // Datasheets that share a rule share its lines.
            let is_it = |old: &&mut Line| {
                old.text == line.text
                    && rule.card.is_some()
                    && **old == Line { units: old.units.clone(), ..line.clone() }
            };
            match self.book.lines.iter_mut().find(is_it) {
                Some(old) => old.units.append(&mut line.units),
                None => self.book.lines.push(line),
            }
        }
    }

    /// Adds the army rules that datasheets name and the files do not print, as a chapter's file does its parent's.
    fn add_unprinted(&mut self, files: &[&File], cards: &[Card], known: &Book, base: &Base) {
        let printed = files.iter().flat_map(|file| names(&file.content["rules"]["army"]));
        let mut seen: Vec<String> = printed.map(|name| key(&name)).filter(|key| !key.is_empty()).collect();
        for name in cards.iter().flat_map(|card| names(&card.source["abilities"]["faction"])) {
            if seen.iter().any(|known| key(&name).starts_with(known)) || is_beside_the_point(&name) {
                continue;
            }
            seen.push(key(&name));
            let mut lines = known::army_rule(known, &name);
            // It is printed under another name.
            if lines.iter().any(|line| line.text.is_some() && self.book.lines.iter().any(|it| it.text == line.text)) {
                continue;
            }
            // A name alone does not show that the reading still holds, so it serves only for a file that is not at hand.
            lines.retain(|_| files.iter().all(|file| file.is_chapter()));
            if !lines.is_empty() {
                army::share_known(&mut lines, &name, known, cards, base);
            } else if known.no_effect.keys().any(|quiet| key(quiet) == key(&name)) {
                self.book.no_effect.entry(name).or_default();
            } else {
                lines.push(Line {
                    missing: Some("The data has no text for it".to_owned()),
                    ..Line::new(RuleKind::Army, &name)
                });
                army::share_new(&mut lines, &name, cards);
            }
            self.book.lines.append(&mut lines);
        }
    }

    fn note(&mut self, rule: &Printed, holder: Option<&String>, read: &Result<Vec<Line>, String>, known: &Book) {
        let says = |line: &Line| {
            let wounds = line.wounds.map(|_| "Changes Wounds".to_owned());
            line.does.iter().map(ToString::to_string).chain(wounds).collect::<Vec<_>>()
        };
        let outcome = match read {
            Ok(lines) if lines.is_empty() => Outcome::NoEffect,
            Ok(lines) => Outcome::Read(lines.iter().flat_map(says).collect()),
            Err(reason) => Outcome::NotUnderstood(reason.clone()),
        };
        let is_it = |old: &&mut Finding| {
            (&old.fingerprint, &old.name, &old.outcome) == (&rule.fingerprint, &rule.name, &outcome)
        };
        match self.findings.iter_mut().find(is_it) {
            Some(old) => old.holders.extend(holder.cloned()),
            None => self.findings.push(Finding {
                kind: rule.kind,
                name: rule.name.clone(),
                holders: holder.cloned().into_iter().collect(),
                fingerprint: rule.fingerprint.clone(),
                changed: known::has_name(known, &rule.name),
                outcome,
            }),
        }
    }
}
