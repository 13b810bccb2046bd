//! Table: a game in progress. A phone shows one step at a time: the attacker, its target, and the answer.

mod answer;
mod lists;
mod start;
mod turn;
mod unit;

use std::rc::Rc;

use attrition::{
    input::Real,
    wh40k::{
        Phase,
        army::{Armies, Position},
    },
};
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::armies::ArmiesProps;
use crate::{
    controls::{Flip, Segmented, Select, alert},
    state::{Bound, at},
};

/// Every distance of a charge, and then the usual ranges and their halves.
const INCHES: [u32; 18] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 18, 24, 30, 36, 48];

#[derive(PartialEq, Properties)]
struct GameProps {
    input: Bound<Armies>,
    position: Rc<Position>,
}

#[component]
pub fn TablePage(ArmiesProps { input }: &ArmiesProps) -> Html {
    let position = use_memo(input.shared(), |armies| armies.position().map(Rc::new));
    let is_ready = input.game.is_some() && input.armies.iter().all(|army| !army.units.is_empty());
    match &*position {
        _ if !is_ready => html! { <start::Start input={input.clone()} /> },
        Ok(position) => html! { <Game input={input.clone()} position={position.clone()} /> },
        Err(error) => html! { <>{alert(&format!("No game: {error}."))}<start::Start input={input.clone()} /></> },
    }
}

#[component]
fn Game(GameProps { input, position }: &GameProps) -> Html {
    let step = match [0, 1].map(|side| position.chosen(side)) {
        [None, _] => "attackers",
        [_, None] => "targets",
        _ => "attack",
    };
    let (root, has_started) = (use_node_ref(), use_mut_ref(|| false));
    let node = root.clone();
    // On a phone the button that was pressed has just been hidden.
    use_effect_with(step, move |step| {
        let next = node.cast::<Element>().and_then(|root| root.query_selector(&format!(".{step} h2")).ok()?);
        if has_started.replace(true) {
            next.map(wasm_bindgen::JsCast::unchecked_into::<HtmlElement>).map(|heading| heading.focus());
        }
    });
    let phases = [(Phase::Shooting, "Shoot"), (Phase::Fight, "Fight"), (Phase::Both, "Both")];
    let phases = phases.map(|(phase, label)| (phase, label.to_owned())).into();
    html! {
        <div class="game" data-step={step} ref={root}>
            <turn::Turn input={input.clone()} position={position.clone()} />
            <div class="terms">
                <Segmented label="Phase" options={at!(input.phase).among_labelled(phases)} />
                if input.phase != Phase::Fight { {distance(input)} }
                <Flip onclick={input.on(Armies::flip)} />
            </div>
            <lists::Lists input={input.clone()} position={position.clone()} />
            if let Some(places) = position.pair() {
                <answer::Attack input={input.clone()} position={position.clone()} {places} />
            }
        </div>
    }
}

fn distance(input: &Bound<Armies>) -> Html {
    let mut gaps: Vec<Real> = INCHES.iter().map(|&inches| Real::clamped(inches.into())).collect();
    gaps.extend(input.distance.filter(|gap| !gaps.contains(gap)));
    let gaps = gaps.into_iter().map(|gap| (Some(gap), format!("{gap}″ away")));
    let options = at!(input.distance).among_labelled([(None, "In range".to_owned())].into_iter().chain(gaps).collect());
    html! { <Select label="Distance" class="unlabelled" {options} /> }
}

/// The side of the player's own army, which is the blue one.
fn own_side(armies: &Armies) -> usize {
    usize::from(armies.flipped)
}
