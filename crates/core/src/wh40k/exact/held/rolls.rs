//! What follows each moment of a pool's rolls, from its attacks to its saves.

use super::{
    Age, Counts, Moment, Point, Rest, RollId, Seen, Spend, Together, expand::Builder, graph::Node, together::Reach,
};
use crate::{
    dice::{Dice, Dist},
    meter::{Metered, OverBudget},
    num::narrow,
    wh40k::{DieUse, RollKind},
};

impl Builder<'_, '_, '_> {
    pub(super) fn attacks(&mut self, moment: Moment, total: u32, poorest: Option<u32>) -> Node {
        let mut options = Vec::new();
        if let Some(poorest) = poorest.map(|rank| &self.stage(moment).attacks.ranked[rank as usize]) {
            let again = poorest.again.clone().shifted((total - poorest.attacks) as usize);
            for (die, _) in self.spendable(moment, RollKind::Attacks) {
                let with = |(total, chance)| (moment.without(die).at(Point::Attacked(narrow(total))), chance);
                let node = self.chance(again.outcomes().map(with));
                options.push((self.add(node), Spend { die, class: 0 }));
            }
        }
        let keep = self.go(moment.at(Point::Attacked(total)));
        self.choice(keep, options, RollKind::Attacks)
    }

    /// The moment after a roll that stands as it is.
    fn settled(moment: Moment, roll: RollId, counts: Counts) -> Moment {
        match roll {
            RollId::Hit => moment.at(Point::Hit(counts)),
            RollId::Wound => moment.at(Point::Wounded(counts)),
            RollId::Saves => Moment { rest: Rest { failed: counts, ..moment.rest }, ..moment.at(Point::Resolve) },
            RollId::Save { .. } if counts == Counts::default() => moment.at(Point::Resolve),
            RollId::Save { critical, .. } => moment.at(Point::Through { critical }),
        }
    }

    /// The same for one that has been seen, and that held dice may yet change.
    fn seen(moment: Moment, roll: RollId, seen: Seen) -> Moment {
        if seen.is_settled() {
            Self::settled(moment, roll, seen.counts)
        } else {
            moment.at(Point::After { roll, seen })
        }
    }

    fn reach(&self, moment: Moment, kind: RollKind) -> Reach {
        Together::reach(&self.moments.uses, self.stage(moment).pool.usable(moment.hand, kind))
    }

    pub(super) fn before(&mut self, moment: Moment, roll: RollId, dice: u32, counts: Counts) -> Metered<Node> {
        let together = Together::of(&self.stage(moment).pool, roll);
        let key @ (.., reach) = (self.stage_number(moment), roll, self.reach(moment, together.kind));
        let mut listing = self.listings.remove(&key).unwrap_or_default();
        let known = listing.len();
        together.list(&mut listing, dice, reach, self.track.meter)?;
        self.size += listing[known..].iter().map(|rolls| 3 * rolls.len()).sum::<usize>();
        let rolls = listing[dice as usize].iter();
        let keep = self.chance(rolls.map(|&(seen, chance)| (Self::seen(moment, roll, seen.added_to(counts)), chance)));
        self.listings.insert(key, listing);

        let mut options = Vec::new();
        for (die, does) in self.spendable(moment, together.kind) {
            if let (DieUse::Miracle(face), Some(dice)) = (does, dice.checked_sub(1)) {
                let point = |class| Point::Before { roll, dice, counts: counts.plus(Counts::of(class, 1)) };
                let node =
                    self.chance(together.showing(face).map(|(class, p)| (moment.without(die).at(point(class)), p)));
                options.push((self.add(node), Spend { die, class: 0 }));
            }
        }
        Ok(self.choice(keep, options, together.kind))
    }

    pub(super) fn after(&mut self, moment: Moment, roll: RollId, seen: Seen) -> Node {
        let (together, mut options) = (Together::of(&self.stage(moment).pool, roll), Vec::new());
        for (die, does) in self.spendable(moment, together.kind) {
            let (spent, reach) = (moment.without(die), self.reach(moment.without(die), together.kind));
            for (class, age) in together.poor_classes().filter_map(|class| Some((class, seen.offers(does, class)?))) {
                let becomes = |(new, chance): (usize, f64), new_age: Age| {
                    let seen = together.within(seen.without(class, age).with(new, new_age), reach);
                    (Self::seen(spent, roll, seen), chance)
                };
                let node = match does {
                    DieUse::Reroll => self.chance(together.again(class).map(|new| becomes(new, Age::Rerolled))),
                    _ => self.chance(together.showing(6).map(|new| becomes(new, Age::Fixed))),
                };
                options.push((self.add(node), Spend { die, class }));
            }
        }
        let keep = self.go(Self::settled(moment, roll, seen.counts));
        self.choice(keep, options, together.kind)
    }

    pub(super) fn hit(&mut self, moment: Moment, hits: Counts) -> Metered<Node> {
        let (pool, criticals) = (&self.stage(moment).pool, hits.get(2));
        let most = pool.sustained.map_or(0, Dice::highest) * criticals;
        if hits.get(1) + criticals + most > Counts::MAX {
            return Err(OverBudget);
        }
        let extra = pool.sustained.map_or(Dist::certain(0), |dice| dice.dist().times(criticals as usize));
        self.track.meter.spend(extra.chances().len().pow(2))?;
        let automatic = if pool.lethal { criticals } else { 0 };
        let point = |extra: usize| Point::Before {
            roll: RollId::Wound,
            dice: hits.get(1) + criticals - automatic + narrow(extra),
            counts: Counts::of(1, automatic),
        };
        Ok(self.chance(extra.outcomes().map(|(extra, chance)| (moment.at(point(extra)), chance))))
    }

    pub(super) fn wounded(&mut self, moment: Moment, wounds: Counts) -> Node {
        let (stage, criticals) = (self.stage(moment), wounds.get(2));
        let (pool, mut rest) = (&stage.pool, Rest::of_criticals(&stage.pool, criticals));
        let dice = wounds.get(1) + if pool.critical.is_some() { 0 } else { criticals };
        // If nobody has a choice to make, equal saves do the same one at a time, which takes far fewer moments.
        let is_plain = pool.common_save().is_some() && !self.has_choices(moment, RollKind::Save);
        let point = if is_plain || !pool.saves_are_together() {
            rest.saves = dice;
            Point::Resolve
        } else {
            Point::Before { roll: RollId::Saves, dice, counts: Counts::default() }
        };
        self.go(Moment { rest, point, ..moment })
    }
}
