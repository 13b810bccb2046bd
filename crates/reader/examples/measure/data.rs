//! The rules in a folder of Game Datacards files, and the rulebook's rows.

use std::{collections::BTreeMap, error::Error, fs, path::Path};

use attrition_reader::{Kind, stratagem_text};
use serde::Deserialize;
use serde_json::Value;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    pub leader: bool,
    pub is_single: bool,
    pub keywords: Vec<String>,
    pub models: Vec<String>,
    pub guns: Vec<String>,
    pub blades: Vec<String>,
}

pub struct Rule {
    pub kind: Kind,
    pub name: String,
    pub text: String,
    /// Its datasheet's place among the faction's.
    pub sheet: Option<usize>,
}

pub struct Faction {
    pub file: String,
    /// Its own datasheets, and then its parent's or its chapters'.
    pub sheets: Vec<Sheet>,
    pub rules: Vec<Rule>,
}

/// The bare letters of a name, in the singular.
pub fn key(name: &str) -> String {
    let letters: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    letters.trim_end_matches('s').to_owned()
}

fn text(value: &Value) -> String {
    value.get("en").unwrap_or(value).as_str().unwrap_or_default().to_owned()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn name(value: &Value) -> String {
    text(value.get("name").unwrap_or(value))
}

fn sheet(sheet: &Value) -> Sheet {
    let names = |values: &Value| list(values).iter().map(name).collect::<Vec<_>>();
    let weapons = |kind: &str| list(&sheet[kind]).iter().flat_map(|weapon| names(&weapon["profiles"])).collect();
    // A line of the composition is such as "**4-9 Tinkers**".
    let model = |line: &Value| {
        let line = text(line).replace(['*', '■'], "");
        let model = line.trim_start_matches(|c: char| !c.is_alphabetic());
        model.split(['–', '\n']).next().unwrap_or_default().trim().trim_end_matches(" models").to_owned()
    };
    let models = list(&sheet["composition"]).iter().map(model).filter(|model| model.len() > 3);
    Sheet {
        name: name(sheet),
        leader: names(&sheet["abilities"]["core"]).iter().any(|core| core == "Leader" || core == "Support"),
        keywords: [names(&sheet["keywords"]), names(&sheet["factions"]), vec![name(sheet)]].concat(),
        models: models.chain(names(&sheet["stats"])).collect(),
        is_single: matches!(list(&sheet["composition"]), [line] if text(line).trim_start_matches(|c: char| !c.is_alphanumeric()).split_whitespace().next() == Some("1")),
        guns: weapons("rangedWeapons"),
        blades: weapons("meleeWeapons"),
    }
}

fn rules(file: &Value) -> Vec<Rule> {
    let rule = |kind, value: &Value, text, sheet| Rule { kind, name: name(value), text, sheet };
    let mut rules = Vec::new();
    for (at, sheet) in list(&file["datasheets"]).iter().enumerate() {
        let abilities = &sheet["abilities"];
        let grouped = list(&abilities["primarch"]).iter().map(|group| (Kind::Datasheet, &group["abilities"]));
        let lists = [(Kind::Datasheet, "other"), (Kind::Datasheet, "special"), (Kind::Wargear, "wargear")];
        for (kind, values) in lists.map(|(kind, field)| (kind, &abilities[field])).into_iter().chain(grouped) {
            rules.extend(list(values).iter().map(|value| rule(kind, value, text(&value["description"]), Some(at))));
        }
    }
    let body = |value: &Value| {
        let is_text = |part: &&Value| !["image", "quote"].contains(&text(&part["type"]).as_str());
        let parts = list(&value["rules"]).iter().filter(is_text).filter(|part| part.get("text").is_some());
        parts.map(|part| format!("{} {}", text(&part["title"]), text(&part["text"]))).collect::<Vec<_>>().join(" ")
    };
    rules.extend(list(&file["rules"]["army"]).iter().map(|value| rule(Kind::Army, value, body(value), None)));
    let detachments = list(&file["rules"]["detachment"]).iter().flat_map(|detachment| list(&detachment["rules"]));
    rules.extend(detachments.map(|value| rule(Kind::Detachment, value, body(value), None)));
    for value in list(&file["enhancements"]) {
        rules.push(rule(Kind::Enhancement, value, text(&value["description"]), None));
    }
    for value in list(&file["stratagems"]) {
        let [when, target, effect, restrictions] =
            ["when", "target", "effect", "restrictions"].map(|part| text(&value[part]));
        rules.push(rule(Kind::Stratagem, value, stratagem_text(&when, &target, &effect, &restrictions), None));
    }
    rules
}

/// The name and text of each file in a folder that has this extension.
fn files(folder: &Path, extension: &str) -> Outcome<BTreeMap<String, String>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let path = entry?.path();
        if let Some(stem) = path.file_stem().filter(|_| path.extension().is_some_and(|found| found == extension)) {
            files.insert(stem.to_string_lossy().into_owned(), fs::read_to_string(&path)?);
        }
    }
    Ok(files)
}

