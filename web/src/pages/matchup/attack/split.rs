//! Split fire: which weapons go where, and what becomes of each target.

use attrition::wh40k::{Allotted, Matchup, Method, Phase, SplitGoal, SplitResult, SplitTarget};
use yew::prelude::*;

use crate::{
    controls::{Card, Figure, Headline, Lead, Sentence, figures, note},
    format::{chance, decimals, hedged, name, percent, prose},
    pages::matchup::{
        play::{Advice, Played},
        remarks, sides,
    },
    state::Bound,
    work::Answered,
};

type Fire = Answered<Matchup, SplitResult>;

fn about(fire: &Fire) -> &'static str {
    if fire.method == Method::Exact { "" } else { "≈" }
}

/// The result does not say whether remote outcomes were left out, so only an untouched target is surely safe.
fn destroyed(fire: &Fire, value: f64, attacked: bool) -> String {
    let value = if attacked { hedged(value) } else { value };
    if fire.method == Method::Exact { chance(value) } else { format!("≈{}", percent(value, 0)) }
}

fn is_attacked(target: &SplitTarget) -> bool {
    !target.weapons.is_empty() || !target.rules.is_empty()
}

/// The goal's figure first, unless that is a chance of nothing.
fn main_figures(fire: &Fire) -> Vec<Figure> {
    let all = ["both", "all three", "all four"][fire.targets.len().clamp(2, 4) - 2];
    let chance = destroyed(fire, fire.all_destroyed, fire.targets.iter().all(is_attacked));
    let figure = |points: f64, caption| Figure::new([about(fire), &decimals(points, 0)].concat(), caption);
    let mut figures: Vec<Figure> =
        fire.mean_points.map(|points| figure(points, "points removed")).into_iter().collect();
    let place = if fire.input.split_goal == SplitGoal::Points || fire.all_destroyed <= 0.0 { figures.len() } else { 0 };
    figures.insert(place, Figure::new(chance, format!("to destroy {all}")));
    figures.extend(fire.damage_per_100.map(|points| figure(points, "points traded per 100")));
    figures
}

pub(super) fn lead(fire: &Fire) -> Lead {
    let mut figures = main_figures(fire);
    let figure = figures.remove(0);
    let others: Vec<String> = figures.iter().map(|it| format!("{} {}", it.value, it.caption)).collect();
    Lead { figure, detail: others.join("\n"), tone: sides(&fire.input)[0].tone }
}

/// Targets of one name go by their cards' numbers.
fn title(fire: &Fire, place: usize) -> String {
    let own = &fire.targets[place].name;
    let has_namesake = fire.targets.iter().filter(|other| other.name == *own).count() > 1;
    if has_namesake { format!("{} (target {})", name(own), place + 1) } else { name(own) }
}

fn weapons(target: &SplitTarget) -> Vec<String> {
    let each = Allotted::by_name(&target.weapons).into_iter();
    each.map(|(weapon, count)| format!("{count}\u{A0}×\u{A0}{}", name(weapon))).collect()
}

fn sentence(fire: &Fire) -> Sentence {
    let [attacker, target] = sides(&fire.input);
    let names: Vec<String> =
        (0..fire.targets.len()).filter(|&place| is_attacked(&fire.targets[place])).map(|it| title(fire, it)).collect();
    let deed = match names.len() {
        0 => format!(" {} no weapon that can attack", if attacker.single { "has" } else { "have" }),
        1 => format!(" {} everything at ", attacker.does("aim")),
        _ => format!(" {} between ", attacker.does("split")),
    };
    Sentence::new().name(&attacker.name, attacker.tone).say(deed).names(names.iter(), target.tone)
}

pub(super) fn summary(fire: &Fire) -> Sentence {
    let Figure { value, caption } = main_figures(fire).remove(0);
    let start = sentence(fire).say(format!(": {value} {caption}."));
    let attacked = fire.targets.iter().enumerate().filter(|(_, target)| !target.weapons.is_empty());
    attacked.fold(start, |said, (place, target)| {
        said.say(format!(" At {}: {}.", title(fire, place), weapons(target).join(", ")))
    })
}

pub(super) fn played(fire: &Fire) -> Played {
    let used = fire.targets.iter().flat_map(|target| &target.weapons).map(|it| [it.group, it.line]).collect();
    Played {
        matchup: fire.input.clone(),
        duel: false,
        tactics: None,
        proven: fire.proven_best,
        weapons: [Some(used), None],
    }
}

pub(super) fn view(fire: &Fire, input: &Bound<Matchup>) -> Html {
    let target = |(place, target): (usize, &SplitTarget)| {
        let mean = |value| [about(fire), &decimals(value, 1)].concat();
        let tiles = [
            Figure::new(destroyed(fire, target.destroyed, is_attacked(target)), "to destroy"),
            Figure::new(mean(target.mean_models_slain), "models slain"),
            Figure::new(mean(target.mean_wounds_lost), "wounds lost"),
        ];
        html! {
            <Card title={format!("At {}", title(fire, place))} class={classes!("allotted", sides(&fire.input)[1].tone)}>
                if is_attacked(target) {
                    <ol>{for weapons(target).into_iter().map(|weapons| html! { <li>{weapons}</li> })}</ol>
                    if !target.rules.is_empty() { <p>{prose(&format!("With {}.", target.rules.join(" and ")))}</p> }
                    {figures(&tiles)}
                    {remarks::list(&target.choices)}
                } else {
                    {note("Nothing: every weapon does more elsewhere, or cannot attack it.")}
                }
            </Card>
        }
    };
    html! {
        <>
            <Headline sentence={sentence(fire)} lead={lead(fire)} beside={figures(&main_figures(fire)[1..])}>
                <Advice input={input.clone()} played={played(fire)} />
                if fire.input.split_goal == SplitGoal::Destroyed && fire.all_destroyed <= 0.0 {
                    {note("It cannot destroy them all, so it aims to destroy as many as it can.")}
                }
                if fire.input.phase == Phase::Both { {note("Only the shooting is split, so this has no charge and no fight.")} }
                if fire.method != Method::Exact { {note("The exact answer is too much work, so this is an estimate.")} }
                {remarks::list(&fire.choices)}
                {remarks::unmodelled(&fire.unmodelled)}
            </Headline>
            <>{for fire.targets.iter().enumerate().map(target)}</>
        </>
    }
}
