//! The words for a side's choices: a line on each, and one line of advice on those that matter.

use std::rc::Rc;

use itertools::Itertools;

use super::{Intent, candidate::Candidate, menu::Menu, player::Player, search::Search, selection::Selection};
use crate::wh40k::{Choices, LethalChoice, RerollChoice, UseChoice, loadout::add_later_notes, rules::Weapons};

/// The work that finding out what matters may take.
const ADVICE_WORK: u64 = 6_000_000;
/// A choice matters if it is worth this much of the goal, and a hundredth of what the side gets.
const LEAST_LOSS: f64 = 0.005;
/// A line of advice names no more choices than this.
const MAX_CLAUSES: usize = 3;
const LATER: &str = " after the first round";

/// A line on each choice between rules or weapons, and on each weapon that cannot be used.
pub(super) fn notes(player: &Player, chosen: &Candidate) -> Vec<String> {
    let mut rounds = [Vec::new(), Vec::new()];
    rounds[0].extend(player.rules.iter().map(|choice| choice.note(player.force, !chosen.menus.declined)));
    for (_, menu, selection) in chosen.each() {
        let notes = &mut rounds[usize::from(!menu.setting.opening)];
        notes.extend_from_slice(&menu.notes);
        for (place, (pick, &way)) in menu.picks.iter().zip(&selection.ways).enumerate() {
            let unused = pick.weapons.iter().filter(|line| !pick.ways[way].contains(line));
            let unused = unused.map(|&line| menu.weapons[line].arm.weapon.title()).join(" or ");
            let model = player.force.groups[menu.weapons[pick.weapons[0]].arm.group].sheet.title();
            match menu.names(place, way).join(" and ") {
                _ if unused.is_empty() => {}
                used if used.is_empty() => {
                    notes.push(format!("{model} does not use {unused}: it is not worth the risk"));
                }
                used => notes.push(format!("{model} uses {used}, not {unused}")),
            }
        }
    }
    let [mut first, later] = rounds;
    add_later_notes(&mut first, &later);
    first
}

struct Adviser<'v, 's, 'a> {
    search: &'v mut Search<'s, 'a>,
    side: usize,
    chosen: &'v Candidate<'a>,
    enemy: Rc<Intent>,
    /// Each with what it is worth.
    clauses: Vec<(f64, String)>,
}

/// A weapon's name without its profile's.
fn weapon_name<'a>(menu: &Menu<'a>, line: usize) -> &'a str {
    let weapon = menu.weapons[line].arm.weapon;
    crate::wh40k::title(weapon.profile_of.as_deref().unwrap_or_default(), weapon.title())
}

fn pool_name<'a>(menu: &Menu<'a>, selection: &Selection, pool: usize) -> &'a str {
    let used = menu.picks.iter().zip(&selection.ways).flat_map(|(pick, &way)| &pick.ways[way]);
    used.copied().find(|&line| menu.pool_of[line] == Some(pool)).map_or("", |line| weapon_name(menu, line))
}

fn dice_clause(play: Choices, usual: Choices, weapon: &str) -> String {
    let faces = |choice: RerollChoice, roll: &str| match choice {
        RerollChoice::NonCritical => format!("re-roll all but critical {roll}"),
        _ => format!("re-roll only failed {roll}"),
    };
    let rolls = |choice: RerollChoice, roll: &str| match choice {
        RerollChoice::NonCritical => format!("re-roll all but the highest {roll}"),
        _ => format!("re-roll below-average {roll}"),
    };
    let lethal = if play.lethal_hits == LethalChoice::Never { "decline Lethal Hits" } else { "take Lethal Hits" };
    let parts = [
        (play.precision == UseChoice::Never && usual.precision != play.precision).then(|| "skip Precision".to_owned()),
        (play.lethal_hits != usual.lethal_hits).then(|| lethal.to_owned()),
        (play.hits != usual.hits).then(|| faces(play.hits, "hits")),
        (play.wounds != usual.wounds).then(|| faces(play.wounds, "wounds")),
        (play.damage != usual.damage).then(|| rolls(play.damage, "damage")),
        (play.attacks != usual.attacks).then(|| rolls(play.attacks, "attacks")),
    ];
    format!("{} with the {weapon}", parts.into_iter().flatten().join(" and "))
}

impl<'a> Adviser<'_, '_, 'a> {
    /// What the side would lose by this other candidate, if that is enough to matter.
    fn loss(&mut self, other: &Candidate) -> Option<f64> {
        let mut score = |candidate: &Candidate| {
            Some(self.search.score(self.side, &Rc::new(candidate.intent()), &self.enemy)?[self.side])
        };
        let best = score(self.chosen)?;
        // A side that has less than that to lose needs no second solve.
        if (0.0..LEAST_LOSS).contains(&best) {
            return None;
        }
        Some(best - score(other)?).filter(|&loss| loss > (0.01 * best.abs()).max(LEAST_LOSS))
    }

    /// Adds a clause if each of the others is clearly worse.
    fn add(&mut self, others: &[Candidate], clause: impl FnOnce() -> String) {
        let losses: Option<Vec<f64>> = others.iter().map(|other| self.loss(other)).collect();
        if let Some(loss) = losses.and_then(|losses| losses.into_iter().reduce(f64::min)) {
            self.clauses.push((loss, clause()));
        }
    }

    fn rules(&mut self, player: &Player<'a>) {
        for choice in &player.rules {
            let taken = choice.all() & !self.chosen.menus.declined;
            let others = choice.ways().into_iter().filter(|&way| way != taken);
            let others: Vec<_> = others.filter_map(|way| player.taking(self.chosen, choice, way)).collect();
            self.add(&others, || format!("take {} for {}", choice.names(taken), choice.name));
        }
    }

