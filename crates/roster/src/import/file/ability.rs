//! The abilities that are part of a model's stats: invulnerable saves, Feel No Pain and Damaged.

use attrition::{
    dice::Target,
    wh40k::{Ability, Effect, Limit, ModelGroup, Role, RuleKind, Save, Scope},
};

use super::tree::Node;
use crate::import::reading::Text;

/// Text without the marks for bold and small capitals.
pub fn plain(text: &str) -> String {
    text.replace(['^', '*'], "")
}

/// An ability's text in lower case.
pub fn description(profile: Node) -> String {
    plain(profile.all("characteristics").last().map_or("", |cell| cell.text("$text"))).to_lowercase()
}

/// A rule or an ability with its text as printed, whose marks say which words are keywords.
pub fn text(kind: RuleKind, node: Node) -> Text {
    let words =
        node.all("characteristics").last().map_or_else(|| node.description(), |cell| cell.text("$text")).to_owned();
    Text { kind, name: node.name().to_owned(), words }
}

/// Each roll such as "4+" in the text, with the words up to the next one.
fn rolls(text: &str) -> Vec<(Target, &str)> {
    let starts = text.match_indices('+').filter_map(|(at, _)| at.checked_sub(1));
    let starts: Vec<(usize, Target)> = starts.filter_map(|at| Some((at, text.get(at..=at)?.parse().ok()?))).collect();
    let ends = starts.iter().skip(1).map(|&(at, _)| at).chain([text.len()]);
    starts.iter().zip(ends).map(|(&(start, roll), end)| (roll, &text[start..end])).collect()
}

/// The saves in "4+", "5+ (Ranged)" or "a 6+ invulnerable save, and a 4+ against melee attacks".
pub fn invulnerable_saves(text: &str) -> Vec<Ability> {
    let save = |(roll, words): (Target, &str)| {
        let scope = scope(words);
        let save =
            Ability { limits: scope.map(Limit::Scope).into_iter().collect(), ..Effect::Invulnerable(roll).into() };
        (scope.is_some() || !has_condition(words)).then_some(save)
    };
    rolls(&text.to_lowercase()).into_iter().filter_map(save).collect()
}

fn scope(words: &str) -> Option<Scope> {
    [Scope::Ranged, Scope::Melee, Scope::Psychic].into_iter().find(|scope| words.contains(scope.word()))
}

/// Whether the sentence of a roll goes on to limit it.
fn has_condition(words: &str) -> bool {
    let sentence = words.split('.').next().unwrap_or_default();
    [" against ", " while ", " if "].iter().any(|word| sentence.contains(word))
}

/// Gives a group an ability. A plain invulnerable save goes in its stat line.
pub fn give(group: &mut ModelGroup, ability: Ability) {
    match ability.effect {
        Effect::Invulnerable(roll) if ability.limits.is_empty() => {
            group.invulnerable = Save(Some(group.invulnerable.0.map_or(roll, |known| known.min(roll))));
        }
        Effect::Damaged(wounds) if wounds.get() >= group.wounds.get() => {}
        _ if group.abilities.contains(&ability) => {}
        _ => group.abilities.push(ability),
    }
}

/// A core rule that is all in its name, such as "Feel No Pain 5+" or "Stealth".
pub fn named(name: &str) -> Option<Ability> {
    name.parse::<Ability>()
        .ok()
        .filter(|ability| ability.effect.role() != Role::Attack && ability.gift.is_none() && !ability.on_enemy)
}

/// What an ability profile always gives, and whether that is the whole of it.
pub fn unconditional(name: &str, text: &str) -> (Vec<Ability>, bool) {
    let heading = name.trim_start_matches('*').to_lowercase();
    let abilities = if heading.starts_with("invulnerable save") {
        invulnerable_saves(if rolls(text).is_empty() { &heading } else { text })
    } else if heading.starts_with("damaged") && text.contains("subtract 1 from the hit") {
        let wounds = heading.rsplit(|c: char| !c.is_ascii_digit()).find_map(|number| number.parse().ok());
        wounds.map(Effect::Damaged).map(Ability::from).into_iter().collect()
    } else if heading == "feel no pain" && !text.contains("against") {
        rolls(text).into_iter().take(1).map(|(roll, _)| Effect::FeelNoPain(roll).into()).collect()
    } else {
        named(name).into_iter().collect()
    };
    let is_skipped = heading.starts_with("invulnerable save") && abilities.len() < rolls(text).len();
    let whole = !abilities.is_empty()
        && !is_skipped
        && !["halve", "re-roll", "first time"].iter().any(|more| text.contains(more));
    (abilities, whole)
}
