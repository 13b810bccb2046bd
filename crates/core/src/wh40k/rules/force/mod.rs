//! A unit as the rules see it: groups in the order that they are lost, and who has which ability.

mod held;
mod losses;
mod price;
mod rivals;

use std::rc::Rc;

pub(crate) use held::{Choice, Held, Options};

pub(super) use losses::renumbered;
pub(crate) use price::{Prices, Worth};

use self::{held::Holdings, rivals::Rivalry};
use super::{Modifiers, Standing, edition::EditionRules};
use crate::{
    InputError,
    input::same_words,
    wh40k::{Edition, KeywordFilter, Limit, ModelGroup, Phase, Switch, Unit, best::Decision, unit::same_noun},
};

/// A set of a force's groups, a bit for each.
pub(crate) type Groups = u64;

/// The groups of a set, in the order that they are lost.
pub(crate) fn members(mut groups: Groups) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let first = (groups != 0).then(|| groups.trailing_zeros() as usize);
        groups &= groups.wrapping_sub(1);
        first
    })
}

/// Models with one profile.
#[derive(Clone)]
pub(crate) struct Group<'a> {
    pub sheet: &'a ModelGroup,
    /// Its place in the unit's list.
    pub listed: usize,
    /// What it takes to slay one model, in units of [`Force::wound_size`].
    pub wounds: u32,
    /// A model with this many wounds left, or fewer, is Damaged.
    pub damaged_at: Option<u32>,
}

#[derive(Clone)]
pub(crate) struct Force<'a> {
    pub unit: &'a Unit,
    pub edition: &'static EditionRules,
    /// In the order that they are lost.
    pub groups: Vec<Group<'a>>,
    pub characters: Groups,
    /// The groups that carry a Hazardous weapon.
    pub hazard_bearers: Groups,
    /// The simple rules know only whole models, so there one wound stands for a model's wounds.
    pub wound_size: usize,
    /// Its models and its wounds at full strength, the latter in units of `wound_size`.
    pub size: usize,
    pub wounds: usize,
    pub start: Standing,
    pub held: Vec<Held<'a>>,
    pub choices: Vec<Choice<'a>>,
    rivalries: Vec<Rivalry<'a>>,
    withholdable: Vec<(Options, &'a Switch)>,
    /// All that it could have at any time, whatever the limits. It says which rules are worth a look.
    pub at_most: Box<Modifiers<'a>>,
    /// The same for what it gives an enemy.
    pub inflicts: Option<Box<Modifiers<'a>>>,
    /// What it has chosen against its one enemy, once best play has been searched for.
    pub decision: Option<Rc<Decision>>,
}

impl<'a> Force<'a> {
    /// Errors name a field relative to the unit.
    pub fn checked(unit: &'a Unit, edition: Edition, phase: Phase) -> Result<Self, InputError> {
        unit.validate()?;
        if edition.rules().whole_models {
            super::simple::check(unit, phase)?;
        }
        Ok(Self::new(unit, edition.rules()))
    }

    /// A unit that has been checked, or that differs from such a one only by having less.
    pub fn new(unit: &'a Unit, edition: &'static EditionRules) -> Self {
        let wound_size = if edition.whole_models { unit.models[0].wounds.get() } else { 1 };
        let group = |(listed, sheet): (usize, &'a ModelGroup)| Group {
            sheet,
            listed,
            wounds: sheet.wounds.get() / wound_size,
            damaged_at: None,
        };
        let mut groups: Vec<Group> = unit.models.iter().enumerate().map(group).collect();
        groups.sort_by_key(|group| (group.sheet.character, Self::allocation_place(unit, edition, group)));
        let start = Standing::full(groups.iter().map(|group| group.sheet.count.get()));
        let characters: Groups =
            members(start.present).filter(|&group| groups[group].sheet.character).map(|group| 1 << group).sum();
        let Holdings { held, choices, withholdable } = Holdings::of(unit, &groups, start.present & !characters);
        let wound_size = wound_size as usize;
        let mut force = Self {
            unit,
            edition,
            groups,
            characters,
            hazard_bearers: 0,
            wound_size,
            size: start.models,
            wounds: unit.total_wounds() / wound_size,
            start,
            held,
            choices,
            rivalries: Vec::new(),
            withholdable,
            at_most: Box::default(),
            inflicts: None,
            decision: None,
        };
        force.survey();
        force.find_rivalries();
        let mut start = force.start.clone();
        start.take_stated_losses(&force);
        start.spill(&force, unit.wounds_lost.get() as usize / wound_size);
        force.start = start;
        if unit.models.iter().any(|sheet| sheet.loss_order.is_some()) {
            return force.reordered(&force.lawful((0..force.groups.len()).collect()));
        }
        force
    }

