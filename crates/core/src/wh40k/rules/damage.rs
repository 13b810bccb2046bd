//! What one attack that gets through does to one model.

use super::{
    Aim, Notes,
    notes::{Changes, Lines},
    pool::TIE,
    strike::Strike,
};
use crate::{
    dice::{Dice, Dist, Target},
    wh40k::{RerollChoice, Ruling},
};

/// The damage of an attack against the models of one group.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DamageProfile {
    /// The Damage characteristic, or none if it is set to 0.
    pub roll: Option<Dice>,
    pub melta: Option<Dice>,
    plus: i32,
    minus: i32,
    halving: Halving,
    pub feel_no_pain: Option<Target>,
    /// By the model's wounds left, less one: a roll below this is worth re-rolling.
    keep_from: Vec<u32>,
}

/// When a characteristic is halved, rounding up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Halving {
    #[default]
    None,
    BeforeAdditions,
    AfterAdditions,
}

impl Halving {
    pub fn apply(self, base: u32, added: u32) -> u32 {
        match self {
            Self::None => base + added,
            Self::BeforeAdditions => base.div_ceil(2) + added,
            Self::AfterAdditions => (base + added).div_ceil(2),
        }
    }
}

impl DamageProfile {
    pub fn fixed(damage: u32, feel_no_pain: Option<Target>) -> Self {
        Self { roll: Some(Dice::fixed(damage)), feel_no_pain, ..Self::default() }
    }

    /// The damage, given the Damage roll and the Melta roll.
    pub fn damage(&self, roll: u32, melta: u32) -> u32 {
        let damage = self.halving.apply(roll, melta + self.plus.cast_unsigned());
        damage.saturating_add_signed(self.minus).max(self.roll.is_some().into())
    }

    /// The damage, if no die has a say in it.
    pub fn sure_damage(&self) -> Option<u32> {
        self.melta.is_none().then_some(self.damage(self.roll?.as_fixed()?, 0))
    }

    /// The damage, given the chances of the Damage roll.
    pub fn damage_from(&self, rolls: &Dist) -> Dist {
        let narrow = crate::num::narrow;
        let Some(melta) = self.melta else {
            return rolls.map(|roll| self.damage(narrow(roll), 0) as usize);
        };
        let mut damage = Dist::default();
        for (extra, chance) in melta.dist().outcomes() {
            damage.mix(&rolls.map(|roll| self.damage(narrow(roll), narrow(extra)) as usize), chance);
        }
        damage
    }

    /// The damage that Feel No Pain lets through.
    pub fn felt(&self, damage: Dist) -> Dist {
        match self.feel_no_pain {
            Some(roll) => damage.thinned(1.0 - roll.chance()),
            None => damage,
        }
    }

    /// Whether a player with a re-roll would use it on this roll.
    pub fn is_poor(&self, roll: u32, wounds_left: u32) -> bool {
        self.keep_from.get(wounds_left as usize - 1).is_some_and(|&kept| roll < kept)
    }

    /// A roll is worth the wounds that it takes from the model, so a sure kill is never re-rolled.
    fn keep_from(&self, roll: Dice, choice: RerollChoice, wounds: usize) -> Vec<u32> {
        if let Some(stated) = roll.keep_from(choice) {
            return vec![stated; wounds];
        }
        let rolls = roll.dist();
        let damages: Vec<Dist> = rolls.outcomes().map(|(roll, _)| self.damage_from(&Dist::certain(roll))).collect();
        let felt = self.feel_no_pain.map_or(1.0, |roll| 1.0 - roll.chance());
        // The mean wounds that each damage takes from a model with one wound left, then two, and so on.
        let mut taken = vec![0.0; damages.last().map_or(0, Dist::end)];
        let keep_from = |_| {
            let mut with_one_fewer = 0.0;
            for damage in 1..taken.len() {
                let mean = felt * (1.0 + with_one_fewer) + (1.0 - felt) * taken[damage - 1];
                with_one_fewer = std::mem::replace(&mut taken[damage], mean);
            }
            let worth = damages.iter().map(|damage| damage.mean_of(|damage| taken[damage]));
            let fresh: f64 = worth.clone().zip(rolls.chances()).map(|(worth, chance)| worth * chance).sum();
            roll.lowest() + crate::num::narrow(worth.take_while(|&worth| worth < fresh - TIE).count())
        };
        (0..wounds).map(keep_from).collect()
    }
}

