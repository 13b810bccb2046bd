//! The options that a whole unit has taken, and the limits that it breaks.

use attrition::wh40k::Unit;

use super::{
    kit::Kit,
    outfitter::{Outfitter, Way},
};

/// The most sets of explanations that are tried for a unit whose kits each have several.
const MAX_TRIES: u32 = 2_000;

/// One model of a unit.
#[derive(Clone, PartialEq)]
pub(super) struct Model {
    /// The place of its group.
    pub group: usize,
    pub kind: usize,
    pub kit: Kit,
    /// The picks that give its kit, or come nearest to it.
    pub way: Way,
}

/// What a limit is on.
#[derive(Clone, Copy)]
pub(super) enum Limit {
    Option(usize),
    Step(usize),
    Budget(usize),
}

/// A limit, and how much of it a unit uses.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub limit: Limit,
    pub most: u32,
    pub used: u32,
}

pub(super) fn count<T>(items: impl Iterator<Item = T>) -> u32 {
    items.map(|_| 1).sum()
}

/// "2 heavy bolters" cannot be spelt for every name, so it is "2 × Heavy bolter".
pub(super) fn counted(copies: u32, name: &str) -> String {
    if copies == 1 { name.to_owned() } else { format!("{copies} × {name}") }
}

/// Names that are repeated for each copy, as "2 × Heavy bolter + Lascannon".
pub(super) fn spelt(names: &[String]) -> String {
    let distinct = names.iter().enumerate().filter(|(place, name)| !names[..*place].contains(name));
    let parts = distinct.map(|(_, name)| counted(count(names.iter().filter(|it| *it == name)), name));
    parts.collect::<Vec<_>>().join(" + ")
}

