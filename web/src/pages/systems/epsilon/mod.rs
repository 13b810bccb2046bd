//! The Epsilon page.

mod army;
mod day;
mod odds;

use std::rc::Rc;

use attrition::{
    Ending,
    epsilon::{ArmyResult, Epsilon, EpsilonResult, Fate},
    wh40k::title,
};
use yew::prelude::*;

use super::common::verdict;
use crate::{
    cast::real64,
    charts::{Chart, Lines, Series},
    controls::{Card, DataTable, Field, Figure, Headline, Sentence, Table, Tone, Workbench, figures},
    format::{Format, chance, count, counted, name, tally},
    names::of_sides,
    state::{Bound, at, usual_seed},
    work::{Answered, Solving, jobs, use_answer},
};

const ABOUT: &str = "\
Each day both armies roll 1 to 100, and the higher threat × roll wins the day. Each removes its attack ratio × its kill ratio \
of the enemy, halved if it lost. Of a day’s losses, the enemy’s roll in percent are dead and the rest injured.
Afterwards the survivors are shared among the units in proportion, and of all the losses the mean of the enemy’s rolls in \
percent are dead, so the total can differ from the sum of the days. Halves round up, and a tie halves neither army.
This is “Mass Combat System Epsilon”, from The Anime RPG. Its second day prints 2,544 and 614 troops where its rules give \
2,573 and 611. Keith keeps his printed threat of 4,400, though his parts add up to 2,000.";

#[derive(PartialEq, Properties)]
pub struct EpsilonProps {
    pub input: Bound<Epsilon>,
}

#[component]
pub fn EpsilonPage(EpsilonProps { input }: &EpsilonProps) -> Html {
    let asked = Rc::new(Epsilon { shown_day: None, ..Epsilon::clone(input) });
    let Solving { last, status } = use_answer::<jobs::Epsilon>(Some(asked));
    let (trials, seed) = (count(Epsilon::DEFAULT_TRIALS), usual_seed().to_string());
    let inputs = html! {
        <>
            for side in 0..2 { <army::ArmyForm army={at!(input.armies[side])} {side} /> }
            <Card title="Settings">
                <div class="fields">
                    <Field
                        label="Stop after day" numeric=true placeholder="Never" value={at!(input.max_days).optional()}
                    />
                    <Field
                        label="Battles for odds" numeric=true placeholder={trials} value={at!(input.trials).optional()}
                    />
                    <Field
                        label="Seed" class="long" numeric=true placeholder={seed} value={at!(input.seed).optional()}
                    />
                </div>
            </Card>
        </>
    };
    html! {
        <Workbench {status} summary={last.as_ref().map(sentence)} {inputs} about={ABOUT}>
            if let Some(result) = &last {
                <Headline sentence={sentence(result)}>{figures(&survivors(result))}</Headline>
                <day::Days input={input.clone()} answered={result.clone()} />
                if !result.days.is_empty() {
                    {aftermath(result, 0)}
                    {aftermath(result, 1)}
                    <Chart title="Troops by day" class="wide" plot={troops(result)} />
                }
                {odds::cards(&result.odds, &names(&result.input))}
            }
        </Workbench>
    }
}

type Battle = Answered<Epsilon, EpsilonResult>;

fn names(input: &Epsilon) -> [String; 2] {
    of_sides([0, 1].map(|side| input.armies[side].name.as_str()))
}

fn sentence(result: &Battle) -> Sentence {
    let (names, length) = (names(&result.input), counted(result.days.len(), "day"));
    let unfought = result.days.is_empty() && result.ending == Ending::Undecided;
    let open = result.odds_from_here.as_ref().or(Some(&result.odds).filter(|_| unfought));
    match open.filter(|odds| odds.wins[0] + odds.wins[1] > 0.0) {
        Some(odds) => {
            let side = usize::from(odds.wins[1] > odds.wins[0]);
            let start = if unfought { "Victory".to_owned() } else { format!("With {length} fought, victory") };
            // A sample never proves a certainty.
            let end = match odds.wins[side] {
                share if share < 1.0 => format!(" in about {} of battles", chance(share)),
                _ => format!(" in all of {} rolled", tally(odds.trials, "battle")),
            };
            Sentence::new().say(start).say(" goes to ").name(&names[side], Tone::nth(side)).say(end)
        }
        None if unfought => Sentence::new().say("Neither side wins any of the battles rolled"),
        None => verdict(result.ending, &names, &length),
    }
}

fn survivors(result: &Battle) -> Vec<Figure> {
    let left = |(army, name): (&ArmyResult, String)| {
        Figure::new(count(army.total.survivors), format!("of {} left to {name}", count(army.total.troops)))
    };
    result.armies.iter().zip(names(&result.input)).map(left).collect()
}

fn troops(result: &Battle) -> Lines {
    let series = |(side, name): (usize, String)| {
        let troops =
            [result.armies[side].total.troops].into_iter().chain(result.days.iter().map(|day| day.troops[side]));
        Series::new(name, Tone::nth(side), troops.map(real64).collect())
    };
    Lines::counting("Day", 0, names(&result.input).into_iter().enumerate().map(series).collect(), Format::Decimals(0))
}

fn aftermath(result: &Battle, side: usize) -> Html {
    let army = &result.armies[side];
    let row = |unit: &str, fate: &Fate| vec![name(unit), count(fate.survivors), count(fate.injured), count(fate.dead)];
    let units = result.input.armies[side].units.iter().zip(&army.units);
    let rows = units.map(|(unit, fate)| row(title(&unit.name, "Unit"), fate)).chain([row("All", &army.total)]);
    let table = Table::new(&["Unit", "Survivors", "Injured", "Dead"], rows.collect());
    let title = format!("What is left of {}", names(&result.input)[side]);
    html! {
        <Card title={title.clone()} class={Tone::nth(side)}>
            <DataTable {title} {table} marked={army.units.len()} />
        </Card>
    }
}
