//! Values that remember the rule that gave them, so that the working can name it.

use crate::dice::Dice;

/// The name of a rule. It is empty for an ability that stands by itself.
pub(crate) type RuleName<'a> = &'a str;

/// A value of which only one counts, however many abilities give it.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a, T>(Option<(T, RuleName<'a>)>);

/// An ability that is there or not.
pub(crate) type Flag<'a> = Given<'a, ()>;

impl<T> Default for Given<'_, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'a, T: Copy> Given<'a, T> {
    pub fn get(&self) -> Option<T> {
        self.0.map(|(value, _)| value)
    }

    pub fn is_set(&self) -> bool {
        self.0.is_some()
    }

    pub fn rule(&self) -> RuleName<'a> {
        self.0.map_or("", |(_, rule)| rule)
    }

    /// Keeps the value with the higher merit. Of equals, the first stays.
    pub fn keep_best<M: PartialOrd>(&mut self, value: T, rule: RuleName<'a>, merit: impl Fn(T) -> M) {
        if self.get().is_none_or(|known| merit(value) > merit(known)) {
            self.0 = Some((value, rule));
        }
    }
}

impl<'a, T: Copy + Ord> Given<'a, T> {
    pub fn keep_lowest(&mut self, value: T, rule: RuleName<'a>) {
        self.keep_best(value, rule, std::cmp::Reverse);
    }

    pub fn keep_highest(&mut self, value: T, rule: RuleName<'a>) {
        self.keep_best(value, rule, |value| value);
    }
}

impl<'a> Given<'a, Dice> {
    /// Keeps the roll with the higher mean. Of equal means, the surer one.
    pub fn keep_largest(&mut self, dice: Dice, rule: RuleName<'a>) {
        self.keep_best(dice, rule, |dice| (dice.lowest() + dice.highest(), dice.lowest(), dice));
    }
}

impl<'a> Flag<'a> {
    pub fn set(&mut self, rule: RuleName<'a>) {
        self.0.get_or_insert(((), rule));
    }
}

/// Signed changes, which add up.
#[derive(Clone, Default)]
pub(crate) struct Shifts<'a>(Vec<(i32, RuleName<'a>)>);

impl<'a> Shifts<'a> {
    pub fn push(&mut self, change: i32, rule: RuleName<'a>) {
        self.0.push((change, rule));
    }

    pub fn each(&self) -> impl Iterator<Item = (i32, RuleName<'a>)> {
        self.0.iter().copied()
    }

    pub fn total(&self) -> i32 {
        self.each().map(|(change, _)| change).sum()
    }
}
