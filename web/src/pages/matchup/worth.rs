//! Is it worth it? What each side could spend on an attack, as rows that turn it on and off.

use std::rc::Rc;

use attrition::wh40k::{
    AttackGoal, Matchup, Method, RuleKind, Unit,
    insight::{Gain, Outlay, Outlays, Spending, Switches},
};
use attrition_roster::{Offer, attached_leaders};
use yew::prelude::*;

use super::sides;
use crate::{
    controls::{Pending, button, note},
    format::{change, decimals, hedged, name, percent, prose, supported},
    roster::catalogue::{factions_of, use_catalogue},
    work::{jobs, use_follow_up},
};

#[derive(PartialEq, Properties)]
pub struct WorthProps {
    /// The attack, once its own answer is in. Each unit is offered the stratagems of its `detachments`.
    pub asked: Option<Rc<Matchup>>,
    /// Gets a row's spending, and whether it is to be on. Pass both to [`Spending::set`].
    pub onspend: Callback<(Spending, bool)>,
    /// How many rows of each side stand before "All". Those that are on always do.
    #[prop_or([4, 3])]
    pub shown: [usize; 2],
}

/// The stratagems that the catalogue has for each unit.
#[hook]
fn use_stratagems(asked: Option<Rc<Matchup>>) -> Rc<[Vec<Offer>; 2]> {
    // They are kept between answers, so that typing a stat does not look for them again.
    let latest = use_mut_ref(|| None);
    let matchup: Option<Rc<Matchup>> = asked.or(latest.take());
    latest.replace(matchup.clone());
    let units = matchup.as_ref().map_or(&[][..], |matchup| &matchup.units);
    let factions = use_catalogue(factions_of(units)).and_then(Result::ok);
    let outline = |unit: &Unit| {
        let keywords: Vec<_> = unit.models.iter().flat_map(|it| &it.keywords).chain(&unit.keywords).cloned().collect();
        (unit.datasheet.clone(), attached_leaders(unit), unit.detachments.clone(), keywords)
    };
    use_memo((factions, units.iter().map(outline).collect::<Vec<_>>()), |(factions, _)| {
        [0, 1].map(|side| {
            let offers = factions.as_ref().zip(units.get(side));
            let offers = offers.map(|(factions, unit)| factions.catalogue().offers(unit, &unit.detachments));
            offers.into_iter().flatten().filter(|it| it.kind == RuleKind::Stratagem && it.from.is_none()).collect()
        })
    })
}

#[component]
pub fn Worth(WorthProps { asked, onspend, shown }: &WorthProps) -> Html {
    let (every, offers) = (use_state_eq(|| false), use_stratagems(asked.clone()));
    let switches = |offers: &Vec<Offer>| Switches(offers.iter().flat_map(|it| &it.switches).cloned().collect());
    let worth = use_follow_up::<jobs::WorthIt>(asked.clone(), offers.each_ref().map(switches));
    let body = worth.last.as_ref().map(|worth| {
        // Both sides share a column, so a kill that is in doubt for either is what it shows.
        let by_kill = worth.iter().any(|outlays| outlays.by == AttackGoal::Destroyed);
        let size = |gain: Gain| if by_kill { gain.chance } else { gain.wounds }.abs();
        let all = || worth.iter().flat_map(|outlays| &outlays.ranked);
        let most = all().fold(f64::MIN_POSITIVE, |most, outlay| size(outlay.gain).max(most));
        let is_shown = |side: usize, place: usize, outlay: &Outlay| place < shown[side] || outlay.is_on;
        let (mut rows, mut more) = (Vec::new(), 0);
        for (side, Outlays { ranked, .. }) in worth.iter().enumerate() {
            for (place, outlay) in ranked.iter().enumerate() {
                more += usize::from(!is_shown(side, place, outlay));
                if *every || is_shown(side, place, outlay) {
                    let row = Row { outlay, side, by_kill, share: size(outlay.gain) / most };
                    rows.push(row.view(&worth.input, &offers[side], onspend));
                }
            }
        }
        let (state, label) = (every.clone(), if *every { "Fewer".to_owned() } else { format!("{more} more") });
        html! {
            if rows.is_empty() {
                {note("No stratagem or limited rule changes this attack.")}
            } else {
                <div class="worth">
                    <p aria-hidden="true">{if by_kill { "Kill chance with it" } else { "Wounds lost with it" }}</p>
                    <>{for rows}</>
                    if more > 0 { {button("quiet", &label, Callback::from(move |_| state.set(!*state)))} }
                </div>
            }
        }
    });
    html! { <Pending status={worth.status}>{body}</Pending> }
}

