//! Everything that a page can ask of a worker.

use attrition::wh40k::{self, Matchup};

use super::job::jobs;
use crate::browser::entropy;

jobs! {
    Attack: Attack(Matchup), () => wh40k::AttackResult, |matchup, ()| wh40k::attack(matchup, entropy);
    Duel: Duel(Matchup), () => wh40k::DuelResult, |matchup, ()| wh40k::duel(matchup, entropy);
}