impl Dice {
    /// The lowest roll that a player's stated choice keeps, or none if the choice is left to us.
    pub(super) fn keep_from(self, choice: RerollChoice) -> Option<u32> {
        match choice {
            RerollChoice::Best => None,
            RerollChoice::Failed => Some(self.mean_rounded_up()),
            RerollChoice::NonCritical => Some(self.highest()),
            RerollChoice::Never => Some(0),
        }
    }

    pub(super) fn mean_rounded_up(self) -> u32 {
        (self.lowest() + self.highest()).div_ceil(2)
    }
}

/// Which poor Damage rolls are re-rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum DamageReroll {
    #[default]
    None,
    Every,
    /// The first, which spends this token. It may take only the lowest die of the roll.
    Once {
        token: u32,
        lowest_die: bool,
    },
}

/// One attack that has got through.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Unsaved {
    pub aim: Aim,
    /// For each of the target's groups.
    pub profiles: Vec<DamageProfile>,
    pub reroll: DamageReroll,
    /// For each group, what it suffers instead from the volley's first failed save, which
    /// spends token 0. Empty if no group has such an ability.
    pub blunted: Vec<Option<DamageProfile>>,
}

impl Unsaved {
    pub fn plain(aim: Aim, profiles: Vec<DamageProfile>) -> Self {
        Self { aim, profiles, reroll: DamageReroll::None, blunted: Vec::new() }
    }
}

impl Strike<'_, '_> {
    /// The roll for Damage, before the target has its say.
    fn damage_roll(&self) -> Dice {
        self.offence.damage.set.get().unwrap_or(self.weapon.damage)
    }

    fn damage_reroll(&self, token: Option<u32>) -> DamageReroll {
        let offence = &self.offence;
        match token {
            _ if self.damage_roll().as_fixed().is_some() => DamageReroll::None,
            _ if offence.reroll_damage.is_set() || offence.reroll_lowest_damage.is_set() => DamageReroll::Every,
            Some(token) if offence.reroll_one_damage.is_set() => {
                DamageReroll::Once { token, lowest_die: self.edition.rerolls_one_damage_die }
            }
            _ => DamageReroll::None,
        }
    }

    fn damage_profile(&self, group: usize, devastating: bool, lines: &mut Lines) -> DamageProfile {
        let (offence, mut scene) = (&self.offence, self.scene);
        scene.attack.mortal = true;
        let against_mortals = devastating.then(|| scene.defence(1 - self.setting.side, group));
        let defence = against_mortals.as_ref().unwrap_or(&self.defences[group]);
        let is_reduced =
            !devastating || self.edition.devastating_is_reduced || scene.meeting.rules(Ruling::DevastatingReduced);

        let mut roll = self.damage_roll();
        if offence.damage.set.is_set() {
            lines.add_from(offence.damage.set.rule(), || format!("Damage {roll}"));
        }
        if let Some(set) = defence.set_damage.get().filter(|_| is_reduced) {
            lines.add_from(defence.set_damage.rule(), || format!("the target sets the Damage to {set}"));
            roll = set;
        }
        let melta = offence.melta.get().filter(|_| scene.attack.half_range);
        if let Some(melta) = melta {
            lines.credit("Melta", &offence.melta);
            lines.credit("half range", &offence.counts_as_half_range);
            lines.add(|| format!("+{melta} Damage from Melta"));
        }
        let mut changes = Changes::new("Damage", lines);
        changes.add_own(&offence.damage.change);
        if is_reduced {
            changes.add_targets(&defence.damage);
        }
        let (plus, minus, feel_no_pain) = (changes.plus, changes.minus, defence.feel_no_pain.get());
        let mut profile =
            DamageProfile { roll: Some(roll), melta, plus, minus, feel_no_pain, ..DamageProfile::default() };
        if is_reduced && defence.half_damage.is_set() {
            let rule = Some(defence.half_damage.rule()).filter(|rule| !rule.is_empty());
            lines.add(|| format!("halved by {}", rule.unwrap_or("the target")));
            profile.halving = self.edition.halving;
        }
        if let Some(roll) = feel_no_pain {
            lines.add_from(defence.feel_no_pain.rule(), || format!("Feel No Pain {roll}"));
        }
        profile
    }

