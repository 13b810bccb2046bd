//! Dice that a player holds through a volley, such as a Command Re-roll, and the rolls that each may be spent on.

use super::{Pool, Scene, Test, members, scene::InForce, strike::Strike};
use crate::wh40k::{DieUse, Effect, Limit, RollKind, RollKinds, Scope};

/// Some of a volley's held dice, a bit for each.
pub(crate) type Hand = u32;

/// The places of a hand's dice.
pub(crate) fn dice_of(hand: Hand) -> impl Iterator<Item = usize> + Clone {
    members(hand.into())
}

#[derive(Clone, Copy)]
pub(crate) struct HeldDie<'a> {
    /// Two dice of one spelling are told apart by where this stands.
    effect: &'a Effect,
    rule: &'a str,
    pub does: DieUse,
    rolls: RollKinds,
    /// The target holds it, and so it is for saves.
    pub is_targets: bool,
}

impl<'a> HeldDie<'a> {
    /// Adds an ability to a volley's dice, if it is a die that this side can spend and is not among them yet.
    pub(super) fn add(dice: &mut Vec<Self>, of: &InForce<'a>, is_targets: bool) {
        let effect = &of.ability.effect;
        if let Some((does, rolls)) = effect.held_die()
            && if is_targets { rolls.contains(RollKind::Save) } else { rolls.are_for_attacker() }
            && !dice.iter().any(|die| die.is_targets == is_targets && std::ptr::eq(die.effect, effect))
        {
            dice.push(Self { effect, rule: of.rule, does, rolls, is_targets });
        }
    }

    /// The rule that gives it, or else its own spelling.
    pub fn name(&self) -> String {
        if self.rule.is_empty() { self.effect.to_string() } else { self.rule.to_owned() }
    }

    /// Whether it can make sure of a save.
    pub(super) fn saves_surely(&self, save: Test) -> bool {
        match self.does {
            DieUse::Miracle(face) => face >= save.pass,
            DieUse::Six => save.pass <= 6,
            DieUse::Reroll => false,
        }
    }
}

impl<'a> Scene<'_, 'a> {
    /// Adds the dice that a target may have for its saves against this kind of attack.
    pub(super) fn add_targets_dice(&self, side: usize, dice: &mut Vec<HeldDie<'a>>) {
        let is_known = |limit: &Limit| matches!(limit, Limit::Scope(Scope::Ranged | Scope::Melee));
        for group in members(self.present[side]) {
            let candidates = self.candidates(side, group, crate::wh40k::Role::Attack);
            candidates
                .filter(|of| self.allows(of, (side, group), is_known))
                .for_each(|of| HeldDie::add(dice, &of, true));
        }
    }
}

impl Strike<'_, '_> {
    /// For each kind of roll, the dice that may be spent on it. A target's are those of the model that is hit first.
    pub fn usable_dice(&self, dice: &[HeldDie], pool: &Pool) -> [Hand; 5] {
        let mut usable = [0; 5];
        if dice.is_empty() {
            return usable;
        }
        let targets = self.scene.held_dice(1 - self.setting.side, self.first);
        for (place, die) in dice.iter().enumerate() {
            let held = if die.is_targets { &targets } else { &self.offence.held_dice };
            let suits = |kind: RollKind| match kind {
                _ if !die.rolls.contains(kind) || die.is_targets != (kind == RollKind::Save) => false,
                RollKind::Hit => pool.hit.is_some() && !(die.does == DieUse::Reroll && self.bars_hit_rerolls()),
                RollKind::Damage => {
                    let mut profiles = pool.critical.iter().chain([&pool.failed_save]).flat_map(|it| &it.profiles);
                    profiles.any(|profile| profile.roll.is_some_and(|roll| roll.count() > 0))
                }
                RollKind::Attacks | RollKind::Wound | RollKind::Save => true,
            };
            if held.iter().any(|&effect| std::ptr::eq(effect, die.effect)) {
                RollKind::ALL.iter().filter(|&&kind| suits(kind)).for_each(|&kind| usable[kind as usize] |= 1 << place);
            }
        }
        usable
    }
}

impl Pool {
    /// The dice of a hand that may be spent on one of its rolls.
    pub fn usable(&self, hand: Hand, kind: RollKind) -> Hand {
        hand & self.held_dice[kind as usize]
    }
}
