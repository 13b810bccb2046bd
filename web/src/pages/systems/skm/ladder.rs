//! The casualty ladder as a picture: a rung for each type in each pass, with its share to edit.

use std::rc::Rc;

use attrition::{
    input::Tenths,
    skm::{Choices, Force, ForceResult, Goal, Headcount, Injured, Pass, PassNumber, Share, Taken, TroopType},
};
use yew::{html::IntoPropValue, prelude::*};

use super::amount;
use crate::{
    controls::{Card, Entry, Field, Fold, Options, Segmented, Tone, note},
    format::{capitalised, count, side_name},
    state::Bound,
};

/// A proposal can take dozens of passes. Those after this many are folded away.
const UNFOLDED: usize = 4;

pub fn view(choices: &Bound<Choices>, force: &Force, result: &ForceResult, side: usize) -> Html {
    let title = format!("The ladder of {}", side_name(&force.name, side));
    let class = classes!("wide", "ladder", Tone::nth(side));
    if result.passes.is_empty() {
        return html! { <Card {title} {class}>{note("No damage gets through.")}</Card> };
    }
    let shared = Rc::new(result.clone());
    let pass = |(number, pass): (u32, &Pass)| {
        let rungs = TroopType::ALL.iter().rev().filter_map(|&kind| {
            let row = force.troops.iter().position(|troops| troops.kind == kind && troops.count.get() > 0)?;
            let share = Share { pass: PassNumber::clamped(number), kind, damage: pass.shares[row].damage };
            let entry = (number <= PassNumber::MAX).then(|| share_entry(choices, &shared, share));
            Some(rung(kind, pass.troops[row], pass.shares[row], number, entry))
        });
        html! {
            <div key={number} class="pass" role="group" aria-label={format!("Pass {number}")}>
                <div class="row apart">
                    <h3>{format!("Pass {number}")}</h3>
                    {note(&format!("absorbs {}, leaving {}", amount(pass.absorbed), amount(pass.left)))}
                </div>
                <>{for rungs}</>
            </div>
        }
    };
    let passes = (1..).zip(&result.passes);
    let actions = html! { <Segmented label="Shares" options={goals(choices)} /> };
    html! {
        <Card {title} {class} {actions}>
            {note(&verdict(result))}
            <div class="passes">{for passes.clone().take(UNFOLDED).map(pass)}</div>
            if result.passes.len() > UNFOLDED {
                <Fold title={format!("Passes {} to {}", UNFOLDED + 1, result.passes.len())}>
                    <div class="passes">{for passes.skip(UNFOLDED).map(pass)}</div>
                </Fold>
            }
            <ul class="legend"><li>{"Fresh"}</li><li>{"Injured"}</li><li class="neutral">{"Dead"}</li></ul>
        </Card>
    }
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
fn share_entry(choices: &Bound<Choices>, result: &Rc<ForceResult>, share: Share) -> Entry {
    let chosen = choices.shares.iter().position(|own| (own.pass, own.kind) == (share.pass, share.kind));
    let (path, damage) = match chosen {
        Some(index) => (format!("shares[{index}].damage"), choices.shares[index].damage),
        None => (format!("pass{}.{}", share.pass, share.kind as usize), share.damage),
    };
    let proposal = result.clone();
    let bound: Bound<Tenths> = choices.part(&path, damage, move |choices| {
        choices.adopt(&proposal);
        choices.choose(share)
    });
    IntoPropValue::<Entry>::into_prop_value(bound).perishable()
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
        <div key={kind.word()} class="rung">
            <div>
                <b>{&name}</b>{" "}<span class="note">{counts}</span>
                <div class="headcount">{bar(fresh)}{bar(injured)}{bar(dead)}</div>
            </div>
            if let Some(value) = entry { <Field label={range} name={format!("{name} in pass {pass}")} numeric=true {value} /> }
        </div>
    }
}
