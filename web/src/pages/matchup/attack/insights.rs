//! Follow-up questions: what would help, other targets, and the rulings that matter.

use attrition::wh40k::{
    Edition, Matchup, Method,
    insight::{Buff, StandardTarget, Summary},
    standard_targets,
};
use yew::prelude::*;

use super::Attack;
use crate::{
    cast::real,
    controls::{Card, Meter, Options, Pending, Segmented, button, note},
    format::{capitalised, change, counted, decimals, hedged, percent, supported},
    pages::matchup::{remarks, sides},
    state::Bound,
    work::{jobs, use_follow_up},
};

const BUFFS_SHOWN: usize = 7;

#[derive(PartialEq, Properties)]
pub(super) struct InsightsProps {
    pub input: Bound<Matchup>,
    pub attack: Attack,
    /// Whether `attack` answers `input`.
    pub fresh: bool,
}

#[component]
pub(super) fn Insights(InsightsProps { input, attack, fresh }: &InsightsProps) -> Html {
    let (side, every) = (use_state_eq(|| 0), use_state_eq(|| false));
    let simple = attack.input.rules == Edition::Simple;
    let asked = (*fresh && !simple).then(|| attack.input.clone());
    let buffs = use_follow_up::<jobs::Buffs>(asked.clone(), ());
    let targets = use_follow_up::<jobs::StandardTargets>(asked.clone(), ());
    let rulings = use_follow_up::<jobs::AttackRulings>(asked, ());
    if simple {
        return Html::default();
    }
    let tones = sides(&attack.input).map(|side| side.tone);

    let help = buffs.last.as_ref().map(|buffs| {
        let buffs: Vec<&Buff> = buffs.iter().filter(|buff| buff.side == *side).collect();
        let most = buffs.iter().fold(0.0, |most, buff| buff.gain.abs().max(most));
        let shown = if *every { buffs.len() } else { BUFFS_SHOWN };
        let state = every.clone();
        let more = button("quiet", if *every { "Fewer" } else { "All" }, Callback::from(move |_| state.set(!*state)));
        let hint = if buffs.is_empty() {
            "No common buff changes this attack."
        } else {
            "The change in wounds lost. Select one to apply it."
        };
        html! {
            <>
                <div class={classes!("meters", tones[*side])}>
                    {for buffs.iter().take(shown).map(|buff| buff_row(input, buff, most))}
                </div>
                <div class="row apart">{note(hint)}if buffs.len() > BUFFS_SHOWN { {more} }</div>
            </>
        }
    });
    let open = rulings.last.iter().flat_map(|rulings| rulings.iter());
    let open: Vec<_> = open.map(|open| (open.ruling, format!("{} wounds lost", wounds(&open.otherwise)))).collect();
    let whose = html! { <Segmented label="Help for" options={Options::local(&["Attacker", "Target"], &side)} /> };
    html! {
        <>
            {remarks::rulings(input, &open)}
            <Card title="What would help most" actions={whose}><Pending status={buffs.status}>{help}</Pending></Card>
            <Card title="Against standard targets">
                <Pending status={targets.status}>
                    if let Some(targets) = &targets.last {
                        <div class={classes!("meters", tones[0])}>
                            {for targets.iter().enumerate().map(|(index, target)| target_row(input, index, target))}
                        </div>
                        {note("Mean wounds lost. Select one to make it the target.")}
                    }
                </Pending>
            </Card>
        </>
    }
}

fn about(summary: &Summary) -> &'static str {
    if summary.method == Method::MonteCarlo { "≈ " } else { "" }
}

fn wounds(summary: &Summary) -> String {
    format!("{}{}", about(summary), decimals(summary.mean_wounds_lost, supported(summary.margin, 2)))
}

/// A chance to destroy the unit that is worth a mention.
fn destroyed(summary: &Summary) -> Option<String> {
    let places = usize::from(summary.method == Method::Exact);
    (summary.destroyed >= 0.005).then(|| format!("{} destroyed", percent(hedged(summary.destroyed), places)))
}

fn buff_row(input: &Bound<Matchup>, buff: &Buff, most: f64) -> Html {
    let (side, gift) = (buff.side.min(1), buff.change.clone());
    html! {
        <Meter
            label={capitalised(&buff.change.to_string())} remark={destroyed(&buff.with).unwrap_or_default()}
            share={buff.gain.abs() / most} value={format!("{}{}", about(&buff.with), change(buff.gain, supported(buff.with.margin, 2)))}
            onclick={input.on(move |matchup| gift.apply(&mut matchup.units[side]))}
        />
    }
}

fn target_row(input: &Bound<Matchup>, index: usize, target: &StandardTarget) -> Html {
    let slain = format!("{} of {} slain", decimals(target.result.mean_models_slain, 1), target.models);
    let size = if target.models > 1 { slain } else { counted(target.wounds, "wound") };
    let choose = input.on(move |matchup| {
        if let Some(unit) = standard_targets().into_iter().nth(index) {
            matchup.units[1] = unit;
        }
    });
    let remark = [size].into_iter().chain(destroyed(&target.result)).collect::<Vec<_>>().join(", ");
    let share = target.result.mean_wounds_lost / real(target.wounds);
    html! { <Meter label={target.name.clone()} {remark} {share} value={wounds(&target.result)} onclick={choose} /> }
}
