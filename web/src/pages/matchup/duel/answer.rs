//! Who wins: the sentence, the split and the figures.

use attrition::wh40k::{
    Matchup, Method, Order,
    insight::{BySize, Verdict},
};
use yew::prelude::*;

use super::Duel;
use crate::{
    cast::floor,
    charts::{Canvas, Share, Split},
    controls::{Figure, Headline, Lead, Sentence, Tone, figures, note},
    format::{chance, chance_within, counted, hedged, mean, percent},
    names::distinct,
    pages::matchup::{
        play::{Advice, Played},
        remarks::{self, honest},
        sides,
    },
    state::Bound,
    work::{Phase, Solving},
};

/// What fits beside the large figure on a phone.
const SHORT_NAME: usize = 32;

/// The side that wins more often, unless neither ever does.
fn favourite(duel: &Duel) -> Option<usize> {
    duel.wins.iter().any(|&wins| wins > 0.0).then_some(usize::from(duel.wins[1] > duel.wins[0]))
}

fn sentence(duel: &Duel) -> Sentence {
    let Some(side) = favourite(duel) else {
        let said = match duel.both_destroyed.max(duel.stalemate).max(duel.undecided) {
            most if most <= duel.stalemate => "Stalemate: neither unit can finish the other",
            most if most <= duel.undecided => "Undecided: both units last to the round limit",
            _ => "Neither wins: both units are destroyed",
        };
        return Sentence::new().say(said);
    };
    let winner = &sides(&duel.input)[side];
    let (wins, share) = (winner.does("win"), chance(honest(duel.wins[side], duel.tails_cut)));
    let about = if duel.sampling.is_some() { "an estimated " } else { "" };
    let rest = match duel.input.max_rounds {
        _ if duel.method == Method::ExpectedValue => {
            format!(" {wins} in {}, by expected value", counted(floor(duel.mean_rounds), "round"))
        }
        Some(limit) => format!(" {wins} {about}{share} of fights within {}", counted(limit.get() as usize, "round")),
        None => format!(" {wins} {about}{share} of fights to the death"),
    };
    Sentence::new().name(&winner.name, winner.tone).say(rest)
}

pub(super) fn summary(duel: &Duel) -> Sentence {
    let Some(side) = favourite(duel) else { return sentence(duel).say(".") };
    let enemy = &sides(&duel.input)[1 - side];
    sentence(duel).say(" against ").name(&enemy.name, enemy.tone).say(".")
}

pub(super) fn played(duel: &Duel) -> Played {
    let (tactics, weapons) = (duel.tactics.clone(), duel.weapons_used.clone().map(Some));
    Played { matchup: duel.input.clone(), duel: true, tactics, proven: duel.proven_best, weapons }
}

/// Only a chance can lead: expected value and a stalemate have their sentence.
pub(super) fn lead(duel: &Duel) -> Option<Lead> {
    let (side, sides) = (favourite(duel).filter(|_| duel.method != Method::ExpectedValue)?, sides(&duel.input));
    let about = if duel.sampling.is_some() { "≈" } else { "" };
    let figure = Figure::new([about, &chance(honest(duel.wins[side], duel.tails_cut))].concat(), "to win");
    let names = distinct(&sides.each_ref().map(|side| side.name.clone()), SHORT_NAME);
    Some(Lead { figure, detail: format!("for {}", names[side]), tone: sides[side].tone })
}

fn split(duel: &Duel) -> Split {
    let [first, second] = sides(&duel.input);
    // An ending with no chance stays off the legend, but a unit that might win does not.
    let drawn = |chance: f64| if chance > 0.0 { honest(chance, duel.tails_cut) } else { 0.0 };
    Split(vec![
        Share::new(first.name, first.tone, honest(duel.wins[0], duel.tails_cut)),
        Share::new("Both destroyed", Tone::Fourth, drawn(duel.both_destroyed)),
        Share::new("Stalemate", Tone::Third, drawn(duel.stalemate)),
        Share::new("Undecided", Tone::Neutral, drawn(duel.undecided)),
        Share::new(second.name, second.tone, honest(duel.wins[1], duel.tails_cut)),
    ])
}

/// A follow-up's figure. An old one is never shown beside a new answer.
fn later<A>(solving: &Solving<Matchup, A>, print: &dyn Fn(&A) -> String) -> String {
    let waiting = if matches!(solving.status.phase, Phase::Busy(_) | Phase::Idle) { "…" } else { "–" };
    solving.fresh().map_or_else(|| waiting.to_owned(), |answer| print(answer))
}

#[derive(PartialEq, Properties)]
pub(super) struct AnswerProps {
    pub input: Bound<Matchup>,
    pub duel: Duel,
    pub flipped: Solving<Matchup, Verdict>,
    pub by_size: Solving<Matchup, BySize>,
}

#[component]
pub(super) fn Answer(AnswerProps { input, duel, flipped, by_size }: &AnswerProps) -> Html {
    let (sides, side) = (sides(&duel.input), favourite(duel).unwrap_or(0));
    let about = |verdict: &Verdict| if verdict.method == Method::MonteCarlo { "≈ " } else { "" };
    let mut tiles = vec![Figure::new(mean(duel.mean_rounds), "rounds on average")];
    if duel.input.order == Order::Alternating {
        let wins = later(flipped, &|verdict| chance_within(verdict.wins[side], verdict.margin));
        tiles.push(Figure::new(wins, format!("for {} after a flip", sides[side].name)));
    }
    let models = later(by_size, &|sizes| {
        // With no other size, the duel was too long to try any.
        let none = if sizes.sizes.len() > 1 { "No size" } else { "–" };
        sizes.closest.map_or_else(|| none.to_owned(), |size| format!("{}{}", about(&size.verdict), size.models))
    });
    let (enemy, found) = (&sides[1].name, by_size.fresh().map(|sizes| (sizes.even, sizes.closest)));
    let meaning = match found {
        Some((_, None)) => format!("of {enemy} for an even fight"),
        Some((even, Some(closest))) => {
            let [first, second] = closest.verdict.wins.map(|wins| percent(hedged(wins), 0));
            format!("{enemy} for {} fight, {first} to {second}", if even.is_some() { "an even" } else { "the closest" })
        }
        None => format!("{enemy} for an even fight"),
    };
    tiles.push(Figure::new(models, meaning));
    html! {
        <Headline sentence={sentence(duel)}>
            <Advice input={input.clone()} played={played(duel)} />
            if duel.method == Method::ExpectedValue {
                {note("Every volley does its mean, rounded down. The other methods, below, give the chances.")}
            } else {
                <Canvas title="Who wins" plot={split(duel)} />
                {figures(&tiles)}
            }
            if let Some((sampling, estimates)) = duel.sampling.zip(duel.estimates.as_ref()) {
                {remarks::rolled(sampling, &estimates.wins[side].interval.map(hedged).map(chance))}
            }
            {remarks::list(&duel.order_notes)}
            {remarks::options_taken(&duel.input, duel.choices.iter().flatten())}
            {remarks::unmodelled(&duel.unmodelled)}
        </Headline>
    }
}
