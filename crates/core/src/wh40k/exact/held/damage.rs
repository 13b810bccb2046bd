//! What follows each moment of a volley once its wounds are known: saves one at a time, and damage.

use std::rc::Rc;

use super::{
    Counts, Moment, Point, Rest, RollId, Spend, Together,
    expand::Builder,
    graph::{Cause, Node},
    moment::Context,
};
use crate::{
    dice::Dice,
    meter::Metered,
    num::narrow,
    wh40k::{
        DieUse, RollKind,
        rules::{DamageProfile, DamageReroll, Unsaved},
    },
};

/// A roll for Damage, as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DamageRoll {
    pub dice: Dice,
    pub total: u32,
    /// Its lowest die, or 0 if it cannot be changed any more.
    pub lowest: u32,
    /// It has not been re-rolled.
    pub fresh: bool,
}

/// What a d6 that shows this face counts as, on a die of so many sides.
pub(crate) fn miracle_face(face: u8, sides: u32) -> u32 {
    (u32::from(face) * sides).div_ceil(6)
}

impl DamageRoll {
    pub(super) fn settled(self) -> Self {
        Self { lowest: 0, fresh: false, ..self }
    }

    /// The roll with another total after a re-roll. A lone die can still be set, but several dice change only once.
    pub fn rerolled_to(self, total: u32) -> Self {
        let lowest = if self.dice.count() == 1 { total + 1 - self.dice.lowest() } else { 0 };
        Self { total, lowest, fresh: false, ..self }
    }

    /// The roll once its lowest die shows its highest face.
    pub fn set(self) -> Self {
        Self { total: self.total + self.dice.sides() - self.lowest, ..self.settled() }
    }

    /// Whether a held die can change it.
    pub fn takes(self, does: DieUse) -> bool {
        match does {
            DieUse::Reroll => self.fresh,
            DieUse::Six => self.lowest > 0 && self.lowest < self.dice.sides(),
            DieUse::Miracle(_) => false,
        }
    }

    /// Each result of re-rolling it, or only its lowest die.
    fn again(self, one_die: bool) -> Vec<(Self, f64)> {
        let sides = self.dice.sides();
        if one_die {
            let of = |face| (self.rerolled_to(self.total + face - self.lowest), f64::from(sides).recip());
            return (1..=sides).map(of).collect();
        }
        self.dice.dist().outcomes().map(|(total, chance)| (self.rerolled_to(narrow(total)), chance)).collect()
    }
}

/// One kind of attack that wounds the target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Source {
    critical: bool,
    /// Its save is yet to be rolled.
    saves: bool,
    /// Its Damage roll, if that is known.
    total: Option<u32>,
}

/// A lane's roll for Damage, and the lowest total that the pool's own re-rolls keep.
type Rolling = Option<(Dice, u32)>;

