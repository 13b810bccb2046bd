//! Keywords, and the names of models, weapons and other rules.

use std::collections::BTreeMap;

use winnow::{
    Parser,
    combinator::{preceded, repeat, separated},
    error::EmptyError,
    stream::Stream,
};

use super::phrase::{Input, Parsed, eat, ensure, is_next, maybe, need, say};
use crate::{
    Context,
    syntax::Keywords,
    token::{Token, plain_letters},
};

/// Keywords that a rule of any faction may ask of its enemy.
const CORE: &str = "Aircraft, Battleline, Beasts, Chaos, Character, Daemon, Dedicated Transport, Epic Hero, Fly, \
    Fortification, Grenades, Imperium, Infantry, Jump Pack, Monster, Mounted, Psyker, Smoke, Swarm, Terminator, \
    Titanic, Towering, Transport, Vehicle, Walker";

const FACTIONS: &str = "Adepta Sororitas, Adeptus Astartes, Adeptus Custodes, Adeptus Mechanicus, Aeldari, \
    Agents of the Imperium, Astra Militarum, Asuryani, Chaos Knights, Death Guard, Drukhari, Emperor’s Children, \
    Genestealer Cults, Grey Knights, Heretic Astartes, Imperial Knights, Leagues of Votann, Legiones Daemonica, \
    Necrons, Orks, Thousand Sons, Tyranids, T’au Empire, World Eaters";

const LONGEST_NAME: usize = 8;

/// Names by their bare letters.
type Index<'a> = BTreeMap<String, &'a str>;

#[derive(Debug)]
pub struct Names<'a> {
    keywords: Index<'a>,
    weapons: Index<'a>,
    models: Index<'a>,
    /// The faction's keywords are not known, so capitals must show them.
    guesses: bool,
}

impl<'a> Names<'a> {
    pub fn new(context: &Context<'a>) -> Self {
        let given = |names: &'a [String]| names.iter().map(String::as_str);
        let entry = |name: &'a str| (plain_letters(name), name);
        let keywords = given(context.models).chain(given(context.keywords));
        let weapon = |profile: &'a str| [profile.split(" – ").flat_map(|name| name.split(" - ")).next(), Some(profile)];
        // Some profiles are called only "melee" or "ranged".
        let is_name = |name: &&str| !["melee", "ranged"].contains(&plain_letters(name).as_str());
        Self {
            keywords: keywords.chain(CORE.split(", ")).chain(FACTIONS.split(", ")).map(entry).collect(),
            weapons: given(context.weapons).flat_map(weapon).flatten().filter(is_name).map(entry).collect(),
            models: given(context.models).map(entry).collect(),
            guesses: context.keywords.is_empty(),
        }
    }
}

/// Whether a keyword is one that some unit has, as far as is known.
pub fn is_known(input: &Input, keyword: &str) -> bool {
    input.state.guesses || input.state.keywords.contains_key(&plain_letters(keyword))
}

pub fn is_core(keyword: &str) -> bool {
    CORE.split(", ").any(|core| core == keyword)
}

/// Whether every model of an army has the keyword, so that no leader can lack it.
pub fn is_faction(keyword: &str) -> bool {
    FACTIONS.split(", ").any(|faction| faction == keyword)
}

/// The longest name that `tokens` start with, singular or plural, and its length.
fn longest<'a>(index: &Index<'a>, tokens: &[Token]) -> Option<(&'a str, usize)> {
    let (mut key, mut found) = (String::new(), None);
    for (token, length) in tokens.iter().zip(1..=LONGEST_NAME) {
        let more = plain_letters(&token.word);
        if more.is_empty() {
            // A dash stands between a weapon and its profile.
            if token.word == "•" && length > 1 {
                continue;
            }
            break;
        }
        key.push_str(&more);
        let singular = key.strip_suffix('s').filter(|_| token.word != "'s");
        let name = index.get(&key).or_else(|| index.get(singular?)).or_else(|| index.get(&format!("{key}s")));
        found = name.filter(|_| token.word != "'s").map(|&name| (name, length)).or(found);
    }
    found
}

pub fn weapon(input: &mut Input) -> Parsed<String> {
    let (name, length) = longest(&input.state.weapons, input.input).ok_or(EmptyError)?;
    input.next_slice(length);
    Ok(name.to_owned())
}

/// One of the datasheet's own models, which another datasheet may be named after.
pub fn model(input: &mut Input) -> Parsed<String> {
    let (name, length) = longest(&input.state.models, input.input).ok_or(EmptyError)?;
    input.next_slice(length);
    Ok(name.to_owned())
}

