//! A datasheet's wargear options: a chip for what is taken or not, and a count for what several models can take.

use std::rc::Rc;

use attrition::wh40k::Unit;
use attrition_roster::{Change, Choice, Datasheet, Menu};
use yew::prelude::*;

use super::{section, tally};
use crate::{
    controls::{note, stepper},
    format::prose,
    state::Bound,
};

fn is_counted(menu: &Menu) -> bool {
    menu.most > 1 && !menu.all
}

pub fn view(unit: &Bound<Unit>, sheet: &Rc<Datasheet>, title: &str) -> Html {
    let mut menus = sheet.outfitter().menus(unit);
    if menus.is_empty() && sheet.unread_options.is_empty() {
        return Html::default();
    }
    // Options that read alike share a heading, such as a tank's extras.
    let heading = |menu: &Menu| (menu.models.clone(), menu.replaces.clone(), menu.all, is_counted(menu));
    let order: Vec<_> = menus.iter().map(heading).collect();
    menus.sort_by_cached_key(|menu| {
        let first = |is_it: &dyn Fn(&_) -> bool| order.iter().position(is_it);
        (
            first(&|it: &(Vec<String>, _, _, _)| it.0 == menu.models),
            menu.replaces.is_empty(),
            first(&|it| *it == heading(menu)),
        )
    });
    let alike = menus.chunk_by(|one, next| heading(one) == heading(next));
    let unread = format!("The data does not say how to take these, so use Swap: {}.", sheet.unread_options.join("; "));
    section(
        title,
        html! {
            <>
                <div class="options">{for alike.map(|menus| row(unit, sheet, menus))}</div>
                if !sheet.unread_options.is_empty() { {note(&unread)} }
            </>
        },
    )
}

fn row(unit: &Bound<Unit>, sheet: &Rc<Datasheet>, menus: &[Menu]) -> Html {
    let first = &menus[0];
    let who = if first.all && first.models.is_empty() { "All models".to_owned() } else { first.models.join(", ") };
    let what = match (first.replaces.as_str(), who.is_empty()) {
        ("", true) => "Add".to_owned(),
        ("", false) => "can add".to_owned(),
        (replaces, true) => format!("In place of {replaces}"),
        (replaces, false) => format!("in place of {replaces}"),
    };
    let label = if who.is_empty() { what.clone() } else { format!("{who}: {what}") };
    let counts = |menu: &Menu| {
        html! {
            <div class="shared">
                if menu.choices.len() > 1 { <small>{format!("{} of {} taken", menu.taken, menu.most)}</small> }
                for choice in &menu.choices { {count(unit, sheet, menu, choice)} }
            </div>
        }
    };
    let chips = |menu: &Menu| html! { <span>for choice in &menu.choices { {chip(unit, sheet, menu, choice)} }</span> };
    html! {
        <div role="group" aria-label={label}>
            <p>if !who.is_empty() { <b>{prose(&who)}</b>{" "} }{prose(&what)}</p>
            if is_counted(first) { {for menus.iter().map(counts)} } else { <div class="chips">{for menus.iter().map(chips)}</div> }
        </div>
    }
}

fn tap(unit: &Bound<Unit>, sheet: &Rc<Datasheet>, choice: &Choice, change: Change) -> Callback<MouseEvent> {
    let (sheet, pick) = (sheet.clone(), choice.pick);
    unit.on(move |unit| _ = sheet.outfitter().change(unit, pick, change))
}

fn name(choice: &Choice) -> Html {
    let price = format!("{}{} pts", if choice.points < 0 { '−' } else { '+' }, choice.points.abs());
    html! { <span>{prose(&choice.name)}if choice.points != 0 { {" "}<small>{price}</small> }</span> }
}

fn chip(unit: &Bound<Unit>, sheet: &Rc<Datasheet>, menu: &Menu, choice: &Choice) -> Html {
    let on = choice.taken > 0;
    let why_not = match (on || choice.is_open, menu.most.min(choice.most)) {
        (true, _) => None,
        (false, 0) => Some("A unit of this size cannot take it."),
        (false, _) => Some("Another choice is in the way."),
    };
    let onclick = tap(unit, sheet, choice, if on { Change::None } else { Change::Instead });
    html! {
        <button type="button" class="chip" aria-pressed={on.to_string()} disabled={why_not.is_some()} title={why_not} {onclick}>
            {name(choice)}
        </button>
    }
}

fn count(unit: &Bound<Unit>, sheet: &Rc<Datasheet>, menu: &Menu, choice: &Choice) -> Html {
    let (own, pick, taken) = (sheet.clone(), choice.pick, choice.taken);
    let number = tally(unit, taken, move |unit, wanted| {
        let (outfitter, change) = (own.outfitter(), if wanted > taken { Change::More } else { Change::Fewer });
        _ = (0..wanted.abs_diff(taken)).all(|_| outfitter.change(unit, pick, change));
    });
    let most = choice.most.min(menu.most);
    let is_full = taken >= most;
    let (word, change) = if is_full { ("None", Change::None) } else { ("All", Change::All) };
    html! {
        <div class={classes!("count", (taken > 0).then_some("taken"))}>
            {name(choice)}
            if most > 2 {
                <button type="button" class="quiet" aria-label={format!("{}: {}", choice.name, word.to_lowercase())}
                    onclick={tap(unit, sheet, choice, change)}>{word}</button>
            }
            {stepper(&choice.name, &number, 0..=if choice.is_free { most.max(taken + 1) } else { taken }, &format!("of {most}"))}
        </div>
    }
}
