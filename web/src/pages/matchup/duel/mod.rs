//! The Duel page.

mod answer;
mod course;
mod methods;
mod replay;
mod sizes;

use std::rc::Rc;

use attrition::wh40k::{DuelResult, Matchup, Method, Order};
use yew::prelude::*;

use super::{
    MatchupProps, forms, remarks,
    solving::{self, use_rolled, use_settled},
    starters::Starters,
    units::Units,
};
use crate::{
    controls::{Fold, Segmented, Workbench},
    format::chance_within,
    state::at,
    work::{Answered, jobs, use_answer, use_follow_up},
};

type Duel = Answered<Matchup, DuelResult>;

#[derive(PartialEq, Properties)]
struct DuelProps {
    duel: Duel,
}

#[component]
pub fn DuelPage(MatchupProps { input }: &MatchupProps) -> Html {
    let exact = use_answer::<jobs::Duel>(Some(Rc::new(solving::asked(input))));
    let asked = exact.fresh_input();
    // The queue is first come, first served, so the quick questions go before the run.
    let flipped = use_follow_up::<jobs::Flipped>(asked.clone().filter(|duel| duel.order == Order::Alternating), ());
    let prospects = use_follow_up::<jobs::DuelProspects>(asked.clone(), ());
    let others = use_follow_up::<jobs::OtherMethods>(asked.clone(), ());
    let rulings = use_follow_up::<jobs::DuelRulings>(asked.clone(), ());
    let by_size = use_follow_up::<jobs::BySize>(asked.clone(), ());
    let rolled = use_rolled::<_, jobs::DuelRun, jobs::RollDuel, jobs::ConcludeDuel>(asked.clone(), at!(input.trials));
    let solving = use_settled(exact, rolled.clone());

    let fights = rolled.last.as_ref().and_then(|rolled| rolled.sampling).map(|sampling| sampling.trials);
    let toolbar =
        html! { <>{forms::toolbar(input)}<Segmented label="Order" options={at!(input.order).among(Order::ALL)} /></> };
    let summary = solving.last.as_ref().map(|duel| answer::played(duel).after(answer::summary(duel)));
    let results = solving.last.as_ref().map(|duel| {
        let name = &super::sides(&duel.input)[0].name;
        let open = rulings.last.iter().flat_map(|rulings| rulings.iter());
        let open = open.map(|open| {
            (open.ruling, format!("{} for {name}", chance_within(open.otherwise.wins[0], open.otherwise.margin)))
        });
        let by_chance = duel.method != Method::ExpectedValue;
        html! {
            <>
                <answer::Answer input={input.clone()} duel={duel.clone()} {flipped} by_size={by_size.clone()} />
                {remarks::rulings(input, &open.collect::<Vec<_>>())}
                if by_chance { <course::Survivors duel={duel.clone()} /> }
                <methods::Methods duel={duel.clone()} others={others.clone()} rolled={rolled.clone()} />
                if by_chance { <course::Course duel={duel.clone()} /> }
                <sizes::Sizes {by_size} />
                <methods::Converging duel={duel.clone()} {others} {rolled} />
                {course::choices(duel)}
                <Fold title="Watch one fight, die by die" class="card wide" open={input.replay.is_some()}>
                    <replay::Replayed {asked} {fights} chosen={at!(input.replay)} />
                </Fold>
            </>
        }
    });
    let played = solving.last.as_ref().map(answer::played);
    let inputs =
        html! { <><Units matchup={input.clone()} duel=true {prospects} {played} />{forms::settings(input, true)}</> };
    let (lead, starters) =
        (solving.last.as_ref().and_then(answer::lead), Some(html! { <Starters matchup={input.clone()} /> }));
    html! { <Workbench status={solving.status} {summary} {lead} {toolbar} {starters} {inputs}>{results}</Workbench> }
}
