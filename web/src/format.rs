//! Numbers and names as the page prints them.

use std::ops::RangeInclusive;

use attrition::wh40k::title;

/// Longer than any datasheet's name with a leader's.
const LONGEST_NAME: usize = 72;

/// The blocks that Unicode keeps for Hebrew, Arabic and the other scripts that read from right to left.
const RIGHT_TO_LEFT: [RangeInclusive<u32>; 5] =
    [0x590..=0x8FF, 0xFB1D..=0xFDFF, 0xFE70..=0xFEFC, 0x10800..=0x10FFF, 0x1E800..=0x1EFFF];

/// The marks that keep the direction of the text between them from the text around it.
const ISOLATE: [char; 2] = ['\u{2068}', '\u{2069}'];

/// How a chart or a table prints its values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// A chance from 0 to 1, as a percentage.
    #[default]
    Chance,
    /// A number with this many decimals.
    Decimals(usize),
}

impl Format {
    /// The value as a tooltip or a table gives it.
    pub fn exact(self, value: f64) -> String {
        match self {
            Self::Chance => percent(value, 2),
            Self::Decimals(places) => decimals(value, places),
        }
    }

    /// The value as it fits above a bar.
    pub fn brief(self, value: f64) -> String {
        match self {
            Self::Chance => percent(value, 0),
            Self::Decimals(places) => decimals(value, places.min(1)),
        }
    }
}

/// A headline chance: `61.5%`.
pub fn chance(chance: f64) -> String {
    percent(chance, 1)
}

/// A chance with `places` decimals. Only 0 prints as `0%`, and only 1 as `100%`.
pub fn percent(chance: f64, places: usize) -> String {
    let step = (0..places).fold(1.0, |step, _| step / 10.0);
    match chance * 100.0 {
        _ if chance <= 0.0 => "0%".to_owned(),
        _ if chance >= 1.0 => "100%".to_owned(),
        share if share <= step / 2.0 => format!("<{step:.places$}%"),
        share if share >= 100.0 - step / 2.0 => format!(">{:.places$}%", 100.0 - step),
        share => format!("{share:.places$}%"),
    }
}

/// A chance that must print as neither 0% nor 100%: one from rolled dice, or with remote outcomes left out.
pub fn hedged(chance: f64) -> f64 {
    chance.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON)
}

/// A mean: `5.0`.
pub fn mean(value: f64) -> String {
    decimals(value, 1)
}

/// `12,345.68`. What rounds to zero has no sign.
pub fn decimals(value: f64, places: usize) -> String {
    let mut text = format!("{:.places$}", value.abs());
    let mut comma = text.find('.').unwrap_or(text.len());
    while comma > 3 {
        comma -= 3;
        text.insert(comma, ',');
    }
    if value < 0.0 && text.contains(|digit| ('1'..='9').contains(&digit)) {
        text.insert(0, '-');
    }
    text
}

/// A change, with its sign: `+2.9`.
pub fn change(value: f64, places: usize) -> String {
    let text = decimals(value, places);
    if text.starts_with('-') { text } else { format!("+{text}") }
}

/// The decimals, up to `most`, that a figure has when it may be out by `margin`.
pub fn supported(margin: f64, most: usize) -> usize {
    [0.5, 0.05, 0.005].into_iter().position(|step| margin >= step).unwrap_or(most).min(most)
}

/// A chance that may be out by `margin`: `61.5%`, or `≈ 62%` from rolled dice.
pub fn chance_within(value: f64, margin: f64) -> String {
    if margin > 0.0 {
        format!("≈ {}", percent(hedged(value), supported(100.0 * margin, 1)))
    } else {
        chance(hedged(value))
    }
}

/// A count: `100,000`.
pub fn count(count: impl Into<u64>) -> String {
    decimals(crate::cast::real64(count.into()), 0)
}

/// A user's text with only what shows. Control characters would spoil an SVG file, or reverse the figures beside them.
pub fn plain(text: &str) -> String {
    let spaced = text.chars().map(|c| if c.is_control() && c.is_whitespace() { ' ' } else { c });
    spaced.filter(|&c| !attrition::input::is_control(c) && !matches!(c, '\u{FFFE}' | '\u{FFFF}')).collect()
}

/// `1 round`, `2 rounds`.
pub fn counted(count: usize, noun: &str) -> String {
    tally(count as u64, noun)
}

/// The same for the trials of a run.
pub fn tally(trials: impl Into<u64>, noun: &str) -> String {
    let trials = trials.into();
    format!("{} {noun}{}", count(trials), if trials == 1 { "" } else { "s" })
}

/// A word of the scenario format as a label: `In cover`.
pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// A number with up to `places` decimals and no trailing zeros: `2,500.5`.
pub fn trimmed(value: f64, places: usize) -> String {
    decimals(value, places.max(1)).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Text that may quote the user's, made [`plain`] but for the marks that [`name`] puts round a name.
pub fn prose(text: &str) -> String {
    let marks = text.matches(ISOLATE).chain([""]);
    text.split(ISOLATE).zip(marks).map(|(words, mark)| plain(words) + mark).collect()
}

/// A user's name for something, fit to stand among figures.
pub fn name(name: &str) -> String {
    name_within(name, LONGEST_NAME)
}

/// A long name loses its middle, since names often differ at the end. One that reads from right to left is isolated,
/// or a number after it would move before it.
pub fn name_within(name: &str, longest: usize) -> String {
    let mut letters: Vec<char> = plain(name).chars().collect();
    if letters.len() > longest {
        let tail = longest / 3;
        letters.splice((longest - tail).saturating_sub(1)..letters.len() - tail, ['…']);
    }
    let right_to_left = |letter: &char| RIGHT_TO_LEFT.iter().any(|script| script.contains(&u32::from(*letter)));
    if letters.iter().any(right_to_left) {
        letters.splice(..0, [ISOLATE[0]]);
        letters.push(ISOLATE[1]);
    }
    letters.into_iter().collect()
}

/// A side without a name goes by its colour.
pub fn side_name(typed: &str, side: usize) -> String {
    name(title(typed, if side == 0 { "Blue" } else { "Orange" }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainty_prints_as_certain() {
        let printed = [0.0, 1e-300, 0.000_49, 0.000_6, 0.615, 0.999_4, 0.999_6, 1.0 - f64::EPSILON, 1.0].map(chance);
        assert_eq!(printed, ["0%", "<0.1%", "<0.1%", "0.1%", "61.5%", "99.9%", ">99.9%", ">99.9%", "100%"]);
        assert_eq!([0.005, 0.995].map(|share| percent(share, 0)), ["<1%", ">99%"]);
    }

    #[test]
    fn a_name_cannot_turn_or_crowd_out_what_follows_it() {
        assert_eq!(name("Bo\u{202E}\u{2069}yz\n2"), "Boyz 2");
        assert_eq!(prose(&name(&name("שלום"))), "\u{2068}שלום\u{2069}");
        assert_eq!(name_within("Crisis Sunforge Battlesuits 2", 12), "Crisis …ts 2");
    }

    #[test]
    fn numbers_have_separators_and_no_negative_zero() {
        assert_eq!([1_234_567.891, -1000.0, -0.04, 999.96].map(mean), ["1,234,567.9", "-1,000.0", "0.0", "1,000.0"]);
        assert_eq!([change(2.94, 1), change(-0.01, 1), change(-1.0, 0)], ["+2.9", "+0.0", "-1"]);
    }
}
