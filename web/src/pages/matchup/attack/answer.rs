//! What the attack does: the sentence, the figures, the chart, and a pinned result to compare with.

use attrition::dice::Dist;
use yew::prelude::*;

use super::{Attack, AttackProps, counts_wounds};
use crate::{
    charts::{Bars, Chart, Series},
    controls::{Figure, Icon, Options, Tone, button, figures, icon_button},
    format::{chance, change, decimals, mean},
    pages::{
        matchup::{
            remarks::{self, honest},
            sides,
        },
        parts::{all, block, headline, segmented},
    },
};

/// The distribution that the page leads with, and its name.
fn losses(attack: &Attack, wounds: bool) -> (&Dist, &'static str) {
    if wounds { (&attack.wounds_lost, "Wounds lost") } else { (&attack.models_slain, "Models slain") }
}

fn range(dist: &Dist) -> String {
    let [low, high] = dist.nine_in_ten();
    if low == high { low.to_string() } else { format!("{low} to {high}") }
}

/// A small mean needs a second decimal to be told from its neighbours.
fn lead_mean(value: f64) -> String {
    decimals(value, if value < 2.0 { 2 } else { 1 })
}

/// The attacker, the deed and the target, which "on average" follows.
fn sentence(attack: &Attack) -> [String; 3] {
    let [attacker, target] = sides(&attack.input);
    let about = if attack.sampling.is_some() { "about " } else { "" };
    let deed = if counts_wounds(&attack.input) {
        format!(" {} {about}{} wounds to ", attacker.does("deal"), lead_mean(attack.mean_wounds_lost))
    } else {
        format!(" {} {about}{} ", attacker.does("slay"), lead_mean(attack.mean_models_slain))
    };
    [attacker.name, deed, target.name]
}

pub(super) fn summary(attack: &Attack) -> String {
    let more = if counts_wounds(&attack.input) {
        format!("destroyed {} of the time", chance(honest(attack.destroyed, attack.tails_cut)))
    } else {
        format!("nine times in ten, {}", range(&attack.models_slain))
    };
    format!("{} on average; {more}.", sentence(attack).concat())
}

fn tiles(attack: &Attack) -> Vec<Figure> {
    let (single, sure) = (counts_wounds(&attack.input), |value| chance(honest(value, attack.tails_cut)));
    let mut tiles = vec![
        Figure::new(range(losses(attack, single).0), "nine times in ten"),
        Figure::new(sure(attack.destroyed), if single { "destroyed" } else { "unit destroyed" }),
    ];
    if single {
        tiles.reverse();
    } else if attack.wounds_lost != attack.models_slain {
        tiles.insert(1, Figure::new(mean(attack.mean_wounds_lost), "wounds lost"));
    }
    tiles.extend(attack.characters.iter().map(|risk| Figure::new(sure(risk.slain), format!("{} slain", risk.name))));
    tiles.extend(attack.points_per_100.map(|points| Figure::new(decimals(points, 0), "points per 100 spent")));
    let own = attack.attacker_wounds_lost.mean();
    tiles.extend((own > 0.0).then(|| Figure::new(lead_mean(own), "own wounds lost")));
    tiles
}

fn comparison(attack: &Attack, pinned: &Attack, unpin: Callback<MouseEvent>) -> Html {
    let destroyed = |attack: &Attack| chance(honest(attack.destroyed, attack.tails_cut));
    let mut changes = vec![
        Figure::new(change(attack.mean_models_slain - pinned.mean_models_slain, 2), "models slain"),
        Figure::new(change(attack.mean_wounds_lost - pinned.mean_wounds_lost, 2), "wounds lost"),
        Figure::new(format!("{} → {}", destroyed(pinned), destroyed(attack)), "destroyed"),
    ];
    let points = attack.points_per_100.zip(pinned.points_per_100);
    changes.extend(points.map(|(now, then)| Figure::new(change(now - then, 0), "points per 100 spent")));
    let title = html! { <p>{format!("Compared with the pinned result: {}", summary(pinned))}</p> };
    block("compared", vec![title, icon_button(Icon::Close, "Unpin", Some(unpin)), figures(&changes)])
}

