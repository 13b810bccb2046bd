//! The limits that footnotes and brackets put on options.

use attrition_rulebook::{Allowance, Budget};

use super::{Names, sentence::Offer};
use crate::words::words;

/// A footnote.
pub struct Remark {
    /// The length of its mark.
    pub stars: usize,
    text: String,
}

/// A sentence, and the footnotes that follow it. Older files have lost their marks.
pub fn footnotes(entry: &str) -> (&str, Vec<Remark>) {
    let is_start = |&(at, _): &(usize, char)| {
        let (before, rest) = entry.split_at(at);
        let is_apart = before.is_empty() || before.ends_with(' ');
        let is_marked = rest.starts_with('*') && rest.trim_start_matches(['*', ' ']).starts_with(char::is_uppercase);
        let openings = [
            "You cannot",
            "That ",
            "This model cannot",
            "This model can only",
            "This weapon",
            "The profile",
            "The rules",
            "The same",
            "These ",
            "A model",
            "No model",
            "Maximum",
            "To a max",
            "Designer",
        ];
        let is_unmarked = openings.iter().any(|it| rest.starts_with(it)) || rest.starts_with("This model’s") && at > 0;
        is_apart && (is_marked || is_unmarked && !before.trim_end().ends_with(['*', '◦']))
    };
    let mut starts: Vec<usize> = entry.char_indices().filter(is_start).map(|(at, _)| at).collect();
    // A mark may be followed by the star of an italic text.
    starts.dedup_by(|next, last| entry[*last..*next].trim_matches(['*', ' ']).is_empty());
    let ends = starts.iter().skip(1).copied().chain([entry.len()]);
    let remark = |(&start, end): (&usize, usize)| {
        let text = &entry[start..end];
        Remark { stars: (text.len() - text.trim_start_matches('*').len()).max(1), text: text.to_lowercase() }
    };
    (entry[..starts.first().copied().unwrap_or(entry.len())].trim(), starts.iter().zip(ends).map(remark).collect())
}

/// A text without what it has in brackets, and each of those with the place where it stood.
pub fn asides(text: &str) -> (String, Vec<(usize, String)>) {
    let (mut pieces, mut asides) = (text.split('('), Vec::new());
    let mut rest = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (aside, after) = piece.split_once(')').unwrap_or((piece, ""));
        rest.truncate(rest.trim_end().len());
        asides.push((rest.len(), aside.to_owned()));
        rest.push_str(after);
    }
    (rest, asides)
}

/// At most one of these on a model.
pub fn one_each(items: Vec<String>) -> Budget {
    Budget { items, most: Allowance { count: 1, per: None }, per_model: true }
}

/// Applies what stands in brackets after a sentence, or after this `choice` of it.
pub fn apply_aside(
    text: &str,
    choice: Option<Vec<String>>,
    offer: &mut Offer,
    names: &Names,
    budgets: &mut Vec<Budget>,
) -> Option<()> {
    match choice {
        Some(choice) if text.contains("duplicates of this") => budgets.push(one_each(choice)),
        // A choice that gives a weapon back keeps it anyway.
        Some(_) if text.contains("cannot be replaced") => {}
        _ => Remark { stars: usize::MAX, text: text.to_owned() }.apply(&mut [offer], names, budgets)?,
    }
    Some(())
}

impl Remark {
    /// Applies it to the options that it is about, if it can be read.
    pub fn apply(&self, offers: &mut [&mut Offer], names: &Names, budgets: &mut Vec<Budget>) -> Option<()> {
        let text = words(&self.text).join(" ");
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        let mut marked: Vec<String> = offers.iter().flat_map(|offer| offer.marked(self.stars)).collect();
        marked.sort();
        marked.dedup();
        let number =
            |after: &str| text.split_once(after)?.1.split(' ').next()?.parse::<u32>().ok().filter(|&it| it > 0);
        if text.is_empty() || says(&["designers note", "can be found on", "this weapon cannot be replaced"]) {
        } else if says(&["cannot be replaced", "cannot then be replaced"]) {
            for offer in offers {
                offer.option.needs.extend(names.within(&text));
            }
        } else if says(&["duplicates are not allowed", "cannot select the same"]) {
            let count =
                if says(&["more than once", "not allowed"]) { 1 } else { says(&["more than twice"]).then_some(2)? };
            let alike = Allowance { count, per: number("contains ").map(|twice| twice.div_ceil(2)) };
            for offer in offers {
                offer.option.alike = Some(alike);
            }
        } else if says(&["two ranged weapons"]) {
            let is_allowed = |choice: &Vec<String>| {
                let guns: Vec<bool> = choice.iter().filter_map(|name| names.is_pistol(name)).collect();
                !matches!(guns[..], [one, other] if one == other)
            };
            for offer in offers {
                offer.option.choices.retain(is_allowed);
            }
        } else if says(&["one of these", "both of these", "on the same model"]) {
            budgets.push(one_each(marked));
        } else if says(&["duplicates of", "maximum 1 per model", "maximum one per model"]) {
            budgets.extend(marked.into_iter().map(|name| one_each(vec![name])));
        } else if let Some(per) = number("maximum of 1 per ") {
            let most = Allowance { count: 1, per: Some(per) };
            budgets.extend(marked.into_iter().map(|name| Budget { items: vec![name], most, per_model: false }));
        } else if says(&["with both"]) {
            budgets.push(one_each(Some(names.within(&text)).filter(|both| both.len() == 2)?));
        } else {
            let limited =
                Some(names.within(&text)).filter(|it| !it.is_empty() && says(&["more than one", "more than 1"]))?;
            budgets.extend(limited.into_iter().map(|name| one_each(vec![name])));
        }
        Some(())
    }
}
