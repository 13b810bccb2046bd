//! What a unit's chips would change if they were on.

use attrition::wh40k::{
    Situation,
    insight::{Prospect, Prospects, Tap, Yardstick},
};
use yew::prelude::*;

use crate::format::decimals;

/// A short run of dice cannot tell a smaller change in a chance from none.
const LEAST_ROLLED: f64 = 0.05;

/// One unit's share of some [`Prospects`]. The default has none.
#[derive(Clone, Default, PartialEq)]
pub struct Hints {
    each: Vec<(Tap, Hint)>,
}

/// A change as a chip prints it, which is empty if it is too uncertain to print.
#[derive(Clone, Default, PartialEq)]
pub struct Hint {
    figure: String,
    of: &'static str,
}

impl Hints {
    pub fn new(prospects: &Prospects, side: usize) -> Self {
        let own = prospects.each.iter().filter(|prospect| prospect.side == side);
        Self { each: own.map(|prospect| (prospect.tap.clone(), Hint::new(prospect, prospects.yardstick))).collect() }
    }

    fn find(&self, is_it: impl Fn(&Tap) -> bool) -> Option<&Hint> {
        self.each.iter().find(|(tap, _)| is_it(tap)).map(|(_, hint)| hint)
    }

    pub(super) fn rule(&self, name: &str) -> Option<&Hint> {
        self.find(|tap| matches!(tap, Tap::Rule(_, rule) if rule == name))
    }

    pub(super) fn situation(&self, situation: Situation) -> Option<&Hint> {
        self.find(|tap| matches!(tap, Tap::Situation(_, other) if *other == situation))
    }

    /// The distances, in inches, that its rules wait for.
    pub(super) fn distances(&self) -> impl Iterator<Item = (u32, &Hint)> {
        self.each
            .iter()
            .filter_map(|(tap, hint)| if let Tap::Within(inches) = tap { Some((*inches, hint)) } else { None })
    }
}

impl Hint {
    fn new(&Prospect { change, rolled, .. }: &Prospect, yardstick: Yardstick) -> Self {
        let (of, is_chance) = match yardstick {
            Yardstick::Destroyed => ("the chance to destroy", true),
            Yardstick::Wins => ("this unit's chance to win", true),
            Yardstick::Models => ("the models slain", false),
            Yardstick::Wounds => ("the wounds lost", false),
        };
        let (sign, size) = (if change < 0.0 { "−" } else { "+" }, change.abs());
        let figure = match size {
            _ if rolled && is_chance && size >= LEAST_ROLLED => format!("≈{sign}{:.0}%", 100.0 * size),
            _ if rolled => String::new(),
            ..0.0005 if is_chance => "≈0%".to_owned(),
            _ if is_chance => format!("{sign}{}%", decimals(100.0 * size, usize::from(size < 0.0095))),
            ..0.005 => "≈0".to_owned(),
            _ => format!("{sign}{}", decimals(size, if size < 0.095 { 2 } else { 1 })),
        };
        Self { figure, of }
    }

    /// For the chip's description, which is where a screen reader finds it.
    pub(super) fn sentence(&self) -> String {
        if self.figure.is_empty() { String::new() } else { format!(" It would change {} by {}.", self.of, self.figure) }
    }

    pub(super) fn view(&self) -> Html {
        let class =
            classes!("hint", self.figure.contains('+').then_some("up"), self.figure.contains('−').then_some("down"));
        html! { if !self.figure.is_empty() { <b {class} aria-hidden="true">{&self.figure}</b> } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_prints_only_what_is_known_of_it() {
        let printed = |yardstick, rolled, change| {
            Hint::new(&Prospect { side: 0, tap: Tap::Within(9), change, rolled }, yardstick).figure
        };
        let exact = [0.171, -0.004, 1e-6].map(|change| printed(Yardstick::Destroyed, false, change));
        assert_eq!(exact, ["+17%", "−0.4%", "≈0%"]);
        assert_eq!([1.26, -0.03].map(|change| printed(Yardstick::Models, false, change)), ["+1.3", "−0.03"]);
        assert_eq!([0.2, 0.02].map(|change| printed(Yardstick::Wins, true, change)), ["≈+20%", ""]);
    }
}
