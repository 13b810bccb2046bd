//! Who can join whom.

use attrition_roster::faction_of;
use attrition_rulebook::{items, text};
use serde_json::Value;

use crate::{
    File,
    base::Base,
    datasheet::{Card, keywords},
    words::{key, lines, name, names, slug},
};

/// Whether a rule's text only lists the units that its model can join.
pub fn lists_bodyguards(text: &str) -> bool {
    lines(text)
        .first()
        .is_some_and(|line| line.starts_with("This ") && line.ends_with(" be attached to the following units:"))
}

fn lists(card: &Value) -> impl Iterator<Item = &str> {
    let special = items(&card["abilities"]["special"]).iter().map(|rule| text(&rule["description"]));
    special.filter(|text| lists_bodyguards(text)).chain([text(&card["leader"])]).filter(|text| !text.is_empty())
}

pub fn can_join(card: &Value) -> bool {
    lists(card).next().is_some() || names(&card["abilities"]["core"]).iter().any(|it| it == "Leader" || it == "Support")
}

/// Whether it can join a unit beside a leader. In 10th edition its own text says so.
pub fn is_support(card: &Value) -> bool {
    names(&card["abilities"]["core"]).iter().any(|it| it == "Support") || lists(card).any(|it| it.contains("even if"))
}

/// Whether a unit joins another by a rule of its own, for which the catalogue knows the bodyguards.
pub fn is_retinue(card: &Value, base: &Base) -> bool {
    let joins = items(&card["abilities"]["special"]).iter().any(|rule| text(&rule["description"]).contains("can join"));
    joins && !can_join(card) && base.sheet(&name(card)).is_some_and(|sheet| sheet["leader"] == true)
}

/// The names in a card's lists. They are in capitals, and a sentence may follow the last.
fn bodyguards(card: &Value) -> Vec<String> {
    let capitals = |line: String| {
        let name: Vec<&str> = line.split(' ').take_while(|word| !word.contains(char::is_lowercase)).collect();
        if name.is_empty() { line.clone() } else { name.join(" ") }
    };
    let listed = lists(card).flat_map(|list| lines(list).into_iter().skip(1)).map(capitals);
    listed.chain(names(&card["leads"]["units"])).take(100).collect()
}

/// Whether a name in a list is some keywords that a unit has, such as IMPERIUM BATTLELINE INFANTRY.
fn describes(name: &str, keywords: impl FnOnce() -> Vec<String>) -> bool {
    name.contains("BATTLELINE") && {
        let keywords = keywords();
        name.split(' ').all(|word| keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word)))
    }
}

/// With `keeps_base`, the catalogue's other units and factions stay, and so can still be joined.
pub fn add_bodyguards(cards: &mut [Card], base: &Base, allies: &[File], keeps_base: bool) {
    let keys: Vec<String> = cards.iter().map(|card| key(&name(card.source))).collect();
    let leaders: Vec<Vec<String>> =
        cards.iter().map(|it| names(&it.source["leadBy"]).iter().map(|it| key(it)).collect()).collect();
    for own in 0..cards.len() {
        let (card, mut leads) = (&cards[own], Vec::new());
        let (wanted, faction) = (bodyguards(card.source), faction_of(text(&card.sheet["id"])));
        let wanted_keys: Vec<String> = wanted.iter().map(|name| key(name)).collect();
        for (place, other) in cards.iter().enumerate().filter(|_| card.leader) {
            let is_named = wanted_keys.contains(&keys[place]) || leaders[place].contains(&keys[own]);
            if is_named || wanted.iter().any(|name| describes(name, || other.keywords.clone())) {
                leads.push(text(&other.sheet["id"]).to_owned());
            }
        }
        for bodyguard in &wanted {
            for ally in allies.iter().filter(|ally| ally.faction() != faction) {
                let described = ally.cards().iter().filter(|other| describes(bodyguard, || keywords(other)));
                leads.extend(described.map(|other| format!("{}/{}", ally.faction(), slug(&name(other)))));
            }
            leads.extend(base.sheet(bodyguard).filter(|_| keeps_base).map(|sheet| text(&sheet["id"]).to_owned()));
        }
        let known = base.sheet(&card.name).map_or(&[][..], |sheet| items(&sheet["leads"]));
        let stays = |id: &&str| is_retinue(card.source, base) || keeps_base && faction_of(id) != faction;
        leads.extend(known.iter().map(text).filter(stays).map(str::to_owned));
        leads.sort();
        leads.dedup();
        cards[own].sheet["leads"] = leads.into();
    }
}