pub fn factions(folder: &Path) -> Outcome<Vec<Faction>> {
    let parse = |(name, text): (String, String)| Ok((name, serde_json::from_str(&text)?));
    let files: Vec<(String, Value)> = files(folder, "json")?.into_iter().map(parse).collect::<Outcome<_>>()?;
    let family = |file: &Value| Some(text(&file["parent_id"])).filter(|id| !id.is_empty()).unwrap_or(text(&file["id"]));
    let faction = |(name, file): &(String, Value)| {
        let kin = files.iter().filter(|(other, kin)| other != name && family(kin) == family(file));
        let sheets = [file].into_iter().chain(kin.map(|(_, kin)| kin)).flat_map(|file| list(&file["datasheets"]));
        Faction { file: name.clone(), sheets: sheets.map(sheet).collect(), rules: rules(file) }
    };
    Ok(files.iter().filter(|(_, file)| file.get("datasheets").is_some()).map(faction).collect())
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Row {
    pub name: String,
    pub text: String,
    pub units: Vec<String>,
    pub detachment: String,
    pub only: Vec<String>,
    pub to: Vec<String>,
    pub others: bool,
    pub part: Option<String>,
    pub option: Option<String>,
    pub needs: Option<String>,
    pub does: Vec<String>,
    pub wounds: Option<String>,
    pub missing: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Book {
    datasheet: Vec<Row>,
    wargear: Vec<Row>,
    army: Vec<Row>,
    detachment: Vec<Row>,
    enhancement: Vec<Row>,
    stratagem: Vec<Row>,
    no_effect: BTreeMap<String, Vec<String>>,
}

impl Book {
    /// The rows for a text, which are none if it has no effect. A text that the book lacks has no answer.
    pub fn rows(&self, rule: &Rule, fingerprint: &str, sheet: Option<&Sheet>) -> Option<Vec<Row>> {
        let rows = match rule.kind {
            Kind::Datasheet => &self.datasheet,
            Kind::Wargear => &self.wargear,
            Kind::Army => &self.army,
            Kind::Detachment => &self.detachment,
            Kind::Enhancement => &self.enhancement,
            Kind::Stratagem => &self.stratagem,
        };
        let mut rows: Vec<Row> = rows.iter().filter(|row| row.text == fingerprint).cloned().collect();
        let is_on = |row: &Row| sheet.is_none_or(|sheet| row.units.iter().any(|unit| key(unit) == key(&sheet.name)));
        let Some(first) = rows.iter().find(|row| is_on(row)).cloned() else {
            let is_idle = self.no_effect.values().flatten().any(|text| text == fingerprint);
            return (rows.is_empty() && is_idle).then_some(rows);
        };
        let says_something = |row: &Row| !row.does.is_empty() || row.wounds.is_some() || row.missing.is_some();
        rows.retain(|row| is_on(row) && (&row.name, &row.detachment) == (&first.name, &first.detachment));
        rows.retain(says_something);
        Some(rows)
    }
}

pub fn books() -> Outcome<Vec<Book>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../catalogue/rulebook");
    files(&folder, "toml")?.values().map(|text| Ok(toml::from_str(text)?)).collect()
}
