//! Making a source's options fit to show: each said once, and none that no model can take.

use std::collections::BTreeMap;

use super::{WargearOption, describe};

/// What a choice adds to a model and takes from it.
type Change<'a> = BTreeMap<&'a str, i32>;

fn change<'a>(option: &'a WargearOption, choice: &'a [String]) -> Change<'a> {
    let (taken, given) = (choice.iter().map(|it| (it.as_str(), 1)), option.replaces.iter().map(|it| (it.as_str(), -1)));
    sum(taken.chain(given))
}

fn sum<'a>(parts: impl Iterator<Item = (&'a str, i32)>) -> Change<'a> {
    let mut total = Change::new();
    parts.for_each(|(name, by)| *total.entry(name).or_default() += by);
    total.retain(|_, by| *by != 0);
    total
}

/// Whether any number of models can take it, whatever else they carry.
fn is_free(option: &WargearOption) -> bool {
    let WargearOption { models, replaces, choices, each, .. } = option.clone();
    *option == WargearOption { models, replaces, choices, each, ..WargearOption::default() }
}

/// `plain` is what each of the `kinds` starts with. Choices that no model can take are added to `unread`.
pub fn tidy(
    mut options: Vec<WargearOption>,
    kinds: &[String],
    plain: &[Vec<String>],
    unread: &mut Vec<String>,
) -> Vec<WargearOption> {
    for option in &mut options {
        option.choices.iter_mut().chain([&mut option.replaces]).for_each(|names| names.sort());
        option.choices.sort();
        option.choices.dedup();
        let replaces = option.replaces.clone();
        option.choices.retain(|choice| *choice != replaces);
        option.models =
            kinds.iter().filter(|it| option.models.is_empty() || option.models.contains(it)).cloned().collect();
    }
    keep_to_bearers(&mut options, kinds, plain, unread);
    for place in (0..options.len()).rev() {
        // Some data gives one option twice, under old and new names of its weapons.
        let option = &options[place];
        let is_repeat = |other: &WargearOption| other == option && is_free(option) && !option.replaces.is_empty();
        if options[..place].iter().any(is_repeat) {
            options[place].choices.clear();
        }
    }
    for place in 0..options.len() {
        let option = &options[place];
        let own = option.choices.iter().filter(|choice| !is_sum(&change(option, choice), place, &options));
        options[place].choices = own.cloned().collect();
    }
    let mut merged: Vec<WargearOption> = Vec::new();
    for option in options.into_iter().filter(|option| !option.choices.is_empty()) {
        // What all models must take together excludes anything else that they must take in the same place.
        let is_rival = |known: &&mut WargearOption| {
            option.all
                && !option.replaces.is_empty()
                && **known == WargearOption { choices: known.choices.clone(), ..option.clone() }
        };
        if let Some(known) = merged.iter_mut().find(is_rival) {
            known.choices.extend(option.choices);
            continue;
        }
        let is_twin = |known: &&mut WargearOption| {
            let is_for_others = known.models.iter().all(|kind| !option.models.contains(kind));
            is_free(known)
                && is_for_others
                && **known == WargearOption { models: known.models.clone(), ..option.clone() }
        };
        match merged.iter_mut().find(is_twin) {
            Some(known) => known.models.extend(option.models),
            None => merged.push(option),
        }
    }
    for option in merged.iter_mut().filter(|option| kinds.iter().all(|kind| option.models.contains(kind))) {
        option.models.clear();
    }
    merged
}

/// Leaves each option to the kinds of model that can come by what it replaces.
fn keep_to_bearers(options: &mut [WargearOption], kinds: &[String], plain: &[Vec<String>], unread: &mut Vec<String>) {
    for (kind, plain) in kinds.iter().zip(plain) {
        let (mut within_reach, mut open) = (plain.clone(), vec![false; options.len()]);
        let can_take = |option: &WargearOption, held: &[String]| {
            let copies = |list: &[String], name| list.iter().filter(|it| *it == name).count();
            option.models.contains(kind)
                && option.replaces.iter().all(|it| copies(held, it) >= copies(&option.replaces, it))
        };
        while let Some(place) = (0..options.len()).find(|&it| !open[it] && can_take(&options[it], &within_reach)) {
            open[place] = true;
            within_reach.extend(options[place].choices.concat());
        }
        for (option, _) in options.iter_mut().zip(open).filter(|(_, open)| !open) {
            option.models.retain(|other| other != kind);
        }
    }
    for option in options.iter_mut().filter(|option| option.models.is_empty()) {
        let choices = std::mem::take(&mut option.choices);
        unread.extend(choices.iter().map(|choice| describe(option, choice)));
    }
}

/// Whether two other picks together make the same change. Some data lists each pair of a hull gun and sponsons as a
/// choice of its own, beside the sponsons, which would let a tank take those twice.
fn is_sum(whole: &Change, of: usize, options: &[WargearOption]) -> bool {
    let own = &options[of];
    let is_open =
        |option: &WargearOption| is_free(option) && own.models.iter().all(|kind| option.models.contains(kind));
    let open = options.iter().enumerate().filter(|(_, option)| is_open(option));
    let parts = open.flat_map(|(place, it)| it.choices.iter().map(move |choice| (place, change(it, choice))));
    // A part only gives and takes what the whole does.
    let is_within =
        |part: &Change| part.iter().all(|(name, by)| whole.get(name).is_some_and(|all| all * by >= by * by));
    let parts: Vec<(usize, Change)> = parts.filter(|(_, part)| is_within(part)).collect();
    parts.iter().any(|(first, one)| {
        let others = parts.iter().filter(|(second, _)| first != second || options[*first].each.is_some());
        others.into_iter().any(|(_, other)| sum(one.iter().chain(other).map(|(name, by)| (*name, *by))) == *whole)
    })
}