    /// By the model's wounds left: the lowest Damage roll that is kept.
    fn kept_rolls(&self, profile: &DamageProfile, wounds: usize) -> Vec<u32> {
        let roll = profile.roll.unwrap_or(self.damage_roll());
        if self.offence.reroll_lowest_damage.is_set() && !self.offence.reroll_damage.is_set() {
            return vec![roll.lowest() + 1; wounds];
        }
        profile.keep_from(roll, self.choices.damage, wounds)
    }

    /// Each group's damage. The notes describe the model that is hit first.
    fn damage_profiles(&self, devastating: bool, reroll: DamageReroll, notes: &mut Notes) -> Vec<DamageProfile> {
        let first = self.damage_profile(self.first, devastating, &mut notes.damage);
        let other = |group: usize| self.damage_profile(group, devastating, &mut Lines::default());
        let plain = self.by_group(|group| if group == self.first { first.clone() } else { other(group) });
        if reroll == DamageReroll::None {
            return plain;
        }
        let offence = &self.offence;
        for flag in [&offence.reroll_damage, &offence.reroll_lowest_damage, &offence.reroll_one_damage] {
            notes.damage.credit("a re-roll", flag);
        }
        let wounds = self.by_group(|group| self.setting.target.groups[group].wounds as usize);
        let mut profiles: Vec<DamageProfile> = Vec::new();
        for (group, profile) in plain.iter().enumerate() {
            let alike = (0..group).find(|&other| plain[other] == *profile && wounds[other] == wounds[group]);
            let planned = || DamageProfile { keep_from: self.kept_rolls(profile, wounds[group]), ..profile.clone() };
            profiles.push(alike.map_or_else(planned, |other| profiles[other].clone()));
        }
        notes.choices.add(|| match profiles[self.first].keep_from.last() {
            Some(&kept) if kept > self.damage_roll().lowest() => {
                format!("Against an unhurt model, the damage re-roll takes a roll below {kept}")
            }
            _ => "Against an unhurt model, the damage re-roll is not used".to_owned(),
        });
        profiles
    }

    /// What a group suffers from the volley's first failed save, if that is less than from the others.
    fn blunted(&self, group: usize) -> Option<DamageProfile> {
        let defence = &self.defences[group];
        let zeroed = defence.zeroes_first_failed_save.is_set();
        if defence.ignores_first_failed_save.is_set() || (zeroed && self.edition.zero_damage_is_final) {
            return Some(DamageProfile::default());
        }
        zeroed.then(|| DamageProfile { roll: None, ..self.damage_profile(group, false, &mut Lines::default()) })
    }

    /// What a failed save does. The notes describe the model that is hit first.
    pub fn failed_save(&self, token: Option<u32>, notes: &mut Notes) -> Unsaved {
        if self.edition.whole_models {
            return Unsaved::plain(self.aim, vec![DamageProfile::fixed(1, None)]);
        }
        let reroll = self.damage_reroll(token);
        let profiles = self.damage_profiles(false, reroll, notes);
        let may_blunt = self.scene.meeting.may(1 - self.setting.side, |may| may.defence.blunts());
        let blunted = if may_blunt { self.by_group(|group| self.blunted(group)) } else { Vec::new() };
        let defence = &self.defences[self.first];
        if defence.blunts() {
            notes.save.credit("protection", &defence.ignores_first_failed_save);
            notes.save.credit("protection", &defence.zeroes_first_failed_save);
            notes.save.add(|| "the volley's first failed save is shrugged off".to_owned());
        }
        Unsaved { aim: self.aim, profiles, reroll, blunted }
    }

    pub fn devastating_wound(&self, token: Option<u32>) -> Unsaved {
        let reroll = self.damage_reroll(token);
        Unsaved { reroll, ..Unsaved::plain(self.aim, self.damage_profiles(true, reroll, &mut Notes::default())) }
    }
}
