//! The salvo model's page.

use attrition::salvo::{EvenSize, Exchange, Fire, Fleet, Salvo, SalvoResult};
use yew::prelude::*;

use super::common::{SideCard, verdict};
use crate::{
    charts::{Chart, Lines, Series},
    controls::{Card, DataTable, Field, Figure, Headline, Segmented, Sentence, Table, Tone, Workbench, figures, note},
    format::{Format, counted, decimals, trimmed},
    names::of_sides,
    state::{Bound, at},
    work::{Answered, Solving, jobs, use_answer},
};

const ABOUT: &str = "\
In each salvo a fleet loses (enemy ships × their firepower − own ships × interceptions) ÷ staying power. Firepower is the \
well-aimed shots from each ship, interceptions are the shots that each stops, and staying power is the hits that disable one.
Ships may be fractional. Salvos repeat until a fleet has under 0.01 ships, or neither loses 0.001.
This is Wayne Hughes’s salvo model of missile combat (1995).";

#[derive(PartialEq, Properties)]
pub struct SalvoProps {
    pub input: Bound<Salvo>,
}

#[component]
pub fn SalvoPage(SalvoProps { input }: &SalvoProps) -> Html {
    let Solving { last, status } = use_answer::<jobs::Salvo>(Some(input.shared()));
    let first = |side: usize| format!("{} first", names(input)[side]);
    let orders = vec![
        (Fire::Simultaneous, "Simultaneous".to_owned()),
        (Fire::FirstFleet, first(0)),
        (Fire::SecondFleet, first(1)),
    ];
    let toolbar = html! { <Segmented label="Order of fire" options={at!(input.order).among_labelled(orders)} /> };
    let inputs = (0..2).map(|side| form(&at!(input.fleets[side]), side)).collect::<Html>();
    html! {
        <Workbench {status} summary={last.as_ref().map(sentence)} {toolbar} {inputs} about={ABOUT}>
            {last.as_ref().map(results)}
        </Workbench>
    }
}

fn form(fleet: &Bound<Fleet>, side: usize) -> Html {
    html! {
        <SideCard noun="fleet" {side} name={at!(fleet.name)}>
            <div class="four">
                <Field label="Ships" numeric=true value={at!(fleet.ships)} />
                <Field label="Firepower" numeric=true value={at!(fleet.firepower)} />
                <Field label="Interceptions" numeric=true value={at!(fleet.interceptions)} />
                <Field label="Staying power" numeric=true value={at!(fleet.staying_power)} />
            </div>
        </SideCard>
    }
}

fn names(input: &Salvo) -> [String; 2] {
    of_sides([0, 1].map(|side| input.fleets[side].name.as_str()))
}

fn sentence(result: &Answered<Salvo, SalvoResult>) -> Sentence {
    verdict(result.ending, &names(&result.input), &counted(result.salvos.len(), "salvo"))
}

fn even_fight(even: &EvenSize, name: &str) -> Figure {
    match [even.loses_below, even.wins_above].map(|ships| ships.map(|ships| trimmed(ships, 2))) {
        [Some(low), Some(high)] => {
            let ships = if low == high { low } else { format!("{low} to {high}") };
            Figure::new(ships, format!("ships for {name} make it even"))
        }
        _ => Figure::new("No number", format!("of ships wins for {name}")),
    }
}

fn results(result: &Answered<Salvo, SalvoResult>) -> Html {
    let (input, names) = (&result.input, names(&result.input));
    let ratio = |salvo: &Exchange| salvo.exchange_ratio.map_or_else(|| "–".to_owned(), |ratio| decimals(ratio, 2));
    let mut tiles = Vec::new();
    if let (Some(side), Some(last)) = (result.ending.winner(), result.salvos.last()) {
        tiles.push(Figure::new(trimmed(last.ships[side], 2), format!("left of {}", input.fleets[side].ships)));
    }
    tiles.extend(result.salvos.first().map(|salvo| Figure::new(ratio(salvo), "first exchange ratio")));
    tiles.extend((0..2).map(|side| even_fight(&result.even[side], &names[side])));

    let series = |side: usize| {
        let mut ships = vec![input.fleets[side].ships.get()];
        ships.extend(result.salvos.iter().map(|salvo| salvo.ships[side]));
        Series::new(&names[side], Tone::nth(side), ships)
    };
    let ships = Lines::counting("Salvo", 0, vec![series(0), series(1)], Format::Decimals(2));
    let row = |(index, salvo): (usize, &Exchange)| {
        vec![(index + 1).to_string(), decimals(salvo.losses[0], 3), decimals(salvo.losses[1], 3), ratio(salvo)]
    };
    let [first, second] = &names;
    let columns = ["Salvo", &format!("Lost by {first}"), &format!("Lost by {second}"), "Exchange ratio"];
    let meaning = format!(
        "The exchange ratio is the share of its ships that {second} loses over the share that {first} loses, \
         so above 1 it favours {first}."
    );
    let table = Table::new(&columns, result.salvos.iter().enumerate().map(row).collect());
    html! {
        <>
            <Headline sentence={sentence(result)}>{figures(&tiles)}</Headline>
            <Chart title="Ships by salvo" class="wide" plot={ships} />
            <Card title="Losses by salvo" class="wide">
                {note(&meaning)}<DataTable title="Losses by salvo" {table} />
            </Card>
        </>
    }
}
