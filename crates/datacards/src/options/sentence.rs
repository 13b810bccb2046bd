//! One sentence of options: who can do what, and how often.

use attrition_rulebook::{Allowance, Budget, WargearOption};

use super::{Names, remark};
use crate::words::counted;

/// An option as a sentence states it, before its footnotes are applied.
#[derive(Clone, Default)]
pub struct Offer {
    pub option: WargearOption,
    /// The sets of which the model gives up one.
    pub instead_of: Vec<Vec<String>>,
    /// The stars after the sentence, and after each choice.
    stars: usize,
    choice_stars: Vec<usize>,
}

impl Offer {
    pub fn is_marked(&self, stars: usize) -> bool {
        self.stars == stars || self.choice_stars.contains(&stars)
    }

    /// The wargear that a footnote is about: that of the choices with its mark, or else of all.
    pub fn marked(&self, stars: usize) -> Vec<String> {
        let has_own = self.choice_stars.contains(&stars);
        let choices = self.option.choices.iter().enumerate();
        let meant = choices.filter(|(place, _)| !has_own || self.choice_stars.get(*place) == Some(&stars));
        meant.filter_map(|(_, choice)| choice.first().cloned()).collect()
    }

    /// One option for each thing that can be given up. They share the sentence's limit.
    pub fn options(mut self, names: &Names, budgets: &mut Vec<Budget>) -> Vec<WargearOption> {
        let is_held = |set: &Vec<String>| names.starting(&self.option.models, set) > 0;
        // A model that could give up either can as well give up the one that it starts with.
        if self.instead_of.iter().any(is_held) {
            self.instead_of.retain(is_held);
        }
        if let Some(most) = self.option.most.filter(|_| self.instead_of.len() > 1) {
            budgets.push(Budget { items: self.marked(0), most, per_model: false });
        }
        // "If it has no kettle, it can take one" allows one kettle.
        let taken = self.option.choices.concat();
        budgets
            .extend(self.option.lacks.extract_if(.., |name| taken.contains(name)).map(|it| remark::one_each(vec![it])));
        let option = |replaces: Vec<String>| {
            let needs = self.option.needs.iter().filter(|name| !replaces.contains(name)).cloned().collect();
            WargearOption { replaces, needs, ..self.option.clone() }
        };
        self.instead_of.iter().cloned().map(option).collect()
    }
}

fn stars(text: &str) -> usize {
    text.split(|it| it != '*').map(str::len).max().unwrap_or(0)
}

fn strip_any<'a>(text: &'a str, starts: &[&str]) -> Option<&'a str> {
    starts.iter().find_map(|start| text.strip_prefix(start))
}

fn split_any<'a>(text: &'a str, joints: &[&str]) -> Option<(&'a str, &'a str)> {
    joints.iter().find_map(|joint| text.split_once(joint))
}

/// The options of a sentence, if all of it can be read.
pub fn read(text: &str, names: &Names, budgets: &mut Vec<Budget>) -> Option<Vec<Offer>> {
    let (text, mut offer) = (text.to_lowercase(), Offer::default());
    let rest = condition(&text, names, &mut offer)?;
    let mut found = Vec::new();
    let offers = match rest.strip_prefix('◦') {
        Some(list) => list.split('◦').map(|it| clause(it.trim(), names, offer.clone(), &mut found)).collect(),
        None => either(rest, names, &offer, &mut found),
    };
    offers.inspect(|_| budgets.append(&mut found))
}

/// Reads "It can do this, or can do that", of which a model does one, or else a plain clause.
fn either(text: &str, names: &Names, offer: &Offer, budgets: &mut Vec<Budget>) -> Option<Vec<Offer>> {
    let Some((first, second)) = text.split_once(" or can ") else {
        return Some(vec![clause(text, names, offer.clone(), budgets)?]);
    };
    let second = format!("{} can {second}", first.split_once(" can ")?.0);
    let both = vec![clause(first, names, offer.clone(), budgets)?, clause(&second, names, offer.clone(), budgets)?];
    let mut items: Vec<String> = both.iter().flat_map(|offer| offer.marked(0)).collect();
    items.dedup();
    budgets.extend(both[0].option.most.map(|most| Budget { items: items.clone(), most, per_model: false }));
    budgets.push(remark::one_each(items));
    Some(both)
}

