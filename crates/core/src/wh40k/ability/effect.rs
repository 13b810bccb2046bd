//! The table of abilities. One row gives an ability's spelling, example and explanation.

use std::fmt;

use super::{Amount, Anti, Modifier, Multiple, RolledOn};
use crate::{
    dice::{Dice, Target},
    input::{Whole, is_dash},
};

/// When the rules read an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// When its bearer attacks.
    Attack,
    /// When its bearer is attacked.
    Defence,
    /// At other times, whatever the attack.
    Bearer,
}

/// A row is `Role Variant(Value) = "words before" "example value" "words after", "explanation";`.
macro_rules! effects {
    (@bind $name:ident $value:ty) => { $name };
    ($($role:ident $variant:ident $(($value:ty))? = $before:literal $($example:literal $after:literal)?,
        $explanation:literal;)+) => {
        /// What an ability does.
        #[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Effect { $(#[doc = $explanation] $variant $(($value))?,)+ }

        impl Effect {
            pub(super) const EXAMPLES: &'static [&'static str] = &[$(concat!($before $(, $example, $after)?)),+];

            const SPELLINGS: &'static [Spelling] = &[$(Spelling {
                before: $before,
                after: concat!("" $(, $after)?),
                build: |_text| {
                    let takes_value = !concat!("" $(, stringify!($value))?).is_empty();
                    (takes_value || _text.is_empty()).then_some(())?;
                    Some(Self::$variant $((_text.parse::<$value>().ok()?))?)
                },
            }),+];

            /// What it does, in a line.
            #[must_use]
            pub fn explanation(&self) -> &'static str {
                match self { $(Self::$variant { .. } => $explanation,)+ }
            }

            /// When the rules read it.
            #[must_use]
            pub fn role(&self) -> Role {
                match self { $(Self::$variant { .. } => Role::$role,)+ }
            }
        }

        impl fmt::Display for Effect {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant $((effects!(@bind value $value)))? => {
                        f.write_str($before)?;
                        $(<$value as fmt::Display>::fmt(value, f)?; f.write_str($after)?;)?
                    })+
                }
                Ok(())
            }
        }
    };
}

effects! {
    Attack SustainedHits(Dice) = "Sustained Hits " "1" "", "Each critical hit scores this many extra hits.";
    Attack LethalHits = "Lethal Hits", "A critical hit wounds without a roll.";
    Attack DevastatingWounds = "Devastating Wounds", "A critical wound allows no save.";
    Attack TwinLinked = "Twin-linked", "Any wound roll may be re-rolled.";
    Attack Anti(Anti) = "Anti-" "Vehicle 4+" "", "Against that keyword, this wound roll or better is critical.";
    Attack RapidFire(Dice) = "Rapid Fire " "1" "", "This many more attacks within half range.";
    Attack Melta(Dice) = "Melta " "2" "", "This much more damage within half range.";
    Attack Blast(Multiple) = "Blast" "" "", "More attacks for every five models in the target, which must not be engaged.";
    Attack Cleave(Multiple) = "Cleave" " 2" "", "More attacks for every five models in the target.";
    Attack Torrent = "Torrent", "Hits without a roll, so never critically.";
    Attack Heavy = "Heavy", "+1 to hit when the unit is stationary.";
    Attack Lance = "Lance", "+1 to wound on the turn of a charge.";
    Attack IgnoresCover = "Ignores Cover", "The target gains nothing from cover.";
    Attack IndirectFire = "Indirect Fire", "Can shoot at an unseen target, less accurately.";
    Attack Precision = "Precision", "Goes for the target's character first.";
    Attack Hazardous = "Hazardous", "Each weapon used may hurt its own unit.";
    Attack Psychic = "Psychic", "Counts as a psychic attack. In 11th it also ignores penalties to hit.";
    Attack Conversion = "Conversion", "At long range, a hit on a 4 or more is critical.";
    Attack Pistol = "Pistol", "Shoots while engaged. Infantry fire either pistols or other guns.";
    Attack CloseQuarters = "Close-quarters", "Shoots while engaged. Infantry fire either these or other guns.";
    Attack ExtraAttacks = "Extra Attacks", "Strikes as well as the model's one chosen melee weapon.";
    Attack OneShot = "One Shot", "Is used once in a battle.";
    Attack Assault = "Assault", "Can shoot after advancing, which changes no odds.";
    Attack Hunter = "Hunter", "This profile can attack only the targets named.";

    Attack ToHit(Modifier) = "" "+1" " to hit", "Changes the hit roll. All such changes add up to at most ±1.";
    Attack ToWound(Modifier) = "" "+1" " to wound", "Changes the wound roll. All such changes add up to at most ±1.";
    Attack CriticalHits(Target) = "Critical hits " "5+" "", "This hit roll or better is critical.";
    Attack CriticalWounds(Target) = "Critical wounds " "5+" "", "This wound roll or better is critical.";

    Attack RerollHitsOf1 = "Re-roll hits of 1", "Hit rolls of 1 are re-rolled.";
    Attack RerollFailedHits = "Re-roll failed hits", "Misses are re-rolled.";
    Attack RerollNonCriticalHits = "Re-roll non-critical hits", "Every hit roll but a critical is re-rolled.";
    Attack RerollHits = "Re-roll hits", "Any hit roll may be re-rolled. Those worth less than a fresh die are.";
    Attack RerollOneHit = "Re-roll one hit", "One miss in each pool of attacks is re-rolled.";
    Attack RerollWoundsOf1 = "Re-roll wounds of 1", "Wound rolls of 1 are re-rolled.";
    Attack RerollFailedWounds = "Re-roll failed wounds", "Failed wound rolls are re-rolled.";
    Attack RerollNonCriticalWounds = "Re-roll non-critical wounds", "Every wound roll but a critical is re-rolled.";
    Attack RerollWounds = "Re-roll wounds", "Any wound roll may be re-rolled. Those worth less than a fresh die are.";
    Attack RerollOneWound = "Re-roll one wound", "One failed wound roll in each pool of attacks is re-rolled.";
    Attack RerollDamage = "Re-roll damage", "A damage roll is re-rolled when a fresh one would hurt the model more.";
    Attack RerollOneDamage = "Re-roll one damage", "The first poor damage roll in each pool of attacks is re-rolled.";
    Attack RerollAttacks = "Re-roll attacks", "A roll for the number of attacks is re-rolled when below its mean.";

    Attack Attacks(Modifier) = "" "+1" " Attacks", "Changes the Attacks of each weapon.";
    Attack Strength(Modifier) = "" "+1" " Strength", "Changes the Strength of each weapon.";
    Attack Damage(Modifier) = "" "+1" " Damage", "Changes the Damage of each attack.";
    Attack ImproveAp(Amount) = "Improve AP by " "1" "", "Makes the target's armour save this much harder.";
    Attack ImproveSkill(Amount) = "Improve skill by " "1" "", "Changes BS or WS, outside the ±1 limit on hit rolls.";
    Attack MortalWounds(RolledOn) = "Mortal wounds " "D3 on 4+" "", "Once a volley, this many mortal wounds on this roll.";
    Attack CriticalMortals(Dice) = "Critical wounds add " "1" " mortal wound", "Each critical wound also inflicts this many mortal wounds.";

    Defence FeelNoPain(Target) = "Feel No Pain " "5+" "", "Each point of damage is ignored on this roll.";
    Defence Invulnerable(Target) = "Invulnerable " "5+" "", "A save that AP does not change.";
    Defence Stealth = "Stealth", "Against shooting: -1 to be hit in 10th, cover in 11th. Every model needs it.";
    Defence ToBeHit(Modifier) = "" "-1" " to be hit", "Changes the enemy's hit rolls.";
    Defence ToBeWounded(Modifier) = "" "-1" " to be wounded", "Changes the enemy's wound rolls.";
    Defence ToSave(Modifier) = "" "+1" " to save", "Changes armour save rolls.";
    Defence Toughness(Modifier) = "" "+1" " Toughness", "Changes the model's Toughness.";
    Defence WorsenAp(Amount) = "Worsen AP by " "1" "", "Takes this much from the AP of each attack.";
    Defence DamageTaken(Modifier) = "" "-1" " damage taken", "Changes the Damage of each attack, to no less than 1.";
    Defence HalfDamage = "Half damage taken", "Halves the Damage of each attack, rounding up.";
    Defence IgnoreFirstFailedSave = "Ignore first failed save", "The first failed save of each volley does nothing.";
    Defence FirstFailedSaveZero = "First failed save does 0 damage", "Sets that Damage to 0, once a volley. In 10th, Melta still adds to it.";
    Defence RerollSavesOf1 = "Re-roll saves of 1", "Save rolls of 1 are re-rolled.";
    Defence RerollFailedSaves = "Re-roll failed saves", "Failed saves are re-rolled.";

    Bearer FightsFirst = "Fights First", "Strikes before a unit without it. Every model needs it.";
    Bearer FightOnDeath(Target) = "Fight on death " "4+" "", "On this roll, a model slain before it has fought still fights.";
    Bearer Damaged(Whole<1, 100>) = "Damaged " "4" "", "-1 to hit with this many wounds left, or fewer.";
}

