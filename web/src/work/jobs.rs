//! Everything that a page can ask of a worker.

use std::ops::Range;

use attrition::{
    epsilon, initiative, salvo, skm, warmaster,
    wh40k::{
        self, AttackResult, AttackTally, DuelResult, DuelTally, Matchup, Run,
        army::{self, Armies, BattleTally},
        insight::{self, OpenRuling},
    },
};

use super::job::jobs;
use crate::{
    browser::entropy,
    pages::matchup::solving::{Start, conclude, other_methods, roll, start},
};

jobs! {
    Attack: Attack(Matchup), () => Start<AttackResult>, start;
    RollAttack: Attack(Matchup), (Run, Range<u32>) => (Run, AttackTally), roll::<AttackResult>;
    ConcludeAttack: Attack(Matchup), (Run, AttackTally) => AttackResult, conclude;
    Buffs: Attack(Matchup), () => Vec<insight::Buff>, |matchup, ()| insight::buffs(matchup);
    StandardTargets: Attack(Matchup), () => Vec<insight::StandardTarget>,
        |matchup, ()| insight::against_standard_targets(matchup);
    AttackRulings: Attack(Matchup), () => Vec<OpenRuling<insight::Summary>>,
        |matchup, ()| insight::attack_rulings(matchup);

    Duel: Duel(Matchup), () => Start<DuelResult>, start;
    RollDuel: Duel(Matchup), (Run, Range<u32>) => (Run, DuelTally), roll::<DuelResult>;
    ConcludeDuel: Duel(Matchup), (Run, DuelTally) => DuelResult, conclude;
    OtherMethods: Duel(Matchup), () => (DuelResult, Option<DuelResult>), other_methods;
    Flipped: Duel(Matchup), () => insight::Verdict, |matchup, ()| insight::flipped(matchup);
    BySize: Duel(Matchup), () => insight::BySize, |matchup, ()| insight::by_size(matchup);
    DuelRulings: Duel(Matchup), () => Vec<OpenRuling<insight::Verdict>>, |matchup, ()| insight::duel_rulings(matchup);
    Replay: Duel(Matchup), (Run, u32) => wh40k::Replay, |matchup, (run, fight)| wh40k::replay(matchup, run, fight);

    Matrix: Matrix(Armies), () => army::MatrixResult, |armies, ()| army::matrix(armies, entropy);
    MatrixRow: Matrix(Armies), usize => Vec<Vec<army::Cell>>, |armies, row| army::matrix_rows(armies, row..row + 1);
    Focus: Focus(Armies), () => army::FocusResult, |armies, ()| army::focus(armies, entropy);
    Plan: Plan(Armies), () => army::PlanResult, |armies, ()| army::plan(armies, entropy);
    Answers: Answers(Armies), () => army::AnswersResult, |armies, ()| army::answers(armies, entropy);
    Shortlist: Answers(Armies), usize => Vec<usize>, army::shortlist;
    Suggest: Answers(Armies), Vec<Vec<usize>> => army::Suggestion,
        |armies, shortlists| army::suggest(armies, &shortlists);
    RollBattle: Battle(Armies), (Run, Range<u32>) => (Run, BattleTally),
        |armies, (run, chunks)| Ok((run, BattleTally::roll(armies, run, chunks)?));

    Warmaster: Warmaster(warmaster::Warmaster), () => warmaster::WarmasterResult,
        |input, ()| warmaster::solve(input, entropy);
    Initiative: Initiative(initiative::Initiative), () => initiative::InitiativeResult,
        |input, ()| initiative::solve(input, entropy);
    Epsilon: Epsilon(epsilon::Epsilon), () => epsilon::EpsilonResult, |input, ()| epsilon::solve(input, entropy);
    Skm: Skm(skm::Skm), () => skm::SkmResult, |input, ()| skm::solve(input, entropy);
    Salvo: Salvo(salvo::Salvo), () => salvo::SalvoResult, |input, ()| salvo::solve(input, entropy);
}
