//! The casualty ladder as a picture: a rung for each type in each pass, with its share to edit.

use attrition::{
    input::Tenths,
    skm::{Choices, Force, ForceResult, Goal, Headcount, Injured, Pass, PassNumber, Share, Taken, TroopType},
};
use yew::{html::IntoPropValue, prelude::*};

use super::{
    super::parts::{block, card, fold, group, heading, segmented, side_name},
    amount,
};
use crate::{
    controls::{Entry, Field, Options, Tone, note},
    format::{capitalised, count},
    state::Bound,
};

/// A proposal can take dozens of passes. Those after this many are folded away.
const UNFOLDED: usize = 4;

pub fn view(choices: &Bound<Choices>, force: &Force, result: &ForceResult, side: usize) -> Html {
    let title = format!("The ladder of {}", side_name(&force.name, side));
    let class = if side == 0 { "wide ladder first" } else { "wide ladder second" };
    if result.passes.is_empty() {
        return card(&title, class, Vec::new(), vec![note("No damage gets through.")]);
    }
    let pass = |(number, pass): (u32, &Pass)| {
        let mut rungs = vec![block(
            "row apart",
            vec![
                heading(&format!("Pass {number}")),
                note(&format!("absorbs {}, leaving {}", amount(pass.absorbed), amount(pass.left))),
            ],
        )];
        for &kind in TroopType::ALL.iter().rev() {
            if let Some(row) = force.troops.iter().position(|troops| troops.kind == kind && troops.count.get() > 0) {
                let share = Share { pass: PassNumber::clamped(number), kind, damage: pass.shares[row].damage };
                let entry = (number <= PassNumber::MAX).then(|| share_entry(choices, result, share));
                rungs.push(rung(kind, pass.troops[row], pass.shares[row], number, entry));
            }
        }
        group("pass", &format!("Pass {number}"), rungs)
    };
    let mut passes: Vec<Html> = (1..).zip(&result.passes).map(pass).collect();
    let later = passes.split_off(UNFOLDED.min(passes.len()));
    let key = |(class, name): (Tone, &'static str)| html! { <li class={classes!(class)}>{name}</li> };
    let keys = [(Tone::nth(side), "Fresh"), (Tone::nth(side), "Injured"), (Tone::Neutral, "Dead")];
    let mut parts = vec![note(&verdict(result)), block("passes", passes)];
    if !later.is_empty() {
        parts.push(fold(&format!("Passes {} to {}", UNFOLDED + 1, result.passes.len()), vec![block("passes", later)]));
    }
    parts.push(html! { <ul class="legend">{for keys.into_iter().map(key)}</ul> });
    card(&title, class, vec![segmented("Shares", goals(choices))], parts)
}

fn goals(choices: &Bound<Choices>) -> Options {
    let goals = [None, Some(Goal::MostStrength), Some(Goal::FewestDead)];
    let chosen = goals.iter().position(|&goal| goal == choices.goal && choices.shares.is_empty());
    let choices = choices.clone();
    let onchoose = Callback::from(move |index: usize| {
        choices.edit(move |choices| {
            choices.take_full_shares();
            choices.goal = goals[index];
        });
    });
    Options { labels: ["Full shares", "Most strength", "Fewest dead"].map(str::to_owned).to_vec(), chosen, onchoose }
}

/// What the shares come to, beside what full ones would.
fn verdict(result: &ForceResult) -> String {
    let (toll, full) = (result.toll, result.toll_with_full_shares);
    let claim = match result.proven_best {
        Some(true) => "No legal shares do better.",
        Some(false) => "These are the best shares found; better may exist.",
        None => "Change any share; the passes after it return to full shares.",
    };
    let policy = if result.injured == Injured::Spared { "spared" } else { "dying first" };
    let (dead, strength) = (count(toll.dead), amount(toll.strength));
    let mut sentences = vec![format!(
        "{claim} With the injured {policy}, they leave {dead} dead and a strength of {strength} (attack plus defence \
         of the fresh)."
    )];
    if toll != full {
        sentences.push(format!("Full shares leave {} and {}.", count(full.dead), amount(full.strength)));
    }
    if result.unabsorbed.0 > 0 {
        sentences.push(format!("Nobody can absorb the last {} damage.", amount(result.unabsorbed)));
    }
    sentences.join(" ")
}

/// The box for one share. Typing in it turns a proposal into shares of the player's own.
fn share_entry(choices: &Bound<Choices>, result: &ForceResult, share: Share) -> Entry {
    let chosen = choices.shares.iter().position(|own| (own.pass, own.kind) == (share.pass, share.kind));
    let (path, damage) = match chosen {
        Some(index) => (format!("shares[{index}].damage"), choices.shares[index].damage),
        None => (format!("pass{}.{}", share.pass, share.kind as usize), share.damage),
    };
    let proposal = choices.goal.map(|_| (result.injured, result.shares.clone()));
    let bound: Bound<Tenths> = choices.part(&path, damage, move |choices| {
        if let (Some(_), Some((injured, shares))) = (choices.goal.take(), &proposal) {
            (choices.injured, choices.shares) = (Some(*injured), shares.clone());
        }
        choices.choose(share)
    });
    bound.into_prop_value()
}

fn rung(kind: TroopType, troops: Headcount, taken: Taken, pass: u32, entry: Option<Entry>) -> Html {
    let Headcount { fresh, injured, dead } = troops;
    let name = capitalised(kind.word());
    let counts = format!("{} fresh, {} injured, {} dead", count(fresh), count(injured), count(dead));
    let range = match taken {
        Taken { least, most, .. } if least == most => format!("Takes {}", amount(most)),
        Taken { least, most, .. } => format!("{} to {}", amount(least), amount(most)),
    };
    let bar = |soldiers: u32| html! { <i style={format!("flex:{soldiers}")} /> };
    html! {
        <div class="rung">
            <div>
                <b>{&name}</b>{" "}<span class="note">{counts}</span>
                <div class="headcount">{bar(fresh)}{bar(injured)}{bar(dead)}</div>
            </div>
            if let Some(value) = entry { <Field label={range} name={format!("{name} in pass {pass}")} {value} /> }
        </div>
    }
}
