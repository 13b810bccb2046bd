//! A top-level selection, as a unit's rows.

use attrition::wh40k::{Ability, Keyword, ModelGroup, Role, RuleKind};

use super::{ability, profile, tree::Node};
use crate::{
    catalogue::{best_stat_line, note},
    import::{
        MAX_ROWS, Refusal,
        listed::{HUGE, Item, Listed, Row},
        reading::{MAX_TEXTS, Text},
    },
    name::Name,
};

/// An ability that always applies, with the name and text that may say to which models.
struct Given {
    abilities: Vec<Ability>,
    mention: String,
}

struct Reader<'a> {
    unit: Listed,
    models: Vec<Node<'a>>,
    /// Every stat line in the unit, since a model often has none of its own.
    stat_lines: Vec<ModelGroup>,
    /// The text of every ability in the unit.
    texts: String,
    /// The text of its ability about invulnerable saves.
    footnote: String,
}

pub fn unit(top: Node) -> Result<Listed, Refusal> {
    let nodes = top.with_nested("selections");
    let profiles: Vec<Node> = nodes.iter().flat_map(|node| node.all("profiles")).collect();
    let rules: usize = nodes.iter().map(|node| node.all("rules").count()).sum();
    if nodes.len().max(profiles.len()).max(rules) > MAX_ROWS {
        return Err(Refusal::TooManyRows(top.name().to_owned()));
    }
    let about_saves = profiles.iter().find(|profile| profile.name().to_lowercase().contains("invulnerable"));
    let footnote = about_saves.map(|&profile| ability::description(profile)).unwrap_or_default();
    let keywords = top.all("categories").map(|category| category.name().trim_start_matches("Faction:"));
    let mut reader = Reader {
        unit: Listed {
            name: top.name().to_owned(),
            keywords: keywords.filter_map(|name| name.parse().ok()).collect(),
            slips: profiles.iter().flat_map(|&profile| profile::slips(profile)).collect(),
            ..Listed::default()
        },
        models: models(top),
        stat_lines: profiles.iter().filter_map(|&line| profile::stat_line(line, &footnote)).collect(),
        texts: abilities(&profiles).map(ability::description).collect(),
        footnote,
    };
    reader.read(top);
    Ok(reader.unit)
}

fn abilities<'a>(profiles: &[Node<'a>]) -> impl Iterator<Item = Node<'a>> {
    profiles.iter().copied().filter(|&profile| !profile::is_stat_line(profile) && !profile::is_weapon(profile))
}

fn count(selection: Node) -> u32 {
    selection.number("number").map_or(1, |number| u32::try_from(number.max(0)).map_or(HUGE, |it| it.min(HUGE)))
}

fn is_armed(selection: Node) -> bool {
    selection.all("profiles").any(profile::is_weapon)
}

/// Whether a rule only explains a weapon keyword.
fn is_weapon_rule(name: &str) -> bool {
    let with_value = ["", " 1", "Fly 2+"].map(|value| format!("{name}{value}").parse::<Ability>());
    with_value.iter().flatten().any(|ability| ability.effect.role() == Role::Attack)
}

/// Some data files type a model as an upgrade. It has a stat line, or its unit's name and a melee weapon in it.
fn is_mistyped_model(selection: Node, parent: Node) -> bool {
    let profiles = || selection.with_nested("selections").into_iter().flat_map(|it| it.all("profiles"));
    let (_, shared_words, _) = Name::new(selection.name()).likeness(&Name::new(parent.name()));
    let is_member = parent.text("type") == "unit" && shared_words > 0 && !is_armed(selection);
    selection.all("profiles").any(profile::is_stat_line) && profiles().any(profile::is_weapon)
        || is_member && profiles().any(|profile| profile.cell("WS").is_some())
}

/// The selections that stand for models. A unit with none inside it is one itself.
fn models(top: Node) -> Vec<Node> {
    fn within(parent: Node) -> Vec<Node> {
        let of = |child| {
            let inner = within(child);
            let is_model = child.text("type") == "model" || inner.is_empty() && is_mistyped_model(child, parent);
            is_model.then_some(child).into_iter().chain(inner)
        };
        parent.all("selections").flat_map(of).collect()
    }
    let inner = within(top);
    let is_model = inner.is_empty() || top.text("type") == "model" && top.all("profiles").any(profile::is_stat_line);
    is_model.then_some(top).into_iter().chain(inner).filter(|&model| count(model) > 0).collect()
}

impl<'a> Reader<'a> {
    fn is_model(&self, selection: Node) -> bool {
        self.models.iter().any(|model| std::ptr::eq(model.0, selection.0))
    }

