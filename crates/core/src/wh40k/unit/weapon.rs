//! A line of a datasheet's weapon table.

use serde::{Deserialize, Serialize};

use super::{Ap, Count, MAX_ABILITIES, Range, Skill, same_noun};
use crate::{
    InputError,
    dice::{Dice, Target},
    input::{Whole, at_most, is_default, words},
    wh40k::{Ability, Effect, Explosion},
};

/// The highest Strength, Damage, Sustained Hits, Melta or mortal wounds from one roll.
const MAX_ROLL: u32 = 100;

words! {
    /// Which dice a free re-roll takes.
    #[derive(Default)]
    pub enum RerollChoice {
        /// Those worth less than a fresh die against this target.
        #[default]
        Best = "best",
        /// Failures; for damage and attacks, rolls below the mean.
        Failed = "failed",
        /// All but criticals; for damage and attacks, all but the highest roll.
        NonCritical = "non-critical",
        /// None.
        Never = "never",
    }
}

words! {
    /// Whether a critical hit uses Lethal Hits, which is optional in 11th.
    #[derive(Default)]
    pub enum LethalChoice {
        /// Unless rolling to wound is worth more against this target.
        #[default]
        Best = "best",
        /// Always.
        Always = "always",
        /// Never.
        Never = "never",
    }
}

words! {
    /// Whether something optional is used.
    #[derive(Default)]
    pub enum UseChoice {
        /// If that does better.
        #[default]
        Best = "best",
        /// Always.
        Always = "always",
        /// Never.
        Never = "never",
    }
}

/// The player's overrides of choices that are otherwise played well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
pub struct Choices {
    /// A free re-roll of hits.
    #[serde(skip_serializing_if = "is_default")]
    pub hits: RerollChoice,
    /// A free re-roll of wounds.
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: RerollChoice,
    /// A re-roll of damage.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: RerollChoice,
    /// A re-roll of the number of attacks.
    #[serde(skip_serializing_if = "is_default")]
    pub attacks: RerollChoice,
    /// Lethal Hits.
    #[serde(skip_serializing_if = "is_default")]
    pub lethal_hits: LethalChoice,
    /// Precision.
    #[serde(skip_serializing_if = "is_default")]
    pub precision: UseChoice,
    /// The weapon itself, where its model has another to pick or may hold its fire.
    #[serde(skip_serializing_if = "is_default")]
    pub used: UseChoice,
    /// Its pool's place in the firing order, from 1. Pools without one follow those that have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Whole<1, 200>>,
}

impl Choices {
    /// Only those that change what a pool's dice do.
    pub(crate) fn of_dice(self) -> Self {
        Self { used: UseChoice::Best, order: None, ..self }
    }
}

/// One weapon profile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// What it is called.
    #[serde(default)]
    pub name: String,
    /// How many each model of the group carries.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Count,
    /// Whether it shoots or fights.
    #[serde(default)]
    pub range: Range,
    /// A.
    pub attacks: Dice,
    /// BS or WS.
    pub skill: Skill,
    /// S.
    pub strength: Dice,
    /// AP.
    #[serde(default)]
    pub ap: Ap,
    /// D.
    pub damage: Dice,
    /// Its own abilities.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability>,
    /// A weapon that is switched off is not used.
    #[serde(default = "enabled", skip_serializing_if = "Clone::clone")]
    pub enabled: bool,
    /// Lines with the same name here are profiles of one weapon, of which a model uses one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile_of: Option<String>,
    /// Overrides of the choices made for the player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub choices: Choices,
    /// In a duel, these take their place after the first round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub later_choices: Option<Choices>,
    /// Names of rules that the figures leave out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmodelled: Vec<String>,
    /// While fire is being split, the copies that take part, numbered through the group's models. No scenario holds it.
    #[serde(skip)]
    pub share: Option<std::ops::Range<u32>>,
}

fn enabled() -> bool {
    true
}

/// A plain gun, for a new line in a form.
impl Default for Weapon {
    fn default() -> Self {
        Self {
            name: String::new(),
            count: Count::default(),
            range: Range::default(),
            attacks: Dice::fixed(1),
            skill: Skill(Some(Target::clamped(3))),
            strength: Dice::fixed(4),
            ap: Ap::default(),
            damage: Dice::fixed(1),
            abilities: Vec::new(),
            enabled: true,
            profile_of: None,
            choices: Choices::default(),
            later_choices: None,
            unmodelled: Vec::new(),
            share: None,
        }
    }
}

impl Weapon {
    /// Its name, or a word for one that has none.
    #[must_use]
    pub fn title(&self) -> &str {
        super::title(&self.name, "Weapon")
    }

    /// The name of its profile alone: `supercharge`, of `Plasma gun – supercharge`.
    #[must_use]
    pub fn profile(&self) -> &str {
        let rest = self.profile_of.as_deref().and_then(|whole| self.name.strip_prefix(whole));
        super::title(rest.unwrap_or_default().trim_start_matches([' ', '–', '-', ':']), self.title())
    }

    /// The player's overrides in the first round, or in a later one.
    #[must_use]
    pub fn choices_in(&self, opening: bool) -> Choices {
        self.later_choices.filter(|_| !opening).unwrap_or(self.choices)
    }

    /// Whether it is used in the fight phase.
    #[must_use]
    pub fn is_melee(&self) -> bool {
        self.range == Range::Melee
    }

    /// How far it shoots, if that is stated.
    #[must_use]
    pub fn inches(&self) -> Option<u32> {
        match self.range {
            Range::Inches(inches) => Some(inches.get()),
            Range::Melee | Range::Unstated => None,
        }
    }

    /// Whether a rule that names a weapon means this one: by its own name, or that of the weapon it is a profile of.
    #[must_use]
    pub fn is_called(&self, name: &str) -> bool {
        let weapon = [" – ", " - "].into_iter().find_map(|dash| Some(self.name.split_once(dash)?.0));
        [Some(self.name.as_str()), self.profile_of.as_deref(), weapon]
            .into_iter()
            .flatten()
            .any(|own| same_noun(own, name))
    }

    pub(super) fn validate(&self) -> Result<(), InputError> {
        at_most("abilities", self.abilities.len(), MAX_ABILITIES, "abilities")?;
        for (field, dice) in [("strength", self.strength), ("damage", self.damage)] {
            if dice.highest() > MAX_ROLL {
                return Err(InputError::new(field, format!("“{dice}” can give more than {MAX_ROLL}")));
            }
        }
        Ok(())
    }
}

impl Effect {
    /// Whether a roll inside the ability can pass the limit on one roll.
    pub(crate) fn rolls_too_high(&self) -> bool {
        match self {
            Self::SustainedHits(dice)
            | Self::Melta(dice)
            | Self::CriticalMortals(dice)
            | Self::RapidFire(dice)
            | Self::SetAttacks(dice)
            | Self::SetStrength(dice)
            | Self::SetDamage(dice)
            | Self::SetDamageTaken(dice)
            | Self::Regain(dice)
            | Self::Return(dice)
            | Self::Reanimate(dice) => dice.highest() > MAX_ROLL,
            Self::MortalWounds(roll)
            | Self::FirstMortalWounds(roll)
            | Self::Suffers(roll)
            | Self::FirstSuffers(roll)
            | Self::DeadlyDemise(Explosion(roll)) => roll.highest() > MAX_ROLL,
            _ => false,
        }
    }
}
