//! The Duel page.

use yew::prelude::*;

use super::{MatchupProps, forms};
use crate::{
    charts::{Bars, Chart},
    controls::{Tone, Workbench},
    work::{jobs, use_answer},
};

#[component]
pub fn DuelPage(MatchupProps { input }: &MatchupProps) -> Html {
    let solving = use_answer::<jobs::Duel>(input.shared(), ());
    let inputs = html! { <forms::Units matchup={input.clone()} roles={["Attacks first", "Replies"]} replies=true /> };
    html! {
        <Workbench status={solving.status} summary="" toolbar={forms::toolbar(input)} {inputs}>
            <Chart title="Attacks" plot={Bars::distribution("Attacks", &attrition::dice::Dist::die(6).times(3), Tone::First)} />
        </Workbench>
    }
}
