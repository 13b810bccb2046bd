//! Everything that a page can ask of a worker.

use attrition::{
    epsilon, initiative, salvo, skm, warmaster,
    wh40k::{self, Matchup},
};

use super::job::jobs;
use crate::browser::entropy;

jobs! {
    Attack: Attack(Matchup), () => wh40k::AttackResult, |matchup, ()| wh40k::attack(matchup, entropy);
    Duel: Duel(Matchup), () => wh40k::DuelResult, |matchup, ()| wh40k::duel(matchup, entropy);
    Warmaster: Warmaster(warmaster::Warmaster), () => warmaster::WarmasterResult, |input, ()| warmaster::solve(input, entropy);
    Initiative: Initiative(initiative::Initiative), () => initiative::InitiativeResult, |input, ()| initiative::solve(input, entropy);
    Epsilon: Epsilon(epsilon::Epsilon), () => epsilon::EpsilonResult, |input, ()| epsilon::solve(input, entropy);
    Skm: Skm(skm::Skm), () => skm::SkmResult, |input, ()| skm::solve(input, entropy);
    Salvo: Salvo(salvo::Salvo), () => salvo::SalvoResult, |input, ()| salvo::solve(input, entropy);
}
