//! The characters that have joined a unit, and those that can.

use attrition::wh40k::{ModelGroup, Unit};
use attrition_roster::{Datasheet, attached_leaders};
use yew::prelude::*;

use super::section;
use crate::{
    controls::{button, toggle_chip},
    roster::{Open, Picker, catalogue::Factions, use_dialogs},
    state::Bound,
};

#[derive(PartialEq, Properties)]
pub struct LeadersProps {
    pub unit: Bound<Unit>,
    pub factions: Factions,
}

#[component]
pub fn Leaders(LeadersProps { unit, factions }: &LeadersProps) -> Html {
    let (dialogs, catalogue, attached) = (use_dialogs(), factions.catalogue(), attached_leaders(unit));
    let chip = |id: &str, name: &str, price: Option<String>| {
        let (on, id, factions) = (attached.iter().any(|it| it == id), id.to_owned(), factions.clone());
        let toggle = move |unit: &mut Unit| match (factions.catalogue(), on) {
            (catalogue, true) => catalogue.dismiss(unit, &id),
            (catalogue, false) => catalogue.datasheet(&id).into_iter().for_each(|it| catalogue.lead_with(unit, it)),
        };
        toggle_chip(name, price, on, unit.on(toggle))
    };
    let offered = catalogue.leaders(unit);
    let offers = |support: bool| {
        let price = |sheet: &Datasheet| sheet.sizes.first()?.points.map(|points| format!("{points} pts"));
        offered.iter().filter(|it| it.support == support).map(|it| chip(&it.id, &it.name, price(it))).collect::<Html>()
    };
    let other = |id: &String| {
        let mut models = unit.models.iter().filter(|group| group.datasheet.as_ref() == Some(id));
        let name = catalogue.datasheet(id).map(|it| it.name.as_str()).or(models.next().map(ModelGroup::title));
        chip(id, name.unwrap_or(id), None)
    };
    let others = attached.iter().filter(|id| offered.iter().all(|sheet| sheet.id != **id)).map(other);
    let (target, at_hand) = (unit.clone(), factions.clone());
    let attach = dialogs.then(Callback::from(move |leader| {
        let factions = at_hand.clone();
        target.edit(move |unit| factions.catalogue().attach(unit, leader));
    }));
    section(
        "Leaders",
        html! {
            <>
                <div class="chips">
                    {offers(false)}{for others}{button("quiet", "Another character…", dialogs.show(Open::Picker))}
                </div>
                if offered.iter().any(|sheet| sheet.support) {
                    <p>{"Support, beside a leader or alone"}</p><div class="chips">{offers(true)}</div>
                }
                if *dialogs.0 == Open::Picker {
                    <Picker title="Attach a character" characters=true onpick={attach} onclose={dialogs.close()} />
                }
            </>
        },
    )
}
