//! Watching the dice fall. A replay is the code of any other trial, with a recorder attached.

use serde::{Deserialize, Serialize};

use crate::{
    input::words,
    wh40k::{
        RollKind,
        duel::{Ending, Remaining},
        rules::{Batch, Force, HeldDie, Standing},
    },
};

words! {
    /// What a side rolls its dice for.
    pub enum Deed {
        /// It attacks.
        Attack = "attack",
        /// Its slain models get ready to fight or shoot once more. Their attack comes next.
        LastStand = "last stand",
        /// Its own weapons or rules may hurt it.
        Backfire = "backfire",
        /// Its slain models may explode.
        Explosion = "explosion",
        /// It regains wounds or models.
        Healing = "healing",
    }
}

/// The unit type watches nothing, and costs nothing.
pub(crate) trait Witness {
    fn volley(&mut self, _round: u32, _side: usize, _deed: Deed) {}
    fn weapon(&mut self, _batch: &Batch) {}
    fn dice(&mut self, _roll: &'static str, _needed: Option<u8>, _dice: impl Iterator<Item = u32>) {}
    fn effect(&mut self, _rule: &str, _effect: impl FnOnce() -> String) {}
    fn spent(&mut self, _die: &HeldDie, _roll: RollKind) {}
    fn standing(&mut self, _side: usize, _force: &Force, _standing: &Standing) {}
}

impl Witness for () {}

/// Dice that were rolled for one purpose, or a rule that acted on them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReplayRoll {
    /// The weapons that they belong to. Empty for rolls of the unit itself.
    pub weapon: String,
    /// What they were for, such as `Hit` or `Wound re-roll`.
    pub roll: String,
    /// The lowest face that succeeds, for a roll that can. 7 is none.
    pub needed: Option<u8>,
    /// Each die, or each total of a roll such as 2D6+1.
    pub dice: Vec<u32>,
    /// For a line with no dice, such as `Lethal Hits`, what that rule did.
    pub effect: Option<String>,
}

impl ReplayRoll {
    /// Whether a die that shows `face` succeeds. Any does in a roll that cannot fail.
    #[must_use]
    pub fn passes(&self, face: u32) -> bool {
        self.needed.is_none_or(|needed| face >= needed.into())
    }
}

/// One side's volley, or its other rolls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReplayVolley {
    /// The round, from 1.
    pub round: u32,
    /// The side that rolls.
    pub side: usize,
    /// What for.
    pub deed: Deed,
    /// Its dice, in order.
    pub rolls: Vec<ReplayRoll>,
    /// Both units afterwards.
    pub remaining: [Remaining; 2],
}

/// One fight of a run, die by die.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Replay {
    /// Its number in the run, from 1.
    pub fight: u32,
    /// Its volleys, in order.
    pub volleys: Vec<ReplayVolley>,
    /// It had too many dice to list, so the later volleys are left out.
    pub cut_short: bool,
    /// How it ended.
    pub ending: Ending,
    /// How many rounds it took.
    pub rounds: u32,
}

pub(crate) struct Recorder {
    pub volleys: Vec<ReplayVolley>,
    pub cut_short: bool,
    remaining: [Remaining; 2],
    weapon: String,
    dice: usize,
}

impl Recorder {
    const MAX_DICE: usize = 20_000;

    pub fn new(remaining: [Remaining; 2]) -> Self {
        Self { volleys: Vec::new(), cut_short: false, remaining, weapon: String::new(), dice: 0 }
    }

    fn current(&mut self) -> Option<&mut ReplayVolley> {
        self.volleys.last_mut().filter(|_| !self.cut_short)
    }
}

impl Witness for Recorder {
    fn volley(&mut self, round: u32, side: usize, deed: Deed) {
        self.dice += 1;
        self.cut_short |= self.dice > Self::MAX_DICE;
        self.weapon.clear();
        if !self.cut_short {
            self.volleys.push(ReplayVolley { round, side, deed, rolls: Vec::new(), remaining: self.remaining });
        }
    }

    fn weapon(&mut self, batch: &Batch) {
        self.weapon = batch.title();
    }

    fn dice(&mut self, roll: &'static str, needed: Option<u8>, dice: impl Iterator<Item = u32>) {
        let (weapon, dice): (_, Vec<u32>) = (self.weapon.clone(), dice.collect());
        self.dice += dice.len();
        self.cut_short |= self.dice > 2 * Self::MAX_DICE;
        let Some(volley) = self.current().filter(|_| !dice.is_empty()) else { return };
        match volley.rolls.last_mut() {
            Some(last) if (&last.weapon, &*last.roll, last.needed, &last.effect) == (&weapon, roll, needed, &None) => {
                last.dice.extend(dice);
            }
            _ => volley.rolls.push(ReplayRoll { weapon, roll: roll.to_owned(), needed, dice, effect: None }),
        }
    }

    fn effect(&mut self, rule: &str, effect: impl FnOnce() -> String) {
        let (weapon, roll) = (self.weapon.clone(), rule.to_owned());
        if let Some(volley) = self.current() {
            volley.rolls.push(ReplayRoll { weapon, roll, needed: None, dice: Vec::new(), effect: Some(effect()) });
        }
    }

    fn spent(&mut self, die: &HeldDie, roll: RollKind) {
        self.effect(&die.name(), || format!("spent on {}", roll.one()));
    }

    fn standing(&mut self, side: usize, force: &Force, standing: &Standing) {
        self.remaining[side] = Remaining::of(force, standing);
        let remaining = self.remaining;
        if let Some(volley) = self.current() {
            volley.remaining = remaining;
        }
    }
}
