//! What each step does to a branch. It leaves its parts in the list of branches.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Branch, Play, Side};
use crate::{
    dice::Dist,
    meter::{Meter, Metered},
    num::{narrow, real},
    wh40k::{
        exact::{Mode, WoundTrack},
        odds::ChargeRoll,
        rules::{Along, Due, Firing, Standing, Weapons},
        working::Worksheet,
    },
};

impl Play<'_> {
    pub(super) fn remember(&mut self, branch: Branch) {
        for part in self.split_by_models(branch, 0) {
            for part in self.split_by_models(part, 1) {
                self.branches.push(Branch { before: part.rows.each_ref().map(|row| row.first()), ..part });
            }
        }
    }

    pub(super) fn charge(&mut self, branch: Branch) {
        let meeting = &*self.fight.meeting;
        let alike = |branch: Branch, side: usize| {
            let kind = |state: usize| {
                let standing = self.sides[side].standing(state);
                meeting.charge_reads_state().then(|| (standing.present, meeting.vigour(side, standing)))
            };
            Self::split(branch, side, kind).into_iter().map(|(_, part)| part)
        };
        let parts: Vec<Branch> = alike(branch, 0).flat_map(|part| alike(part, 1)).collect();
        for part in parts {
            let standings = self.standings(part.rows.each_ref().map(|row| row.first()));
            let made = meeting.charge_roll(standings).map_or(1.0, ChargeRoll::chance);
            for (starter, chance) in [(Some(meeting.starter(standings)), made), (None, 1.0 - made)] {
                self.branches.extend((chance > 0.0).then(|| Branch {
                    weight: part.weight * chance,
                    starter,
                    ..part.clone()
                }));
            }
        }
    }

    pub(super) fn muster(&mut self, branch: Branch, side: usize) {
        for (firing, mut part) in Self::split(branch, side, |state| self.living(side, state)) {
            part.firing[side] = firing;
            self.branches.push(part);
        }
    }

    pub(super) fn rally(&mut self, branch: &Branch, side: usize, weapons: Weapons, along: Along) -> Metered<()> {
        let (force, before) = (self.fight.forces[side], self.standings(branch.before));
        let scene = self.fight.meeting.scene(self.opening, before);
        for (state, chance) in branch.rows[side].outcomes() {
            let (firing, dying) = scene.rally(side, [before[side], self.sides[side].standing(state)], weapons, along);
            let mut firings = vec![(firing, branch.weight * chance)];
            for group in dying {
                let strikers = Dist::certain(group.slain as usize).thinned(group.roll.get());
                self.meter.spend_product(firings.len(), strikers.end() * 4 * Meter::OVERHEAD)?;
                self.meter.borrow(firings.len().saturating_mul(strikers.end() * (force.groups.len() + 8)))?;
                let with = |(firing, chance): &(Firing, f64), (count, share): (usize, f64)| {
                    let mut firing = firing.clone();
                    firing.add_dying(force, group.group, narrow(count));
                    (firing, chance * share)
                };
                firings = firings
                    .iter()
                    .flat_map(|firing| strikers.outcomes().map(move |count| with(firing, count)))
                    .collect();
            }
            let known = self.sides[side].firings.len();
            for (firing, weight) in firings {
                let mut part = Branch { weight, ..branch.clone() };
                (part.rows[side], part.firing[side]) =
                    (self.sides[side].certain(state), self.sides[side].place_of(firing));
                self.branches.push(part);
            }
            self.meter.keep((self.sides[side].firings.len() - known) * 2 * (force.groups.len() + 8))?;
        }
        Ok(())
    }

    /// The enemy's row after a volley from one of its states, which is worked out once.
    fn remembered(&mut self, side: usize, [solver, firing]: [usize; 2], enemy: usize) -> Metered<Rc<Dist>> {
        let Side { solvers, firings, fired, .. } = &mut self.sides[side];
        if let Some(row) = fired.get(&[solver, firing, enemy]) {
            return Ok(Rc::clone(row));
        }
        let start = &solvers[solver].space().states[enemy];
        let row = Rc::new(solvers[solver].fire(&firings[firing], start, Dist::certain(enemy), None)?);
        self.meter.spend(10 * Meter::OVERHEAD)?;
        self.meter.keep(row.chances().len() + 10)?;
        fired.insert([solver, firing, enemy], Rc::clone(&row));
        Ok(row)
    }

    pub(super) fn fire(
        &mut self,
        mut branch: Branch,
        side: usize,
        volley: usize,
        mut sheet: Option<&mut Worksheet>,
    ) -> Metered<()> {
        let (other, firing) = (1 - side, branch.firing[side]);
        let key @ [solver, _] = [self.fight.volleys_of_round(side, self.opening).start + volley, firing];
        let risky = self.fight.meeting.may_backfire(side);
        let enemy = self.sides[other].standing(branch.rows[other].first());
        if self.sides[side].firings[firing].is_empty() || enemy.is_destroyed() {
            self.branches.push(branch);
            return Ok(());
        }
        if self.mode == Mode::Remembering && branch.rows[other].chances() == [1.0] {
            branch.debt[side] = if risky { self.sides[side].owing(branch.debt[side], key, enemy) } else { 0 };
            branch.rows[other] = self.remembered(side, key, branch.rows[other].first())?;
            self.branches.push(branch);
            return Ok(());
        }

        // The enemy's row takes the branch's whole chance, by which the working weighs what it adds.
        let total = branch.rows[side].total();
        let mut by_debt: SmallVec<[(usize, Dist); 1]> = SmallVec::new();
        for (start, part) in
            self.sides[side].solvers[solver].alike_targets(branch.rows[other].scaled(branch.weight * total))
        {
            let (mut debt, mut after) = (branch.debt[side], Dist::default());
            if start.is_destroyed() {
                after = part;
            } else if self.mode == Mode::Remembering {
                for (state, chance) in part.outcomes() {
                    after.mix(&*self.remembered(side, key, state)?, chance);
                    self.meter.spend(after.chances().len() + Meter::OVERHEAD)?;
                }
            } else {
                let Side { solvers, firings, .. } = &mut self.sides[side];
                after = solvers[solver].fire(&firings[firing], start, part, sheet.as_deref_mut())?;
            }
            if risky && !start.is_destroyed() {
                debt = self.sides[side].owing(debt, key, start);
            }
            match by_debt.iter_mut().find(|known| known.0 == debt) {
                Some(known) => known.1.absorb(after),
                None => by_debt.push((debt, after)),
            }
        }
        for (debt, row) in by_debt {
            let mut part = Branch { weight: total.recip(), ..branch.clone() };
            (part.rows[other], part.debt[side]) = (Rc::new(row), debt);
            self.branches.push(part);
        }
        Ok(())
    }

    /// A side takes mortal wounds apart from any volley. The working follows only what befalls the target.
    fn suffer(
        &mut self,
        branch: &mut Branch,
        side: usize,
        dues: &[Due],
        account: Option<(&mut Worksheet, &'static str)>,
    ) -> Metered<()> {
        let (weight, victim) = (branch.weight * branch.rows[1 - side].total(), &mut self.sides[side]);
        let after = victim.suffer(dues, &branch.rows[side])?;
        if let Some((sheet, cause)) = account.filter(|_| side == 1) {
            let change = |figure: fn(&Standing) -> usize| {
                let mean = |row: &Dist| row.mean_of(|state| real(figure(victim.standing(state))));
                weight * (mean(&after) - mean(&branch.rows[side]))
            };
            sheet.add_mishap(cause, change(|standing| standing.lost), -change(|standing| standing.models));
        }
        branch.rows[side] = after;
        Ok(())
    }

    pub(super) fn backfire(&mut self, mut branch: Branch, side: usize, sheet: Option<&mut Worksheet>) -> Metered<()> {
        if let Some(debt) = std::mem::take(&mut branch.debt[side]).checked_sub(1) {
            let owed = self.sides[side].debts[debt].clone();
            self.suffer(&mut branch, side, &owed, sheet.map(|sheet| (sheet, "The target's own weapons and rules")))?;
        }
        self.branches.push(branch);
        Ok(())
    }

    pub(super) fn explode(&mut self, branch: Branch, side: usize, mut sheet: Option<&mut Worksheet>) -> Metered<()> {
        let before = self.standings(branch.before);
        let scene = self.fight.meeting.scene(self.opening, before);
        for mut part in self.split_by_models(branch, side) {
            let explosions = scene.explosions(side, [before[side], self.sides[side].standing(part.rows[side].first())]);
            if !explosions.is_empty() {
                let account = sheet.as_deref_mut().map(|sheet| (sheet, "The attacker's Deadly Demise"));
                self.suffer(&mut part, 1 - side, &explosions, account)?;
            }
            self.branches.push(part);
        }
        Ok(())
    }

    pub(super) fn recover(&mut self, mut branch: Branch, side: usize) -> Metered<()> {
        let WoundTrack { force, space, .. } = self.sides[side].track;
        for (healing, dice) in self.fight.meeting.scene(self.opening, self.standings(branch.before)).recovery(side) {
            let (points, mut after) = (dice.dist(), Dist::default());
            for (state, chance) in branch.rows[side].outcomes() {
                self.meter.spend_product(points.end(), points.end() + Meter::OVERHEAD)?;
                let healed = |points: usize| {
                    let mut healed = space.states[state].clone();
                    healed.heal(force, healing, narrow(points));
                    space.number(&healed).unwrap_or(state)
                };
                after.mix(&points.map(healed), chance);
            }
            branch.rows[side] = Rc::new(after);
        }
        self.branches.push(branch);
        Ok(())
    }
}
