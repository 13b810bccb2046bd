//! A listed unit's rules: those of its datasheet, and those that the list names.

use attrition::wh40k::{Ability, Condition, Switch, Unit};

use super::muster::{Findings, Muster};
use crate::{
    Catalogue,
    catalogue::{Naming, note},
    name::{Name, untagged},
};

/// Core rules that never change the odds, or that the datasheet's stat lines already have.
const SETTLED: [&str; 11] = [
    "leader",
    "support",
    "deepstrike",
    "scout",
    "infiltrator",
    "loneoperative",
    "hover",
    "transport",
    "firingdeck",
    "attachedunit",
    "supremecommander",
];

/// The Marks of Chaos, of which a list gives one to a unit.
const ALLEGIANCES: [&str; 5] = ["Khorne", "Tzeentch", "Nurgle", "Slaanesh", "Chaos Undivided"];

pub(super) fn allegiance(name: &str) -> Option<&'static str> {
    let name = name.strip_prefix("Mark of ").unwrap_or(name);
    ALLEGIANCES.into_iter().find(|god| god.eq_ignore_ascii_case(name))
}

/// Gives a unit its god's keyword, and turns off what its datasheet offers for the other gods.
fn swear(unit: &mut Unit, god: &str) {
    gain_keyword(unit, god);
    let is_rival = |switch: &&mut Switch| {
        let option = switch.one_of.as_ref().and_then(|rule| switch.name.strip_prefix(rule)?.strip_prefix(": "));
        option.and_then(allegiance).is_some_and(|other| other != god)
    };
    unit.switches.iter_mut().filter(is_rival).for_each(|switch| switch.on = false);
}

fn gain_keyword(unit: &mut Unit, keyword: &str) {
    unit.keywords.extend(keyword.parse().ok().filter(|keyword| !unit.keywords.contains(keyword)));
}

impl Muster<'_> {
    pub fn add_rules(self, unit: &mut Unit, findings: &mut Findings) {
        let names = std::mem::take(&mut findings.rules);
        self.armoury.sheet.add_rules(unit);
        // A detachment has made it a Character, which its enhancement may ask for.
        let (promotions, names): (Vec<&String>, Vec<&String>) = names.iter().partition(|it| it.ends_with("Character"));
        if !promotions.is_empty() {
            gain_keyword(unit, "Character");
        }
        let mut gods: Vec<&str> = names.iter().filter_map(|name| allegiance(name)).collect();
        gods.dedup();
        // A file may list every god that can be chosen.
        if let [god] = gods[..] {
            swear(unit, god);
        }
        for name in names.into_iter().filter(|name| allegiance(name).is_none()) {
            if self.add_own_rule(unit, name) {
                continue;
            }
            // A datasheet's rule may have the name of an enhancement.
            match self.armoury.enhancement(name).filter(|found| found.suits(unit) || !self.is_settled(name)) {
                Some(found) if Catalogue::new([self.armoury.faction]).give_listed_enhancement(unit, found) => {}
                Some(found) => {
                    findings.doubt(&format!("it lacks the keywords for {}, which is left out", found.name));
                    note(&mut unit.unmodelled, name);
                }
                None if self.is_settled(name) || self.listed.add_read_rule(unit, name) => {}
                None => note(&mut unit.unmodelled, name),
            }
        }
    }

    pub fn is_settled(self, name: &str) -> bool {
        let words = Name::new(name.trim_end_matches(|c: char| !c.is_alphabetic()));
        let is_core = SETTLED.contains(&words.key.as_str());
        is_core || self.armoury.faction.naming(name) == Some(Naming::Settled)
    }

    /// Makes sure that the unit has a rule that its datasheet knows, and says whether the datasheet knows it.
    fn add_own_rule(self, unit: &mut Unit, name: &str) -> bool {
        let (sheet, wanted) = (self.armoury.sheet, untagged(name));
        let core = name.split(" (").next().unwrap_or(name);
        // What Damaged does besides its penalty to hit is among the stat line's abilities.
        let mut conditions = sheet.stat_lines.iter().flat_map(|line| &line.abilities).flat_map(Ability::conditions);
        let mut is_known = core.starts_with("Damaged") && conditions.any(|it| matches!(it, Condition::Damaged(_)));
        // A file may say "Feel No Pain" and leave out the roll, which the catalogue has.
        for group in &mut unit.models {
            let printed = sheet.stat_line(&group.name).into_iter().flat_map(|line| &line.abilities);
            for ability in printed.filter(|ability| ability.to_string().starts_with(core)) {
                is_known = true;
                if !group.abilities.contains(ability) {
                    group.abilities.push(ability.clone());
                }
            }
        }
        // A file may list default wargear among the unit's abilities.
        if let Some(item) = self.armoury.own(&wanted).filter(|item| item.profiles.is_empty()) {
            if !unit.models.iter().any(|group| item.is_held_by(group)) {
                let starts_with_it =
                    |model: &str| sheet.kind(model).is_some_and(|kind| kind.wargear.contains(&item.name));
                unit.models.iter_mut().filter(|it| starts_with_it(&it.name)).for_each(|group| item.equip(group, 1));
            }
            is_known |= unit.models.iter().any(|group| item.is_held_by(group));
        }
        // A file lists the options of a free choice as rules of their own.
        let rules = sheet.rules.iter().chain(sheet.gifts.iter());
        let mut names = rules.flat_map(|rule| rule.option.iter().chain([&rule.name]));
        is_known || names.any(|name| untagged(name).is_nearly(&wanted))
    }
}
