//! One unit of the chosen attack: what is left of it, and the few chips that matter most. The rest are a tap away.

use attrition::{
    input::Real,
    wh40k::{
        Matchup, NamedRule, Part, Setting,
        insight::{Prospect, Prospects, Tap},
    },
};
use yew::prelude::*;

use crate::{
    controls::{Dialog, Tone, button, note},
    format::name,
    state::{Bound, at},
    unit_form::{Hints, Left, RuleChips, Situations},
    work::Answered,
};

/// The chips of an attacker and of its target that a phone's screen holds.
const ROOM: [usize; 2] = [7, 3];

#[derive(PartialEq, Properties)]
pub struct FighterProps {
    pub matchup: Bound<Matchup>,
    pub side: usize,
    pub prospects: Option<Answered<Matchup, Prospects>>,
    pub onchange: Callback<MouseEvent>,
    pub ondestroy: Callback<MouseEvent>,
}

/// Whether the player has turned it on, as opposed to a rule that the unit simply has.
fn is_called(rule: &NamedRule) -> bool {
    let first = rule.first();
    rule.is_on() && rule.idle.is_none() && (first.needs.is_some() || first.is_stratagem() || first.mark || first.once)
}

#[component]
pub fn Fighter(FighterProps { matchup, side, prospects, onchange, ondestroy }: &FighterProps) -> Html {
    let (side, open) = (*side, use_state_eq(|| false));
    let (unit, part, phase) = (at!(matchup.units[side]), [Part::Attacker, Part::Target][side], matchup.phase);
    let all = unit.named_rules(part, phase);
    let chips = |rules: Vec<NamedRule>, hints: Hints, brief: bool, more: Html| {
        let (bound, distance) = (unit.clone(), at!(matchup.distance));
        let onset = Callback::from(move |(rule, setting): (NamedRule, Setting)| {
            bound.edit(move |unit| rule.set(unit.all_switches_mut(), &setting));
        });
        let onwithin = Callback::from(move |inches: u32| distance.set(Some(Real::clamped(inches.into()))));
        html! {
            <div class={classes!("in-play", brief.then_some("few"))}>
                <RuleChips {rules} {onset} hints={hints.clone()} {brief}>
                    <Situations
                        situations={at!(unit.situation)} {phase} attacks={side == 0} hints={Some(hints)}
                        measured={matchup.distance.is_some()} {onwithin} {brief}
                    />
                    {more}
                </RuleChips>
            </div>
        }
    };

    // The choice goes by the matchup that the prospects answer, so that no chip moves until the next ones come.
    let then = prospects.as_ref().map_or(&*unit, |last| &last.input.units[side]);
    let called: Vec<NamedRule> = then.named_rules(part, phase).into_iter().filter(is_called).collect();
    let best = prospects.as_ref().map(|last| {
        // Nobody chooses a rule that helps the enemy.
        let backfires = |it: &Prospect| matches!(it.tap, Tap::Rule(..)) && [it.change, -it.change][side] < 0.0;
        let mut each: Vec<_> = last.each.iter().filter(|it| it.side == side && !backfires(it)).cloned().collect();
        each.sort_by(|left, right| right.change.abs().total_cmp(&left.change.abs()));
        each.truncate(ROOM[side].saturating_sub(called.len() + then.situation.len()));
        Prospects { yardstick: last.yardstick, each }
    });
    let is_shown = |rule: &&NamedRule| {
        let is_best = |tap: &Tap| matches!(tap, Tap::Rule(_, name) if *name == rule.name);
        is_called(rule)
            || called.iter().any(|old| old.name == rule.name)
            || best.iter().flat_map(|best| &best.each).any(|prospect| is_best(&prospect.tap))
    };
    let hints = |prospects: Option<&Prospects>| prospects.map(|it| Hints::new(it, side)).unwrap_or_default();
    let (show, hide, role) = (open.setter(), open.setter(), ["Attacker", "Target"][side]);
    let more = button("quiet", "All rules…", Callback::from(move |_| show.set(true)));
    let title = name(unit.title());
    html! {
        <section class={classes!("card", "fighter", Tone::nth(side ^ usize::from(matchup.flipped)))} aria-label={role}>
            <header>
                <button type="button" class="opener" title={format!("Change the {}", role.to_lowercase())} onclick={onchange}>
                    <b>{&title}</b>
                </button>
                {button("", "Mark destroyed", ondestroy.clone())}
            </header>
            <div class="standing"><Left unit={unit.clone()} edition={matchup.rules} /></div>
            {chips(all.iter().filter(is_shown).cloned().collect(), hints(best.as_ref()), true, more)}
            if *open {
                <Dialog {title} onclose={move |()| hide.set(false)}>
                    {chips(all.clone(), hints(prospects.as_deref()), false, Html::default())}
                    {note("Turning on a stratagem or a once-a-battle rule spends it. Those that are spent, or cost more command points than are left, are not listed.")}
                </Dialog>
            }
        </section>
    }
}
