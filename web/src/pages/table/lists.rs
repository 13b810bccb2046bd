//! Both armies as they stand: who attacks, and what that unit would do to each enemy.

use attrition::{
    Method,
    wh40k::{
        Phase,
        army::{Armies, Piece, TargetOdds},
    },
};
use yew::prelude::*;

use super::{GameProps, own_side};
use crate::{
    controls::{Icon, Pending},
    format::{decimals, hedged, name, percent},
    names::distinct,
    pages::armies::tone,
    roster::in_doubt,
    work::{jobs, use_follow_up},
};

/// The most units that a phone's screen holds in one column, and in two with two lines for each name.
const ROOMY: usize = 9;
const SNUG: usize = 16;
/// The characters of a name on one line of a narrow tile.
const LINE: usize = 22;

#[component]
pub(super) fn Lists(props: &GameProps) -> Html {
    let GameProps { input, position } = props;
    let attacker = position.chosen(0);
    // The choice of a target changes no figure of the list.
    let asked = use_memo(input.shared(), |armies| {
        let mut asked = Armies::clone(armies);
        asked.choose(1, None);
        asked
    });
    let solving = use_follow_up::<jobs::TargetOdds>(attacker.map(|_| asked), ());
    // Another unit's figures must not stand in while these are on their way.
    let subject = use_mut_ref(|| None);
    let now = Some((attacker, input.flipped, input.phase));
    if solving.fresh().is_some() {
        subject.replace(now);
    }
    let odds = solving.last.as_ref().filter(|_| *subject.borrow() == now).map_or(&[][..], |odds| &odds[..]);
    let deed = match input.phase {
        Phase::Shooting => "shoots",
        Phase::Fight => "fights",
        Phase::Both => "attacks",
    };
    let whose = if own_side(input) == 0 { "your" } else { "their" };
    html! {
        <>
            <section class={classes!("card", "attackers", tone(input, 0))} aria-label="Attackers">
                <h2 tabindex="-1">{format!("Which of {whose} units {deed}?")}</h2>
                {tiles(props, 0, &[])}
            </section>
            <section class={classes!("card", "targets", tone(input, 1))} aria-label="Targets">
                if let Some(attacker) = attacker {
                    <header>
                        <h2 tabindex="-1">
                            <b class={classes!("named", tone(input, 0))}>{name(position.pieces[0][attacker].unit.title())}</b>
                            {" "}<small>{"Chance to destroy. Bar: wounds lost."}</small>
                        </h2>
                        <button type="button" aria-label="Change the attacker" onclick={input.on(|it| it.choose(0, None))}>
                            {"Change"}
                        </button>
                    </header>
                    <Pending status={solving.status.clone()}>{tiles(props, 1, odds)}</Pending>
                } else {
                    <h2>{"Choose an attacker to see its odds"}</h2>
                    {tiles(props, 1, &[])}
                }
            </section>
        </>
    }
}

/// "3 of 5, one hurt", or a single model's wounds.
fn remains(Piece { unit, destroyed, .. }: &Piece, armies: &Armies) -> String {
    let left = unit.remains(armies.rules);
    let is_hurt = left.groups().iter().zip(&unit.models).any(|(left, group)| left.wounds < group.wounds.get());
    match unit.size() {
        _ if *destroyed => "Destroyed".to_owned(),
        1 => format!("{} of {} W", left.wounds(), unit.total_wounds()),
        size => format!("{} of {size}{}", left.models(), if is_hurt { ", hurt" } else { "" }),
    }
}

fn figure(odds: &TargetOdds, wounds: u32) -> Html {
    let chance = percent(if odds.tails_cut { hedged(odds.destroyed) } else { odds.destroyed }, 0);
    let share = format!("width:{:.0}%", 100.0 * odds.mean_wounds_lost / f64::from(wounds.max(1)));
    html! {
        <>
            <strong>{if odds.method == Method::Exact { "" } else { "≈" }}{chance}</strong>
            <span class="unseen">{format!(" to destroy, {} wounds lost", decimals(odds.mean_wounds_lost, 1))}</span>
            <i><i style={share} /></i>
        </>
    }
}

fn tiles(GameProps { input, position }: &GameProps, side: usize, odds: &[TargetOdds]) -> Html {
    let (pieces, doubted) = (&position.pieces[side], in_doubt(&input.armies[side]));
    let (class, room) = match pieces.len() {
        count if count <= ROOMY => (None, 3 * LINE),
        count if count <= SNUG => (Some("halves"), 2 * LINE - 4),
        _ => (Some("halves packed"), LINE),
    };
    let short = distinct(&pieces.iter().map(|piece| piece.unit.title().to_owned()).collect::<Vec<_>>(), room);
    let (chosen, is_open) = (position.chosen(side), side == 0 || position.chosen(0).is_some());
    let tile = |(place, piece): (usize, &Piece)| {
        let onclick = if piece.destroyed {
            Some(input.on(move |armies| armies.destroy(side, place, false)))
        } else {
            is_open.then(|| input.on(move |armies| armies.choose(side, Some(place))))
        };
        let odds = odds.iter().find(|odds| odds.target == place && odds.name == piece.unit.name && !piece.destroyed);
        let (title, is_marked) = (name(piece.unit.title()), !position.marks_on(side, place).is_empty());
        html! {
            <button
                type="button" class={classes!("tile", piece.destroyed.then_some("gone"))}
                aria-current={(chosen == Some(place)).then_some("true")} disabled={onclick.is_none()} {onclick}
            >
                <b class="whole">{title}</b><b class="short" aria-hidden="true">{&short[place]}</b>{" "}
                <small>
                    if doubted.get(place) == Some(&true) {
                        <span class="doubted" role="img" aria-label="To check:">{Icon::Warning.view()}</span>
                    }
                    {remains(piece, input)}
                    if piece.destroyed { {" · bring back"} } else if is_marked { <em>{" · marked"}</em> }
                </small>{" "}
                {odds.map(|odds| figure(odds, piece.unit.remains(input.rules).wounds()))}
            </button>
        }
    };
    html! { <div class={classes!("tiles", class)}>{for pieces.iter().enumerate().map(tile)}</div> }
}
