//! The battle, day by day: the dice for the next day, and the arithmetic of one that was fought.

use attrition::{
    Ending,
    dice::{Roller, Seed},
    epsilon::{self, Epsilon, EpsilonResult, MAX_LISTED_DAYS, Roll},
};
use yew::{html::IntoPropValue, prelude::*};

use super::{
    super::parts::{all, block, card, group, heading, table, trimmed, use_shown},
    names,
};
use crate::{
    browser::entropy,
    controls::{Entry, Field, Tone, button, note},
    format::{count, counted, decimals},
    state::{Bound, at, use_bound},
    work::Answered,
};

#[derive(PartialEq, Properties)]
pub struct DaysProps {
    pub input: Bound<Epsilon>,
    pub answered: Answered<Epsilon, EpsilonResult>,
}

#[component]
pub fn Days(DaysProps { input, answered }: &DaysProps) -> Html {
    let shown = use_shown();
    // The next day's rolls stay text until it is fought, so that a mistyped one holds the day back.
    let typed = use_bound(<[String; 2]>::default);
    let (names, fought) = (names(&answered.input), answered.days.len());
    let dice = |entries: [Entry; 2], placeholder: &'static str| {
        let die = |(side, value): (usize, Entry)| {
            html! { <Field label={format!("Roll of {}", names[side])} class={Tone::nth(side).class()} numeric=true {placeholder} {value} /> }
        };
        entries.into_iter().enumerate().map(die).collect::<Vec<Html>>()
    };

    let mut parts = Vec::new();
    let stopped = answered.input.max_days.is_some_and(|last| fought >= last.get() as usize);
    if answered.ending == Ending::Undecided && !stopped && fought < MAX_LISTED_DAYS {
        let read =
            typed.each_ref().map(|text| (!text.trim().is_empty()).then(|| Entry::parse::<Roll>(text)).transpose());
        let label = format!("{} day {}", if read == [Ok(None), Ok(None)] { "Roll" } else { "Fight" }, fought + 1);
        let mut next = dice([0, 1].map(|side| typed.item::<String>(side).into_prop_value()), "1 to 100");
        match read {
            [Ok(first), Ok(second)] => {
                let scenario = input.clone();
                let fight = Callback::from(move |_| {
                    let rolled = epsilon::roll(&mut Roller::new(Seed::fresh(entropy), 0)).map(Roll::clamped);
                    scenario
                        .edit(move |input| input.rolls.push([first.unwrap_or(rolled[0]), second.unwrap_or(rolled[1])]));
                    typed.set(Default::default());
                });
                next.push(button("primary", &label, fight));
            }
            [Err(fault), _] | [_, Err(fault)] => {
                next.extend([button("primary", &label, None), html! { <p class="fault" role="status">{fault}</p> }]);
            }
        }
        parts.push(group("dice", "The next day", next));
        parts.push(note("Type the table’s own rolls. The page rolls any that you leave empty."));
    }
    let goes_on = !parts.is_empty();
    let keep = |days: usize| {
        let rolls: Vec<_> = answered.days[..days].iter().map(|day| day.rolls.map(Roll::clamped)).collect();
        let back = input.on(move |input| (input.rolls, input.roll_rest) = (rolls.clone(), false));
        Some(back).filter(|_| fought > 0)
    };
    let finish = input.on(|input| (input.roll_rest, input.seed) = (true, Some(Seed::fresh(entropy))));
    let buttons = vec![
        button("", "Roll to the end", Some(finish).filter(|_| goes_on)),
        button("", "Back a day", keep(fought.saturating_sub(1))),
        button("", "Start again", keep(0)),
    ];
    let mut parts = vec![all(parts), block("row snug", buttons)];
    if fought == MAX_LISTED_DAYS && answered.ending == Ending::Undecided {
        parts.push(note(&format!("No more than {} are listed. The odds go on from there.", counted(fought, "day"))));
    }
    if answered.unused_rolls > 0 {
        parts.push(note(&format!(
            "The battle ends with the rolls of {} unused.",
            counted(answered.unused_rolls, "day")
        )));
    }

    if fought > 0 {
        let index = shown.index(fought);
        let outcome = answered.days[index]
            .winner
            .map_or_else(|| "is a tie".to_owned(), |side| format!("goes to {}", names[side]));
        parts.push(block(
            "row apart ruled",
            vec![heading(&format!("Day {} {outcome}", index + 1)), shown.picker("Day", fought)],
        ));
        if index < input.rolls.len() {
            let rolls: Bound<[Roll; 2]> = at!(input.rolls[index]);
            let entries = [0, 1].map(|side| rolls.item::<Roll>(side).into_prop_value());
            parts.push(group("dice", "That day’s rolls", dice(entries, "")));
        }
        parts.push(block("working both", vec![working(answered, index, names)]));
    }
    card("The battle", "wide", Vec::new(), parts)
}

/// One day's arithmetic, a column for each army.
fn working(result: &EpsilonResult, index: usize, names: [&str; 2]) -> Html {
    let day = &result.days[index];
    let (troops, threat) = match index.checked_sub(1) {
        Some(before) => (result.days[before].troops, result.days[before].threat),
        None => {
            (result.armies.each_ref().map(|army| army.total.troops), result.armies.each_ref().map(|army| army.threat))
        }
    };
    let steps = [
        "Threat × roll",
        "Attack ratio",
        "Kill ratio",
        "Enemies removed",
        "Dead",
        "Injured",
        "Troops left",
        "Threat left",
    ];
    let mut rows: Vec<Vec<String>> = steps.iter().map(|&step| vec![step.to_owned()]).collect();
    for side in 0..2 {
        let (own, threat) = (count(troops[side]), trimmed(threat[side], 2));
        let (attack, kill) = (decimals(day.attack_ratio[side], 2), count(day.kill_ratio[side]));
        let halved = if day.winner == Some(1 - side) { " ÷ 2" } else { "" };
        let lost = count(day.dead[side] + day.injured[side]);
        let cells = [
            format!("{threat} × {} =\u{A0}{}", day.rolls[side], trimmed(day.scores[side], 2)),
            format!("{own} ÷ {} =\u{A0}{attack}", count(troops[1 - side])),
            format!("{threat} ÷ {own} =\u{A0}{kill}"),
            format!("{attack} × {kill}{halved} =\u{A0}{}", trimmed(day.removes[side], 3)),
            format!("{}% of {lost} =\u{A0}{}", day.rolls[1 - side], count(day.dead[side])),
            count(day.injured[side]),
            count(day.troops[side]),
            trimmed(day.threat[side], 2),
        ];
        rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }
    table(&format!("Day {}", index + 1), &["Step", names[0], names[1]], rows, Some(6))
}
