//! Where a unit stands and what it has done, as chips.

use attrition::wh40k::{Phase, Situation};
use yew::prelude::*;

use super::hints::{Hint, Hints};
use crate::{
    controls::{button, note},
    format::capitalised,
    state::Bound,
};

#[derive(PartialEq, Properties)]
pub struct SituationsProps {
    pub situations: Bound<Vec<Situation>>,
    pub phase: Phase,
    pub attacks: bool,
    /// With them, the situations that change the answer are shown. Without them, the usual ones are.
    #[prop_or_default]
    pub hints: Option<Hints>,
    /// Whether the scenario states a distance.
    #[prop_or_default]
    pub measured: bool,
    /// Sets the distance that a rule waits for.
    #[prop_or_default]
    pub onwithin: Callback<u32>,
    /// Leaves out the button that shows the rest.
    #[prop_or_default]
    pub brief: bool,
}

/// The situations that hold and those that matter. The rest are behind a button.
#[component]
pub fn Situations(
    SituationsProps { situations, phase, attacks, hints, measured, onwithin, brief }: &SituationsProps,
) -> Html {
    // A chip that has been turned off stays under the finger.
    let (state, touched) = (use_state_eq(|| false), use_state_eq(|| None));
    let all = *state && !*brief;
    let is_decided = |situation: &Situation| *measured && situation.is_measured();
    let of_situation = |&situation: &Situation| {
        let (on, touch) = (situations.contains(&situation), touched.setter());
        let switch = situations.on(move |situations| {
            situations.retain(|other| *other != situation);
            situations.extend((!on).then_some(situation));
        });
        let hint = hints.as_ref().and_then(|hints| hints.situation(situation));
        let is_usual = hints.is_none() && situation.is_usual(*phase, *attacks) && !is_decided(&situation);
        (all || on || hint.is_some() || is_usual || *touched == Some(situation)).then(|| {
            let onclick = switch.reform(move |_| touch.set(Some(situation)));
            chip(&capitalised(situation.word()), situation.explanation(), on, hint.filter(|_| !on), onclick)
        })
    };
    let of_distance = |(inches, hint)| {
        let explanation = "A rule needs the enemy this close. It sets the distance.";
        chip(&format!("Within {inches}″"), explanation, false, Some(hint), onwithin.reform(move |_| inches))
    };
    let distances = hints.iter().flat_map(Hints::distances).map(of_distance);
    let chips: Vec<Html> = Situation::ALL.iter().filter_map(of_situation).chain(distances).collect();
    let more = match all {
        true => "Fewer",
        false if chips.is_empty() => "Situation…",
        false => "More…",
    };
    html! {
        <>
            <div class="chips" role="group" aria-label="Situation">
                <>{for chips}</>
                if !brief { {button("quiet", more, Callback::from(move |_| state.set(!*state)))} }
            </div>
            if situations.iter().any(is_decided) {
                {note("The distance decides half and long range for each gun that has a range.")}
            }
        </>
    }
}

fn chip(label: &str, explanation: &str, on: bool, hint: Option<&Hint>, onclick: Callback<MouseEvent>) -> Html {
    let title = [explanation.to_owned(), hint.map(Hint::sentence).unwrap_or_default()].concat();
    html! {
        <button key={label} type="button" class="chip" {title} aria-pressed={on.to_string()} {onclick}>
            {label}{hint.map(Hint::view)}
        </button>
    }
}
