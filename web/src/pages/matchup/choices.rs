//! The dialog in which a player fixes any choice of either unit, or frees it again.

use attrition::wh40k::{Armament, Choices, Matchup, Part, Phase, Unit, UseChoice, Weapon};
use yew::prelude::*;

use super::{play::Played, sides};
use crate::{
    controls::{AnswerLine, Dialog, Icon, Options, Segmented, Select, button, icon_button, note},
    format::{counted, name},
    state::{Bound, at},
    unit_form::dice_choices,
};

#[derive(PartialEq, Properties)]
pub struct ChoicesProps {
    pub matchup: Bound<Matchup>,
    pub played: Played,
    pub onclose: Callback<()>,
}

#[component]
pub fn ChoicesDialog(ChoicesProps { matchup, played, onclose }: &ChoicesProps) -> Html {
    let round = use_state_eq(|| 0);
    let (opening, sides) = (*round == 0, sides(matchup));
    let parts = if played.duel { [Part::Both; 2] } else { matchup.parts_in_attack() };
    let section = |side: usize| {
        let (unit, tactics) = (at!(matchup.units[side]), played.tactics(matchup, side));
        let losses = tactics.map_or_else(|| unit.stated_losses(), |tactics| tactics.losses.clone());
        let fix = tactics.cloned().map(|tactics| {
            unit.on(move |unit| {
                tactics.fix_weapons(unit);
                tactics.fix_losses(unit);
            })
        });
        let used = played.used(matchup, side, &[opening]).unwrap_or_default();
        html! {
            <section class={classes!("stack", sides[side].tone)} aria-label={sides[side].name.clone()}>
                <header>
                    <h3>{&sides[side].name}</h3>
                    if fix.is_some() { {button("quiet", "Fix all", fix)} }
                    {button("quiet", "Free all", unit.has_fixed_choices().then(|| unit.on(Unit::free_choices)))}
                </header>
                if parts[side] != Part::Target { {weapons(matchup, &unit, &used, opening)} }
                if parts[side] != Part::Attacker { {order_of_losses(matchup, &unit, &losses)} }
            </section>
        }
    };
    html! {
        <Dialog title="Choices" class="choices" onclose={onclose.clone()}>
            {note("What you set here is kept, and the rest is chosen around it.")}
            if played.duel { <Segmented label="Round" options={Options::local(&["From the first round", "After it"], &round)} /> }
            <>{for [0, 1].map(section)}</>
            <footer><AnswerLine />{button("primary", "Done", onclose.reform(|_| ()))}</footer>
        </Dialog>
    }
}

/// The unit's weapons in the order of use, and then those that it leaves unused.
fn weapons(matchup: &Matchup, unit: &Bound<Unit>, used: &[[usize; 2]], opening: bool) -> Html {
    let may_shoot = |weapon: &Weapon| matchup.overwatch && matchup.phase == Phase::Fight && !weapon.is_melee();
    let is_listed = |place, weapon: &Weapon| matchup.phase.uses(weapon) || (may_shoot(weapon) && used.contains(&place));
    let mut all = unit.armament(&unit.remains(matchup.rules), is_listed);
    all.sort_by_key(|arms| arms.turn(used, opening));
    let is_used = |arms: &Armament| arms.places.iter().any(|place| used.contains(place));
    let row = |arms: &Armament| {
        let in_turn = all.iter().filter(|it| is_used(it) && it.weapon.is_melee() == arms.weapon.is_melee());
        let mut order: Vec<_> = in_turn.map(|it| it.places.clone()).collect();
        let turn = order.iter().position(|places| *places == arms.places);
        let earlier = turn.filter(|&turn| turn > 0).map(|turn| {
            order.swap(turn - 1, turn);
            unit.on(move |unit| unit.fix_order(&order, opening))
        });
        html! {
            <WeaponChoices
                key={format!("{:?}", arms.places[0])} unit={unit.clone()} places={arms.places.clone()}
                weapon={arms.weapon.clone()} count={arms.count} {opening} {turn} {earlier}
            />
        }
    };
    html! { <ol aria-label="Weapons, in the order of use">{for all.iter().map(row)}</ol> }
}

