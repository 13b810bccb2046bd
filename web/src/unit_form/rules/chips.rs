//! A chip for each named rule, which turns it on and off and says what it does.

use attrition::wh40k::{NamedRule, Setting, Switch};
use yew::prelude::*;

use super::words::{badges, effects, small_print};
use crate::{
    controls::{button, toggle_chip},
    format::{counted, name, prose},
    unit_form::{Hints, hints::Hint, texts::RuleText},
};

#[derive(PartialEq, Properties)]
pub struct RuleChipsProps {
    /// Those that are `idle` wait behind a button.
    pub rules: Vec<NamedRule>,
    /// Pass what it gets to [`NamedRule::set`].
    pub onset: Callback<(NamedRule, Setting)>,
    /// With it, the rules that the player added can be taken away.
    #[prop_or_default]
    pub onremove: Option<Callback<NamedRule>>,
    #[prop_or_default]
    pub hints: Hints,
    /// Leaves out the buttons that explain the rules and show the idle ones.
    #[prop_or_default]
    pub brief: bool,
    /// Chips and buttons that share the line of chips.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn RuleChips(RuleChipsProps { rules, onset, onremove, hints, brief, children }: &RuleChipsProps) -> Html {
    let (with_idle, explaining, touched) = (use_state_eq(|| false), use_state_eq(|| false), use_state_eq(|| None));
    let (active, idle): (Vec<&NamedRule>, Vec<_>) = rules.iter().partition(|rule| rule.idle.is_none());
    let shown: Vec<&NamedRule> = active.iter().chain(idle.iter().filter(|_| *with_idle && !brief)).copied().collect();

    let chip = |rule: &&NamedRule| {
        let (touch, title) = (touched.setter(), rule.name.clone());
        let touch = Callback::from(move |()| touch.set(Some(title.clone())));
        let (on, rule_set, tapped) = (rule.is_on(), NamedRule::clone(rule), touch.clone());
        let onclick = onset.reform(move |_| {
            tapped.emit(());
            (rule_set.clone(), if on { Setting::Off } else { Setting::On })
        });
        // A rule that the player has to decide on stands out from one that the unit simply has.
        let decided = rule.first().needs.is_some() || rule.first().cp.is_some();
        let class = classes!("chip", "rule", decided.then_some("decided"), rule.idle.map(|_| "idle"));
        let hint = hints.rule(&rule.name).filter(|_| !on);
        let change = hint.map(Hint::sentence).unwrap_or_default();
        let title = prose(&format!("{}\u{2003}{}{change}", effects(rule.switches()), small_print(rule)));
        html! {
            <button type="button" {class} {title} aria-pressed={on.to_string()} {onclick} onkeyup={touch.reform(|_| ())}>
                {name(&rule.name)}
                for badge in badges(rule) { {" "}<small>{badge}</small> }
                {hint.map(Hint::view)}
            </button>
        }
    };
    let detail = |rule: &&NamedRule| {
        let removed = NamedRule::clone(rule);
        let remove = onremove.as_ref().filter(|_| rule.is_removable()).map(|it| it.reform(move |_| removed.clone()));
        html! {
            <li>
                <p>
                    <b>{name(&rule.name)}</b>{" "}{prose(&effects(rule.switches()))}
                    <small>{prose(&small_print(rule))}</small>
                    <RuleText rule={rule.name.clone()} />
                </p>
                if remove.is_some() { {button("quiet", "Remove", remove)} }
            </li>
        }
    };
    let told = shown.iter().filter(|rule| (*explaining && !brief) || touched.as_ref() == Some(&rule.name));
    let details: Vec<Html> = told.map(detail).collect();
    let choices = shown.iter().filter(|rule| rule.is_choice() && rule.is_on());

    let (state, touch) = (explaining.clone(), touched.setter());
    let explain = Callback::from(move |_| {
        state.set(!*state);
        touch.set(None);
    });
    let state = with_idle.clone();
    let idle_label = format!("{} {}", if *with_idle { "Hide" } else { "Show" }, counted(idle.len(), "unused rule"));
    html! {
        <div class="rules" role="group" aria-label="Named rules">
            <div class="chips">
                <>{for shown.iter().map(chip)}</>
                <>{children.clone()}</>
                if !idle.is_empty() && !brief { {button("quiet", &idle_label, Callback::from(move |_| state.set(!*state)))} }
                if !shown.is_empty() && !brief {
                    <button type="button" class="quiet" aria-expanded={explaining.to_string()} onclick={explain}>
                        {"Explain"}
                    </button>
                }
            </div>
            <>{for choices.map(|rule| options(rule, onset))}</>
            if !details.is_empty() { <ul class="explained">{for details}</ul> }
        </div>
    }
}

/// The options of a free choice, and "Best" to leave it to the solver.
fn options(rule: &NamedRule, onset: &Callback<(NamedRule, Setting)>) -> Html {
    let set = |setting: Setting| {
        let rule = rule.clone();
        onset.reform(move |_| (rule.clone(), setting.clone()))
    };
    let fixed = rule.fixed();
    let option = |switch: &Switch| {
        let (label, gives) = (name(switch.option().unwrap_or_default()), prose(&effects(std::slice::from_ref(switch))));
        toggle_chip(&label, Some(gives), fixed.contains(&switch), set(Setting::Option(switch.name.clone())))
    };
    let best = match rule.first().picks.get() {
        1 => "Best".to_owned(),
        picks => format!("Best {picks}"),
    };
    let why = "Takes what does best against this enemy. The answer says which.".to_owned();
    html! {
        <div class="chips options" role="group" aria-label={format!("Options of {}", name(&rule.name))}>
            <span>{name(&rule.name)}</span>
            {toggle_chip(&best, Some(why), fixed.is_empty(), set(Setting::On))}
            <>{for rule.switches().iter().map(option)}</>
        </div>
    }
}
