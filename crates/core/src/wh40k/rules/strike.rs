//! One pool of attacks against the target as it stands: where the rules meet.

use super::{
    Aim, Groups, Mortals, Notes, Pool, Scene, Setting, Standing, Unsaved, Weapons,
    edition::EditionRules,
    modifiers::{Defence, Offence},
    pool::TIE,
    volley::Readied,
};
use crate::{
    dice::Dice,
    wh40k::{Choices, LethalChoice, Situation, Trigger, Weapon, means::mean_wounds_taken},
};

/// The part of the target's state that a pool depends on, besides how the volley began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Facing {
    present: Groups,
    /// The group that the pool would hit first.
    pub first: usize,
    aim: Aim,
}

impl Facing {
    /// These groups live, and one of them is in front.
    pub(super) fn usual(present: Groups, first: usize) -> Self {
        Self { present, first, aim: Aim::Usual }
    }

    pub(super) fn new(setting: &Setting, precision: bool, now: &Standing) -> Self {
        let target = setting.target;
        let aim = if precision && now.present & target.characters != 0 { Aim::Characters } else { Aim::Usual };
        // Attacks at a destroyed unit still count in the working, as if its last model stood.
        let first = now.victim(target, aim).unwrap_or(target.last());
        let aim = match aim {
            Aim::Characters if target.edition.precision_by_pool => {
                Aim::Character { group: first, living: now.living(first) }
            }
            _ => aim,
        };
        Self { present: now.present | 1 << first, first, aim }
    }
}

pub(super) struct Strike<'s, 'a> {
    pub setting: &'s Setting<'a>,
    pub edition: &'static EditionRules,
    pub scene: Scene<'s, 'a>,
    readied: &'s Readied<'a>,
    pub weapon: &'a Weapon,
    pub choices: Choices,
    /// The attacker's group, and whether its models are Damaged.
    pub group: usize,
    pub damaged: bool,
    pub offence: Offence<'a>,
    /// For each of the target's groups.
    pub defences: Vec<Defence<'a>>,
    /// The target's groups when the volley began. Their gifts last until it ends.
    pub start: Groups,
    pub first: usize,
    pub aim: Aim,
    pub shooting: bool,
}

impl<'s, 'a> Strike<'s, 'a> {
    /// `scene` is the start of the volley.
    pub fn new(
        setting: &'s Setting<'a>,
        scene: &Scene<'s, 'a>,
        readied: &'s Readied<'a>,
        damaged: bool,
        facing: Facing,
    ) -> Self {
        let (edition, target) = (setting.target.edition, 1 - setting.side);
        let mut scene = *scene;
        if edition.target_changes_by_pool {
            scene.counted[target] = facing.present;
        }
        let scene = readied.measured(setting, &scene, None);
        Self {
            setting,
            edition,
            scene,
            readied,
            weapon: readied.arm.weapon,
            choices: readied.arm.choices,
            group: readied.arm.group,
            damaged,
            offence: readied.offence(setting, &scene),
            defences: setting.defences(&scene),
            start: scene.present[target],
            first: facing.first,
            aim: facing.aim,
            shooting: setting.slot.weapons == Weapons::Ranged,
        }
    }

    /// The same, when the roll for Strength gives this.
    pub fn at_strength(&self, roll: u32) -> Self {
        let scene = self.readied.measured(self.setting, &self.scene, Some(roll));
        Self {
            scene,
            offence: self.readied.offence(self.setting, &scene),
            defences: self.setting.defences(&scene),
            ..*self
        }
    }

    /// The groups that give the target its Toughness and keywords.
    pub fn counted(&self) -> Groups {
        self.scene.counted[1 - self.setting.side]
    }

    /// The roll for Strength.
    pub fn strength(&self) -> Dice {
        self.offence.strength.set.get().unwrap_or(self.weapon.strength)
    }

    /// Whether the attacker shoots in this situation.
    pub fn shoots(&self, situation: Situation) -> bool {
        self.shooting && self.scene.is(self.setting.side, situation)
    }

    pub fn target_is(&self, situation: Situation) -> bool {
        self.scene.is(1 - self.setting.side, situation)
    }

    /// A value for each of the target's groups. Those that are gone copy the first one hit,
    /// so that they never make a pool look mixed.
    pub fn by_group<T>(&self, mut value: impl FnMut(usize) -> T) -> Vec<T> {
        let standing = |group: usize| if self.start >> group & 1 == 1 { group } else { self.first };
        (0..self.setting.target.groups.len()).map(|group| value(standing(group))).collect()
    }

