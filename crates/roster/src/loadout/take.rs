//! Taking an option and giving it up, within the datasheet's limits.

use std::cmp::Reverse;

use attrition::wh40k::Unit;

use super::{
    limits::Model,
    outfitter::{Outfitter, Pick, Way},
};

/// What a tap does to a [`Pick`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Takes it once more, on a model that is free to.
    More,
    /// The same, but if no model is free, one gives up what is in the way.
    Instead,
    /// Takes it as often as the unit can, in place of whatever is in the way.
    All,
    /// Gives it up once.
    Fewer,
    /// Gives it up on every model.
    None,
}

impl Outfitter<'_> {
    /// Takes or gives up a pick, and says whether anything changed. It never makes the unit break a further limit.
    pub fn change(&self, unit: &mut Unit, pick: Pick, change: Change) -> bool {
        let Some(step) = self.steps.iter().position(|step| step.pick == pick) else { return false };
        let before = self.models(unit);
        let after = self.changed(&before, step, change);
        after.inspect(|after| self.commit(unit, &before, after)).is_some()
    }

    pub(super) fn commit(&self, unit: &mut Unit, before: &[Model], after: &[Model]) {
        let changed = after.iter().zip(before).filter(|(new, old)| new.kit != old.kit);
        self.sheet.rearm(unit, &changed.map(|(new, _)| (new.group, &new.kit)).collect::<Vec<_>>());
    }

    pub(super) fn changed(&self, before: &[Model], step: usize, change: Change) -> Option<Vec<Model>> {
        let mut models = before.to_vec();
        let repeats = self.option(step).all || matches!(change, Change::All | Change::None);
        let once = |models: &mut [Model]| match change {
            Change::More => self.take(models, step, 0) || self.take_apart(models, step),
            // A model with a special weapon keeps it when all the others change theirs.
            Change::Instead | Change::All if self.option(step).all => self.take(models, step, 0),
            Change::Instead | Change::All => (0..=2).any(|ousted| self.take(models, step, ousted)),
            Change::Fewer | Change::None => {
                // Where two options offer the same, either may be the one that explains it.
                let mut twins = (0..self.steps.len()).filter(|&it| self.steps[it].change == self.steps[step].change);
                self.give_up(models, step) || twins.any(|twin| self.give_up(models, twin))
            }
        };
        if self.option(step).all && matches!(change, Change::Instead | Change::All) {
            let others = (0..self.steps.len())
                .filter(|&it| it != step && self.steps[it].pick.option == self.steps[step].pick.option);
            others.for_each(|other| while self.give_up(&mut models, other) {});
        }
        let any = once(&mut models);
        while any && repeats && once(&mut models) {}
        let is_giving_up = matches!(change, Change::Fewer | Change::None);
        // A model that gives up its special weapon gets what all the others have.
        for together in
            self.split(&models).filter(|_| is_giving_up && self.split(before).count() == 0).collect::<Vec<_>>()
        {
            while self.take(&mut models, together, 0) {}
        }
        (any && (is_giving_up || self.excess(&models) <= self.excess(before))).then_some(models)
    }

    /// The model after it has taken another way. What was changed by hand stays so.
    fn rerouted(&self, model: &Model, mut way: Way) -> Option<Model> {
        way.sort_unstable();
        self.kit_after(model.kind, &way)?;
        let mut kit = model.kit.clone();
        model.way.iter().for_each(|&step| self.steps[step].add_to(&mut kit, -1));
        for &step in &way {
            self.steps[step].add_to(&mut kit, 1);
        }
        for copies in &mut kit {
            *copies = (*copies).max(0);
        }
        Some(Model { kit, way, ..*model })
    }

    /// Has the plainest trooper that can take a step do so, giving up `ousted` of its other picks.
    fn take(&self, models: &mut [Model], step: usize, ousted: usize) -> bool {
        let mut able: Vec<usize> =
            (0..models.len()).filter(|&it| self.steps[step].kinds.get(models[it].kind) == Some(&true)).collect();
        able.dedup_by(|one, other| models[*one] == models[*other]);
        able.sort_by_key(|&it| (models[it].way.len(), Reverse(self.sheet.models[models[it].kind].max)));
        let allowed = self.overuse(models);
        for place in able {
            let old = models[place].clone();
            let mut ways = without(&old.way, ousted, step);
            // Another choice of the same option is the first to go.
            ways.sort_by_key(|way| {
                way.iter().filter(|&&it| self.steps[it].pick.option == self.steps[step].pick.option).count()
            });
            for way in ways {
                if let Some(new) = self.rerouted(&old, [way, vec![step]].concat()).filter(|new| new.kit != old.kit) {
                    models[place] = new;
                    if self.overuse(models) <= allowed {
                        return true;
                    }
                }
            }
            models[place] = old;
        }
        false
    }

    /// Has a model take a limited step in place of what all the models have taken together.
    fn take_apart(&self, models: &mut [Model], step: usize) -> bool {
        let mut apart = models.to_vec();
        let is_shared =
            |model: &Model| matches!(model.way[..], [only] if self.option(only).all && !self.option(step).all);
        let is_done = apart.iter().any(is_shared) && self.take(&mut apart, step, 1) && self.split(&apart).count() == 0;
        let is_done = is_done && models.iter().zip(&apart).all(|(old, new)| old == new || is_shared(old));
        is_done.then(|| models.clone_from_slice(&apart)).is_some()
    }

    /// Has the last model that took a step give it up, with any pick that depended on it.
    fn give_up(&self, models: &mut [Model], step: usize) -> bool {
        let holders = models.iter_mut().filter(|model| model.way.contains(&step));
        let Some(model) = holders.max_by_key(|it| (Reverse(self.sheet.models[it.kind].max), it.way.len())) else {
            return false;
        };
        let mut rest = model.way.clone();
        rest.iter().position(|&it| it == step).map(|place| rest.remove(place));
        let mut ways =
            (0..=rest.len().min(3)).flat_map(|ousted| without(&rest, ousted, usize::MAX)).chain([Way::new()]);
        ways.find_map(|way| self.rerouted(model, way)).map(|new| *model = new).is_some()
    }
}

/// Each way that is left once `count` of these steps are given up, though never the one to `keep`.
fn without(way: &[usize], count: usize, keep: usize) -> Vec<Way> {
    match way.split_first() {
        _ if count == 0 => vec![way.to_vec()],
        None => Vec::new(),
        Some((&first, rest)) => {
            let kept = without(rest, count, keep).into_iter().map(|rest| [vec![first], rest].concat());
            kept.chain(if first == keep { Vec::new() } else { without(rest, count - 1, keep) }).collect()
        }
    }
}
