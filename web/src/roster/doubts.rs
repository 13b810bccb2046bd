//! What did not add up in a unit's import, wherever the unit is used.

use attrition::wh40k::{Army, Unit};
use yew::prelude::*;

use crate::{
    controls::{Icon, Sentence, Tone, button},
    format::{name, prose},
    state::Bound,
};

/// A unit's doubts, which stay until the player has checked them.
pub fn doubts(unit: &Bound<Unit>) -> Html {
    html! {
        if !unit.doubts.is_empty() {
            <div class="doubts">
                {Icon::Warning.view()}
                <p><span class="unseen">{"Check this unit: "}</span>{prose(&unit.doubts.join(" "))}</p>
                {button("quiet", "Looks right", unit.on(|unit| unit.doubts.clear()))}
            </div>
        }
    }
}

/// Whether each unit of an army as fielded is in doubt.
pub fn in_doubt(army: &Army) -> Vec<bool> {
    let is_led_by_one = |place| army.attachments.iter().any(|it| it.bodyguard == place && is_doubted(army, it.leader));
    let fielded = (0..army.units.len()).filter(|&place| army.bodyguard_of(place).is_none());
    fielded.map(|place| is_doubted(army, place) || is_led_by_one(place)).collect()
}

fn is_doubted(army: &Army, place: usize) -> bool {
    army.units.get(place).is_some_and(|unit| !unit.doubts.is_empty())
}

/// A line that names the units in doubt.
pub fn doubted<'a>(armies: impl IntoIterator<Item = &'a Army>) -> Html {
    const NAMED: usize = 2;
    let titles = |army: &'a Army| army.titles().into_iter().zip(&army.units).filter(|(_, it)| !it.doubts.is_empty());
    let mut names: Vec<String> = armies.into_iter().flat_map(titles).map(|(title, _)| name(&title)).collect();
    if names.len() > NAMED {
        let rest = names.split_off(NAMED - 1).len();
        names.push(format!("{rest} more units"));
    }
    let which = Sentence::new().names(names.iter(), Tone::Neutral);
    html! {
        if !names.is_empty() {
            <div class="doubts">{Icon::Warning.view()}<p>{format!("Check {which}, which did not add up in the import.")}</p></div>
        }
    }
}
