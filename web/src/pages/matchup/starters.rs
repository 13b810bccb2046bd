//! The ways in for a new player: their own list, the article's duel, and short help.

use attrition::wh40k::Matchup;
use yew::prelude::*;

use super::{ARTICLE_DUEL, DUELS};
use crate::{
    controls::{Dialog, button},
    roster::UnitTools,
    state::{Action, Bound, Dispatch, at},
};

const HELP: [(&str, &str); 8] = [
    (
        "Choose two units",
        "Pick them from the catalogue, or paste your army list and pick from that. Loadout sets wargear and leaders, and Edit opens every stat.",
    ),
    (
        "Say what is left",
        "Step down the models, and the wounds on the one that is hurt. Which lets you say who has fallen.",
    ),
    (
        "Turn rules on",
        "A filled chip is on. One that is off shows what it would add to the large figure, or take from it. In a duel, that is its own unit's chance to win.",
    ),
    (
        "Read the answer",
        "It is exact unless it says otherwise, and follows each change. Where the attacks go names the rule behind every roll.",
    ),
    (
        "Play it well",
        "Both sides make their best choices, and the line under the answer says what to do. Choices lets you fix any of them, and the goal says what the attacker plays for.",
    ),
    (
        "Spend a command point",
        "Is it worth it? ranks the stratagems and one-use rules of both units. Select a row to turn it on or off.",
    ),
    (
        "Ask more",
        "Shoot and charge with a distance rolls the charge, and a second target splits the unit's fire. Flip swaps the units. Duel has them fight to the death, and Armies sets a whole list against another.",
    ),
    ("Share it", "The link holds everything. Your work stays in this browser, is sent nowhere, and opens offline."),
];

#[derive(PartialEq, Properties)]
pub struct StartersProps {
    pub matchup: Bound<Matchup>,
}

#[component]
pub fn Starters(StartersProps { matchup }: &StartersProps) -> Html {
    let (dispatch, helping) = (use_context::<Dispatch>(), use_state_eq(|| false));
    let article = move |_| dispatch.iter().for_each(|to| to.dispatch(Action::Open(DUELS[ARTICLE_DUEL].scenario())));
    let target = matchup.clone();
    let onpick = Callback::from(move |unit| target.edit(move |matchup| matchup.put(0, unit)));
    let (show, hide) = (helping.setter(), helping.setter());
    html! {
        <>
            <UnitTools unit={at!(matchup.units[0])} role="Your list" {onpick} paste=true />
            {button("quiet", "The article’s duel", Callback::from(article))}
            {button("quiet", "Help", Callback::from(move |_| show.set(true)))}
            if *helping {
                <Dialog title="How to use Attrition" onclose={move |()| hide.set(false)}>
                    <p>{"It works out what one Warhammer 40,000 unit does to another, with the rules of both."}</p>
                    <ol class="help">
                        for (step, how) in HELP { <li><b>{step}</b>{how}</li> }
                    </ol>
                </Dialog>
            }
        </>
    }
}