struct Spelling {
    before: &'static str,
    after: &'static str,
    build: fn(&str) -> Option<Effect>,
}

impl Spelling {
    /// The text between this spelling's words, which match in any case or spacing.
    fn value<'a>(&self, text: &'a str) -> Option<&'a str> {
        let gap = |c: char| c.is_whitespace() || is_dash(c);
        let mut rest = text;
        for letter in self.before.chars().filter(char::is_ascii_alphanumeric) {
            rest = rest.trim_start_matches(gap).strip_prefix(|c: char| c.eq_ignore_ascii_case(&letter))?;
        }
        if !self.after.is_empty() {
            rest = rest.trim_end_matches(['s', 'S']);
        }
        for letter in self.after.trim_end_matches('s').chars().rev().filter(char::is_ascii_alphanumeric) {
            rest = rest.trim_end_matches(gap).strip_suffix(|c: char| c.eq_ignore_ascii_case(&letter))?;
        }
        Some(rest.trim())
    }
}

impl Effect {
    /// Reads one effect, or gives the reason that it is none.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let mut nearest = None;
        for (spelling, example) in Self::SPELLINGS.iter().zip(Self::EXAMPLES) {
            match spelling.value(text).map(spelling.build) {
                Some(Some(effect)) => return Ok(effect),
                Some(None) => nearest = nearest.or(Some(example)),
                None => {}
            }
        }
        Err(match nearest {
            Some(example) => format!("is not a known ability; write it like “{example}”"),
            None => "is not a known ability".to_owned(),
        })
    }
}

impl Effect {
    /// Pistol was renamed Close-quarters in 11th.
    pub(crate) fn is_pistol(&self) -> bool {
        matches!(self, Self::Pistol | Self::CloseQuarters)
    }

    /// Whether an attack with two of these gets both. Otherwise duplicates do not stack.
    pub(crate) fn adds_up(&self) -> bool {
        matches!(
            self,
            Self::ToHit(_)
                | Self::ToWound(_)
                | Self::Attacks(_)
                | Self::Strength(_)
                | Self::Damage(_)
                | Self::ImproveAp(_)
                | Self::ImproveSkill(_)
        )
    }
}
