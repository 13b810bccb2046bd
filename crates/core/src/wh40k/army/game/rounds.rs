//! The questions of rules that the battle round answers.

use crate::wh40k::Switch;

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

/// Whether the round is one that a question asks for, and what the question still asks then. `None` if it names none.
fn read(question: &str, round: u32) -> Option<(bool, Option<String>)> {
    if let Some(ordinal) = question.strip_prefix("Is it the ").and_then(|it| it.strip_suffix(" battle round?")) {
        return ORDINALS.iter().zip(1..).find(|(word, _)| **word == ordinal).map(|(_, asked)| (asked == round, None));
    }
    if let Some(rest) = question.strip_suffix(" after the first round?") {
        return Some((round > 1, Some(format!("{rest}?"))));
    }
    let (before, after) = question.split_once(" round ").filter(|(_, after)| after.starts_with(char::is_numeric))?;
    let (list, more) = after.split_once(", and ").map_or((after, None), |(list, more)| (list, Some(more)));
    let mut asked = list.chars().filter_map(|digit| digit.to_digit(10));
    let holds = asked.any(|asked| asked == round || (asked < round && list.contains("or later")));
    let rest = match (before, more) {
        ("Is it", None) => None,
        (_, None) => Some(before.strip_suffix(", in").map_or_else(|| question.to_owned(), |rest| format!("{rest}?"))),
        (_, Some(_)) => Some(question.to_owned()),
    };
    Some((holds, rest))
}

impl Switch {
    /// Answers what it asks of the round, and says whether it can be used in this one.
    pub(super) fn enter_round(&mut self, round: u32) -> bool {
        let Some((holds, rest)) = self.question().and_then(|question| read(question, round)) else { return true };
        self.on |= rest.is_none();
        self.needs = rest;
        holds
    }
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn each_wording_of_the_rulebook_gives_its_rounds() {
        let camouflage = "Is it round 1, and was it picked for camouflage?";
        for (question, rounds, rest) in [
            ("Is it round 3 or later?", &[3, 4, 5][..], None),
            ("Is it round 1, 2 or 3?", &[1, 2, 3], None),
            ("Is it the fourth battle round?", &[4], None),
            ("Is it Guided, in round 2?", &[2], Some("Is it Guided?")),
            ("Is the target at home after the first round?", &[2, 3, 4, 5], Some("Is the target at home?")),
            (camouflage, &[1], Some(camouflage)),
        ] {
            for round in 1..=5 {
                let wanted = (rounds.contains(&round), rest.map(str::to_owned));
                assert_eq!(read(question, round), Some(wanted), "{question} {round}");
            }
        }
        assert_eq!(read("Is it charged in each round wholly within 6 inches?", 1), None);
    }
}