fn bars(attack: &Attack, pinned: Option<&Attack>, wounds: bool, at_least: bool) -> Bars {
    let tone = sides(&attack.input)[0].tone;
    let draw = if at_least { Bars::at_least } else { Bars::distribution };
    let of = |attack: &Attack, tone| {
        let (dist, name) = losses(attack, wounds);
        let mut bars = remarks::honest_bars(draw(name, dist, tone), attack.tails_cut);
        if at_least && bars.labels.first().is_some_and(|label| label == "0") {
            bars.series[0].values[0] = 1.0;
        }
        bars
    };
    let Some(pinned) = pinned.filter(|pinned| *pinned != attack) else { return of(attack, tone) };

    // Both results over the values that either shows.
    let shown = [of(attack, tone), of(pinned, tone)].map(|bars| bars.labels);
    let values = shown.iter().flatten().filter_map(|label| label.parse::<usize>().ok());
    let values = values.clone().min().unwrap_or(0)..=values.max().unwrap_or(0);
    let series = |name: &str, attack: &Attack, tone| {
        let dist = losses(attack, wounds).0;
        let height = |value| if at_least { dist.at_least(value) } else { dist.chance(value) };
        let height = |value| if at_least && value == 0 { 1.0 } else { honest(height(value), attack.tails_cut) };
        Series::new(name, tone, values.clone().map(height).collect())
    };
    Bars {
        x_title: losses(attack, wounds).1.to_owned(),
        labels: values.clone().map(|value| value.to_string()).collect(),
        series: vec![series("Now", attack, tone), series("Pinned", pinned, Tone::Neutral)],
        ..Bars::default()
    }
}

#[component]
pub(super) fn Answer(AttackProps { attack }: &AttackProps) -> Html {
    let pinned = use_state(|| None::<Attack>);
    let (measure, view) = (use_state_eq(|| 0), use_state_eq(|| 0));
    let (setter, current) = (pinned.setter(), attack.clone());
    let pin = Callback::from(move |keep: bool| setter.set(keep.then(|| current.clone())));

    let single = counts_wounds(&attack.input);
    let pin_button =
        button("", if pinned.is_some() { "Pin this instead" } else { "Pin to compare" }, pin.reform(|_| true));
    let mut parts = vec![block("figures-and-action", vec![figures(&tiles(attack)), pin_button])];
    parts.extend(attack.sampling.zip(attack.estimates).map(|(sampling, estimates)| {
        let estimate = if single { estimates.mean_wounds_lost } else { estimates.mean_models_slain };
        remarks::rolled(sampling, &estimate.interval.map(|end| decimals(end, 3)))
    }));
    parts.push(remarks::unmodelled(&attack.unmodelled));
    parts.extend(pinned.as_ref().map(|pinned| comparison(attack, pinned, pin.reform(|_| false))));
    let [attacker, deed, target] = sentence(attack);
    let [first, second] = sides(&attack.input).map(|side| Some(side.tone as usize));
    let answer = headline(&[(&attacker, first), (&deed, None), (&target, second), (" on average", None)], parts);

    let either = !single && attack.wounds_lost != attack.models_slain;
    let wounds = single || (either && *measure == 1);
    let measures = either.then(|| segmented("Count", Options::local(&["Models", "Wounds"], &measure)));
    let actions =
        all(vec![measures.unwrap_or_default(), segmented("View", Options::local(&["Exactly", "At least"], &view))]);
    let plot = bars(attack, pinned.as_ref(), wounds, *view == 1);
    html! { <>{all(answer.cards)}<Chart title={losses(attack, wounds).1} class="wide" {actions} {plot} /></> }
}
