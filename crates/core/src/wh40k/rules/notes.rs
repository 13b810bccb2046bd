//! The reasons behind a pool, written only when someone will read them.

use super::modifiers::{Given, RuleName, Shifts};

/// Lines of explanation for one step of an attack.
#[derive(Default)]
pub(crate) struct Lines(Option<Vec<String>>);

impl Lines {
    pub fn add(&mut self, line: impl FnOnce() -> String) {
        if let Some(lines) = &mut self.0 {
            lines.push(line());
        }
    }

    /// Adds a line, with the rule behind it if that has a name.
    pub(super) fn add_from(&mut self, rule: RuleName, line: impl FnOnce() -> String) {
        self.add(|| if rule.is_empty() { line() } else { format!("{} from {rule}", line()) });
    }

    /// Names the rule that gives an ability. One that stands by itself is on the unit for all to see.
    pub(super) fn credit<T: Copy>(&mut self, ability: &str, given: &Given<T>) {
        if !given.rule().is_empty() {
            self.add_from(given.rule(), || ability.to_owned());
            // One rule may give several kinds of re-roll.
            if let Some(lines) = &mut self.0
                && lines.split_last().is_some_and(|(last, earlier)| earlier.contains(last))
            {
                lines.pop();
            }
        }
    }

    /// Words for a line, or none if nobody reads them.
    pub(super) fn describe(&self, words: impl FnOnce() -> String) -> String {
        self.0.as_ref().map(|_| words()).unwrap_or_default()
    }

    pub fn take(&mut self) -> Vec<String> {
        self.0.take().unwrap_or_default()
    }
}

/// Why each roll is what it is, and each choice made for the player. The default writes nothing.
#[derive(Default)]
pub(crate) struct Notes {
    pub attacks: Lines,
    pub hit: Lines,
    pub wound: Lines,
    pub save: Lines,
    pub damage: Lines,
    pub choices: Lines,
}

impl Notes {
    pub fn recording() -> Self {
        let lines = || Lines(Some(Vec::new()));
        Self { attacks: lines(), hit: lines(), wound: lines(), save: lines(), damage: lines(), choices: lines() }
    }
}

/// Adds up changes to a roll or a characteristic, and notes each with its source.
pub(super) struct Changes<'n> {
    /// The sum of the bonuses, and that of the penalties.
    pub plus: i32,
    pub minus: i32,
    /// What drops the penalties, if anything does.
    ignored_by: Option<&'n str>,
    lines: &'n mut Lines,
    what: &'static str,
}

impl<'n> Changes<'n> {
    pub fn new(what: &'static str, lines: &'n mut Lines) -> Self {
        Self { plus: 0, minus: 0, ignored_by: None, lines, what }
    }

    pub fn ignoring_penalties(self, by: Option<&'n str>) -> Self {
        Self { ignored_by: by.map(|rule| if rule.is_empty() { "an ability" } else { rule }), ..self }
    }

    pub fn add(&mut self, change: i32, source: &str) {
        let what = self.what;
        if let Some(rule) = self.ignored_by.filter(|_| change < 0) {
            self.lines.add(|| format!("{rule} ignores {change:+} {what} from {source}"));
        } else if change != 0 {
            self.plus += change.max(0);
            self.minus += change.min(0);
            self.lines.add(|| format!("{change:+} {what} from {source}"));
        }
    }

    pub fn add_if(&mut self, applies: bool, change: i32, source: &str) {
        self.add(change * i32::from(applies), source);
    }

    fn add_each(&mut self, shifts: &Shifts, unnamed: &str) {
        shifts.each().for_each(|(change, rule)| self.add(change, if rule.is_empty() { unnamed } else { rule }));
    }

    /// Adds the attacker's changes.
    pub fn add_own(&mut self, shifts: &Shifts) {
        self.add_each(shifts, "an ability");
    }

    pub fn add_targets(&mut self, shifts: &Shifts) {
        self.add_each(shifts, "the target");
    }

    pub fn total(&self) -> i32 {
        self.plus + self.minus
    }

    /// The total within the ±1 that a hit or wound roll allows.
    pub fn capped(self) -> i32 {
        let capped = self.total().clamp(-1, 1);
        if capped != self.total() {
            self.lines.add(|| format!("changes to the roll stop at {capped:+}"));
        }
        capped
    }
}