    /// Resolves the pool, whose one damage re-roll spends `token`. Choices are made from the last roll back,
    /// since the worth of a die is the mean number of attacks that it gets past the first model's save.
    pub fn pool(&self, tokens: u32, token: Option<u32>, notes: &mut Notes) -> Pool {
        let (offence, saves) = (&self.offence, self.saves(notes));
        let devastating = offence.devastating_wounds.is_set();
        let critical_saves = (!devastating).then(|| self.critical_saves(&mut notes.save)).flatten();
        let unsaved = 1.0 - saves[self.first].odds().success();
        let critical = critical_saves.as_ref().map_or(unsaved, |saves| 1.0 - saves[self.first].odds().success());
        let rolls = self.hit_roll(notes);
        let failed_save = self.failed_save(token, notes);
        let critical_mortals = offence.critical_mortals.get().map(|amount| {
            Mortals::new("Mortal wounds", &Trigger::Always(amount).into(), &self.scene, 1 - self.setting.side)
        });
        let added = critical_mortals.as_ref().map_or(0.0, |mortals| self.worth_in_attacks(mortals, &failed_save));
        let wound_worth = [unsaved, added + if devastating { 1.0 } else { critical }];
        let mut pool = Pool {
            hit: None,
            sustained: rolls.and(offence.sustained_hits.get()),
            lethal: false,
            strength: self.strength(),
            wound: self.wound_rolls(wound_worth, notes),
            saves,
            sorted: self.edition.sorted_saves,
            critical: match &critical_saves {
                Some(_) => Some(failed_save.clone()),
                None => devastating.then(|| self.devastating_wound(token)),
            },
            failed_save,
            critical_mortals,
            held: self.edition.holds_mortals && critical_saves.is_none(),
            critical_saves,
            summed: self
                .edition
                .whole_models
                .then(|| [self.weapon.damage.lowest() as usize, self.setting.target.wound_size]),
            tokens,
            held_dice: [0; 5],
        };
        if let Some(test) = rolls {
            let hit_worth: f64 = pool.wound_tests().iter().map(|(chance, test)| chance * test.worth(wound_worth)).sum();
            pool.lethal = self.uses_lethal_hits(hit_worth > unsaved + TIE, notes);
            let extra = pool.sustained.map_or(0.0, Dice::mean) * hit_worth;
            let worth = [hit_worth, extra + if pool.lethal { unsaved } else { hit_worth }];
            pool.hit = Some(test.with_rerolls(self.hit_rerolls(test, notes), worth, "to hit", &mut notes.choices));
        }
        self.note_criticals(&pool, notes);
        pool
    }

    /// The pool apart from any volley, to compare with another.
    pub fn trial_pool(&self) -> Pool {
        self.pool(2, Some(1), &mut Notes::default())
    }

    /// The attacks that would have to get through to take as many wounds as one roll for these mortal wounds.
    fn worth_in_attacks(&self, mortals: &Mortals, attack: &Unsaved) -> f64 {
        let wounds = self.setting.target.groups[self.first].wounds;
        let taken = |unsaved: &Unsaved| mean_wounds_taken(&unsaved.profiles[self.first], wounds);
        mortals.of_one_roll().mean() * taken(&mortals.point) / taken(attack).max(TIE)
    }

    fn uses_lethal_hits(&self, rolling_is_better: bool, notes: &mut Notes) -> bool {
        let has = self.offence.lethal_hits.is_set();
        if !has || !self.edition.lethal_is_optional {
            return has;
        }
        let (used, note) = match self.choices.lethal_hits {
            LethalChoice::Best if rolling_is_better => {
                (false, "Lethal Hits is declined: rolling to wound is worth more")
            }
            LethalChoice::Never => (false, "Lethal Hits is declined"),
            LethalChoice::Best | LethalChoice::Always => (true, "Lethal Hits is used"),
        };
        notes.choices.add(|| note.to_owned());
        used
    }

    fn note_criticals(&self, pool: &Pool, notes: &mut Notes) {
        let offence = &self.offence;
        if let Some(extra) = pool.sustained {
            notes.hit.credit("Sustained Hits", &offence.sustained_hits);
            notes.hit.add(|| format!("each critical hit adds {extra}"));
        }
        if pool.lethal {
            notes.hit.credit("Lethal Hits", &offence.lethal_hits);
            notes.hit.add(|| "critical hits wound without a roll".to_owned());
        }
        if offence.devastating_wounds.is_set() {
            notes.wound.credit("Devastating Wounds", &offence.devastating_wounds);
            notes.wound.add(|| "critical wounds allow no save".to_owned());
        }
        if let Some(amount) = offence.critical_mortals.get() {
            let line = || format!("each critical wound adds {amount} in mortal wounds");
            notes.wound.add_from(offence.critical_mortals.rule(), line);
        }
        if self.aim != Aim::Usual {
            notes.save.credit("Precision", &offence.precision);
            let victim = self.setting.target.groups[self.first].sheet.title();
            notes.choices.add(|| format!("Precision goes for {victim}"));
        }
    }
}
