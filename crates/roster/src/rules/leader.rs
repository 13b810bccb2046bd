//! Leaders who join and leave a unit that is in no army.

use attrition::wh40k::{Gift, ModelGroup, Points, RuleKind, Switch, Unit};

use super::{Catalogue, home};
use crate::{
    Datasheet,
    catalogue::{Rule, note},
};

/// Whether to offer a unit as a leader. Datasheets change too often to be stricter.
#[must_use]
pub fn can_lead(unit: &Unit) -> bool {
    let is = |name| unit.keywords.iter().any(|keyword| keyword.is(name));
    is("Character") && !is("Titanic")
}

/// The datasheets of the characters that have joined a unit.
#[must_use]
pub fn attached_leaders(unit: &Unit) -> Vec<String> {
    let mut ids = Vec::new();
    unit.models.iter().filter_map(|group| group.datasheet.as_ref()).for_each(|id| note(&mut ids, id));
    ids
}

impl Catalogue<'_> {
    /// Has a character join the unit. Their keywords together decide which detachment rules it has.
    pub fn attach(&self, unit: &mut Unit, leader: Unit) {
        unit.attach(leader);
        self.review_detachments(unit);
    }

    /// Has a character leave the unit, with its enhancement and its price.
    pub fn detach(&self, unit: &mut Unit, leader: &Datasheet) {
        let is_leaving = |id: &Option<String>| id.as_ref() == Some(&leader.id);
        let leaving = unit.models.iter().filter(|group| is_leaving(&group.datasheet)).cloned().collect();
        let leaving = Unit { models: leaving, ..Unit::default() };
        if leaving.models.is_empty() {
            return;
        }
        for enhancement in self.enhancements_held(&leaving, &unit.detachments) {
            self.take_back_enhancement(unit, enhancement);
        }
        let alone = leader.unit(None);
        let leaving: Vec<ModelGroup> = unit.models.extract_if(.., |group| is_leaving(&group.datasheet)).collect();
        unit.name = unit.name.replacen(&format!(" + {}", alone.name), "", 1);
        let paid: Option<u32> = leaving.iter().map(|group| Some(group.points?.get() * group.count.get())).sum();
        let price = paid.unwrap_or(alone.points.unwrap_or_default().get());
        unit.points = unit.points.map(|total| Points::clamped(total.get().saturating_sub(price)));

        let leaders = attached_leaders(unit);
        let staying = unit.datasheet.iter().chain(&leaders).filter_map(|id| self.datasheet(id));
        let staying: Vec<&Datasheet> = staying.collect();
        let shared: Vec<String> = staying.iter().flat_map(|sheet| sheet.gaps()).collect();
        unit.unmodelled.retain(|rule| !alone.unmodelled.contains(rule) || shared.contains(rule));
        restore_army_rule(&mut unit.switches, &staying);
        if leaders.is_empty() {
            let own_rules = unit.switches.iter_mut().filter(|switch| switch.is_of_own_datasheet());
            for ability in own_rules.flat_map(|switch| &mut switch.abilities) {
                ability.gift.take_if(|gift| *gift == Gift::Bodyguard);
            }
        }
        self.review_detachments(unit);
    }

    /// The leaders that joined a unit before they kept their own points, each with its price and its enhancement's.
    pub(super) fn unpriced_leaders(&self, unit: &Unit) -> Vec<(String, Points)> {
        let price = |id: String| {
            let groups = unit.models.iter().filter(|group| group.datasheet.as_ref() == Some(&id));
            groups.clone().all(|group| group.points.is_none()).then_some(())?;
            let leader = Unit { models: groups.cloned().collect(), ..Unit::default() };
            let own = self.datasheet(&id)?.points(leader.models.iter().map(|group| group.count.get()).sum())?;
            let enhancements = self.enhancements_held(&leader, &unit.detachments);
            let price = own.get() + enhancements.iter().filter_map(|it| it.points).map(Points::get).sum::<u32>();
            (price <= unit.points?.get()).then(|| (id, Points::clamped(price)))
        };
        attached_leaders(unit).into_iter().filter_map(price).collect()
    }

    fn review_detachments(&self, unit: &mut Unit) {
        let names = unit.detachments.clone();
        if !names.is_empty() && self.detachments(home(unit), &names).len() == names.len() {
            self.set_detachments(unit, &names);
        }
    }
}

/// Gives up a better form of the army rule that came with a leader who has left.
fn restore_army_rule(switches: &mut [Switch], sheets: &[&Datasheet]) {
    for switch in switches.iter_mut().filter(|switch| switch.kind == Some(RuleKind::Army)) {
        let forms = sheets.iter().flat_map(|sheet| sheet.rules.iter()).filter_map(Rule::switch);
        let forms = forms.filter(|form| form.kind == switch.kind && form.name == switch.name);
        let best = forms.reduce(|best, form| if form.outranks(&best) { form } else { best });
        if let Some(best) = best.filter(|best| switch.outranks(best)) {
            *switch = Switch { on: if best.needs == switch.needs { switch.on } else { best.on }, ..best };
        }
    }
}
