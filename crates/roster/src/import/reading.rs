//! The rules in a roster file that the catalogue does not know, read from their texts.

use attrition::wh40k::{Army, Effect, RuleKind, Switch, Unit, UnitFilter};
use attrition_reader::{Context, Kind, Line, Reading, read};

use super::{
    List,
    listed::{Listed, Row},
};
use crate::{
    Datasheet, Wargear,
    catalogue::{Rule, gaps, note},
    name::{same, untagged},
    weapons_held,
};

/// The most texts that are kept for one unit or detachment, since reading one takes far longer than matching a name.
pub(super) const MAX_TEXTS: usize = 30;

/// A rule as a file prints it.
#[derive(Clone, Debug)]
pub(super) struct Text {
    pub kind: RuleKind,
    pub name: String,
    pub words: String,
}

/// What a text comes to: its lines, and the Wounds that it gives a bearer.
struct Read {
    rules: Vec<Rule>,
    wounds: Option<String>,
}

impl Text {
    /// `None` if any part that may change the odds is not understood.
    fn read(&self, context: &Context) -> Option<Read> {
        let kind = match self.kind {
            RuleKind::Wargear => Kind::Wargear,
            RuleKind::Enhancement => Kind::Enhancement,
            RuleKind::Detachment => Kind::Detachment,
            _ => Kind::Datasheet,
        };
        let lines = match read(kind, Some(&self.words).filter(|it| it.contains(char::is_alphabetic))?, context) {
            Reading::NoEffect => Vec::new(),
            Reading::Lines(lines) => lines,
            Reading::NotUnderstood(_) => return None,
        };
        let wounds = lines.iter().find_map(|line| line.wounds.clone());
        Some(Read { wounds, rules: lines.into_iter().map(|line| self.rule(line)).collect::<Option<_>>()? })
    }

    fn rule(&self, line: Line) -> Option<Rule> {
        let filters = |names: &[String]| names.iter().map(|it| it.parse().ok()).collect::<Option<Vec<UnitFilter>>>();
        let is_gift = !line.to.is_empty();
        Some(Rule {
            name: self.name.split(" (").next()?.to_owned(),
            kind: Some(self.kind),
            only: filters(&line.only)?,
            to: filters(&line.to)?,
            pick: line.pick.unwrap_or(1).to_string().parse().ok()?,
            part: line.part.filter(|part| part != "upgrade"),
            option: line.option,
            needs: line.needs,
            once: line.once,
            mark: line.mark,
            does: if line.others { Vec::new() } else { line.does },
            // Only the catalogue can offer a gift to the rest of an army.
            missing: is_gift.then(|| "What it gives other units".to_owned()),
            ..Rule::default()
        })
    }

    /// The wargear or enhancement that it describes, for a bearer with this many Wounds.
    fn item(&self, Read { rules, wounds }: Read, printed: u32) -> Option<Wargear> {
        let extra_wounds = match wounds {
            Some(more) if more.starts_with('+') => more.parse().ok()?,
            Some(total) => total.parse::<u32>().ok()?.saturating_sub(printed),
            None => 0,
        };
        Some(Wargear {
            name: self.name.clone(),
            rules: rules.into_iter().collect(),
            extra_wounds,
            ..Wargear::default()
        })
    }

    /// Wargear that does nothing but give its bearer a save, Feel No Pain or Wounds. Like the file's stats, it outranks
    /// the catalogue.
    pub fn shield(&self, printed: u32) -> Option<Wargear> {
        let is_short = self.words.len() < 100 && self.words.trim_start().to_lowercase().starts_with("the bearer has ");
        let read = is_short.then(|| self.read(&Context::default()))??;
        let is_defence = |rule: &Rule| {
            let mut effects = rule.does.iter().map(|ability| &ability.effect);
            rule.needs.is_none() && effects.all(|it| matches!(it, Effect::Invulnerable(_) | Effect::FeelNoPain(_)))
        };
        let is_shield = !read.rules.is_empty() && read.rules.iter().all(is_defence);
        self.item(read, printed).filter(|_| is_shield && self.kind == RuleKind::Wargear)
    }
}

impl Listed {
    fn text(&self, name: &str) -> Option<&Text> {
        self.texts.iter().find(|text| text.name == name)
    }

    fn is_leader(&self) -> bool {
        self.joins.is_some() || self.rules.iter().any(|name| same(name, "Leader") || same(name, "Support"))
    }

    /// The wargear or enhancement of this name, if its text can be read.
    pub fn read_item(&self, name: &str, printed: u32) -> Option<Wargear> {
        let text = self.text(name).filter(|text| text.kind != RuleKind::Datasheet)?;
        let weapon = |row: &Row| match row {
            Row::Wargear(item) if item.is_weapon => Some(item.name.clone()),
            _ => None,
        };
        let weapons: Vec<String> = self.rows.iter().filter_map(weapon).collect();
        let mut read = text.read(&Context { leader: self.is_leader(), weapons: &weapons, ..Context::default() })?;
        let bearer = Unit { keywords: self.keywords.clone(), ..Unit::default() };
        let all = read.rules.len();
        read.rules.retain(|rule| bearer.is_one_of(&rule.only));
        // The list gives it to this unit, so a reading that suits none of its keywords is in doubt.
        (all == 0 || !read.rules.is_empty()).then(|| text.item(read, printed))?
    }

    /// Gives a unit the ability of this name, and says whether its text could be read.
    pub fn add_read_rule(&self, unit: &mut Unit, name: &str) -> bool {
        let weapons: Vec<String> = unit.models.iter().flat_map(weapons_held).collect();
        let models: Vec<String> = unit.models.iter().map(|group| group.name.clone()).collect();
        let context = Context { leader: self.is_leader(), weapons: &weapons, models: &models, keywords: &[] };
        let text = self.text(name).filter(|text| text.kind == RuleKind::Datasheet);
        let Some(Read { rules, wounds: None }) = text.and_then(|text| text.read(&context)) else { return false };
        let rules = rules.into_iter().filter(|rule| unit.is_one_of(&rule.only)).collect();
        Datasheet { rules, leader: context.leader, ..Datasheet::default() }.add_rules(unit);
        true
    }
}

impl List {
    /// Gives an army the rules of the file's detachments that the catalogue does not know. They are kept as the player's
    /// own, since the catalogue's are made anew whenever the army changes.
    pub(super) fn add_read_detachments(&self, army: &mut Army, is_known: impl Fn(&str) -> bool) {
        for (detachment, texts) in self.detachment_texts.iter().filter(|(name, _)| !is_known(name)) {
            let mut names = Vec::new();
            for text in texts {
                let read = text.read(&Context::default()).filter(|read| read.wounds.is_none());
                let Some(Read { rules, .. }) = read.filter(|read| gaps(read.rules.iter()).is_empty()) else { continue };
                let own =
                    |rule: &Rule| Some(Switch { kind: Some(RuleKind::Own), only: rule.only.clone(), ..rule.switch()? });
                army.switches.extend(rules.iter().filter_map(own));
                names.push(text.name.as_str());
            }
            if !names.is_empty() {
                let key = untagged(detachment).key;
                let is_about_it = |warning: &String| {
                    warning.split(['“', '”']).nth(1).is_some_and(|it| key.contains(&untagged(it).key))
                };
                army.warnings.retain(|warning| !(warning.starts_with("The detachment") && is_about_it(warning)));
                let warning = format!(
                    "The detachment “{detachment:.60}” is not known. Only {:.200} was read from the file's text.",
                    names.join(" and ")
                );
                note(&mut army.warnings, &warning);
            }
        }
    }
}
