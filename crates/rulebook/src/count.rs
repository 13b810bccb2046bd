//! How many rules touch the odds, and how many of those are modelled.

use std::collections::BTreeMap;

use attrition::wh40k::RuleKind;
use serde::Serialize;

use super::format::{Book, Line};

/// The counts for each kind of rule. A text that several datasheets of a faction share is one rule.
#[derive(Default, Serialize)]
pub struct Counts(BTreeMap<&'static str, Count>);

#[derive(Default, Serialize)]
struct Count {
    touch_the_odds: usize,
    in_full: usize,
    without_fingerprint: usize,
}

impl Counts {
    /// Counts a book's rules too.
    pub fn add(&mut self, book: &Book) {
        let mut rules: BTreeMap<_, Vec<&Line>> = BTreeMap::new();
        let reaches_nobody =
            |line: &Line| matches!(line.kind, RuleKind::Datasheet | RuleKind::Wargear) && line.units.is_empty();
        for line in book.lines.iter().filter(|line| line.touches_odds() && !reaches_nobody(line)) {
            rules.entry((line.kind.word(), &line.name, &line.text, &line.detachment)).or_default().push(line);
        }
        for ((kind, _, fingerprint, _), lines) in rules {
            let count = self.0.entry(kind).or_default();
            let in_full = lines.iter().all(|line| line.missing.is_none());
            count.touch_the_odds += 1;
            count.in_full += usize::from(in_full);
            count.without_fingerprint += usize::from(fingerprint.is_none());
        }
    }
}