/// Reads "For every 5 models in this unit," and its kind, and gives the rest.
fn condition<'a>(text: &'a str, names: &Names, offer: &mut Offer) -> Option<&'a str> {
    let Some((start, rest)) =
        text.split_once([',', ':']).filter(|_| strip_any(text, &["for ", "if ", "lf "]).is_some())
    else {
        return Some(text);
    };
    if let Some(every) = start.strip_prefix("for every ") {
        offer.option.most = Some(Allowance { count: 1, per: Some(counted(every)?.0).filter(|&per| per > 0) });
    } else if let Some(size) = start.strip_prefix("if this unit contains ") {
        let (count, rest) = counted(size.trim_start_matches("only "))?;
        let is_most = rest.starts_with("or fewer") || size.starts_with("only");
        offer.option.sizes = Some(if is_most { [0, count] } else { [count, u32::MAX] });
    } else {
        let (who, has) = start.get(3..)?.split_once(" is ")?;
        offer.option.models = names.models(who)?;
        carrying(has, names, &mut offer.option)?;
    }
    Some(rest.trim())
}

/// Reads "equipped with a kettle" or "not equipped with a kettle".
fn carrying(text: &str, names: &Names, option: &mut WargearOption) -> Option<()> {
    match text.strip_prefix("not equipped with ") {
        Some(lacks) => option.lacks.extend(names.alternatives(lacks)?.concat()),
        None => option.needs.extend(names.list(text.strip_prefix("equipped with ")?)?),
    }
    Some(())
}

fn clause(text: &str, names: &Names, mut offer: Offer, budgets: &mut Vec<Budget>) -> Option<Offer> {
    let (text, asides) = remark::asides(text);
    let (head, list) = text.split_once([':', '◦']).unwrap_or((&text, ""));
    offer.stars = stars(head).max(stars(list.split(|it: char| it == '◦' || it.is_alphanumeric()).next()?));
    let head = head.replace('*', "");
    let (subject, action) = head.trim_end_matches(['.', ' ']).split_once(" can ")?;
    let action = action.trim_start_matches("each ");
    let (subject, given, taken) = if let Some(taken) = strip_any(action, &["be replaced with", "be replaced"]) {
        let (subject, given) = owner(subject, names)?;
        (subject, Some(given), taken)
    } else if let Some((given, taken)) = action
        .strip_prefix("have ")
        .and_then(|it| split_any(it, &[" can be replaced with", " replaced with", " replaced"]))
    {
        (subject, Some(given), taken)
    } else if let Some(rest) = action.strip_prefix("replace ") {
        let (given, taken) = rest.split_once(" with")?;
        (subject, Some(given), taken)
    } else {
        (subject, None, strip_any(action, &["be equipped with", "be equipped", "have", "take"])?)
    };
    let each = strip_any(subject, &["any number of this model", "each of this model"]).is_some();
    if !each {
        who(subject, names, &mut offer.option)?;
    }
    let one_by_one =
        given.and_then(|it| it.strip_prefix("each ")).map(|it| it.trim_end_matches(" it is equipped with"));
    offer.instead_of = match one_by_one.or(given) {
        Some(given) => names.given_up(given.trim_start_matches("one of "), &offer.option.models)?,
        None => vec![Vec::new()],
    };
    if each || one_by_one.is_some() || head.contains("can each be replaced") {
        // "Its 2 kettles can each be replaced" takes them one at a time.
        offer.instead_of.iter_mut().for_each(Vec::dedup);
        offer.option.each = Some(names.starting(&offer.option.models, offer.instead_of.first()?)).filter(|&it| it > 1);
    }
    choices(taken.trim(), list, names, &mut offer, budgets)?;
    for (before, aside) in asides {
        let choice = text[..before].matches('◦').count().checked_sub(1).and_then(|it| offer.option.choices.get(it));
        let choice = choice.cloned();
        remark::apply_aside(&aside, choice, &mut offer, names, budgets)?;
    }
    Some(offer)
}

