//! An army's form.

use attrition::{
    epsilon::{Army, Attributes, Combat, Unit},
    input::{Real, Whole},
};
use yew::prelude::*;

use super::super::{
    parts::{Holds, block, card, entry, field, group, name_or, side_name, trimmed},
    paste::pasteable,
};
use crate::{
    controls::{button, row_buttons, row_menu},
    state::{Bound, at},
};

pub fn form(army: &Bound<Army>, side: usize) -> Html {
    let units = at!(army.units);
    let rows = (0..units.len()).map(|index| row(&units, index)).collect();
    let add = units
        .on(|units| units.push(Unit { count: Whole::clamped(1), threat: Some(Real::default()), ..Unit::default() }));
    let parts = vec![
        field(Holds::Title, "Army name", side_name("", side), entry!(army.name)),
        pasteable(&units, Unit::from_rows, "name, count and threat", rows, button("quiet", "+ unit", add)),
    ];
    let (title, class) = [("First army", "side first"), ("Second army", "side second")][side];
    card(title, class, Vec::new(), parts)
}

fn row(units: &Bound<Vec<Unit>>, index: usize) -> Html {
    let unit = units.item::<Unit>(index);
    let name = name_or(&unit.name, "Unit");
    let value = unit.threat_value().ok();
    let source = |label, threat: Option<Real>, combat: Option<Combat>, attributes: Option<Attributes>| {
        let chosen = [threat.is_some(), combat.is_some(), attributes.is_some()]
            == [unit.threat.is_some(), unit.combat.is_some(), unit.attributes.is_some()];
        let choose = unit.on(move |unit| (unit.threat, unit.combat, unit.attributes) = (threat, combat, attributes));
        button("", label, Some(choose).filter(|_| !chosen))
    };
    let mut menu = vec![
        source("Type the threat in", Some(Real::clamped(value.unwrap_or_default())), None, None),
        source("Threat from combat figures", None, Some(Combat::default()), None),
        source("Threat from attributes", None, None, Some(Attributes::default())),
    ];
    menu.extend(row_buttons(units, index, 1));

    let number = |label, entry| field(Holds::Number, label, "", entry);
    let formula = if let Some(combat) = at!(unit.combat).some() {
        vec![
            number("Max hit", entry!(combat.hit)),
            number("Max damage", entry!(combat.damage)),
            number("Max dodge", entry!(combat.dodge)),
            number("Hit points", entry!(combat.hit_points)),
        ]
    } else if let Some(means) = at!(unit.attributes).some() {
        vec![
            number("Physical", entry!(means.physical)),
            number("Damage", entry!(means.damage)),
            number("Hit points", entry!(means.hit_points)),
            number("Experience", entry!(means.experience)),
        ]
    } else {
        Vec::new()
    };
    let threat = if formula.is_empty() {
        number("Threat", at!(unit.threat).optional())
    } else {
        let worked = value.map_or_else(|| "–".to_owned(), |value| trimmed(value, 2));
        html! { <div class="field"><span>{"Threat"}</span><b class="worked">{worked}</b></div> }
    };
    let mut fields = vec![
        field(Holds::Text, "Unit", "Unit", entry!(unit.name)),
        field(Holds::Whole, "Count", "", entry!(unit.count)),
        threat,
        row_menu(name, menu),
    ];
    if !formula.is_empty() {
        fields.push(block("four under", formula));
    }
    group("entry troop", name, fields)
}
