//! The same battle, fought many times.

use std::rc::Rc;

use attrition::epsilon::{Odds, Spread};
use yew::prelude::*;

use super::super::parts::{card, chart};
use crate::{
    charts::{Bars, Canvas, Plot, Series, Share, Split},
    controls::{Tone, note},
    format::{chance, count, hedged, mean},
};

pub fn cards(odds: &Odds, names: [&str; 2]) -> Vec<Html> {
    // A sample never proves a certainty.
    let seen = |share: f64| if share > 0.0 { hedged(share) } else { 0.0 };
    let split = Split(vec![
        Share::new(names[0], Tone::First, seen(odds.wins[0])),
        Share::new("Both destroyed", Tone::Fourth, seen(odds.both_destroyed)),
        Share::new("Stalemate", Tone::Third, seen(odds.stalemate)),
        Share::new("Undecided", Tone::Neutral, seen(odds.undecided)),
        Share::new(names[1], Tone::Second, seen(odds.wins[1])),
    ]);
    let interval = |side: usize| {
        let [low, high] = odds.intervals[side].map(|end| chance(hedged(end)));
        if low == high { format!("{low} for {}", names[side]) } else { format!("{low} to {high} for {}", names[side]) }
    };
    let intervals = format!("With 95% confidence, the chance of victory is {} and {}.", interval(0), interval(1));
    let picture = html! { <Canvas title="Who wins" plot={Rc::new(Plot::Split(split))} /> };
    let title = format!("Who wins {} rolled battles, from the first day", count(odds.trials));
    let mut cards = vec![card(&title, "wide", Vec::new(), vec![picture, note(&intervals)])];
    for (side, name) in names.iter().enumerate() {
        let dead = format!(" On average {} of them are dead.", mean(odds.dead[side].mean));
        cards.push(spread(&format!("Casualties of {name}"), "", &odds.casualties[side], Tone::nth(side), &dead));
    }
    cards.push(spread("Days of battle", "wide", &odds.days, Tone::Neutral, ""));
    cards
}

fn spread(title: &str, class: &'static str, spread: &Spread, tone: Tone, more: &str) -> Html {
    let shares = spread.bins.chances();
    let bars = Bars {
        x_title: if spread.bin_width == 1 {
            title.to_owned()
        } else {
            format!("From this many, in steps of {}", count(spread.bin_width))
        },
        labels: (0..).zip(shares).map(|(bin, _)| (spread.lowest + bin * spread.bin_width).to_string()).collect(),
        series: vec![Series::new("Share of battles", tone, shares.to_vec())],
        ..Bars::default()
    };
    let [low, high] = spread.nine_in_ten.map(count);
    let range = if low == high { low } else { format!("{low} to {high}") };
    let summary = format!("{} on average, and {range} in nine battles of ten.{more}", mean(spread.mean));
    chart(title, class, Plot::Bars(bars), vec![note(&summary)])
}
