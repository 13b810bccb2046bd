//! Rosters as `.ros` XML or New Recruit JSON: forces of nested selections, most with their profiles.

mod ability;
mod profile;
mod selection;
mod tree;

use attrition::wh40k::{Edition, Points, RuleKind, army::MAX_UNITS};
use serde_json::Value;

use super::{
    List, Refusal,
    listed::heading,
    reading::{MAX_TEXTS, Text},
};
use tree::Node;
pub use tree::{from_json, from_xml};

pub fn read(roster: &Value) -> Result<List, Refusal> {
    if roster["version"].is_number() && roster["forces"].is_null() {
        if ["units", "armies", "rules"].iter().any(|list| roster[list].is_array()) && roster["calculator"].is_null() {
            return Err(Refusal::Library);
        } else if roster["calculator"].is_string() {
            return Err(Refusal::Scenario);
        }
    }
    let roster = Node(roster);
    let game = roster.text("gameSystemName");
    let known = game.contains("40") && ["10th", "11th"].iter().any(|edition| game.contains(edition));
    if !known && !game.is_empty() {
        return Err(Refusal::OtherGame(game.to_owned()));
    }
    let forces = roster.with_nested("forces");
    let selections: Vec<Node> =
        forces.iter().flat_map(|force| force.all("selections")).filter(|&it| is_unit(it)).collect();
    if selections.len() > MAX_UNITS {
        return Err(Refusal::TooManyUnits);
    }
    let mut units = Vec::new();
    for &top in &selections {
        let mut unit = selection::unit(top)?;
        unit.points = points(&top.with_nested("selections"));
        unit.joins = top.all("associations").filter(|&it| is_attachment(it)).find_map(|association| {
            let is_target = |node: &Node| node.text("id") == association.text("to");
            selections.iter().position(|other| other.with_nested("selections").iter().any(is_target))
        });
        units.push(unit);
    }
    Ok(List {
        name: roster.name().to_owned(),
        points: points(&[roster]),
        heading: heading(forces.iter().map(|force| force.text("catalogueName"))),
        detachments: forces
            .iter()
            .flat_map(|&force| detachments(force))
            .take(10)
            .map(|it| it.name().to_owned())
            .collect(),
        detachment_texts: forces.iter().flat_map(|&force| detachments(force)).take(10).map(texts).collect(),
        edition: [Edition::Eleventh, Edition::Tenth].into_iter().find(|edition| game.contains(edition.word())),
        units,
        ..List::default()
    })
}

/// The other top-level selections are the battle size, the detachment and reference sheets.
fn is_unit(selection: Node) -> bool {
    let is_setting = selection.all("categories").any(|category| category.name() == "Configuration");
    let has_models =
        |node: &Node| ["unit", "model"].contains(&node.text("type")) || node.all("profiles").any(profile::is_stat_line);
    !is_setting && selection.with_nested("selections").iter().any(has_models)
}

fn detachments(force: Node) -> impl Iterator<Item = Node> {
    let settings = force.all("selections").filter(|it| it.name().starts_with("Detachment"));
    settings.flat_map(|setting| setting.all("selections"))
}

fn texts(detachment: Node) -> (String, Vec<Text>) {
    let rules = detachment.all("rules").chain(detachment.all("profiles")).take(MAX_TEXTS);
    (detachment.name().to_owned(), rules.map(|rule| ability::text(RuleKind::Detachment, rule)).collect())
}

fn is_attachment(association: Node) -> bool {
    ["Lead", "Support"].iter().any(|role| association.name().starts_with(role)) && !association.text("to").is_empty()
}

fn points(nodes: &[Node]) -> Option<Points> {
    let costs = nodes.iter().flat_map(|node| node.all("costs"));
    let in_points = costs.filter(|cost| ["pts", "points"].contains(&cost.name().to_lowercase().as_str()));
    let total = in_points.filter_map(|cost| cost.number("value")).reduce(i64::saturating_add)?;
    u32::try_from(total).ok().map(Points::clamped)
}
