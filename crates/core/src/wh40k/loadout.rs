//! Which weapons a unit uses. As listed, where a model must choose, its group takes the option that,
//! used alone, removes the most wounds on average from the target as it starts.

use std::{cell::OnceCell, rc::Rc};

use super::{
    best::Intent,
    exact::{Mode, Solver, Space},
    means::rough_wounds,
    rules::{Arm, Meeting, Setting, Slot, Volley, Weapons},
    usable::{Usable, keep_forced, usable},
};
use crate::{InputError, dice::Dist, meter::Meter, num::real};

/// The work that one volley's choices may take. Past it, options are compared by rough means.
pub(super) const CHOICE_WORK: u64 = 200_000_000;

/// The volleys of a unit's turn, with a line on each choice made and each weapon left unused.
#[derive(Default)]
pub(crate) struct Loadout<'a> {
    pub volleys: Vec<Volley<'a>>,
    pub notes: Vec<String>,
}

impl<'a> Loadout<'a> {
    /// A side's turn in the first round, or in a later one, with any weapons that best play has settled on.
    /// Errors name a field relative to its unit.
    pub fn new(
        meeting: &Rc<Meeting<'a>>,
        side: usize,
        opening: bool,
        intent: Option<&Intent>,
    ) -> Result<Self, InputError> {
        let mut loadout = Self::default();
        for &weapons in meeting.weapons(side) {
            let setting = Setting::new(meeting, side, Slot { weapons, prelude: false }, opening);
            let arms = match intent.and_then(|intent| intent.arms(&setting)) {
                Some(arms) => arms,
                None => as_listed(&setting, &mut loadout.notes)?,
            };
            let has_prelude = meeting.may(side, |may| may.offence.mortal_wounds.iter().any(|roll| roll.first));
            let volley = Volley::new(setting, arms);
            loadout.volleys.extend(has_prelude.then(|| volley.prelude()));
            loadout.volleys.push(volley);
        }
        Ok(loadout)
    }

    /// Adds the volleys of later rounds after the opening ones.
    pub fn add_later(&mut self, later: Self) {
        self.volleys.extend(later.volleys);
        add_later_notes(&mut self.notes, &later.notes);
    }
}

/// Adds what differs after the first round.
pub(super) fn add_later_notes(notes: &mut Vec<String>, later: &[String]) {
    let changed: Vec<&String> = later.iter().filter(|note| !notes.contains(note)).collect();
    notes.extend(changed.into_iter().map(|note| format!("After the first round, {note}")));
}

fn as_listed<'a>(setting: &Setting<'a>, notes: &mut Vec<String>) -> Result<Vec<Arm<'a>>, InputError> {
    let usable = usable(setting, notes)?;
    let mut chooser =
        Chooser { setting, meter: setting.attacker.edition.meter(CHOICE_WORK), space: OnceCell::new(), notes };
    let mut chosen: Vec<Usable> = usable.into_iter().flat_map(|usable| chooser.choose(usable)).collect();
    chosen.sort_by_key(|usable| usable.order);
    Ok(chosen.into_iter().map(|usable| usable.arm).collect())
}

struct Chooser<'n, 'a> {
    setting: &'n Setting<'a>,
    meter: Meter,
    space: OnceCell<Option<Space>>,
    notes: &'n mut Vec<String>,
}

fn titles(option: &[Usable]) -> String {
    option.iter().map(|usable| usable.arm.weapon.title()).collect::<Vec<_>>().join(" and ")
}

impl<'a> Chooser<'_, 'a> {
    fn choose(&mut self, mut usable: Vec<Usable<'a>>) -> Vec<Usable<'a>> {
        if usable.len() < 2 {
            return usable;
        }
        let shooting = self.setting.slot.weapons == Weapons::Ranged;
        let mut kept = Vec::new();
        while let Some(&first) = usable.first() {
            let profiles =
                usable.extract_if(.., |other| first.is_profile_of(other)).map(|profile| vec![profile]).collect();
            kept.extend(self.best(profiles));
        }
        kept.sort_by_key(|usable| usable.place);

        let heavy = self.setting.attacker.is_monster_or_vehicle(1 << kept[0].arm.group);
        let options = if shooting && !heavy {
            let (alike, others) = kept.iter().partition(|usable| usable.pistol == kept[0].pistol);
            kept.clear();
            [alike, others].into_iter().filter(|option: &Vec<Usable>| !option.is_empty()).collect()
        } else {
            kept.extract_if(.., |usable| !shooting && !usable.extra).map(|weapon| vec![weapon]).collect()
        };
        kept.extend(self.best(options));
        kept.sort_by_key(|usable| usable.place);
        kept
    }

    fn best(&mut self, mut options: Vec<Vec<Usable<'a>>>) -> Vec<Usable<'a>> {
        keep_forced(&mut options, |usable| usable.forced);
        if options.len() < 2 {
            return options.pop().unwrap_or_default();
        }
        let (attacker, target) = (self.setting.attacker, self.setting.target);
        let group = options[0][0].arm.group;
        let firing = self.setting.firing_with(group);
        let volley = |option: &Vec<Usable<'a>>| {
            Volley::new(self.setting.clone(), option.iter().map(|usable| usable.arm).collect())
        };
        let exact = |option: &Vec<Usable<'a>>| {
            let space = self.space.get_or_init(|| Space::new(target, &[attacker], false, &self.meter).ok()).as_ref()?;
            let mut solver = Solver::new(volley(option), space, &self.meter, Mode::Plain);
            let states = solver.fire(&firing, &target.start, Dist::certain(0), None).ok()?;
            Some(states.mean_of(|state| real(space.states[state].lost - target.start.lost)))
        };
        let rough = |option: &Vec<Usable<'a>>| rough_wounds(&mut volley(option), &firing, &target.start);
        let means: Option<Vec<f64>> = options.iter().map(exact).collect();
        let means = means.unwrap_or_else(|| options.iter().map(rough).collect());
        // Ties take the first listed.
        let best =
            (0..means.len()).fold(0, |best, index| if means[index] > means[best] + 1e-12 { index } else { best });

        let describe = |index: usize| format!("{} ({:.2})", titles(&options[index]), means[index]);
        let others: Vec<String> = (0..means.len()).filter(|&index| index != best).map(describe).collect();
        let model = attacker.groups[group].sheet.title();
        let (chosen, mean) = (titles(&options[best]), means[best]);
        self.notes.push(format!("{model} uses {chosen} ({mean:.2} wounds on average), not {}", others.join(" or ")));
        options.swap_remove(best)
    }
}
