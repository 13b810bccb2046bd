//! The same battle, fought many times.

use attrition::epsilon::{Odds, Spread};
use yew::prelude::*;

use crate::{
    charts::{Bars, Canvas, Chart, Series, Share, Split},
    controls::{Card, Tone, note},
    format::{chance, count, hedged, mean, tally},
};

pub fn cards(odds: &Odds, names: &[String; 2]) -> Html {
    // A sample never proves a certainty.
    let seen = |share: f64| if share > 0.0 { hedged(share) } else { 0.0 };
    let split = Split(vec![
        Share::new(&names[0], Tone::First, seen(odds.wins[0])),
        Share::new("Both destroyed", Tone::Fourth, seen(odds.both_destroyed)),
        Share::new("Stalemate", Tone::Third, seen(odds.stalemate)),
        Share::new("Undecided", Tone::Neutral, seen(odds.undecided)),
        Share::new(&names[1], Tone::Second, seen(odds.wins[1])),
    ]);
    let interval = |side: usize| {
        let [low, high] = odds.intervals[side].map(|end| chance(hedged(end)));
        if low == high { format!("{low} for {}", names[side]) } else { format!("{low} to {high} for {}", names[side]) }
    };
    let intervals = format!("With 95% confidence, the chance of victory is {} and {}.", interval(0), interval(1));
    let casualties = |side: usize| {
        let (title, spread) = (format!("Casualties of {}", names[side]), &odds.casualties[side]);
        let remark = format!("{} On average {} of them are dead.", summary(spread), mean(odds.dead[side].mean));
        html! { <Chart title={title.clone()} plot={bars(&title, spread, Tone::nth(side))}>{note(&remark)}</Chart> }
    };
    html! {
        <>
            <Card title={format!("Who wins {}, from the first day", tally(odds.trials, "rolled battle"))} class="wide">
                <Canvas title="Who wins" plot={split} />
                {note(&intervals)}
            </Card>
            {casualties(0)}
            {casualties(1)}
            <Chart title="Days of battle" class="wide" plot={bars("Days of battle", &odds.days, Tone::Neutral)}>
                {note(&summary(&odds.days))}
            </Chart>
        </>
    }
}

fn bars(title: &str, spread: &Spread, tone: Tone) -> Bars {
    let shares = spread.bins.chances();
    Bars {
        x_title: if spread.bin_width == 1 {
            title.to_owned()
        } else {
            format!("From this many, in steps of {}", count(spread.bin_width))
        },
        labels: (0..).zip(shares).map(|(bin, _)| (spread.lowest + bin * spread.bin_width).to_string()).collect(),
        series: vec![Series::new("Share of battles", tone, shares.to_vec())],
        ..Bars::default()
    }
}

fn summary(spread: &Spread) -> String {
    let [low, high] = spread.nine_in_ten.map(count);
    let range = if low == high { low } else { format!("{low} to {high}") };
    format!("{} on average, and {range} in nine battles of ten.", mean(spread.mean))
}
