//! One fight of the Monte Carlo run, die by die.

use std::rc::Rc;

use attrition::{
    input::Trials,
    wh40k::{Deed, Ending, Matchup, Replay, ReplayRoll, ReplayVolley},
};
use yew::prelude::*;

use crate::{
    controls::{Field, Pending, button, note},
    format::{count, counted, name},
    pages::matchup::{Side, sides},
    state::Bound,
    work::{jobs, use_follow_up},
};

/// More dice than this in one roll are counted by face.
const DICE_SHOWN: usize = 120;
/// Volleys are drawn a few at a time, since a long fight has thousands of dice.
const VOLLEYS_AT_A_TIME: usize = 20;

#[derive(PartialEq, Properties)]
pub(super) struct ReplayedProps {
    pub asked: Option<Rc<Matchup>>,
    /// How many fights the run has, once that is known.
    pub fights: Option<u64>,
    pub chosen: Bound<Option<Trials>>,
}

#[component]
pub(super) fn Replayed(ReplayedProps { asked, fights, chosen }: &ReplayedProps) -> Html {
    let shown = use_state_eq(|| VOLLEYS_AT_A_TIME);
    let fight = chosen.unwrap_or_default().get();
    let replay = use_follow_up::<jobs::Replay>(asked.clone(), fight);

    let go = |fight: u32| {
        let exists = fight > 0 && fights.is_none_or(|fights| u64::from(fight) <= fights);
        exists.then(|| chosen.on(move |chosen| *chosen = Some(Trials::clamped(fight))))
    };
    let body = replay.last.as_ref().map(|replay| {
        let (sides, state) = (sides(&replay.input), shown.clone());
        html! {
            <>
                <h3>{ending(replay, &sides)}</h3>
                <>{for replay.volleys.iter().take(*shown).map(|fired| volley(fired, &sides))}</>
                if replay.volleys.len() > *shown {
                    {button("", "More volleys", Callback::from(move |_| state.set(*state + VOLLEYS_AT_A_TIME)))}
                } else if replay.cut_short {
                    {note("The rest of the fight has too many dice to list.")}
                }
            </>
        }
    });
    html! {
        <>
            <div class="fields">
                <Field label="Fight" numeric=true placeholder="1" value={chosen.clone().optional()} />
                <span class="repeats">{button("", "Previous", go(fight - 1))}{button("", "Next", go(fight + 1))}</span>
            </div>
            <Pending status={replay.status}>{body}</Pending>
        </>
    }
}

fn ending(replay: &Replay, sides: &[Side; 2]) -> String {
    let how = match replay.ending {
        Ending::FirstWins => sides[0].wins(),
        Ending::SecondWins => sides[1].wins(),
        other => other.to_string(),
    };
    format!("Fight {}: {how} after {}", count(replay.fight), counted(replay.rounds as usize, "round"))
}

fn volley(volley: &ReplayVolley, sides: &[Side; 2]) -> Html {
    let side = &sides[volley.side.min(1)];
    let left = sides
        .iter()
        .zip(volley.remaining)
        .map(|(side, left)| format!("{} {} ({})", side.name, left.models, counted(left.wounds, "wound")));
    let deed = match volley.deed {
        Deed::Attack => String::new(),
        Deed::LastStand => ", whose slain may attack once more".to_owned(),
        Deed::Backfire => format!(" {} self-inflicted wounds", side.does("risk")),
        Deed::Explosion => ", whose slain may explode".to_owned(),
        Deed::Healing => format!(" {}", side.does("heal")),
    };
    html! {
        <div class={classes!("volley", side.tone)}>
            <h3>{format!("Round {}: {}{deed}", volley.round, side.name)}</h3>
            for rolls in volley.rolls.chunk_by(|one, next| one.weapon == next.weapon) {
                if !rolls[0].weapon.is_empty() { {note(&name(&rolls[0].weapon))} }
                <>{for rolls.iter().map(roll)}</>
            }
            if volley.deed != Deed::LastStand { {note(&format!("Left: {}.", left.collect::<Vec<_>>().join(", ")))} }
        </div>
    }
}

fn roll(roll: &ReplayRoll) -> Html {
    let passes = |face: u32| roll.passes(face);
    let pip =
        |face: u32, text: String| html! { <><span class={passes(face).then_some("passed")}>{text}</span>{" "}</> };
    let dice = &roll.dice;
    let row: Html = if let Some(effect) = &roll.effect {
        html! { {effect.clone()} }
    } else if dice.len() > DICE_SHOWN {
        let tally = |face| (face, dice.iter().filter(|&&rolled| rolled == face).count());
        let tallies = (0..=dice.iter().copied().max().unwrap_or(0)).map(tally).filter(|&(_, times)| times > 0);
        tallies.map(|(face, times)| pip(face, format!("{times} × {face}"))).collect()
    } else {
        dice.iter().map(|&face| pip(face, face.to_string())).collect()
    };
    let label = match roll.needed {
        Some(needed @ ..=6) => {
            format!("{} {needed}+: {} of {}", roll.roll, dice.iter().filter(|&&face| passes(face)).count(), dice.len())
        }
        _ => name(&roll.roll),
    };
    html! { <div class="roll"><span>{label}</span><div>{row}</div></div> }
}
