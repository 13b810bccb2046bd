//! An army's form.

use attrition::{
    epsilon::{Army, Attributes, Combat, Unit},
    input::{Real, Whole},
    wh40k::title,
};
use yew::prelude::*;

use super::super::{
    common::SideCard,
    paste::{Pasteable, reader},
};
use crate::{
    controls::{Field, Row, RowMenu, button, use_rows},
    format::trimmed,
    state::{Bound, at},
};

#[derive(PartialEq, Properties)]
pub struct ArmyFormProps {
    pub army: Bound<Army>,
    pub side: usize,
}

#[component]
pub fn ArmyForm(ArmyFormProps { army, side }: &ArmyFormProps) -> Html {
    let units = at!(army.units);
    let rows = use_rows(units.clone());
    let add = units
        .on(|units| units.push(Unit { count: Whole::clamped(1), threat: Some(Real::default()), ..Unit::default() }));
    html! {
        <SideCard noun="army" side={*side} name={at!(army.name)}>
            <Pasteable
                read={reader(units, Unit::from_rows)} columns="name, count and threat"
                add={button("quiet", "+ unit", add)}
            >
                {for rows.iter().map(unit_form)}
            </Pasteable>
        </SideCard>
    }
}

fn unit_form(row: &Row<Unit>) -> Html {
    let unit = &row.value;
    let name = title(&unit.name, "Unit").to_owned();
    let value = unit.threat_value().ok();
    let source = |label, threat: Option<Real>, combat: Option<Combat>, attributes: Option<Attributes>| {
        let chosen = [threat.is_some(), combat.is_some(), attributes.is_some()]
            == [unit.threat.is_some(), unit.combat.is_some(), unit.attributes.is_some()];
        let choose = unit.on(move |unit| (unit.threat, unit.combat, unit.attributes) = (threat, combat, attributes));
        button("", label, Some(choose).filter(|_| !chosen))
    };
    let worked = value.map_or_else(|| "–".to_owned(), |value| trimmed(value, 2));
    html! {
        <div key={row.key} class="entry troop" role="group" aria-label={name.clone()}>
            <Field label="Unit" class="text" placeholder="Unit" value={at!(unit.name)} />
            <Field label="Count" numeric=true value={at!(unit.count)} />
            if unit.combat.is_none() && unit.attributes.is_none() {
                <Field label="Threat" numeric=true value={at!(unit.threat).optional()} />
            } else {
                <div class="field"><span>{"Threat"}</span><b class="worked">{worked}</b></div>
            }
            <RowMenu {name}>
                {source("Type the threat in", Some(Real::clamped(value.unwrap_or_default())), None, None)}
                {source("Threat from combat figures", None, Some(Combat::default()), None)}
                {source("Threat from attributes", None, None, Some(Attributes::default()))}
                {row.buttons(1)}
            </RowMenu>
            if let Some(combat) = at!(unit.combat).some() {
                <div class="four under">
                    <Field label="Max hit" numeric=true value={at!(combat.hit)} />
                    <Field label="Max damage" numeric=true value={at!(combat.damage)} />
                    <Field label="Max dodge" numeric=true value={at!(combat.dodge)} />
                    <Field label="Hit points" numeric=true value={at!(combat.hit_points)} />
                </div>
            }
            if let Some(means) = at!(unit.attributes).some() {
                <div class="four under">
                    <Field label="Physical" numeric=true value={at!(means.physical)} />
                    <Field label="Damage" numeric=true value={at!(means.damage)} />
                    <Field label="Hit points" numeric=true value={at!(means.hit_points)} />
                    <Field label="Experience" numeric=true value={at!(means.experience)} />
                </div>
            }
        </div>
    }
}