struct Row<'a> {
    outlay: &'a Outlay,
    side: usize,
    /// Whether its figures are chances to destroy the target, and not wounds.
    by_kill: bool,
    /// The length of its bar, from 0 to 1.
    share: f64,
}

impl Row<'_> {
    fn is_rolled(&self) -> bool {
        [self.outlay.with, self.outlay.without].iter().any(|attack| attack.method != Method::Exact)
    }

    fn places(&self) -> usize {
        supported(self.outlay.with.margin.max(self.outlay.without.margin), 2)
    }

    /// The attack with it.
    fn figure(&self) -> String {
        let (with, about) = (self.outlay.with, if self.is_rolled() { "≈" } else { "" });
        let figure = if self.by_kill {
            percent(hedged(with.destroyed), 0)
        } else {
            decimals(with.mean_wounds_lost, self.places())
        };
        [about, &figure].concat()
    }

    /// A side's gain, as the change in that figure.
    fn change(&self, gain: Gain) -> String {
        let sign = if self.side == 0 { 1.0 } else { -1.0 };
        let points = 100.0 * sign * gain.chance;
        let printed = match () {
            () if !self.by_kill => change(sign * gain.wounds, self.places()),
            () if points.abs() < 0.05 => "≈0%".to_owned(),
            () => change(points, usize::from(points.abs() < 0.95 && !self.is_rolled())) + "%",
        };
        printed.replace('-', "−")
    }

    fn remarks(&self, switches_unchecked: bool, offers: &[Offer]) -> String {
        let Outlay { name: title, cp, needs, per_cp, spent, .. } = self.outlay;
        let is_partial = |offer: &Offer| title.starts_with(&offer.name) && !offer.unmodelled.is_empty();
        let on = |roll| spent.iter().filter(move |place| place.roll == roll);
        let total = |roll| on(roll).map(|place| place.chance).sum::<f64>();
        let usual = spent.iter().map(|place| place.roll).max_by(|&left, &right| total(left).total_cmp(&total(right)));
        let remarks = [
            cp.map(|cp| format!("{cp}\u{A0}CP")),
            per_cp.filter(|_| *cp > Some(1)).map(|gain| format!("{} per\u{A0}CP", self.change(gain))),
            needs.clone().filter(|_| cp.is_some() || usual.is_none()),
            usual.and_then(|roll| on(roll).next()).map(|place| {
                let weapon = if self.side == 0 { "of" } else { "against" };
                format!("usually on {} {weapon} the {}", place.roll.one(), name(&place.weapon))
            }),
            offers.iter().any(is_partial).then(|| "partly modelled".to_owned()),
            switches_unchecked.then(|| "unchecked".to_owned()),
        ];
        remarks.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn view(&self, matchup: &Matchup, offers: &[Offer], onspend: &Callback<(Spending, bool)>) -> Html {
        let Outlay { name: title, is_on, spending, gain, .. } = self.outlay;
        let unchecked =
            matches!(spending, Spending::Switches { switches, .. } if switches.0.iter().any(|it| it.unchecked));
        let (spending, on) = (spending.clone(), *is_on);
        let label = format!("{}{}", if self.side == 0 { "" } else { "Their " }, name(title));
        html! {
            <button
                key={format!("{} {title}", self.side)} type="button" class={sides(matchup)[self.side].tone}
                aria-pressed={on.to_string()} onclick={onspend.reform(move |_| (spending.clone(), !on))}
            >
                <span>{label}</span>{" "}<b>{self.figure()}</b>{" "}<em>{self.change(*gain)}</em>{" "}
                <i style={format!("width:{:.1}%", 100.0 * self.share)} />
                <small>{prose(&self.remarks(unchecked, offers))}</small>
            </button>
        }
    }
}
