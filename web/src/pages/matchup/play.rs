//! What each side chose in an answer, and the lines that tell the player what to do.

use std::rc::Rc;

use attrition::wh40k::{Edition, Matchup, PlayStyle, Tactics, Unit};
use yew::prelude::*;

use super::{choices::ChoicesDialog, sides};
use crate::{
    controls::{Sentence, button, note},
    format::prose,
    state::Bound,
};

#[derive(Clone, PartialEq)]
pub struct Played {
    /// The matchup that the answer is to.
    pub matchup: Rc<Matchup>,
    pub duel: bool,
    /// Only best play has them.
    pub tactics: Option<[Tactics; 2]>,
    pub proven: bool,
    /// The weapons that each side uses, where the answer lists them.
    pub weapons: [Option<Vec<[usize; 2]>>; 2],
}

impl Played {
    /// An earlier answer will do while the next is on its way, if the unit's weapons are where they were.
    fn fits(&self, matchup: &Matchup, side: usize) -> bool {
        let lines = |unit: &Unit| -> Vec<Vec<_>> {
            let groups = unit.models.iter();
            groups
                .map(|group| group.weapons.iter().map(|it| (it.name.clone(), it.range, it.enabled)).collect())
                .collect()
        };
        self.matchup.phase == matchup.phase && lines(&self.matchup.units[side]) == lines(&matchup.units[side])
    }

    pub fn tactics(&self, matchup: &Matchup, side: usize) -> Option<&Tactics> {
        self.tactics.as_ref().filter(|_| self.fits(matchup, side)).map(|both| &both[side])
    }

    /// The weapons that a side uses, in order, in these kinds of round: true for the first, and false for later ones.
    pub fn used(&self, matchup: &Matchup, side: usize, rounds: &[bool]) -> Option<Vec<[usize; 2]>> {
        match self.tactics(matchup, side).filter(|tactics| !tactics.weapons.is_empty()) {
            Some(tactics) => Some(rounds.iter().flat_map(|&opening| tactics.used(opening)).collect()),
            None => self.weapons[side].clone().filter(|_| self.fits(matchup, side)),
        }
    }

    /// Each side that has something to do, and what.
    fn advice(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.tactics.iter().flatten().map(|tactics| tactics.advice.as_str());
        lines.enumerate().filter(|(_, advice)| !advice.is_empty())
    }

    fn has_fixed_choices(&self) -> bool {
        self.matchup.units.iter().any(Unit::has_fixed_choices)
    }

    fn is_as_listed(&self) -> bool {
        self.matchup.play == PlayStyle::AsListed && self.matchup.rules != Edition::Simple
    }

    /// An answer in one line, followed by the choices that it rests on.
    pub fn after(&self, mut answer: Sentence) -> Sentence {
        let sides = sides(&self.matchup);
        for (side, advice) in self.advice() {
            answer = answer.say(" ").name(&sides[side].name, sides[side].tone).say(format!(": {}.", prose(advice)));
        }
        answer.say(if self.is_as_listed() { " Played as listed." } else { "" }).say(if self.has_fixed_choices() {
            " Some choices are fixed by hand."
        } else {
            ""
        })
    }

    /// How good the play is.
    fn verdict(&self) -> String {
        let fixed = if self.has_fixed_choices() { " around the choices that you fixed" } else { "" };
        match () {
            () if self.is_as_listed() => {
                let fixed = if self.has_fixed_choices() { ", apart from the choices that you fixed" } else { "" };
                format!("Played as listed: weapons fire and models fall in the order of their lists{fixed}.")
            }
            () if self.proven => format!("Best play{fixed}: no other choices do better."),
            () => format!("The best play found{fixed}: there are too many choices to try them all."),
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct AdviceProps {
    pub input: Bound<Matchup>,
    pub played: Played,
}

/// What to do, how sure that is, and the way to choose otherwise.
#[component]
pub fn Advice(AdviceProps { input, played }: &AdviceProps) -> Html {
    let choosing = use_state_eq(|| false);
    if played.matchup.rules == Edition::Simple {
        return Html::default();
    }
    let sides = sides(&played.matchup);
    let line = |(side, advice): (usize, &str)| {
        let who = if played.duel { &sides[side].name } else { ["Attacker", "Target"][side] };
        html! { <p>{Sentence::new().name(who, sides[side].tone).view()}{": "}<b>{prose(advice)}{"."}</b></p> }
    };
    let (show, hide) = (choosing.setter(), choosing.setter());
    html! {
        <div class="advice" role="group" aria-label="How to play it">
            <div><>{for played.advice().map(line)}</>{note(&played.verdict())}</div>
            if played.is_as_listed() { {button("", "Use best play", input.on(|matchup| matchup.play = PlayStyle::Best))} }
            {button("", "Choices", Callback::from(move |_| show.set(true)))}
            if *choosing {
                <ChoicesDialog matchup={input.clone()} played={played.clone()} onclose={move |()| hide.set(false)} />
            }
        </div>
    }
}
