//! The settings that Attack and Duel share.

use attrition::{
    dice::Seed,
    wh40k::{AttackGoal, Edition, Matchup, Method, PlayStyle, Run, SplitGoal},
};
use yew::prelude::*;

use super::rolls;
use crate::{
    browser::entropy,
    controls::{Field, Fold, Menu, Options, Segmented, Select, button, note},
    format::{capitalised, count},
    state::{Bound, at, usual_seed},
};

pub fn toolbar(matchup: &Bound<Matchup>) -> Html {
    let styles = [(PlayStyle::Best, "Best play"), (PlayStyle::AsListed, "As listed")];
    html! {
        <>
            <Segmented label="Rules" options={at!(matchup.rules).among(Edition::ALL)} />
            if matchup.rules != Edition::Simple { <Segmented label="Play" options={at!(matchup.play).among_named(&styles)} /> }
        </>
    }
}

/// What the attacker plays for.
pub fn goal(matchup: &Bound<Matchup>) -> Html {
    let options = if matchup.more_targets.is_empty() {
        at!(matchup.goal).among_named(&[
            (AttackGoal::Wounds, "most wounds"),
            (AttackGoal::Models, "most models"),
            (AttackGoal::Destroyed, "destroy it"),
        ])
    } else {
        let goals = [(SplitGoal::Destroyed, "destroy them all"), (SplitGoal::Points, "most points")];
        at!(matchup.split_goal).among_named(&goals)
    };
    let has_goal = matchup.rules != Edition::Simple || !matchup.more_targets.is_empty();
    let Options { labels, chosen, onchoose } = options;
    let item = |(index, label): (usize, &String)| button("", &capitalised(label), onchoose.reform(move |_| index));
    let label = format!("Goal: {}", labels[chosen.unwrap_or(0)]);
    html! { if has_goal { <Menu {label}>{for labels.iter().enumerate().map(item)}</Menu> } }
}

/// The rarer settings, under the units.
pub fn settings(matchup: &Bound<Matchup>, duel: bool) -> Html {
    html! { <>{method(matchup, duel)}{rolls::panel(matchup, duel)}</> }
}

/// The method, and the length and seed of a run. `duel` adds what only a duel has.
fn method(matchup: &Bound<Matchup>, duel: bool) -> Html {
    let label = |method| match method {
        Method::Auto => "Exact if it can be",
        Method::Exact => "Exact",
        Method::MonteCarlo => "Monte Carlo",
        Method::ExpectedValue => "Expected value",
    };
    let methods = Method::ALL.iter().filter(|&&method| duel || method != Method::ExpectedValue);
    let methods = methods.map(|&method| (method, label(method).to_owned())).collect();
    let (trials, seed) = (count(Run::DEFAULT_TRIALS), usual_seed().to_string());
    let title = if duel { "Method, trials and round limit" } else { "Method and trials" };
    let reseed = matchup.on(|matchup| matchup.seed = Some(Seed::fresh(entropy)));
    let open = matchup.method != Method::Auto || matchup.trials.is_some() || matchup.max_rounds.is_some();
    html! {
        <Fold {title} class="card" {open}>
            <div class="fields">
                <Select label="Method" options={at!(matchup.method).among_labelled(methods)} />
                <Field
                    label="Trials" class="long" numeric=true placeholder={trials} value={at!(matchup.trials).optional()}
                />
                <Field label="Seed" class="long" numeric=true placeholder={seed} value={at!(matchup.seed).optional()} />
                if duel {
                    <Field
                        label="Round limit" numeric=true placeholder="None" value={at!(matchup.max_rounds).optional()}
                    />
                }
            </div>
            <div class="row">{button("", "Roll a new seed", reseed)}</div>
            {note("Trials and seed are for Monte Carlo. A link holds both, so it gives the same rolls to everyone.")}
        </Fold>
    }
}