    fn weapons(&mut self, menu: &Menu, selection: &Selection) {
        for (place, (pick, &way)) in menu.picks.iter().zip(&selection.ways).enumerate() {
            let (own, used) = (menu.names(place, way), &pick.ways[way]);
            let others = (0..pick.ways.len()).filter(|&other| other != way);
            let others: Vec<_> = others.map(|other| self.chosen.swapping(&own, &menu.names(place, other))).collect();
            // A profile that differs from the one in use by its risk.
            let twin = |line: usize| {
                let differs = |&&other: &&usize| menu.weapons[other].risky != menu.weapons[line].risky;
                pick.weapons.iter().filter(differs).any(|&other| menu.weapons[other].is_profile_of(&menu.weapons[line]))
            };
            self.add(&others, || match used.iter().copied().find(|&line| twin(line)) {
                Some(line) if menu.weapons[line].risky => format!("overcharge the {}", weapon_name(menu, line)),
                Some(line) => format!("do not overcharge the {}", weapon_name(menu, line)),
                None if used.is_empty() => format!("do not fire the {}", weapon_name(menu, pick.weapons[0])),
                None => format!("use the {}", own.join(" and the ")),
            });
        }
    }

    fn dice(&mut self, volley: usize, menu: &Menu, selection: &Selection) {
        for pool in menu.firing(selection).into_iter().filter(|&pool| selection.plays[pool] != 0) {
            let (mut usual, plays) = (self.chosen.clone(), &menu.pools[pool].plays);
            usual.volleys[volley].plays[pool] = 0;
            self.add(&[usual], || {
                dice_clause(plays[selection.plays[pool]], plays[0], pool_name(menu, selection, pool))
            });
        }
    }

    fn order(&mut self, volley: usize, menu: &Menu, selection: &Selection) {
        let pools = menu.movable(selection);
        let [first, _, ..] = pools[..] else { return };
        let in_order = |pools: Vec<usize>| self.chosen.with(volley, selection.ordered(&pools));
        let listed = in_order(pools.iter().copied().sorted().collect());
        let reversed = in_order(pools.iter().copied().rev().collect());
        let first_alone = in_order(pools.iter().copied().sorted_by_key(|&pool| (pool != first, pool)).collect());
        let Some(loss) = self.loss(&listed).or_else(|| self.loss(&reversed)) else { return };
        let verb = if menu.setting.slot.weapons == Weapons::Ranged { "fire" } else { "strike with" };
        let mut names = pools.iter().map(|&pool| pool_name(menu, selection, pool)).dedup();
        let clause = match self.loss(&first_alone) {
            Some(_) => format!("{verb} the {}", names.join(", then the ")),
            None => format!("{verb} the {} first", names.next().unwrap_or_default()),
        };
        self.clauses.push((loss, clause));
    }

    fn losses(&mut self, player: &Player) {
        let (force, order) = (player.force, &self.chosen.losses);
        let other = |losses: Vec<usize>| Candidate { losses: force.lawful(losses), ..self.chosen.clone() };
        let others = [other((0..order.len()).collect()), other(order.iter().copied().rev().collect())];
        let Some((loss, worse)) = others.iter().find_map(|other| Some((self.loss(other)?, &other.losses))) else {
            return;
        };
        let name = |group: usize| force.groups[group].sheet.title();
        let mut differences = order.iter().zip(worse).filter(|(own, other)| name(**own) != name(**other));
        if let Some((&own, &other)) = differences.next() {
            self.clauses.push((loss, format!("lose the {} before the {}", name(own), name(other))));
        }
    }
}

/// What a side should do, in a line. Empty if no choice of its own makes much difference.
pub(super) fn advise<'a>(search: &mut Search<'_, 'a>, side: usize, both: &[Candidate<'a>; 2]) -> String {
    search.allow(ADVICE_WORK);
    search.judge.coarsen();
    let (player, chosen) = (&search.players[side], &both[side]);
    let mut adviser = Adviser { search, side, chosen, enemy: Rc::new(both[1 - side].intent()), clauses: Vec::new() };
    adviser.rules(player);
    for (volley, menu, selection) in chosen.each() {
        let known = adviser.clauses.len();
        adviser.weapons(menu, selection);
        if menu.setting.opening {
            adviser.dice(volley, menu, selection);
            adviser.order(volley, menu, selection);
        } else {
            let (first, later) = adviser.clauses.split_at_mut(known);
            let is_new = |clause: &&mut (f64, String)| first.iter().all(|said| said.1 != clause.1);
            later.iter_mut().filter(is_new).for_each(|clause| clause.1.push_str(LATER));
        }
    }
    if player.losses.is_some() {
        adviser.losses(player);
    }
    let clauses = adviser.clauses.into_iter().unique_by(|clause| clause.1.clone()).enumerate();
    let weightiest = clauses.sorted_by(|left, right| right.1.0.total_cmp(&left.1.0)).take(MAX_CLAUSES);
    let mut clauses: Vec<String> = weightiest.sorted_by_key(|clause| clause.0).map(|(_, clause)| clause.1).collect();
    clauses.dedup_by(|next, said| match next.strip_prefix("use ") {
        Some(more) if said.starts_with("use ") && !more.ends_with(LATER) => {
            *said = format!("{said} and {more}");
            true
        }
        _ => false,
    });
    if let [_, .., last] = &mut clauses[..] {
        last.insert_str(0, "and ");
    }
    let mut line = clauses.join(", ");
    if let Some(first) = line.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    line
}