/// Splits "the Foreman’s spanner". The wargear's own name may have an apostrophe too.
fn owner<'a>(text: &'a str, names: &Names) -> Option<(&'a str, &'a str)> {
    let marks = text.match_indices("’s ").chain(text.match_indices("’ "));
    let splits = marks.map(|(at, mark)| (&text[..at], &text[at + mark.len()..]));
    let mut splits = splits.chain(text.strip_prefix("its ").map(|given| ("it", given)));
    let exact = splits.clone().find(|(_, given)| names.alternatives(given).is_some());
    exact.or_else(|| splits.next())
}

/// Reads "Up to 2 Tinkers equipped with a kettle".
fn who(text: &str, names: &Names, option: &mut WargearOption) -> Option<()> {
    let clause = [" that is ", " not equipped ", " equipped "].iter().find_map(|start| text.find(start));
    let (text, clause) = text.split_at(clause.unwrap_or(text.len()));
    if !clause.is_empty() {
        carrying(clause.trim_start().trim_start_matches("that is "), names, option)?;
    }
    let is_unit = text == "this unit" || text == "it" && option.needs.is_empty() && option.lacks.is_empty();
    let number = counted(strip_any(text, &["up to ", "up "]).unwrap_or(text)).or(is_unit.then_some((1, "")));
    let models = match number {
        Some((count, models)) => {
            option.most = Some(Allowance { count, per: option.most.and_then(|most| most.per) });
            models
        }
        None if text == "it" => return Some(()),
        None => {
            option.all = text.starts_with("all ");
            strip_any(
                text,
                &["any number of ", "any numbers of ", "all ", "each ", "every ", "any ", "the ", "this ", "an ", "a "],
            )?
        }
    };
    option.models = names.models(models)?;
    Some(())
}

/// Reads what is taken: "1 kettle", or "up to two of the following" with its `list`.
fn choices(text: &str, list: &str, names: &Names, offer: &mut Offer, budgets: &mut Vec<Budget>) -> Option<()> {
    let mut listed = Vec::new();
    for line in lines(list) {
        for choice in names.alternatives(&line)? {
            listed.push(choice);
            offer.choice_stars.push(stars(&line));
        }
    }
    let (option, one_of) = (&mut offer.option, ["one of the following", "1 of the following"]);
    let (up_to, text) =
        text.strip_prefix("up to ").and_then(counted).map_or((None, text), |(most, rest)| (Some(most), rest));
    let is_any = text.starts_with("any of the following");
    if up_to.is_some() || is_any {
        let count = up_to.unwrap_or(u32::try_from(listed.len()).ok()?);
        option.each = Some(count * option.each.unwrap_or(1)).filter(|&it| it > 1);
        option.most = option.most.map(|most| Allowance { count: most.count * count, ..most });
        if is_any || text.contains("cannot take duplicates") {
            budgets.extend(listed.iter().map(|choice| remark::one_each(choice[..1].to_vec())));
        }
    }
    option.choices = if listed.is_empty() {
        names.alternatives(text)?
    } else if let Some((other, _)) = text.split_once("two different weapons") {
        let pairs =
            listed.iter().enumerate().flat_map(|(at, one)| listed[..at].iter().map(|it| [&one[..], it].concat()));
        offer.choice_stars.clear();
        let other = other.trim_end_matches("or ").trim_start_matches("either ");
        pairs.chain(if other.is_empty() { None } else { Some(names.list(other)?) }).collect()
    } else if let Some((also, _)) = split_any(text, &one_of).filter(|(also, _)| !also.is_empty()) {
        let also = names.list(also.strip_suffix(" and ")?)?;
        listed.iter().map(|choice| [&also[..], choice].concat()).collect()
    } else {
        let is_plain =
            text.is_empty() || is_any || strip_any(text, &one_of).or(text.strip_prefix("of the following")).is_some();
        is_plain.then_some(listed)?
    };
    Some(())
}

/// A list's lines. Some lists have lost their bullets, but each line still starts with a number.
fn lines(list: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in list.replace('◦', " ◦ ").split_whitespace() {
        let is_joined = lines.last().is_some_and(|line| [" and", ",", " or"].iter().any(|end| line.ends_with(end)));
        if word == "◦" || word.parse::<u32>().is_ok() && !is_joined {
            lines.push(String::new());
        }
        lines.last_mut().filter(|_| word != "◦").into_iter().for_each(|line| line.extend([" ", word]));
    }
    lines.retain(|line| line.contains(char::is_alphabetic));
    lines
}