fn title(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

pub fn keyword(input: &mut Input) -> Parsed<String> {
    let (tokens, names) = (input.input, input.state);
    if let Some((name, length)) = longest(&names.keywords, tokens) {
        input.next_slice(length);
        return Ok(name.to_owned());
    }
    let is_capitals = |at: &usize| {
        let written = &tokens[*at].written;
        let shouts =
            written.len() > 2 && written != "AND" && written.chars().all(|c| c.is_uppercase() || "-'".contains(c));
        shouts && longest(&names.keywords, &tokens[*at..]).is_none()
    };
    let length = (0..tokens.len().min(LONGEST_NAME)).take_while(is_capitals).count();
    ensure(length > 0)?;
    Ok(input.next_slice(length).iter().map(|token| title(&token.word)).collect::<Vec<_>>().join(" "))
}

/// Keywords side by side, which are all needed.
fn run(input: &mut Input) -> Parsed<Vec<String>> {
    repeat(1..=6, keyword).parse_next(input)
}

/// "A B, C or D", or "A B/C".
pub fn keywords(input: &mut Input) -> Parsed<Keywords> {
    let mut alternatives = vec![run(input)?];
    let slashed = is_next(input, "/");
    let more = || preceded(say("/|[unit*] (, or|, and|,|or|and)"), run);
    while let Some(run) = maybe(input, more()).filter(|_| alternatives.len() < 12) {
        alternatives.push(run);
    }
    // In "Infantry/Mounted Tinkers Psyker" and "Tinkers Psyker/Daemon", the slash joins single keywords.
    match alternatives.as_mut_slice() {
        [left, right] if slashed && left.len() == 1 && right.len() > 1 => left.extend_from_slice(&right[1..]),
        [left, right] if slashed && right.len() == 1 && is_core(&right[0]) => {
            right.splice(..0, left.iter().take(left.len() - 1).cloned());
        }
        _ => {}
    }
    // A keyword that no datasheet has is given by some other rule, which alone knows to whom.
    ensure(alternatives.iter().any(|all| all.iter().all(|name| is_known(input, name))))?;
    Ok(alternatives)
}

/// Keywords of which any one is enough.
pub fn any_keyword(input: &mut Input) -> Parsed<Vec<String>> {
    let item = |input: &mut Input| {
        eat(input, "(unit*|model*) (that can|with the)");
        let name = keyword(input)?;
        eat(input, "unit*|model*|keyword*");
        Ok(name)
    };
    separated(1..=12, item, say("/|, or|, and|,|or|and")).parse_next(input)
}

/// "(excluding A and B units)".
pub fn exclusion(input: &mut Input) -> Parsed<Vec<String>> {
    need(input, "{ excluding")?;
    let names = any_keyword(input)?;
    need(input, "}")?;
    Ok(names)
}

/// The name of something that another rule defines, which its capitals show.
pub fn proper_name(input: &mut Input) -> Parsed<String> {
    let tokens = input.input;
    let is_capital = |at: usize| tokens.get(at).is_some_and(|token| token.written.starts_with(char::is_uppercase));
    let belongs = |&at: &usize| is_capital(at) || at > 0 && tokens[at].word == "of" && is_capital(at + 1);
    let length = (0..tokens.len().min(5)).take_while(belongs).count();
    ensure(length > 0)?;
    Ok(input.next_slice(length).iter().map(|token| token.written.as_str()).collect::<Vec<_>>().join(" "))
}

/// Words of the grammar itself, which cannot be part of a name that a rule coins.
const RESERVED: &str = "a|the|this|that|those|it|its|your|and|or|not|no|to|of|in|on|by|for|with|from|as|at|if|until|when|\
    while|within|is|are|has|have|can|cannot|must|make*|unit*|model*|target*|attack*|weapon*|objective|enemy|friendly|\
    other|ranged|melee|destroyed|selected|eligible|visible|engaged|unengaged|battle-shocked|leading|attached|closest|\
    allocated|equipped|returned|removed|improved|worsened|failed|passed|of-yours|instead|also|only|hit|re-roll|add|\
    subtract|improve|you|does|invokes|charged|set|embarked|below|affected|move|mortal|wound*|fight*|shoot*";

/// One to three plain words that a rule coins, such as "hated foe".
pub fn coined(input: &mut Input) -> Parsed<String> {
    let mut words = Vec::new();
    while let Some(token) = input.input.first()
        && words.len() < 3
        && token.word.starts_with(char::is_alphabetic)
        && !is_next(input, RESERVED)
    {
        words.push(token.written.as_str());
        input.next_token();
    }
    ensure(!words.is_empty())?;
    Ok(words.join(" "))
}
