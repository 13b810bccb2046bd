//! A weapon's line of a datasheet.

use attrition::{
    input::is_dash,
    wh40k::{Ap, LethalChoice, RerollChoice, Weapon},
};
use yew::prelude::*;

use super::{Arms, Holder, abilities, cell, unmodelled};
use crate::{
    controls::{Entry, Field, button, row_buttons, row_menu},
    pages::parts::{Holds, entry, field, select},
    state::{Bound, at},
};

#[derive(PartialEq, Properties)]
pub(super) struct WeaponFormProps {
    pub weapons: Bound<Vec<Weapon>>,
    pub index: usize,
    pub arms: Arms,
}

#[component]
pub(super) fn WeaponForm(WeaponFormProps { weapons, index, arms }: &WeaponFormProps) -> Html {
    let options = use_state_eq(|| false);
    let weapon = weapons.item::<Weapon>(*index);
    let name = weapon.title();
    let state = options.clone();
    let toggle_options = Callback::from(move |_| state.set(!*state));
    let mut menu = row_buttons(weapons, *index, 0);
    menu.insert(0, button("", "Number, profile and choices", toggle_options.clone()));

    let unusual = [
        (weapon.count.get() > 1).then(|| format!("{} each", weapon.count)),
        weapon.profile_of.as_ref().map(|whole| format!("Profile of {whole}")),
        (weapon.choices != Weapon::default().choices).then(|| "Own choices".to_owned()),
    ];
    let unusual = unusual.iter().flatten().map(|label| button("quiet", label, toggle_options.clone())).collect();
    let class = classes!("weapon", (!weapon.enabled).then_some("off"), (!arms.uses(&weapon)).then_some("idle"));
    html! {
        <div {class} role="group" aria-label={name.to_owned()}>
            <div class="line">
                <div class="name">
                    <label class="toggle">
                        <input
                            type="checkbox" aria-label={format!("Use {name}")} checked={weapon.enabled}
                            onchange={weapon.on(|weapon| weapon.enabled = !weapon.enabled)}
                        />
                    </label>
                    {field(Holds::Name, "Weapon name", "Weapon", entry!(weapon.name))}
                </div>
                <Field label="Range" class="range" value={at!(weapon.range)} />
                {cell("A", "Attacks", Holds::Number, entry!(weapon.attacks))}
                {cell(if weapon.is_melee() { "WS" } else { "BS" }, "Skill", Holds::Number, entry!(weapon.skill))}
                {cell("S", "Strength", Holds::Number, entry!(weapon.strength))}
                {cell("AP", "AP", Holds::Whole, Entry::new(at!(weapon.ap), Ap::to_string, unsigned_ap))}
                {cell("D", "Damage", Holds::Number, entry!(weapon.damage))}
                {row_menu(name, menu)}
            </div>
            {abilities(&at!(weapon.abilities), Holder::Weapon, unusual)}
            {unmodelled(&weapon.unmodelled)}
            if *options { {rare_options(&weapon)} }
        </div>
    }
}

/// Players say "AP 2" for -2, and a phone's number pad has no minus.
fn unsigned_ap(text: &str) -> Result<Ap, String> {
    let signed = text.trim_start().starts_with(|c| c == '+' || is_dash(c));
    Entry::parse(text).or_else(|reason| format!("-{text}").parse().ok().filter(|_| !signed).ok_or(reason))
}

fn rare_options(weapon: &Bound<Weapon>) -> Html {
    let choices = at!(weapon.choices);
    let reroll = |label: &'static str, choice: Bound<RerollChoice>| select(label, choice.among(RerollChoice::ALL));
    html! {
        <div class="fields">
            {field(Holds::Whole, "On each model", "", entry!(weapon.count))}
            {field(Holds::Text, "Profile of", "A weapon with several", at!(weapon.profile_of).optional())}
            {reroll("Hits to re-roll", at!(choices.hits))}
            {reroll("Wounds to re-roll", at!(choices.wounds))}
            {reroll("Damage to re-roll", at!(choices.damage))}
            {reroll("Attacks to re-roll", at!(choices.attacks))}
            {select("Use Lethal Hits", at!(choices.lethal_hits).among(LethalChoice::ALL))}
        </div>
    }
}
