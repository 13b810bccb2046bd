//! A weapon's line of a datasheet.

use attrition::{
    input::is_dash,
    wh40k::{Ap, LethalChoice, RerollChoice, Weapon},
};
use yew::prelude::*;

use super::{Arms, Holder, abilities, name_or, unmodelled};
use crate::{
    controls::{Entry, Field, Select, button, row_buttons, row_menu},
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
    let name = name_or(&weapon.name, "Weapon");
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
                    <Field label="Weapon name" class="text plain unlabelled" placeholder="Weapon" value={at!(weapon.name)} />
                </div>
                <Field label="Range" class="range" value={at!(weapon.range)} />
                <Field label="A" name="Attacks" value={at!(weapon.attacks)} />
                <Field label={if weapon.is_melee() { "WS" } else { "BS" }} name="Skill" value={at!(weapon.skill)} />
                <Field label="S" name="Strength" value={at!(weapon.strength)} />
                <Field label="AP" numeric=true value={Entry::new(at!(weapon.ap), Ap::to_string, unsigned_ap)} />
                <Field label="D" name="Damage" value={at!(weapon.damage)} />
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
    let reroll = |label: &'static str, choice: Bound<RerollChoice>| {
        html! { <Select {label} options={choice.among(RerollChoice::ALL)} /> }
    };
    html! {
        <div class="fields">
            <Field label="On each model" numeric=true value={at!(weapon.count)} />
            <Field label="Profile of" class="text" placeholder="A weapon with several" value={at!(weapon.profile_of).optional()} />
            {reroll("Hits to re-roll", at!(choices.hits))}
            {reroll("Wounds to re-roll", at!(choices.wounds))}
            {reroll("Damage to re-roll", at!(choices.damage))}
            {reroll("Attacks to re-roll", at!(choices.attacks))}
            <Select label="Use Lethal Hits" options={at!(choices.lethal_hits).among(LethalChoice::ALL)} />
        </div>
    }
}
