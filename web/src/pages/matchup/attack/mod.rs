//! The Attack page.

mod answer;
mod insights;
mod working;

use attrition::wh40k::{AttackResult, Matchup};
use yew::prelude::*;

use super::{
    MatchupProps, forms,
    solving::{use_rolled, use_settled},
};
use crate::{
    controls::Workbench,
    pages::parts::all,
    work::{Answered, jobs, use_answer},
};

type Attack = Answered<Matchup, AttackResult>;

#[component]
pub fn AttackPage(MatchupProps { input }: &MatchupProps) -> Html {
    let start = use_answer::<jobs::Attack>(input.shared(), ());
    let dice = start.fresh().filter(|start| start.0.is_none()).map(|start| (start.input.clone(), start.1));
    let rolled = use_rolled::<_, jobs::RollAttack, jobs::ConcludeAttack>(dice);
    let solving = use_settled(start, rolled);

    let (toolbar, inputs, fresh) = (forms::toolbar(input), forms::inputs(input, false), !solving.status.stale);
    let summary = solving.last.as_ref().map(answer::summary).unwrap_or_default();
    let results = solving.last.as_ref().map(|attack| {
        all(vec![
            html! { <answer::Answer attack={attack.clone()} /> },
            html! { <working::WorkingCard attack={attack.clone()} /> },
            html! { <insights::Insights input={input.clone()} attack={attack.clone()} {fresh} /> },
        ])
    });
    html! { <Workbench status={solving.status} {summary} {toolbar} {inputs}>{results}</Workbench> }
}

#[derive(PartialEq, Properties)]
struct AttackProps {
    attack: Attack,
}

/// Against a single model, wounds say more than models slain.
fn counts_wounds(matchup: &Matchup) -> bool {
    matchup.units[1].size() == 1
}
