//! The forces, and the battles that they fight.

use attrition::{
    input::Whole,
    skm::{Battle, Choices, Force, MAX_BATTLES, Skm, TroopType, Troops},
};
use yew::{html::IntoPropValue, prelude::*};

use super::{
    super::{
        parts::{Holds, block, card, entry, field, group, heading, select, side_name},
        paste::pasteable,
    },
    battle, names,
};
use crate::{
    controls::{Entry, Field, Icon, button, icon_button, row_actions, toggle_chip},
    format::capitalised,
    state::{Bound, at},
};

pub fn all(input: &Bound<Skm>) -> Vec<Html> {
    let length = input.battles.len().max(1);
    let add = |label, new_month| {
        let add = input.on(move |input| {
            input.battles.resize_with(length, Battle::default);
            input.battles.push(Battle { new_month, ..Battle::default() });
        });
        button("", label, Some(add).filter(|_| length < MAX_BATTLES))
    };
    let battles = vec![
        block("entries ruled", (0..length).map(|index| battle_form(input, index)).collect()),
        block("row snug", vec![add("+ battle this month", false), add("+ battle next month", true)]),
    ];
    vec![
        card("First force", "side first", Vec::new(), force_form(&at!(input.forces[0]), 0)),
        card("Second force", "side second", Vec::new(), force_form(&at!(input.forces[1]), 1)),
        card("Battles", "", Vec::new(), battles),
    ]
}

fn force_form(force: &Bound<Force>, side: usize) -> Vec<Html> {
    let list = at!(force.troops);
    let row = |index: usize| {
        let troops = list.item::<Troops>(index);
        let name = capitalised(troops.kind.word());
        let [attack, defence] =
            troops.kind.ratings().map(|usual| usual.map(|rating| rating.to_string())).unwrap_or_default();
        let fields = vec![
            select("Type", at!(troops.kind).among(TroopType::ALL)),
            field(Holds::Whole, "Count", "", entry!(troops.count)),
            field(Holds::Number, "Attack", &attack, at!(troops.attack).optional()),
            field(Holds::Number, "Defence", &defence, at!(troops.defence).optional()),
            row_actions(&list, index, 1, &name),
        ];
        group("entry rated", &name, fields)
    };
    // Types whose ratings are known come first, since the others have no answer until theirs are typed.
    let missing = TroopType::ALL.iter().filter(|&&kind| list.iter().all(|troops| troops.kind != kind));
    let add = missing
        .min_by_key(|kind| kind.ratings().is_none())
        .map(|&kind| list.on(move |list| list.push(Troops { kind, count: Whole::clamped(10), ..Troops::default() })));
    let rows = (0..list.len()).map(row).collect();
    vec![
        field(Holds::Title, "Force name", side_name("", side), entry!(force.name)),
        pasteable(&list, Troops::from_rows, "type, count, attack and defence", rows, button("quiet", "+ troops", add)),
    ]
}

fn battle_form(input: &Bound<Skm>, index: usize) -> Html {
    let (battle, name) = (battle(input, index), format!("Battle {}", index + 1));
    let forces = input.forces_in(index);
    let mut top = vec![heading(&name)];
    if index > 0 {
        let enemy = Force { name: format!("Enemy {}", index + 1), ..forces[1].clone() };
        let swap = battle.on(move |battle| {
            battle.enemy = battle.enemy.is_none().then(|| enemy.clone());
            battle.sides[1] = Choices::default();
        });
        let remove = input.on(move |input| {
            if index < input.battles.len() {
                input.battles.remove(index);
            }
        });
        top.push(toggle_chip("New month", None, battle.new_month, battle.on(|battle| battle.new_month ^= true)));
        top.push(toggle_chip("New enemy", None, battle.enemy.is_some(), swap));
        top.push(icon_button(Icon::Close, &format!("Remove battle {}", index + 1), Some(remove)));
    }
    let modifier = |side: usize| {
        let choices: Bound<Choices> = at!(battle.sides[side]);
        let value: Entry = at!(choices.modifier).into_prop_value();
        html! { <Field label={format!("Modifier of {}, %", names(forces)[side])} {value} /> }
    };
    let mut parts = vec![block("row battle", top), block("dice", vec![modifier(0), modifier(1)])];
    parts.extend(at!(battle.enemy).some().map(|enemy| group("stack second", "New enemy", force_form(&enemy, 1))));
    // A change of troops can make a chosen share illegal, and then there may be no ladder to mend it in.
    if battle.sides.iter().any(|side| !side.shares.is_empty()) {
        let reset = battle.on(|battle| battle.sides.iter_mut().for_each(Choices::take_full_shares));
        parts.push(block("row", vec![button("quiet", "Reset the chosen shares", reset)]));
    }
    group("stack", &name, parts)
}