impl Outfitter<'_> {
    /// The datasheet's models in a unit. Where a kit can be explained in several ways, they keep within the limits
    /// if they can.
    pub(super) fn models(&self, unit: &Unit) -> Vec<Model> {
        let (mut models, mut doubts) = (Vec::new(), Vec::new());
        for (place, group) in unit.models.iter().enumerate().filter(|(_, group)| self.sheet.has(unit, group)) {
            let (kind, kit) = (self.sheet.kind_of(group), self.sheet.kit(group));
            let ways = self.ways(kind, &kit);
            for _ in 0..group.count.get() {
                doubts.extend((ways.len() > 1).then(|| (models.len(), ways.clone())));
                models.push(Model { group: place, kind, kit: kit.clone(), way: ways[0].clone() });
            }
        }
        if !doubts.is_empty() && self.excess(&models) > 0 {
            let mut trial = models.clone();
            for (model, _) in &doubts {
                trial[*model].way.clear();
            }
            self.settle(&mut trial, &doubts, &mut models, &mut 0);
        }
        models
    }

    /// Tries each way for the models in doubt, and keeps the `best` whole.
    fn settle(&self, trial: &mut [Model], doubts: &[(usize, Vec<Way>)], best: &mut [Model], tries: &mut u32) {
        let Some(((model, ways), rest)) = doubts.split_first() else {
            if self.excess(trial) < self.excess(best) {
                best.clone_from_slice(trial);
            }
            return;
        };
        for way in ways {
            *tries += 1;
            trial[*model].way.clone_from(way);
            if *tries < MAX_TRIES && self.overuse(trial) < self.excess(best) {
                self.settle(trial, rest, best, tries);
            }
        }
        trial[*model].way.clear();
    }

    /// Each limit on a unit of this size, with nothing used.
    pub(super) fn limits(&self, size: u32) -> Vec<Use> {
        let unused = |limit, most| Use { limit, most, used: 0 };
        let options = self.sheet.options.iter().enumerate();
        let options = options.filter_map(|(place, option)| Some(unused(Limit::Option(place), option.limit(size)?)));
        let steps =
            (0..self.steps.len()).filter_map(|it| Some(unused(Limit::Step(it), self.option(it).alike?.at(size))));
        let budgets = self.sheet.budgets.iter().enumerate().filter(|(_, budget)| !budget.per_model);
        let budgets = budgets.map(|(place, budget)| unused(Limit::Budget(place), budget.most.at(size)));
        options.chain(steps).chain(budgets).collect()
    }

    /// How much of a limit one model uses.
    pub(super) fn use_of(&self, limit: Limit, kit: &Kit, way: &[usize]) -> u32 {
        match limit {
            Limit::Option(option) => count(way.iter().filter(|&&step| self.steps[step].pick.option == option)),
            Limit::Step(step) => count(way.iter().filter(|&&other| other == step)),
            Limit::Budget(budget) => self.budgets[budget].iter().map(|&item| kit[item].unsigned_abs()).sum(),
        }
    }

    pub(super) fn uses(&self, models: &[Model]) -> Vec<Use> {
        let mut uses = self.limits(count(models.iter()));
        for one in &mut uses {
            one.used = models.iter().map(|model| self.use_of(one.limit, &model.kit, &model.way)).sum();
            // What a unit starts with is legal, whatever a limit says.
            let starting = models.iter().filter_map(|model| self.plain.get(model.kind));
            one.most = one.most.max(starting.map(|kit| self.use_of(one.limit, kit, &[])).sum());
        }
        uses
    }

    /// The steps that all models must take together, and that only some have taken.
    pub(super) fn split(&self, models: &[Model]) -> impl Iterator<Item = usize> {
        (0..self.steps.len()).filter(|&step| self.option(step).all).filter(move |&step| {
            models.iter().any(|model| model.way.contains(&step))
                && models.iter().any(|model| self.abstains(model.kind, &model.way, step))
        })
    }

    /// Whether a model has not taken a step, though it could. One that has given up the weapon for another cannot.
    pub(super) fn abstains(&self, kind: usize, way: &[usize], step: usize) -> bool {
        let is_of_option = |other: &usize| self.steps[*other].pick.option == self.steps[step].pick.option;
        !way.contains(&step)
            && (way.iter().any(is_of_option) || self.kit_after(kind, &[way, &[step]].concat()).is_some())
    }

    pub(super) fn overuse(&self, models: &[Model]) -> u32 {
        self.uses(models).iter().map(|one| one.used.saturating_sub(one.most)).sum()
    }

    /// By how much the models' picks break the unit's limits.
    pub(super) fn excess(&self, models: &[Model]) -> u32 {
        self.overuse(models) + count(self.split(models))
    }

    pub(super) fn excess_of(&self, unit: &Unit) -> u32 {
        self.excess(&self.models(unit))
    }

    /// How the unit's wargear and models go beyond what the datasheet allows, in a sentence each. A legal unit has none.
    ///
    /// An option that [could not be read](crate::Datasheet::unread_options) counts as none.
    #[must_use]
    pub fn faults(&self, unit: &Unit) -> Vec<String> {
        let (models, mut faults) = (self.models(unit), self.wrong_numbers(unit));
        for model in models.chunk_by(|one, next| one.group == next.group).map(|group| &group[0]) {
            faults.extend(self.by_hand(unit, model));
        }
        let size = count(models.iter());
        for Use { limit, most, used } in self.uses(&models).into_iter().filter(|one| one.used > one.most) {
            let taken = |step: &usize| {
                models.iter().any(|model| self.use_of(limit, &model.kit, &model.way) > 0 && model.way.contains(step))
            };
            let names: Vec<String> = match limit {
                Limit::Option(option) => {
                    let steps = (0..self.steps.len()).filter(|&step| self.steps[step].pick.option == option);
                    steps.filter(taken).map(|step| self.label(step)).collect()
                }
                Limit::Step(step) => vec![self.label(step)],
                Limit::Budget(budget) => {
                    let held = self.budgets[budget].iter().filter(|&&item| models.iter().any(|it| it.kit[item] > 0));
                    held.map(|&item| self.sheet.wargear[item].name.clone()).collect()
                }
            };
            faults.push(format!("{}: {used} taken, and a unit of {size} may have {most}.", names.join(", ")));
        }
        faults
            .extend(self.split(&models).map(|step| format!("{}: all models must take it, or none.", self.label(step))));
        faults
    }

    pub(super) fn label(&self, step: usize) -> String {
        spelt(&self.option(step).choices[self.steps[step].pick.choice])
    }

    fn by_hand(&self, unit: &Unit, model: &Model) -> Option<String> {
        let (group, legal) = (&unit.models[model.group], self.kit_after(model.kind, &model.way)?);
        let apart = |sign: i32| {
            let items = self.sheet.wargear.iter().zip(model.kit.iter().zip(&legal));
            let items = items.map(move |(item, (held, legal))| (item, (held - legal) * sign));
            // Lists and older saves leave out wargear that does nothing.
            let items = items.filter(move |(item, copies)| *copies > 0 && (sign > 0 || item.matters()));
            items.map(|(item, copies)| counted(copies.unsigned_abs(), &item.name))
        };
        let foreign =
            self.sheet.held(group).into_iter().filter(|it| !it.is_missing && self.sheet.item(&it.name).is_none());
        let more: Vec<String> = apart(1).chain(foreign.map(|it| counted(it.copies, &it.name))).collect();
        let (name, more, fewer) = (group.title(), more.join(", "), apart(-1).collect::<Vec<_>>().join(", "));
        match (more.is_empty(), fewer.is_empty()) {
            (true, true) => None,
            (false, true) => Some(format!("{name}: no option adds {more}.")),
            (true, false) => Some(format!("{name}: no option gives up {fewer}.")),
            (false, false) => Some(format!("{name}: no option gives {more} in place of {fewer}.")),
        }
    }

    fn wrong_numbers(&self, unit: &Unit) -> Vec<String> {
        let ranks = self.sheet.ranks(unit);
        let size: u32 = ranks.iter().map(|rank| rank.count).sum();
        let largest = self.sheet.sizes.last().map_or(size, |it| it.models);
        if size > largest {
            return vec![format!("It has {size} models, and may have {largest}.")];
        }
        let usual = self.sheet.composition(size);
        let is_usual = |rank: &super::Rank| {
            size >= self.sheet.smallest()
                && usual.iter().find(|it| it.0.name == rank.name).map_or(0, |it| it.1) == rank.count
        };
        let wrong = ranks.iter().filter(|rank| !(rank.min..=rank.max).contains(&rank.count) && !is_usual(rank));
        let fault = |rank: &super::Rank| {
            let (verb, limit) = if rank.count < rank.min { ("needs", rank.min) } else { ("may have", rank.max) };
            format!("{}: it has {}, and {verb} {limit}.", rank.name, rank.count)
        };
        wrong.map(fault).collect()
    }
}
