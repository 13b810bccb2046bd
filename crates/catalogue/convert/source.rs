//! The data set as JSON, by faction. Its generated types wrap every field, which is of no use here.

use serde::Serialize;
use serde_json::Value;
use wh40kdc::Dataset;

pub use attrition_rulebook::{items, text};

/// A number or a dice expression, as a datasheet prints it.
pub fn printed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.as_f64().unwrap_or_default().to_string(), str::to_owned)
}

pub fn is_combat_patrol(unit: &Value) -> bool {
    !items(&unit["game_modes"]).is_empty()
}

/// The tables that the catalogue is made from.
pub struct Source {
    factions: Value,
    units: Value,
    weapons: Value,
    abilities: Value,
    compositions: Value,
    options: Value,
    wargear: Value,
    attachments: Value,
    versions: Value,
}

/// One faction's rows. Ids are unique only within a faction.
pub struct Faction<'a> {
    pub id: &'a str,
    pub name: &'a str,
    /// Its other names, and those of its chapters.
    pub aliases: Vec<&'a str>,
    pub units: Vec<&'a Value>,
    weapons: Vec<&'a Value>,
    abilities: Vec<&'a Value>,
    source: &'a Source,
}

impl Source {
    pub fn load() -> serde_json::Result<Self> {
        fn table(rows: &[impl Serialize]) -> serde_json::Result<Value> {
            serde_json::to_value(rows)
        }
        let data = Dataset::embedded();
        Ok(Self {
            factions: table(data.factions.all())?,
            units: table(data.units.all())?,
            weapons: table(data.weapons.all())?,
            abilities: table(data.abilities.all())?,
            compositions: table(&data.unit_compositions)?,
            options: table(data.wargear_options.all())?,
            wargear: table(data.wargear.all())?,
            attachments: table(&data.leader_attachments)?,
            versions: table(&data.game_versions)?,
        })
    }

    /// The day that the newest rules in the data took effect.
    pub fn date(&self) -> Option<&str> {
        items(&self.versions).iter().map(|version| text(&version["effective_date"])).max()
    }

    pub fn factions(&self) -> Vec<Faction<'_>> {
        items(&self.factions).iter().map(|faction| self.faction(faction)).collect()
    }

    fn faction<'a>(&'a self, faction: &'a Value) -> Faction<'a> {
        let id = text(&faction["id"]);
        let chapters: Vec<&Value> = items(&self.factions).iter().filter(|row| row["parent_faction_id"] == id).collect();
        let belongs = |row: &&Value| row["faction_id"] == id || chapters.iter().any(|it| it["id"] == row["faction_id"]);
        let rows = |table: &'a Value| items(table).iter().filter(belongs).collect::<Vec<_>>();
        let chapter_names = chapters.iter().map(|chapter| &chapter["name"]);
        let mut units: Vec<&Value> = items(&self.units).iter().filter(|unit| unit["faction_id"] == id).collect();
        units.sort_by_key(|unit| text(&unit["name"]));
        Faction {
            id,
            name: text(&faction["name"]),
            aliases: items(&faction["aliases"]).iter().chain(chapter_names).map(text).collect(),
            units,
            weapons: rows(&self.weapons),
            abilities: rows(&self.abilities),
            source: self,
        }
    }
}

impl<'a> Faction<'a> {
    pub fn weapon(&self, id: &str) -> Option<&'a Value> {
        self.weapons.iter().copied().find(|weapon| weapon["id"] == id)
    }

    pub fn is_weapon(&self, name: &str) -> bool {
        self.weapons.iter().any(|weapon| text(&weapon["name"]).eq_ignore_ascii_case(name))
    }

    /// The name of the faction's own ability, or else of a core one.
    pub fn ability_name(&self, id: &str) -> Option<&'a str> {
        let mut abilities = self.abilities.iter().copied().chain(items(&self.source.abilities));
        abilities.find(|ability| ability["ability_id"] == id).map(|ability| text(&ability["name"]))
    }

    /// The name of a weapon or of other wargear. Some have only their id.
    pub fn item_name(&self, id: &str) -> String {
        let item = self.weapon(id).or_else(|| items(&self.source.wargear).iter().find(|item| item["id"] == id));
        item.map_or_else(|| id.replace('-', " "), |item| text(&item["name"]).to_owned())
    }

    /// What a unit pays for each copy of the wargear of this name.
    pub fn price(&self, unit: &Value, name: &str) -> Option<u64> {
        let is_it = |row: &&Value| self.item_name(text(&row["item_id"])).eq_ignore_ascii_case(name);
        items(&unit["wargear_costs"]).iter().find(is_it).and_then(|row| row["cost"].as_u64())
    }

    pub fn composition(&self, unit: &Value) -> Option<&'a Value> {
        self.of_unit(&self.source.compositions, unit).into_iter().next()
    }

    pub fn options(&self, unit: &Value) -> Vec<&'a Value> {
        self.of_unit(&self.source.options, unit)
    }

    /// The units that `leader` can join.
    pub fn bodyguards(&self, leader: &Value) -> Vec<&'a Value> {
        let rows = items(&self.source.attachments).iter().filter(|row| row["leader_id"] == leader["id"]);
        let rows: Vec<&Value> = rows.collect();
        let joins = |unit: &Value, row: &Value| {
            let keywords = items(&row["eligible_bodyguard_keywords"]);
            let listed =
                items(&row["eligible_bodyguard_ids"]).contains(&unit["id"]) || keywords.contains(&unit["name"]);
            // Keywords that are no unit's name describe one together, in any faction: Imperium Battleline Infantry.
            let described = keywords.len() > 1 && keywords.iter().all(|it| items(&unit["keywords"]).contains(it));
            listed && unit["faction_id"] == self.id || described && !is_combat_patrol(unit)
        };
        items(&self.source.units).iter().filter(|unit| rows.iter().any(|row| joins(unit, row))).collect()
    }

    fn of_unit(&self, table: &'a Value, unit: &Value) -> Vec<&'a Value> {
        items(table).iter().filter(|row| row["unit_id"] == unit["id"] && row["faction_id"] == self.id).collect()
    }
}