    /// Finds what the unit could have, and what each group has whatever happens.
    fn survey(&mut self) {
        for held in &self.held {
            let modifiers =
                if held.ability.on_enemy { self.inflicts.get_or_insert_default() } else { &mut self.at_most };
            modifiers.add(&held.ability.effect, held.rule());
        }
        let carried = |sheet: &'a ModelGroup| {
            let weapons = sheet.weapons.iter().filter(|weapon| weapon.enabled);
            weapons.flat_map(|weapon| &weapon.abilities).filter(|ability| ability.is_of_weapon())
        };
        for ability in self.unit.models.iter().flat_map(carried) {
            self.at_most.add(&ability.effect, "");
        }
        if !self.at_most.offence.hazardous.is_set() && !self.at_most.traits.damaged_at.is_set() {
            return;
        }
        for group in 0..self.groups.len() {
            let held =
                self.held.iter().filter(|held| !held.ability.on_enemy && self.has(held, group, self.start.present));
            let suits = |limit: &Limit| !matches!(limit, Limit::For(filter) if !self.is(group, filter));
            let mut modifiers = Modifiers::default();
            for ability in held.map(|held| held.ability).chain(carried(self.groups[group].sheet)) {
                if ability.limits.iter().all(suits) {
                    modifiers.add(&ability.effect, "");
                }
            }
            self.groups[group].damaged_at = modifiers.traits.damaged_at.get();
            self.hazard_bearers |= Groups::from(modifiers.offence.hazardous.is_set()) << group;
        }
    }

    /// An allocation group stands at the place of its first models.
    fn allocation_place(unit: &Unit, edition: &EditionRules, group: &Group) -> usize {
        let first_alike = unit.models.iter().position(|other| edition.allocates_together(other, group.sheet));
        first_alike.unwrap_or(group.listed)
    }

    /// The group that is lost last.
    pub fn last(&self) -> usize {
        self.groups.len() - 1
    }

    /// Of some living groups, those whose Toughness counts: the bodyguards, or the rest if there are none.
    pub fn toughness_givers(&self, present: Groups) -> Groups {
        Some(present & !self.characters).filter(|&bodyguards| bodyguards != 0).unwrap_or(present)
    }

    /// Whether the whole unit has an ability by a gift, while the groups in `present` live.
    fn shares(&self, held: &Held, present: Groups) -> bool {
        let may_lead = !self.edition.gifts_need_bodyguard || present & !self.characters != 0;
        held.givers & present != 0 || (held.leaders & present != 0 && may_lead)
    }

    /// The marks, answers and stratagems in use that pass a test.
    pub fn options_of(&self, test: impl Fn(&Switch) -> bool) -> Options {
        self.withholdable.iter().filter(|(_, switch)| test(switch)).map(|(bit, _)| bit).sum()
    }

    /// Whether a group has an ability, limits aside.
    pub fn has(&self, held: &Held, group: usize, present: Groups) -> bool {
        held.bearers >> group & 1 == 1 || self.shares(held, present)
    }

    /// Whether any living model has it.
    pub fn keeps(&self, held: &Held, present: Groups) -> bool {
        held.bearers & present != 0 || self.shares(held, present)
    }

    /// Whether a model of one of these groups has the keyword.
    pub fn has_keyword(&self, groups: Groups, name: &str) -> bool {
        let own = members(groups).flat_map(|group| &self.groups[group].sheet.keywords);
        self.unit.keywords.iter().chain(own).any(|keyword| keyword.is(name))
            || (groups & self.characters != 0 && same_words(name, "Character"))
    }

    /// Whether a group's own models have this keyword or name. An attached model lacks its bodyguard's keywords.
    fn answers_to(&self, group: usize, name: &str) -> bool {
        let sheet = self.groups[group].sheet;
        let attached = sheet.datasheet.is_some();
        if same_words(name, "Character") && (attached || self.characters != 0) {
            return sheet.character;
        }
        let shared = self.unit.keywords.iter().filter(|_| !attached);
        same_noun(&sheet.name, name) || shared.chain(&sheet.keywords).any(|keyword| same_noun(keyword.as_str(), name))
    }

    /// Whether a group's models pass a filter, by keyword or name.
    pub fn is(&self, group: usize, filter: &KeywordFilter) -> bool {
        filter.accepts(|name| self.answers_to(group, name))
    }

    /// Whether some groups pass a filter between them, by keyword or name.
    pub fn includes(&self, groups: Groups, filter: &KeywordFilter) -> bool {
        filter.accepts(|name| members(groups).any(|group| self.answers_to(group, name)))
    }

    pub fn is_monster_or_vehicle(&self, groups: Groups) -> bool {
        self.has_keyword(groups, "Monster") || self.has_keyword(groups, "Vehicle")
    }
}
