//! Whose abilities a box holds.

use attrition::wh40k::{Ability, Gift, ModelGroup, Part, Phase, Switch, Unit, Weapon, army::Armies};
use attrition_roster::OwnRule;
use yew::prelude::*;

use crate::state::Bound;

/// A unit or an army, and what it does. Its boxes take an `Option<Owner>` from the context.
#[derive(Clone, PartialEq)]
pub struct Owner {
    pub whole: Whole,
    pub part: Part,
    pub phase: Phase,
}

#[derive(Clone, PartialEq)]
pub enum Whole {
    /// The unit, and the detachments of the army that lists it, if one does.
    Unit(Bound<Unit>, Option<Vec<String>>),
    /// The armies, and the side.
    Army(Bound<Armies>, usize),
}

/// The owner of a unit's boxes. The unit is an army's if its form is drawn within that army's.
#[hook]
pub fn use_unit_owner(unit: Bound<Unit>, part: Part, phase: Phase) -> Owner {
    let army = use_context::<Option<Owner>>().flatten().and_then(|outer| match outer.whole {
        Whole::Army(armies, side) => Some(armies.armies[side].detachments.clone()),
        Whole::Unit(..) => None,
    });
    Owner { whole: Whole::Unit(unit.part("", outline(&unit), |unit| Some(unit)), army), part, phase }
}

/// A unit without the numbers that no ability box reads, so that typing one does not draw every box again.
fn outline(unit: &Unit) -> Unit {
    let weapon = |weapon: &Weapon| {
        let Weapon { skill, strength, ap, damage, attacks, .. } = Weapon::default();
        let attacks = if weapon.attacks.as_fixed().is_some() { attacks } else { weapon.attacks };
        Weapon { attacks, skill, strength, ap, damage, ..weapon.clone() }
    };
    let group = |group: &ModelGroup| {
        let ModelGroup { count, toughness, save, invulnerable, slain, hurt, .. } = ModelGroup::default();
        let weapons = group.weapons.iter().map(weapon).collect();
        ModelGroup { count, toughness, save, invulnerable, slain, hurt, weapons, ..group.clone() }
    };
    Unit { name: String::new(), points: None, models: unit.models.iter().map(group).collect(), ..unit.clone() }
}

impl Owner {
    /// Draws `form` with this as the owner of its boxes.
    pub fn of(self, form: Html) -> Html {
        html! { <ContextProvider<Option<Owner>> context={Some(self)}>{form}</ContextProvider<Option<Owner>>> }
    }

    fn units(&self) -> &[Unit] {
        match &self.whole {
            Whole::Unit(unit, _) => std::slice::from_ref(unit),
            Whole::Army(armies, side) => &armies.armies[*side].units,
        }
    }

    /// The first unit's reason, if every unit has one.
    pub(super) fn why(&self, idle: impl Fn(&Unit) -> Option<&'static str>) -> Option<&'static str> {
        self.units().iter().map(idle).reduce(|first, next| next.and(first)).flatten()
    }

    pub(super) fn why_idle(&self, ability: &Ability, weapon: Option<&Weapon>) -> Option<&'static str> {
        // A character in an army's list is joined to its unit only on the table.
        let may_lead = ability.gift == Some(Gift::Leading) && matches!(self.whole, Whole::Unit(_, Some(_)));
        self.why(|unit| unit.why_idle(ability, weapon, self.part, self.phase)).filter(|_| !may_lead)
    }

    /// Whether a rule is for any of its units.
    pub fn suits(&self, rule: &Switch) -> bool {
        self.units().iter().any(|unit| unit.is_one_of(&rule.only))
    }

    /// Gives it one of the player's own rules.
    pub fn give(&self, rule: Switch) {
        match self.whole {
            Whole::Unit(ref unit, _) => unit.edit(move |unit| OwnRule::give(unit, &rule)),
            Whole::Army(ref armies, side) => armies.edit(move |all| OwnRule::give_all(&mut all.armies[side], &rule)),
        }
    }
}
