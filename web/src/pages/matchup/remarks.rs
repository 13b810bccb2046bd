//! What both pages say about how an answer was reached.

use attrition::wh40k::{Matchup, Ruling, Sampling};
use yew::prelude::*;

use crate::{
    charts::Bars,
    controls::{Card, note, toggle_with},
    format::{hedged, prose, tally},
    state::Bound,
};

/// With `tails_cut`, a result's 0 does not mean impossible, nor its 1 certain.
pub fn honest(chance: f64, tails_cut: bool) -> f64 {
    if tails_cut { hedged(chance) } else { chance }
}

pub fn honest_bars(mut bars: Bars, tails_cut: bool) -> Bars {
    bars.series.iter_mut().flat_map(|series| &mut series.values).for_each(|value| *value = honest(*value, tails_cut));
    bars
}

/// `interval` is of the headline figure.
pub fn rolled(sampling: Sampling, interval: &[String; 2]) -> Html {
    let Sampling { trials, seed, fell_back } = sampling;
    let why = if fell_back { "The exact answer is too much work, so this is an estimate" } else { "An estimate" };
    let [low, high] = interval;
    note(&format!("{why} from {} with seed {seed}. Its 95% interval is {low} to {high}.", tally(trials, "trial")))
}

pub fn unmodelled(names: &[String]) -> Html {
    if names.is_empty() { Html::default() } else { note(&format!("Left out of the figures: {}.", names.join(", "))) }
}

/// Those of a result's choices that are between the options of a rule.
pub fn options_taken<'a>(matchup: &Matchup, choices: impl IntoIterator<Item = &'a String>) -> Html {
    let taken = choices.into_iter().filter(|choice| matchup.tells_of_option(choice));
    list(&taken.map(|choice| format!("{}.", choice.trim_end_matches('.'))).collect::<Vec<_>>())
}

pub fn list(sentences: &[String]) -> Html {
    if sentences.is_empty() {
        return Html::default();
    }
    html! { <ul class="remarks">{for sentences.iter().map(|sentence| html! { <li>{prose(sentence)}</li> })}</ul> }
}

/// The open points that change the answer, each with the answer that the other reading gives.
pub fn rulings(matchup: &Bound<Matchup>, open: &[(Ruling, String)]) -> Html {
    let row = |(ruling, otherwise): &(Ruling, String)| {
        let (ruling, taken) = (*ruling, matchup.rulings.contains(ruling));
        let reading = match ruling {
            Ruling::CriticalsBeatIndirect => "Critical hits score on faces that Indirect Fire would miss with",
            Ruling::SaveBonusCapped => "Bonuses to a save add up to at most +1",
            Ruling::DevastatingReduced => "Damage reduction applies to Devastating Wounds",
        };
        let switch = toggle_with(reading, taken, matchup.on(move |matchup| matchup.toggle(ruling)));
        let otherwise = format!("{}: {otherwise}", if taken { "If not" } else { "If so" });
        html! { <div key={ruling.word()} class="row apart">{switch}{note(&otherwise)}</div> }
    };
    html! {
        if !open.is_empty() {
            <Card title="Rulings" class="wide">
                {note("The rules leave these points open, and they change this answer. Tick what your table plays.")}
                <>{for open.iter().map(row)}</>
            </Card>
        }
    }
}
