//! `attrition catalogue`: the files that the page fetches. Data that fails its checks is not written.

use std::{fs, path::Path};

use attrition::{Scenario, wh40k::Edition};
use attrition_catalogue::{FACTIONS, INDEX, RULEBOOK};
use attrition_roster::{Catalogue, Faction};
use attrition_rulebook::compact;
use serde_json::json;

use crate::{
    check,
    data::{Choice, Data, Folder, Outcome, folder_of},
};

/// Each file's path in the catalogue, and its text.
type Files = Vec<(String, String)>;

/// Writes the catalogue, and says what is in it.
pub fn write(destination: &Path, choice: &Choice) -> Outcome<String> {
    let mut files: Files =
        RULEBOOK.iter().map(|&(name, toml)| (format!("rulebook/{name}.toml"), toml.into())).collect();
    let mut report = Vec::new();
    match choice.open(Edition::Eleventh)? {
        Data::BuiltIn => {
            let built_in = FACTIONS.iter().chain(&[("index", INDEX)]);
            files.extend(built_in.map(|&(name, json)| (format!("{name}.json"), json.into())));
            report.push(format!("11th: the built-in data, {} factions", FACTIONS.len()));
        }
        Data::Folder(folder) if folder.edition != Edition::Eleventh => {
            return Err("data: name 11th edition's folder; 10th's is taken from beside it".into());
        }
        Data::Folder(folder) => {
            let beside = folder_of(&folder.path.join("../.."), Edition::Tenth);
            let tenth = beside.map(|path| Folder::read(&path)).transpose()?.filter(|it| it.edition == Edition::Tenth);
            let others: Vec<Edition> = tenth.iter().map(|it| it.edition).collect();
            report.push(add(&folder, "", &others, &mut files)?);
            if let Some(tenth) = tenth {
                report.push(add(&tenth, "10th/", &[], &mut files)?);
            }
        }
    }
    files.push(("first-visit.json".into(), first_visit(&files)?));
    for (name, text) in files {
        let path = destination.join(name);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    Ok(report.join("\n"))
}

/// The scenario that the page opens on. Data that lacks its units gives none, and the page has its own example.
fn first_visit(files: &Files) -> Outcome<String> {
    let is_needed = |name: &str| Catalogue::showcase_factions().any(|id| name.strip_suffix(".json") == Some(id));
    let needed = files.iter().filter(|(name, _)| is_needed(name));
    let factions: Vec<Faction> = needed.map(|(_, json)| serde_json::from_str(json)).collect::<Result<_, _>>()?;
    let matchup = Catalogue::new(&factions).showcase();
    Ok(matchup.map_or_else(|| "null".to_owned(), |matchup| Scenario::Attack(Box::new(matchup)).to_json()))
}

fn add(folder: &Folder, prefix: &str, others: &[Edition], files: &mut Files) -> Outcome<String> {
    let converted = folder.convert_all()?;
    let faults = check::faults(&converted, folder.edition)?;
    if !faults.is_empty() {
        for fault in &faults {
            crate::terminal::complain(fault);
        }
        return Err(format!("{} fails {} checks, so nothing was written", folder.path.display(), faults.len()).into());
    }
    let factions = || converted.iter().map(|it| &it.faction);
    let date = factions().map(|it| it.date.as_str()).max().unwrap_or_default();
    let version = factions().filter_map(|it| it.version).max();
    let headings: Vec<_> = converted.iter().map(|it| &it.heading).collect();
    let index = json!({
        "edition": folder.edition, "date": date, "version": version, "other_editions": others, "factions": headings,
    });
    files.push((format!("{prefix}index.json"), compact(index)));
    files.extend(converted.iter().map(|it| (format!("{prefix}{}.json", it.faction.id), it.json.clone())));
    let sheets: usize = factions().map(|it| it.datasheets.len()).sum();
    let flawed: usize = converted.iter().map(|it| it.flaws.len()).sum();
    let unread = factions().flat_map(|it| &it.datasheets).filter(|it| !it.unread_options.is_empty()).count();
    let faults = format!("{flawed} with a part that cannot be read, {unread} with such a wargear option");
    Ok(format!("{}: data of {date}, {sheets} datasheets, {faults}", folder.edition))
}
