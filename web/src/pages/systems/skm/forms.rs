//! The forces, and the battles that they fight.

use attrition::{
    input::Whole,
    skm::{Battle, Choices, Force, MAX_BATTLES, Skm, TroopType, Troops},
};
use yew::prelude::*;

use super::{
    super::{
        common::SideCard,
        paste::{Pasteable, reader},
    },
    SkmProps, battles, names,
};
use crate::{
    controls::{Card, Field, Icon, Row, RowMenu, Select, button, icon_button, toggle_chip, use_rows},
    format::{capitalised, side_name},
    state::{Bound, at},
};

#[component]
pub fn Forms(SkmProps { input }: &SkmProps) -> Html {
    let rows = use_rows(battles(input));
    let add = |label, new_month| {
        let add = input.on(move |input| {
            input.battles_mut().push(Battle { new_month, ..Battle::default() });
            input.shown_battle = None;
        });
        button("", label, (rows.len() < MAX_BATTLES).then_some(add))
    };
    let force = |side: usize| {
        let force: Bound<Force> = at!(input.forces[side]);
        html! { <SideCard noun="force" {side} name={at!(force.name)}><TroopList list={at!(force.troops)} /></SideCard> }
    };
    html! {
        <>
            {force(0)}
            {force(1)}
            <Card title="Battles">
                <div class="entries ruled">{for rows.iter().map(|row| battle_form(input, row))}</div>
                <div class="row snug">{add("+ battle this month", false)}{add("+ battle next month", true)}</div>
            </Card>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct TroopListProps {
    list: Bound<Vec<Troops>>,
}

#[component]
fn TroopList(TroopListProps { list }: &TroopListProps) -> Html {
    let rows = use_rows(list.clone());
    // Types whose ratings are known come first, since the others have no answer until theirs are typed.
    let missing = TroopType::ALL.iter().filter(|&&kind| list.iter().all(|troops| troops.kind != kind));
    let add = missing
        .min_by_key(|kind| kind.ratings().is_none())
        .map(|&kind| list.on(move |list| list.push(Troops { kind, count: Whole::clamped(10), ..Troops::default() })));
    html! {
        <Pasteable
            read={reader(list.clone(), Troops::from_rows)} columns="type, count, attack and defence"
            add={button("quiet", "+ troops", add)}
        >
            {for rows.iter().map(troops_form)}
        </Pasteable>
    }
}

fn troops_form(row: &Row<Troops>) -> Html {
    let troops = &row.value;
    let name = capitalised(troops.kind.word());
    let [attack, defence] =
        troops.kind.ratings().map(|usual| usual.map(|rating| rating.to_string())).unwrap_or_default();
    html! {
        <div key={row.key} class="entry rated" role="group" aria-label={name.clone()}>
            <Select label="Type" options={at!(troops.kind).among(TroopType::ALL)} />
            <Field label="Count" numeric=true value={at!(troops.count)} />
            <Field label="Attack" numeric=true placeholder={attack} value={at!(troops.attack).optional()} />
            <Field label="Defence" numeric=true placeholder={defence} value={at!(troops.defence).optional()} />
            <RowMenu {name}>{row.buttons(1)}</RowMenu>
        </div>
    }
}

fn battle_form(input: &Skm, row: &Row<Battle>) -> Html {
    let (battle, number, forces) = (&row.value, row.index + 1, input.forces_in(row.index));
    let enemy = Force { name: format!("Enemy {number}"), ..forces[1].clone() };
    let swap = battle.on(move |battle| {
        battle.enemy = battle.enemy.is_none().then(|| enemy.clone());
        battle.sides[1] = Choices::default();
    });
    let modifier = |(side, name): (usize, String)| {
        let choices: Bound<Choices> = at!(battle.sides[side]);
        html! { <Field label={format!("Modifier of {name}, %")} value={at!(choices.modifier)} /> }
    };
    let reset = battle.on(|battle| battle.sides.iter_mut().for_each(Choices::take_full_shares));
    html! {
        <div key={row.key} class="stack" role="group" aria-label={format!("Battle {number}")}>
            <div class="row battle">
                <h3>{format!("Battle {number}")}</h3>
                if number > 1 {
                    {toggle_chip("New month", None, battle.new_month, battle.on(|battle| battle.new_month ^= true))}
                    {toggle_chip("New enemy", None, battle.enemy.is_some(), swap)}
                    {icon_button(Icon::Close, &format!("Remove battle {number}"), Some(row.remove()))}
                }
            </div>
            <div class="dice">{for names(forces).into_iter().enumerate().map(modifier)}</div>
            if let Some(enemy) = at!(battle.enemy).some() {
                <div class="stack second" role="group" aria-label="New enemy">
                    <Field
                        label="Force name" class="text plain unlabelled title" placeholder={side_name("", 1)}
                        value={at!(enemy.name)}
                    />
                    <TroopList list={at!(enemy.troops)} />
                </div>
            }
            // A change of troops can make a chosen share illegal, and then there may be no ladder to mend it in.
            if battle.sides.iter().any(|side| !side.shares.is_empty()) {
                <div class="row">{button("quiet", "Reset the chosen shares", reset)}</div>
            }
        </div>
    }
}
