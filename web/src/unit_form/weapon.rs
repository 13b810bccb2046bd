//! A weapon's line of a datasheet.

use attrition::{
    input::is_dash,
    wh40k::{Ap, Choices, LethalChoice, RerollChoice, Skill, UseChoice, Weapon},
};
use yew::prelude::*;

use super::{Arms, line_class, tags::weapon_abilities, unmodelled};
use crate::{
    controls::{Entry, Field, Row, RowMenu, Select, button, note},
    state::{Bound, at},
};

#[derive(PartialEq, Properties)]
pub(super) struct WeaponFormProps {
    pub row: Row<Weapon>,
    pub arms: Arms,
}

#[component]
pub(super) fn WeaponForm(WeaponFormProps { row, arms }: &WeaponFormProps) -> Html {
    // A line that is being typed stays in sight, though it becomes a weapon of another phase.
    let (options, typed_under) = (use_state_eq(|| false), use_state_eq(|| None));
    let weapon = &row.value;
    let name = weapon.title();
    let state = options.clone();
    let toggle_options = Callback::from(move |_| state.set(!*state));

    let unusual = [
        (weapon.count.get() > 1).then(|| format!("{} each", weapon.count)),
        weapon.profile_of.as_ref().map(|whole| format!("Profile of {whole}")),
        (weapon.choices != Weapon::default().choices).then(|| "Own choices".to_owned()),
    ];
    let unusual = unusual.iter().flatten().map(|label| button("quiet", label, toggle_options.clone())).collect();
    let (skill, ap) = (if weapon.is_melee() { "WS" } else { "BS" }, at!(weapon.ap));
    let (is_idle, is_typed) = (!arms.uses(weapon), *typed_under == Some(*arms));
    let class = classes!("weapon", (!weapon.enabled).then_some("off"), (is_idle && !is_typed).then_some("idle"));
    let (setter, under) = (typed_under.setter(), *arms);
    html! {
        <div {class} role="group" aria-label={name.to_owned()} oninput={move |_| setter.set(Some(under))}>
            <div class={line_class(name)}>
                <div class="name">
                    <label class="toggle">
                        <input
                            type="checkbox" aria-label={format!("Use {name}")} checked={weapon.enabled}
                            onchange={weapon.on(|weapon| weapon.enabled = !weapon.enabled)}
                        />
                    </label>
                    <Field
                        label="Weapon name" class="text plain unlabelled" placeholder="Weapon" value={at!(weapon.name)}
                    />
                </div>
                <Field label="Range" class="range" value={at!(weapon.range)} />
                <Field label="A" name="Attacks" placeholder="–" value={at!(weapon.attacks)} />
                <Field label={skill} name="Skill" numeric=true placeholder="–" value={at!(weapon.skill)} />
                <Field label="S" name="Strength" placeholder="–" value={at!(weapon.strength)} />
                <Field
                    label="AP" name="AP" numeric=true placeholder="–" value={Entry::new(ap, Ap::to_string, unsigned_ap)}
                />
                <Field label="D" name="Damage" placeholder="–" value={at!(weapon.damage)} />
                <RowMenu name={name.to_owned()}>
                    {button("", "Number, profile and choices", toggle_options.clone())}
                    // A phone's number pad cannot type N/A.
                    if weapon.skill.0.is_some() { {button("", "Hits without a roll", weapon.on(|it| it.skill = Skill(None)))} }
                    {row.buttons(0)}
                </RowMenu>
            </div>
            {weapon_abilities(weapon, unusual)}
            if is_idle && is_typed && arms.attacks { {note("It does not attack in this phase.")} }
            {unmodelled(&weapon.unmodelled)}
            if *options { {rare_options(weapon)} }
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
    html! {
        <div class="fields">
            <Field label="On each model" numeric=true value={at!(weapon.count)} />
            <Field
                label="Profile of" class="text" placeholder="A weapon with several"
                value={at!(weapon.profile_of).optional()}
            />
            <Select label="Use it" options={at!(choices.used).among(UseChoice::ALL)} />
            {dice_choices(&choices)}
        </div>
    }
}

/// The choices of what a weapon does with its dice, for a row of fields.
pub fn dice_choices(choices: &Bound<Choices>) -> Html {
    html! {
        <>
            <Select label="Use Precision" options={at!(choices.precision).among(UseChoice::ALL)} />
            <Select label="Use Lethal Hits" options={at!(choices.lethal_hits).among(LethalChoice::ALL)} />
            <Select label="Hits to re-roll" options={at!(choices.hits).among(RerollChoice::ALL)} />
            <Select label="Wounds to re-roll" options={at!(choices.wounds).among(RerollChoice::ALL)} />
            <Select label="Damage to re-roll" options={at!(choices.damage).among(RerollChoice::ALL)} />
            <Select label="Attacks to re-roll" options={at!(choices.attacks).among(RerollChoice::ALL)} />
        </>
    }
}