    fn read(&mut self, top: Node<'a>) {
        let shared = if self.is_model(top) { Vec::new() } else { self.rules(top) };
        if !self.is_model(top) {
            let wounds = self.stat_lines.iter().map(|line| line.wounds.get()).min();
            top.all("selections").for_each(|child| self.wargear(child, wounds));
        }
        for model in self.models.clone() {
            let own = model.all("profiles").find_map(|line| profile::stat_line(line, &self.footnote));
            let mut stats = own.or_else(|| best_stat_line(&self.stat_lines, model.name()).cloned());
            let personal = self.rules(model);
            let given = shared.iter().filter(|given| self.is_for(given, model)).chain(&personal);
            if let Some(stats) = &mut stats {
                given.flat_map(|given| given.abilities.clone()).for_each(|it| ability::give(stats, it));
                stats.keywords = self.own_keywords(model);
            }
            let wounds = stats.as_ref().map(|stats| stats.wounds.get());
            let stats = stats.map(Box::new);
            self.unit.rows.push(Row::Model { name: model.name().to_owned(), count: count(model), stats });
            // Weapons on the unit itself are for models that have none: others belong to models that come later.
            let armed = model.with_nested("selections").into_iter().any(is_armed);
            let weapons = profile::weapons(if armed { model } else { top }, count(model));
            self.unit.rows.extend(weapons.into_iter().map(Row::Wargear));
            model.all("selections").for_each(|child| self.wargear(child, wounds));
        }
    }

    fn own_keywords(&self, model: Node) -> Vec<Keyword> {
        let keywords = model.all("categories").filter_map(|it| it.name().trim_start_matches("Faction:").parse().ok());
        keywords.filter(|keyword| !self.unit.keywords.contains(keyword)).collect()
    }

    /// A unit's ability is for all its models, unless it names some and not the unit.
    fn is_for(&self, given: &Given, model: Node) -> bool {
        let names = |name: &str| given.mention.contains(&Name::new(name).key);
        names(model.name()) || names(&self.unit.name) || !self.models.iter().any(|other| names(other.name()))
    }

    /// Notes the names of a selection's rules, and returns those that always apply.
    fn rules(&mut self, selection: Node) -> Vec<Given> {
        let mut given = Vec::new();
        for profile in abilities(&selection.all("profiles").collect::<Vec<_>>()) {
            let text = ability::description(profile);
            let (abilities, whole) = ability::unconditional(profile.name(), &text);
            // A rule that is on one of several kinds of model would be taken for the whole unit's.
            if abilities.is_empty() && (self.models.len() == 1 || !self.is_model(selection)) {
                self.keep(ability::text(RuleKind::Datasheet, profile));
            }
            if !whole {
                let name = profile.name();
                note(
                    &mut self.unit.rules,
                    &if abilities.is_empty() { name.into() } else { format!("{name} (in part)") },
                );
            }
            given.push(Given { abilities, mention: Name::new(&format!("{} {text}", profile.name())).key });
        }
        for rule in selection.all("rules") {
            // A rule is also attached for reference, when another ability grants it on some condition.
            match ability::named(rule.name()).filter(|_| !self.texts.contains(&rule.name().to_lowercase())) {
                Some(ability) => given.push(Given { abilities: vec![ability], mention: String::new() }),
                None if is_weapon_rule(rule.name()) => {}
                None => note(&mut self.unit.rules, rule.name()),
            }
        }
        given
    }

    fn keep(&mut self, text: Text) {
        if self.unit.texts.len() < MAX_TEXTS && self.unit.texts.iter().all(|known| known.name != text.name) {
            self.unit.texts.push(text);
        }
    }

    /// Adds a selection that is not a model, and those within it.
    fn wargear(&mut self, selection: Node, wounds: Option<u32>) {
        if self.is_model(selection) || count(selection) == 0 {
            return;
        }
        let mut items = profile::weapons(selection, count(selection));
        let profiles: Vec<Node> = selection.all("profiles").collect();
        for profile in abilities(&profiles) {
            // Few files say which group a selection came from, but an enhancement starts by saying who can have it.
            let names_bearer = ability::description(profile).split('.').next().is_some_and(|it| it.ends_with(" only"));
            let is_bought = names_bearer || selection.text("group").contains("Enhancement");
            let text = ability::text(if is_bought { RuleKind::Enhancement } else { RuleKind::Wargear }, profile);
            let stats = wounds.and_then(|wounds| text.shield(wounds)).map(Box::new);
            items.push(Item { stats, ..Item::new(profile.name(), count(selection)) });
            self.keep(text);
        }
        if profiles.is_empty() && selection.all("selections").next().is_none() {
            items.push(Item::new(selection.name(), count(selection)));
        }
        self.unit.rows.extend(items.into_iter().map(Row::Wargear));
        selection.all("selections").for_each(|child| self.wargear(child, wounds));
    }
}