#[derive(PartialEq, Properties)]
struct WeaponChoicesProps {
    unit: Bound<Unit>,
    /// Like weapons, which are chosen for together.
    places: Vec<[usize; 2]>,
    weapon: Weapon,
    count: u32,
    opening: bool,
    /// Its place in the volley, if it is used.
    turn: Option<usize>,
    earlier: Option<Callback<MouseEvent>>,
}

#[component]
fn WeaponChoices(props: &WeaponChoicesProps) -> Html {
    let WeaponChoicesProps { unit, places, weapon, count, opening, turn, earlier } = props;
    let (title, opening, places) = (name(weapon.title()), *opening, places.clone());
    let (now, open) = (weapon.choices_in(opening), use_state_eq(|| false));
    let choices = unit.through("choices", now, move |unit, change| {
        let mut changed = now;
        change(&mut changed);
        unit.choose(&places, opening, |choices| *choices = changed);
    });
    let state = match turn {
        None => "Not used".to_owned(),
        Some(turn) => {
            format!("{} {}", if weapon.is_melee() { "Strikes" } else { "Fires" }, nth(*turn, now.order.is_some()))
        }
    };
    let uses = [(UseChoice::Best, "If best"), (UseChoice::Always, "Always"), (UseChoice::Never, "Never")];
    let uses = at!(choices.used).among_named(&uses);
    let has_free_dice = now == Choices { used: now.used, order: now.order, ..Choices::default() };
    let (shown, setter) = (*open, open.setter());
    html! {
        <li class={turn.is_none().then_some("unused-line")}>
            <span class="titled"><b>{format!("{count}\u{A0}×\u{A0}{title}")}</b>{" "}<small>{state}</small></span>
            if earlier.is_some() { {icon_button(Icon::Up, &format!("Use {title} earlier"), earlier.clone())} }
            <Select label={format!("Use of {title}")} class="unlabelled" options={uses} />
            <button
                type="button" class="quiet opener" aria-label={format!("Dice of {title}")}
                aria-expanded={shown.to_string()} onclick={move |_| setter.set(!shown)}
            >{if has_free_dice { "Dice" } else { "Dice, fixed" }}</button>
            if shown { <div class="fields">{dice_choices(&choices)}</div> }
        </li>
    }
}

/// A place in an order, counted from 0, in words.
fn nth(turn: usize, fixed: bool) -> String {
    let word =
        ["first", "second", "third"].get(turn).map_or_else(|| format!("as number {}", turn + 1), |&it| it.to_owned());
    if fixed { word + ", fixed" } else { word }
}

/// Leaders fall last, so a group can pass only one of its own kind.
fn order_of_losses(matchup: &Matchup, unit: &Bound<Unit>, losses: &[usize]) -> Html {
    let remains = unit.remains(matchup.rules);
    let left = |group: usize| remains.groups().get(group).map_or(0, |left| left.models);
    let order: Vec<usize> = losses.iter().copied().filter(|&group| left(group) > 0).collect();
    let row = |(turn, &place): (usize, &usize)| {
        let (group, mut swapped) = (&unit.models[place], order.clone());
        let passes = turn > 0 && unit.models[order[turn - 1]].character == group.character;
        swapped.swap(turn.saturating_sub(1), turn);
        let (title, earlier) = (name(group.title()), unit.on(move |unit| unit.fix_losses(&swapped)));
        let state =
            format!("{}, lost {}", counted(left(place) as usize, "model"), nth(turn, group.loss_order.is_some()));
        html! {
            <li key={place}>
                <span class="titled"><b>{&title}</b>{" "}<small>{state}</small></span>
                if passes { {icon_button(Icon::Up, &format!("Lose {title} earlier"), Some(earlier))} }
            </li>
        }
    };
    html! { <ol aria-label="Models, in the order of losses">{for order.iter().enumerate().map(row)}</ol> }
}
