//! A unit as a short card, with its form behind Edit.

use std::rc::Rc;

use attrition::wh40k::{Armament, Edition, Part, Phase, Unit, UseChoice, Weapon};
use yew::prelude::*;

use super::{Datasheet, Hints, InPlay, Left, name_fields, texts::use_texts};
use crate::{
    controls::{Card, Menu, Tone, note},
    format::{count, name, prose},
    roster::doubts,
    state::Bound,
};

#[derive(PartialEq, Properties)]
pub struct UnitCardProps {
    pub unit: Bound<Unit>,
    /// Its part in the scenario: "Attacker".
    pub role: AttrValue,
    pub tone: Tone,
    pub edition: Edition,
    pub phase: Phase,
    pub part: Part,
    /// Without them, the usual situations are shown.
    pub hints: Option<Hints>,
    /// The weapons that the answer uses, in order. Without an answer, the card lists all those of the phase.
    pub used: Option<Rc<[[usize; 2]]>>,
    /// Whether the scenario states a distance.
    pub measured: bool,
    pub onwithin: Callback<u32>,
    /// Whether the form is open.
    pub editing: bool,
    /// Controls in the header, which fill the card, save it or open its form.
    pub tools: Html,
    /// More chips, after its situations.
    #[prop_or_default]
    pub chips: Html,
}

#[component]
pub fn UnitCard(props: &UnitCardProps) -> Html {
    let UnitCardProps { unit, role, tone, edition, phase, part, hints, measured, onwithin, editing, .. } = props;
    let (texts, editing) = (use_texts(unit), *editing);
    let in_play = html! {
        <InPlay
            unit={unit.clone()} part={*part} phase={*phase} alone=true brief={!editing} hints={hints.clone()}
            measured={*measured} {onwithin} chips={props.chips.clone()}
        />
    };
    let left = html! { <Left unit={unit.clone()} edition={*edition} /> };
    texts.around(html! {
        <Card title={role} class={classes!("unit", *tone)} actions={props.tools.clone()}>
            if editing {
                {name_fields(unit)}
                {doubts(unit)}
                <Datasheet unit={unit.clone()} part={*part} phase={*phase}>
                    <div class="standing">{left}</div>
                    {in_play}
                </Datasheet>
            } else {
                {title(unit)}
                <div class="standing"><p>{profile(unit, *part, *edition)}</p>{left}</div>
                {doubts(unit)}
                if *part != Part::Target { {weapons(props)} }
                {in_play}
            }
        </Card>
    })
}

/// The leaders' names are lighter than the unit's.
fn title(unit: &Unit) -> Html {
    let (own, leaders) = unit.title().split_once(" + ").map_or((unit.title(), None), |(own, rest)| (own, Some(rest)));
    html! { <h3>{name(own)}if let Some(leaders) = leaders { <span>{" + "}{name(leaders)}</span> }</h3> }
}

/// "T5 · 2+ · 4++ · 180 pts", for the model that is hit next. An attacker gives its detachments in place of its defence.
fn profile(unit: &Unit, part: Part, edition: Edition) -> String {
    let mut facts = Vec::new();
    if part == Part::Attacker {
        facts.extend(unit.detachments.iter().map(|detachment| name(detachment)));
    } else if let Some(model) = unit.remains(edition).front().map(|front| &unit.models[front]) {
        facts.push(format!("T{}", model.toughness));
        facts.extend(model.save.0.map(|save| save.to_string()));
        facts.extend(model.invulnerable.0.map(|save| format!("{save}+")));
    }
    facts.extend(unit.points.map(|points| format!("{}\u{A0}pts", count(points.get()))));
    facts.join(" · ")
}

/// The profile in use, as a menu that fixes one or leaves it to best play.
fn profiles(unit: &Bound<Unit>, Armament { weapon, places, .. }: &Armament) -> Option<Html> {
    let profiles: Vec<&Weapon> = unit.profiles(*places.first()?).map(|(_, profile)| profile).collect();
    let is_fixed = weapon.choices.used == UseChoice::Always;
    let item = |label: &str, line: Option<String>| {
        let (current, places) = (line.as_ref() == is_fixed.then_some(&weapon.name), places.clone());
        let onclick = unit.on(move |unit| unit.fix_profile(&places, line.as_deref()));
        html! { <button type="button" aria-current={current.then_some("true")} {onclick}>{name(label)}</button> }
    };
    let label = format!("{}{}", name(weapon.profile()), if is_fixed { ", fixed" } else { "" });
    (profiles.len() > 1).then(|| {
        html! {
            <Menu {label} class="profile">
                {item("Whichever is best", None)}
                <>{for profiles.iter().map(|it| item(&format!("Always {}", it.profile()), Some(it.name.clone())))}</>
            </Menu>
        }
    })
}

fn weapons(UnitCardProps { unit, edition, phase, used, .. }: &UnitCardProps) -> Html {
    let is_used = |place, weapon: &Weapon| used.as_ref().map_or(phase.uses(weapon), |used| used.contains(&place));
    let mut all = unit.armament(&unit.remains(*edition), is_used);
    all.sort_by_key(|arms| arms.turn(used.as_deref().unwrap_or_default(), true));
    let row = |arms: &Armament| {
        let (Armament { count, weapon, .. }, menu) = (arms, profiles(unit, arms));
        let title = weapon.profile_of.as_deref().filter(|_| menu.is_some()).unwrap_or(weapon.title());
        let abilities: Vec<String> = weapon.abilities.iter().map(ToString::to_string).collect();
        html! {
            <tr>
                <th scope="row">
                    <b>{format!("{count}\u{A0}×\u{A0}{}", name(title))}</b>{" "}{menu}{" "}
                    <small>{prose(&abilities.join(" · "))}</small>
                </th>
                <td>{weapon.attacks.to_string()}</td>
                <td>{weapon.skill.to_string()}</td>
                <td>{weapon.strength.to_string()}</td>
                <td>{weapon.ap.to_string().replace('-', "−")}</td>
                <td>{weapon.damage.to_string()}</td>
            </tr>
        }
    };
    let skill = match phase {
        Phase::Shooting => "BS",
        Phase::Fight => "WS",
        Phase::Both => "Hit",
    };
    html! {
        if all.is_empty() {
            {note("No weapon can attack. Check the phase and the distance.")}
        } else {
            <table class="arms" aria-label="Weapons in use">
                <thead>
                    <tr>
                        <th scope="col"><span class="unseen">{"Weapon"}</span></th>
                        for column in ["A", skill, "S", "AP", "D"] { <th scope="col">{column}</th> }
                    </tr>
                </thead>
                <tbody>{for all.iter().map(row)}</tbody>
            </table>
        }
    }
}
