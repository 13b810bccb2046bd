//! Reads every rule in a folder of Game Datacards files, and compares each reading with the rulebook's.
//!
//! `cargo run -p attrition-reader --example measure -- FOLDER [--unread]`

mod data;
mod meaning;

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    path::Path,
};

use attrition_reader::{Context, Kind, Line, Reading, fingerprint, read};
use data::{Book, Faction, Outcome, Row, Rule};

#[derive(Default)]
struct Tally {
    texts: u32,
    understood: u32,
    /// By the rulebook, these bear on the odds.
    bearing: u32,
    bearing_read: u32,
    /// Understood, and in the rulebook.
    compared: u32,
    different: u32,
    reach: u32,
}

fn row(line: &Line) -> Row {
    let Line { only, to, others, option, needs, wounds, .. } = line.clone();
    let does = line.does.iter().map(ToString::to_string).collect();
    Row { only, to, others, option, needs, does, wounds, ..Row::default() }
}

fn show(label: &str, rows: &[Row]) {
    if rows.is_empty() {
        println!("  {label}: no effect");
    }
    for row in rows {
        let lists = [("only", &row.only), ("to", &row.to)].map(|(name, list)| (name, list.join(", ")));
        let texts =
            [("needs", &row.needs), ("option", &row.option), ("wounds", &row.wounds), ("missing", &row.missing)];
        let fields = lists.into_iter().chain(texts.map(|(name, text)| (name, text.clone().unwrap_or_default())));
        let fields: Vec<String> =
            fields.filter(|(_, text)| !text.is_empty()).map(|(name, text)| format!(" | {name}={text}")).collect();
        let effects = row.does.join("; ");
        println!("  {label}: {effects}{}{}", fields.concat(), if row.others { " | others" } else { "" });
    }
}

fn reading(faction: &Faction, rule: &Rule) -> Reading {
    let sheet = rule.sheet.map(|at| &faction.sheets[at]);
    let armed = sheet.map_or(&faction.sheets[..], std::slice::from_ref);
    let weapons: Vec<String> = armed.iter().flat_map(|sheet| sheet.guns.iter().chain(&sheet.blades)).cloned().collect();
    let keywords: BTreeSet<&String> = faction.sheets.iter().flat_map(|sheet| &sheet.keywords).collect();
    let context = Context {
        leader: sheet.is_some_and(|sheet| sheet.leader),
        weapons: &weapons,
        models: sheet.map_or(&[], |sheet| &sheet.models),
        keywords: &keywords.into_iter().cloned().collect::<Vec<_>>(),
    };
    read(rule.kind, &rule.text, &context)
}

fn measure(faction: &Faction, rule: &Rule, expected: Option<&[Row]>, tally: &mut Tally, lists_unread: bool) {
    let heading = format!("{}, {:?} “{}”", faction.file, rule.kind, rule.name);
    let text = || rule.text.replace("**", "").split_whitespace().collect::<Vec<_>>().join(" ");
    let bears = expected.is_some_and(|rows| !rows.is_empty());
    tally.texts += 1;
    tally.bearing += u32::from(bears);
    let rows: Vec<Row> = match reading(faction, rule) {
        Reading::NoEffect => Vec::new(),
        Reading::Lines(lines) => lines.iter().map(row).collect(),
        Reading::NotUnderstood(reason) if lists_unread => {
            let is_whole = expected.is_some_and(|rows| rows.iter().all(|row| row.missing.is_none()));
            let status = if bears { ["not modelled", "modelled"][usize::from(is_whole)] } else { "no rows" };
            return println!("UNREAD {heading} ({status}) {reason}\n  text: {}", text());
        }
        Reading::NotUnderstood(_) => return,
    };
    tally.understood += 1;
    let Some(expected) = expected else { return };
    tally.compared += 1;
    tally.bearing_read += u32::from(bears && !rows.is_empty());
    let bearer = rule.sheet.map(|at| &faction.sheets[at]);
    let sheets = meaning::differences([&rows, expected], rule.kind, bearer, &faction.sheets);
    let lacks = expected.iter().any(|row| row.missing.is_some()) || rows.is_empty() != expected.is_empty();
    if sheets.is_empty() && !lacks {
        return;
    }
    let is_of_reach = !lacks && sheets.iter().all(|&(_, is_of_reach)| is_of_reach);
    *(if is_of_reach { &mut tally.reach } else { &mut tally.different }) += 1;
    let example = sheets.first().map(|(name, _)| format!(", as for {name}")).unwrap_or_default();
    println!("{} {heading}{example}\n  text: {}", if is_of_reach { "REACH" } else { "DIFFERS" }, text());
    show("reader", &rows);
    show("rulebook", expected);
}

fn main() -> Outcome<()> {
    let folder = env::args().nth(1).ok_or("usage: measure FOLDER [--unread]")?;
    let lists_unread = env::args().any(|argument| argument == "--unread");
    let books = data::books()?;
    let mut tallies: BTreeMap<Kind, Tally> = BTreeMap::new();
    let mut seen = BTreeSet::new();
    for faction in data::factions(Path::new(&folder))? {
        let prints: Vec<String> = faction.rules.iter().map(|rule| fingerprint(&rule.text)).collect();
        let rows = |book: &Book, at: usize| {
            let rule = &faction.rules[at];
            book.rows(rule, &prints[at], rule.sheet.map(|at| &faction.sheets[at]))
        };
        let known = |book: &Book| (0..prints.len()).filter(|&at| rows(book, at).is_some()).count();
        let (number, book) = books.iter().enumerate().max_by_key(|(_, book)| known(book)).ok_or("no rulebook")?;
        for (at, rule) in faction.rules.iter().enumerate() {
            let expected = rows(book, at);
            if seen.insert((number, rule.kind, prints[at].clone(), rule.name.clone(), expected.is_some())) {
                measure(&faction, rule, expected.as_deref(), tallies.entry(rule.kind).or_default(), lists_unread);
            }
        }
    }
    let share = |part: u32, whole: u32| {
        format!("{part} of {whole} ({:.1}%)", 100.0 * f64::from(part) / f64::from(whole.max(1)))
    };
    println!(
        "\n| Kind | Understood | Read, of those that bear on the odds | Different | Different in reach alone |\n|---|---|---|---|---|"
    );
    for (kind, tally) in &tallies {
        let (understood, read) = (share(tally.understood, tally.texts), share(tally.bearing_read, tally.bearing));
        println!("| {kind:?} | {understood} | {read} | {} | {} |", share(tally.different, tally.compared), tally.reach);
    }
    let total = |count: fn(&Tally) -> u32| tallies.values().map(count).sum();
    println!("\nDifferent in all: {}", share(total(|tally| tally.different), total(|tally| tally.compared)));
    Ok(())
}