impl Builder<'_, '_, '_> {
    fn cause(&self, moment: Moment) -> Cause {
        let stage = self.stage_number(moment);
        if self.stage(moment).batch == self.context(moment).batch { Cause::Stage(stage) } else { Cause::Waiting(stage) }
    }

    /// The group that each lane's next attack meets.
    fn victims(&self, unsaved: &Unsaved) -> impl Iterator<Item = usize> {
        let (force, states) = (self.track.force, &self.track.space.states);
        (0..self.lanes()).map(move |lane| states[lane >> self.shift].victim(force, unsaved.aim).unwrap_or(force.last()))
    }

    /// An attack with no choice left in it, and then the rest of the pool.
    fn wound(&mut self, moment: Moment, source: Source) -> Metered<Node> {
        let key = (self.stage_number(moment), source);
        if !self.steps.contains_key(&key) {
            let pool = Rc::clone(&self.stage(moment).pool);
            let mut unsaved = pool.unsaved(source.critical).clone();
            if source.total.is_some() || unsaved.reroll != DamageReroll::Every {
                unsaved.reroll = DamageReroll::None;
            }
            for profile in &mut unsaved.profiles {
                profile.roll = profile.roll.map(|dice| source.total.map_or(dice, Dice::fixed));
            }
            let step = if source.saves {
                self.track.against(&unsaved, pool.saves_against(source.critical), self.shift)?
            } else {
                self.track.sure(&unsaved, self.shift, true)?
            };
            self.steps.insert(key, step);
        }
        let (cause, next) = (self.cause(moment), self.number(moment.at(Point::Resolve)));
        Ok(Node::Wound { step: Rc::clone(&self.steps[&key]), cause, next })
    }

    /// One save, by the model that is in front.
    fn save(&mut self, moment: Moment, critical: bool) -> Metered<Node> {
        if !self.has_choices(moment, RollKind::Save) {
            return self.wound(moment, Source { critical, saves: true, total: None });
        }
        let pool = &self.stage(moment).pool;
        let rolls: Vec<RollId> =
            self.victims(pool.unsaved(critical)).map(|group| RollId::save_of(pool, group, critical)).collect();
        let before = |roll| moment.at(Point::Before { roll, dice: 1, counts: Counts::default() });
        self.split(&rolls, |builder, roll| Ok(builder.number(before(roll))))
    }

    pub(super) fn resolve(&mut self, moment: Moment) -> Metered<Node> {
        let (pool, rest, mut context) =
            (Rc::clone(&self.stage(moment).pool), moment.rest, self.context(moment).clone());
        let leaving = |rest: Rest| Moment { rest, ..moment };
        if let Some(class) = rest.failed.lowest_class() {
            let pass = Together::of(&pool, RollId::Saves).passes[class - 1];
            let lands: Vec<bool> =
                self.victims(&pool.failed_save).map(|group| pool.saves[group].pass >= pass).collect();
            let next = leaving(Rest { failed: rest.failed.less_one(class), ..rest });
            let point = |lands| if lands { Point::Through { critical: false } } else { Point::Resolve };
            return self.split(&lands, |builder, lands| Ok(builder.number(next.at(point(lands)))));
        }
        if rest.saves > 0 {
            return self.save(leaving(Rest { saves: rest.saves - 1, ..rest }), false);
        }
        let (is_waiting, criticals) =
            (self.cause(moment) != Cause::Stage(self.stage_number(moment)), rest.criticals.max(rest.mortals));
        if pool.held && criticals > 0 && !is_waiting {
            wait(&mut context.waiting, self.stage(moment).criticals_like, criticals);
        } else if rest.criticals > 0 {
            let next = leaving(Rest { criticals: rest.criticals - 1, ..rest });
            return match pool.critical_saves {
                Some(_) => self.save(next, true),
                None => Ok(self.go(next.at(Point::Through { critical: true }))),
            };
        } else if let Some(mortals) = pool.critical_mortals.as_ref().filter(|_| rest.mortals > 0) {
            let next = self.number(leaving(Rest { mortals: rest.mortals - 1, ..rest }));
            return self.mortals(&mortals.point, &mortals.of_one_roll(), self.cause(moment), next);
        }
        let point = if is_waiting { Point::Begin } else { Point::Extras(0) };
        let next = self.enter(leaving(Rest::default()), Context { stage: None, ..context }, point);
        Ok(Node::Chance(vec![(next, 1.0)]))
    }

    fn rollings(&self, moment: Moment, critical: bool) -> Vec<Rolling> {
        let (stage, force) = (self.stage(moment), self.track.force);
        let unsaved = stage.pool.unsaved(critical);
        let rerolls = unsaved.reroll == DamageReroll::Every || stage.token() & !moment.spent != 0;
        let rolling = |(lane, group): (usize, usize)| {
            let is_blunted = lane & 1 == 0 && unsaved.blunted.get(group).is_some_and(Option::is_some);
            let profile: &DamageProfile = &unsaved.profiles[group];
            let dice = profile.roll.filter(|dice| dice.count() > 0 && !is_blunted)?;
            let left = self.track.space.states[lane >> self.shift].left(force, group);
            let is_kept = |&total: &u32| !rerolls || !profile.is_poor(total, left);
            Some((dice, (dice.lowest()..=dice.highest()).find(is_kept).unwrap_or(u32::MAX)))
        };
        self.victims(unsaved).enumerate().map(rolling).collect()
    }

    /// The Damage roll, after the pool's own re-rolls.
    fn rolled(&mut self, moment: Moment, critical: bool, (dice, keep_from): (Dice, u32)) -> Node {
        let (stage, mut outcomes) = (self.stage(moment), Vec::new());
        let one_die = matches!(stage.pool.unsaved(critical).reroll, DamageReroll::Once { lowest_die: true, .. });
        let rerolled = Moment { spent: moment.spent | stage.token(), ..moment };
        for (total, lowest, chance) in dice.by_lowest_die().filter(|roll| roll.2 > 0.0) {
            let roll = DamageRoll { dice, total: narrow(total), lowest: narrow(lowest), fresh: true };
            if roll.total >= keep_from {
                outcomes.push((moment.at(Point::Damage { critical, roll }), chance));
            } else {
                let again =
                    |(roll, share): (DamageRoll, f64)| (rerolled.at(Point::Damage { critical, roll }), chance * share);
                outcomes.extend(roll.again(one_die).into_iter().map(again));
            }
        }
        self.chance(outcomes)
    }

    pub(super) fn through(&mut self, moment: Moment, critical: bool) -> Metered<Node> {
        let plain = Source { critical, saves: false, total: None };
        if !self.has_choices(moment, RollKind::Damage) {
            return self.wound(moment, plain);
        }
        let rollings = self.rollings(moment, critical);
        let keep = self.split(&rollings, |builder, rolling| {
            let node = match rolling {
                Some(rolling) => builder.rolled(moment, critical, rolling),
                None => builder.wound(moment, plain)?,
            };
            Ok(builder.add(node))
        })?;
        let (keep, mut options) = (self.add(keep), Vec::new());
        for (die, does) in self.spendable(moment, RollKind::Damage) {
            let DieUse::Miracle(face) = does else { continue };
            let node = self.split(&rollings, |builder, rolling| {
                let Some((dice, _)) = rolling else { return Ok(keep) };
                let others = crate::dice::Dist::die(dice.sides() as usize).times(dice.count() as usize - 1);
                let with = |(others, chance): (usize, f64)| {
                    let total = dice.lowest() + narrow(others) + miracle_face(face, dice.sides()) - dice.count();
                    let roll = DamageRoll { dice, total, lowest: 0, fresh: false };
                    (moment.without(die).at(Point::Damage { critical, roll }), chance)
                };
                let node = builder.chance(others.outcomes().map(with));
                Ok(builder.add(node))
            })?;
            options.push((self.add(node), Spend { die, class: 0 }));
        }
        Ok(self.choice(Node::Chance(vec![(keep, 1.0)]), options, RollKind::Damage))
    }

    pub(super) fn damage(&mut self, moment: Moment, critical: bool, roll: DamageRoll) -> Metered<Node> {
        let (one_die, mut options) = (self.track.force.edition.rerolls_one_damage_die, Vec::new());
        let at = |moment: Moment, roll| moment.at(Point::Damage { critical, roll });
        for (die, does) in self.spendable(moment, RollKind::Damage).into_iter().filter(|die| roll.takes(die.1)) {
            let rolls = if does == DieUse::Reroll { roll.again(one_die) } else { vec![(roll.set(), 1.0)] };
            let node = self.chance(rolls.into_iter().map(|(roll, chance)| (at(moment.without(die), roll), chance)));
            options.push((self.add(node), Spend { die, class: 0 }));
        }
        let keep = if roll == roll.settled() {
            self.wound(moment, Source { critical, saves: false, total: Some(roll.total) })?
        } else {
            self.go(at(moment, roll.settled()))
        };
        Ok(self.choice(keep, options, RollKind::Damage))
    }
}

/// Adds critical wounds to those that wait. They join the last ones if they do the same.
pub(crate) fn wait(waiting: &mut super::Waiting, like: usize, criticals: u32) {
    match waiting.last_mut() {
        Some((last, count)) if *last == like => *count += criticals,
        _ => waiting.push((like, criticals)),
    }
}
