//! Which weapons a unit uses. Where a model must choose, its group takes the option that,
//! used alone, removes the most wounds on average from the target as it starts.

use std::{cell::OnceCell, rc::Rc};

use super::{
    exact::{Mode, Solver, Space},
    means::rough_wounds,
    rules::{Arm, Meeting, Notes, Readied, Setting, Shots, Slot, Volley, Weapons},
};
use crate::{InputError, dice::Dist, input::same_words, meter::Meter, num::real};

/// The most attacks that a unit's weapons of one phase may add up to, at their highest rolls.
pub const MAX_ATTACKS: u64 = 20_000;

/// The work that one volley's choices may take. Past it, options are compared by rough means.
pub(super) const CHOICE_WORK: u64 = 200_000_000;

/// The volleys of a unit's turn, with a line on each choice made and each weapon left unused.
#[derive(Default)]
pub(crate) struct Loadout<'a> {
    pub volleys: Vec<Volley<'a>>,
    pub notes: Vec<String>,
}

impl<'a> Loadout<'a> {
    /// A side's turn in the first round, or in a later one. Errors name a field relative to its unit.
    pub fn new(meeting: &Rc<Meeting<'a>>, side: usize, opening: bool) -> Result<Self, InputError> {
        let mut loadout = Self::default();
        for &weapons in meeting.weapons(side) {
            loadout.add(Setting::new(meeting, side, Slot { weapons, prelude: false }, opening))?;
        }
        Ok(loadout)
    }

    /// Adds the volleys of later rounds after the opening ones.
    pub fn add_later(&mut self, later: Self) {
        self.volleys.extend(later.volleys);
        let changed: Vec<&String> = later.notes.iter().filter(|note| !self.notes.contains(note)).collect();
        self.notes.extend(changed.into_iter().map(|note| format!("After the first round, {note}")));
    }

    fn add(&mut self, setting: Setting<'a>) -> Result<(), InputError> {
        let (force, notes) = (setting.attacker, &mut self.notes);
        let meter = force.edition.meter(CHOICE_WORK);
        let mut chooser = Chooser { setting: &setting, meter, space: OnceCell::new(), notes, most_attacks: 0 };
        // A model that is slain at the start may still return.
        let may_return = setting.meeting.may_heal(setting.side);
        let mut groups: Vec<usize> =
            (0..force.groups.len()).filter(|&group| may_return || force.start.living(group) > 0).collect();
        groups.sort_by_key(|&group| force.groups[group].listed);
        let usable: Vec<Vec<Usable>> =
            groups.into_iter().map(|group| chooser.usable(group)).collect::<Result<_, _>>()?;
        let arms = usable.into_iter().flat_map(|usable| chooser.choose(usable)).map(|usable| usable.arm).collect();
        let has_prelude =
            setting.meeting.may(setting.side, |may| may.offence.mortal_wounds.iter().any(|roll| roll.first));
        let volley = Volley::new(setting, arms);
        self.volleys.extend(has_prelude.then(|| volley.prelude()));
        self.volleys.push(volley);
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Usable<'a> {
    arm: Arm<'a>,
    /// Its place in its group's list.
    place: usize,
    pistol: bool,
    extra: bool,
}

struct Chooser<'n, 'a> {
    setting: &'n Setting<'a>,
    meter: Meter,
    space: OnceCell<Option<Space>>,
    notes: &'n mut Vec<String>,
    most_attacks: u64,
}

fn titles(option: &[Usable]) -> String {
    option.iter().map(|usable| usable.arm.weapon.title()).collect::<Vec<_>>().join(" and ")
}

impl<'a> Chooser<'_, 'a> {
    /// The weapons of a group that can be used at all.
    fn usable(&mut self, group: usize) -> Result<Vec<Usable<'a>>, InputError> {
        let Setting { attacker, target, slot: Slot { weapons, .. }, .. } = *self.setting;
        let (sheet, start, mut usable) = (attacker.groups[group].sheet, self.setting.scene_at_start(), Vec::new());
        for (place, weapon) in sheet.weapons.iter().enumerate().filter(|(_, weapon)| weapons.include(weapon)) {
            let mut arm = Arm { group, weapon, copies: weapon.count.get() };
            let readied = Readied::new(self.setting, &start, arm);
            let (scene, offence) = readied.aimed(self.setting, &start);
            if let Some(reason) = readied.barred(self.setting, &scene, &offence) {
                self.notes.push(format!("{} does not use {}: {reason}", sheet.title(), weapon.title()));
                continue;
            }
            for note in readied.idle(self.setting, &scene) {
                if !self.notes.contains(&note) {
                    self.notes.push(note);
                }
            }
            let extra = offence.extra_attacks.is_set();
            if weapons == Weapons::Melee && !extra && arm.copies > 1 {
                self.notes.push(format!(
                    "{} fights with one {}: a model picks one melee weapon",
                    sheet.title(),
                    weapon.title()
                ));
                arm.copies = 1;
            }
            let most = Shots::new(&scene, weapon, &offence, &mut Notes::default()).most(target.start.models);
            self.most_attacks += u64::from(sheet.count.get() * arm.copies) * u64::from(most);
            if self.most_attacks > MAX_ATTACKS {
                let field = format!("models[{}].weapons[{place}].attacks", attacker.groups[group].listed);
                let message = format!(
                    "with “{}” the unit can make over {MAX_ATTACKS} attacks, which is the limit",
                    weapon.attacks
                );
                return Err(InputError::new(&field, message));
            }
            usable.push(Usable { arm, place, pistol: offence.pistol.is_set(), extra });
        }
        Ok(usable)
    }

    fn choose(&mut self, mut usable: Vec<Usable<'a>>) -> Vec<Usable<'a>> {
        if usable.len() < 2 {
            return usable;
        }
        let shooting = self.setting.slot.weapons == Weapons::Ranged;
        let mut kept = Vec::new();
        while let Some(&first) = usable.first() {
            let same_weapon = |other: &Usable| match (&first.arm.weapon.profile_of, &other.arm.weapon.profile_of) {
                (Some(name), Some(other)) if !name.trim().is_empty() => same_words(name, other),
                _ => other.place == first.place,
            };
            let profiles = usable.extract_if(.., |other| same_weapon(other)).map(|profile| vec![profile]).collect();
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
        if options.len() < 2 {
            return options.pop().unwrap_or_default();
        }
        let (attacker, target) = (self.setting.attacker, self.setting.target);
        let mut firing = self.setting.firing_at_start();
        let group = options[0][0].arm.group;
        if attacker.start.living(group) == 0 {
            firing.add_dying(attacker, group, 1);
        }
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
