//! The command phase: its orders, and their best sequence.

use attrition::warmaster::{Commander, Order, Plan, PlanResult, Sequence, Step};
use yew::prelude::*;

use super::super::parts::{Holds, all, block, card, entry, field, group, heading, name_or, select, table};
use crate::{
    controls::{Figure, button, figures, note, row_actions, toggle_chip},
    format::{chance, decimals},
    state::{Bound, at},
};

fn unit_name(order: &Order, index: usize) -> String {
    name_or(&order.unit, &format!("Unit {}", index + 1)).to_owned()
}

pub fn form(plan: &Bound<Plan>) -> Html {
    let orders = at!(plan.orders);
    let row = |index: usize| {
        let order = orders.item::<Order>(index);
        let chips = vec![
            toggle_chip("Enemy within 20 cm", None, order.enemy_near, order.on(|order| order.enemy_near ^= true)),
            toggle_chip("Dense terrain", None, order.dense_terrain, order.on(|order| order.dense_terrain ^= true)),
        ];
        let name = format!("Order {}", index + 1);
        let fields = vec![
            field(Holds::Text, "Unit", &unit_name(&order, index), entry!(order.unit)),
            field(Holds::Whole, "Distance, cm", "", entry!(order.distance)),
            field(Holds::Whole, "Lost stands", "", entry!(order.lost_stands)),
            row_actions(&orders, index, 0, &name),
            block("chips under", chips),
        ];
        group("entry order", &name, fields)
    };
    let settings = vec![
        select("Commander", at!(plan.commander).among(Commander::ALL)),
        field(Holds::Whole, "Most to one unit", &Plan::ORDERS_PER_UNIT.to_string(), at!(plan.max_orders).optional()),
    ];
    let parts = vec![
        block("fields", settings),
        block("entries ruled", (0..orders.len()).map(row).collect()),
        block("row", vec![button("quiet", "+ order", orders.on(|orders| orders.push(Order::default())))]),
        note("To order a unit again, give the next order the same name."),
    ];
    card("Plan a command phase", "", Vec::new(), parts)
}

/// `editable` is the plan in the form, while it is the one that was `asked` about.
pub fn results(asked: &Plan, result: &PlanResult, editable: Option<&Bound<Plan>>) -> Html {
    if asked.orders.is_empty() {
        return Html::default();
    }
    let steps = |title: &str, sequence: &Sequence| {
        let row = |step: &Step| {
            let needs = if step.needs < 2 { "Cannot pass".to_owned() } else { format!("≤ {}", step.needs) };
            vec![unit_name(&asked.orders[step.order], step.order), needs, chance(step.reached), chance(step.passed)]
        };
        table(title, &["Order to", "Needs", "Reached", "Passed"], sequence.steps.iter().map(row).collect(), None)
    };
    let proposal = |title: &str, sequence: &Sequence| {
        let orders: Vec<Order> = sequence.steps.iter().map(|step| asked.orders[step.order].clone()).collect();
        let adopt = editable.map(|plan| plan.on(move |plan| plan.orders.clone_from(&orders)));
        let top = vec![
            heading(&format!("{title}: {} orders", decimals(sequence.mean, 2))),
            button("", "Use this sequence", adopt),
        ];
        group("stack", title, vec![block("row apart", top), steps(title, sequence)])
    };

    let PlanResult { listed, best, shortened } = result;
    let is_best = listed.steps == best.steps;
    let mut tiles = vec![
        Figure::new(
            decimals(listed.mean, 2),
            if is_best { "orders pass: no sequence of them is better" } else { "orders pass, as listed" },
        ),
        Figure::new(chance(listed.steps.last().map_or(1.0, |step| step.passed)), "all of them pass"),
    ];
    if asked.commander != Commander::General {
        tiles.push(Figure::new(chance(listed.blunder), "a blunder"));
    }
    let mut proposals = Vec::new();
    proposals.extend((!is_best).then(|| proposal("The best sequence", best)));
    proposals.extend(shortened.as_ref().map(|shortened| proposal("With risky orders left out", shortened)));
    card("The command phase", "wide", Vec::new(), vec![figures(&tiles), steps("As listed", listed), all(proposals)])
}
