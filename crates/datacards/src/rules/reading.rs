//! What the reader of rule texts makes of a rule that the rulebook does not have.

use attrition::wh40k::{RuleKind, UnitFilter};
use attrition_reader::{Context, Kind, Reading};
use attrition_rulebook::{Line, Wounds, items};

use super::printed::Printed;
use crate::{
    base::Base,
    datasheet::Card,
    words::{name, names},
};

/// The names that the faction's rules may refer to.
pub struct Vocabulary {
    weapons: Vec<String>,
    keywords: Vec<String>,
}

fn weapons(card: &Card) -> Vec<String> {
    let profiles = items(&card.sheet["wargear"]).iter().flat_map(|item| items(&item["profiles"]));
    profiles.map(name).collect()
}

impl Vocabulary {
    pub fn new(cards: &[Card], base: &Base) -> Self {
        let sheets = cards.iter().map(|card| &card.sheet).chain(base.sheets());
        let keywords = sheets.flat_map(|sheet| names(&sheet["keywords"]).into_iter().chain([name(sheet)])).collect();
        let [weapons, keywords] = [cards.iter().flat_map(weapons).collect(), keywords].map(|mut names: Vec<String>| {
            names.sort();
            names.dedup();
            names
        });
        Self { weapons, keywords }
    }

    /// The rule's lines, or why it is not understood.
    pub fn read(&self, rule: &Printed, card: Option<&Card>) -> Result<Vec<Line>, String> {
        let kind = match rule.kind {
            RuleKind::Wargear => Kind::Wargear,
            RuleKind::Army => Kind::Army,
            RuleKind::Detachment => Kind::Detachment,
            RuleKind::Enhancement => Kind::Enhancement,
            RuleKind::Stratagem => Kind::Stratagem,
            RuleKind::Datasheet | RuleKind::Own => Kind::Datasheet,
        };
        if !rule.text.contains(char::is_alphabetic) {
            return Err("has no text".to_owned());
        }
        let own = card.map(weapons);
        let models = card.map(|card| names(&card.sheet["stat_lines"])).unwrap_or_default();
        let context = Context {
            leader: card.is_some_and(|card| card.leader),
            weapons: own.as_deref().unwrap_or(&self.weapons),
            models: &models,
            keywords: &self.keywords,
        };
        match attrition_reader::read(kind, &rule.text, &context) {
            Reading::NoEffect => Ok(Vec::new()),
            Reading::Lines(lines) => lines.into_iter().map(|read| line(read, rule)).collect(),
            Reading::NotUnderstood(reason) => Err(reason),
        }
    }
}

fn line(mut read: attrition_reader::Line, rule: &Printed) -> Result<Line, String> {
    let filters = |names: &[String]| -> Result<Vec<UnitFilter>, String> {
        names.iter().map(|name| name.parse().map_err(|_| format!("names no keyword in “{name}”"))).collect()
    };
    let line = Line {
        upgrade: read.part.take_if(|part| part == "upgrade").is_some(),
        only: filters(&read.only)?,
        to: filters(&read.to)?,
        wounds: read.wounds.map(Wounds::try_from).transpose()?,
        pick: read.pick.and_then(|pick| pick.to_string().parse().ok()),
        // The text that says how such abilities are chosen is another rule's.
        needs: read.needs.or_else(|| rule.group.as_ref().map(|_| format!("Is {} chosen?", rule.name))),
        part: read.part,
        option: read.option,
        once: read.once,
        mark: read.mark,
        others: read.others,
        does: read.does,
        ..Line::new(rule.kind, &rule.name)
    };
    line.misfit().map_or(Ok(line), |fault| Err(fault.to_owned()))
}
