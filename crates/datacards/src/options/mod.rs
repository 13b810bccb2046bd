//! A card's wargear options, from sentences such as "1 Tinker's spanner can be replaced with 1 kettle."

mod names;
mod remark;
mod sentence;

use attrition_rulebook::{Options, items, text};
use serde_json::Value;

use names::Names;
use remark::Remark;

/// No real card has more sentences, or longer ones.
const MAX_SENTENCES: usize = 40;
const MAX_LETTERS: usize = 2_000;

/// The options of a card, whose `sheet` has its models and wargear.
pub fn read(card: &Value, sheet: &Value) -> Options {
    let (names, mut all) = (Names::new(card, sheet), Options::default());
    let entries = items(&card["wargear"])
        .iter()
        .map(|it| tidy(text(it)))
        .filter(|it| !["", "None"].contains(&it.trim_end_matches('.')));
    let entries: Vec<String> = entries.collect();
    let parts: Vec<(&str, Vec<Remark>)> = entries.iter().take(MAX_SENTENCES).map(|it| remark::footnotes(it)).collect();
    if entries.len() > MAX_SENTENCES {
        all.unread.push(format!("Its options after the first {MAX_SENTENCES}"));
    }
    let mut read = Vec::new();
    for (place, (body, _)) in parts.iter().enumerate().filter(|(_, (body, _))| !body.is_empty()) {
        match sentence::read(body, &names, &mut all.budgets) {
            Some(offers) => read.extend(offers.into_iter().map(|offer| (place, offer))),
            None => all.unread.push(names.mentioned(body, "An option")),
        }
    }
    for (place, (_, footnotes)) in parts.iter().enumerate() {
        for footnote in footnotes {
            let is_marked = read.iter().any(|(_, offer)| offer.is_marked(footnote.stars));
            let meant = read
                .iter_mut()
                .filter(|(own, it)| if is_marked { it.is_marked(footnote.stars) } else { *own == place });
            let mut meant: Vec<_> = meant.map(|(_, offer)| offer).collect();
            if footnote.apply(&mut meant, &names, &mut all.budgets).is_none() {
                let offered = meant.iter().flat_map(|offer| offer.marked(footnote.stars)).collect::<Vec<_>>();
                all.unread.push(names.mentioned(&offered.join(", "), "A limit"));
            }
        }
    }
    all.options = read.into_iter().flat_map(|(_, offer)| offer.options(&names, &mut all.budgets)).collect();
    all
}

/// A text on one line, with one kind of bullet, hyphen and apostrophe.
fn tidy(marked: &str) -> String {
    let letter = |letter| match letter {
        '■' | '▪' | '▫' | '•' | '\u{7}' => '◦',
        '‐' | '‑' => '-',
        '\'' => '’',
        other => other,
    };
    let text: String = marked.chars().take(MAX_LETTERS).map(letter).collect();
    text.replace("<br>", " ")
        .replace("&x20;", " ")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .trim_start_matches(['◦', ' '])
        .to_owned()
}
