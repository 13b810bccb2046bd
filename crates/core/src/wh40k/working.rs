//! Where the attacks of a volley go: each roll and its reasons, the means, and the wasted damage.

use serde::{Deserialize, Serialize};

use super::{
    RollKind, Weapon,
    exact::Ledger,
    means::Means,
    rules::{Batch, FiringOrder, HeldDie, Odds, Pool, Standing, Test, Volley},
};
use crate::{dice::Faces, num::real};

/// One step of an attack, against the model that is hit first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Roll {
    /// The lowest face that succeeds. None for an automatic hit, a rolled Strength, or no save.
    pub needed: Option<u8>,
    /// The chance that one die lets the attack go on: it hits, it wounds, or the save fails.
    pub chance: f64,
    /// Each rule that shaped it, as a phrase.
    pub why: Vec<String>,
}

/// The rolls of one pool of attacks. Counts are means.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Rolls {
    /// Attacks made.
    pub attacks: f64,
    /// Each rule that changes their number, as a phrase.
    pub attacks_why: Vec<String>,
    /// The hit roll.
    pub hit: Roll,
    /// Hits scored, extra ones included.
    pub hits: f64,
    /// The wound roll.
    pub wound: Roll,
    /// Wounds scored, automatic and critical ones included.
    pub wounds: f64,
    /// The saving throw.
    pub save: Roll,
    /// Each rule that changes the damage, as a phrase.
    pub damage_why: Vec<String>,
    /// Each choice made for the player, as a sentence.
    pub choices: Vec<String>,
    /// The held dice that are spent on this pool.
    pub spent: Vec<SpentDie>,
}

/// One place where a held die, such as a Command Re-roll, is spent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SpentDie {
    /// The rule that gives it, or else its own spelling.
    pub name: String,
    /// The kind of roll. A save is the target's, and any other the attacker's.
    pub roll: RollKind,
    /// The chance that it is spent here.
    pub chance: f64,
}

impl SpentDie {
    /// Rarer places are left out of the sentences.
    const WORTH_SAYING: f64 = 0.005;

    fn sentence(&self) -> Option<String> {
        let (name, roll, percent) = (&self.name, self.roll.one(), 100.0 * self.chance);
        (self.chance >= Self::WORTH_SAYING).then(|| format!("{name} is spent on {roll} here {percent:.0}% of the time"))
    }
}

/// What got through, and what became of it. All are means, and `dealt` is the sum of the next three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Damage {
    /// Attacks that got past the saves.
    pub through: f64,
    /// Their damage, and any mortal wounds.
    pub dealt: f64,
    /// Damage that Feel No Pain ignored.
    pub ignored: f64,
    /// Damage lost to overkill.
    pub wasted: f64,
    /// Wounds that the target lost.
    pub wounds_lost: f64,
    /// Models slain.
    pub models_slain: f64,
}

/// One pool of attacks, or wounds that land apart from any pool.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Working {
    /// The weapons, or the kind of wounds.
    pub name: String,
    /// None for held Devastating Wounds and for mortal wounds.
    pub rolls: Option<Rolls>,
    /// None if the exact answer is past the work budget.
    pub damage: Option<Damage>,
}

/// The means of what a part of a volley did.
#[derive(Clone, Copy, Default)]
pub(crate) struct Losses {
    pub ledger: Ledger,
    pub wounds: f64,
    pub models: f64,
}

impl Losses {
    pub fn add(&mut self, more: Self) {
        self.ledger.mix(&more.ledger, 1.0);
        self.wounds += more.wounds;
        self.models += more.models;
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Portion<'p> {
    Pool(usize),
    /// The held critical wounds of these pools.
    Held(&'p [usize]),
    /// Those of the rule with this name, or of none.
    Mortals(&'p str),
}

#[derive(PartialEq)]
enum Key {
    /// A pool's first weapon, whether its models are Damaged, and whether its wounds are held.
    Pool(*const Weapon, bool, bool),
    Mortals(String),
    Mishap(&'static str),
}

fn key(batch: &Batch, held: bool) -> Key {
    Key::Pool(std::ptr::from_ref(batch.lines[0].weapon), batch.damaged, held)
}

struct Entry {
    key: Key,
    working: Working,
    losses: Option<Losses>,
    /// Under the simple rules, an attack's damage.
    summed: Option<usize>,
    /// Each held die that is spent on it, with the number of others of its name that come before it.
    spent: Vec<(usize, SpentDie)>,
}

impl Entry {
    fn add(&mut self, losses: Losses) {
        self.losses.get_or_insert_default().add(losses);
    }
}

/// The working, as a solver adds to it for each way that the volley can go.
#[derive(Default)]
pub(crate) struct Worksheet {
    entries: Vec<Entry>,
}

fn roll(test: Option<Test>, chance: f64, mut why: Vec<String>) -> Roll {
    if let Some(test) = test {
        why.extend((test.rerolled != Faces::NONE).then(|| format!("re-rolling {}", test.rerolled)));
        why.extend(test.one_reroll.then(|| "one failed die is re-rolled".to_owned()));
    }
    Roll { needed: test.map(|test| test.pass).filter(|&pass| pass <= 6), chance, why }
}

impl Worksheet {
    fn entry(&mut self, key: Key, name: impl FnOnce() -> String) -> &mut Entry {
        let place = self.entries.iter().position(|entry| entry.key == key).unwrap_or_else(|| {
            self.entries.push(Entry {
                key,
                working: Working { name: name(), ..Working::default() },
                losses: None,
                summed: None,
                spent: Vec::new(),
            });
            self.entries.len() - 1
        });
        &mut self.entries[place]
    }

    /// Adds the rolls of a pool that is fired with this chance. The first gives the reasons.
    pub fn add_rolls<'a>(
        &mut self,
        volley: &Volley<'a>,
        (order, batch): (&FiringOrder<'a>, &Batch<'a>),
        (now, pool): (&Standing, &Pool),
        means: Means,
        chance: f64,
    ) {
        let entry = self.entry(key(batch, false), || batch.title());
        entry.summed = pool.summed.map(|[damage, _]| damage);
        let rolls = entry.working.rolls.get_or_insert_with(|| {
            let (first, mut notes) = volley.explain(order, batch, now);
            let (save, success) = (pool.saves[first], |odds: [Odds; 2]| odds[0].success());
            Rolls {
                hit: roll(pool.hit, success(pool.hit_odds()), notes.hit.take()),
                wound: roll(
                    (pool.wound.len() == 1).then(|| pool.wound[0].1),
                    success(pool.wound_odds()),
                    notes.wound.take(),
                ),
                save: roll(Some(save), save.fails(), notes.save.take()),
                attacks_why: notes.attacks.take(),
                damage_why: notes.damage.take(),
                choices: notes.choices.take(),
                ..Rolls::default()
            }
        });
        rolls.attacks += means.attacks * chance;
        rolls.hits += means.hits * chance;
        rolls.wounds += means.wounds * chance;
    }

    /// Adds the chance that one of a volley's held dice is spent on a roll of a pool.
    pub fn add_spent(&mut self, batch: &Batch, (dice, place): (&[HeldDie], usize), roll: RollKind, chance: f64) {
        let (spent, name) = (&mut self.entry(key(batch, false), || batch.title()).spent, dice[place].name());
        let copy = dice[..place].iter().filter(|other| other.name() == name).count();
        match spent.iter_mut().find(|(known, it)| (*known, &it.name, it.roll) == (copy, &name, roll)) {
            Some((_, known)) => known.chance += chance,
            None => spent.push((copy, SpentDie { name, roll, chance })),
        }
    }

    pub fn add_losses(&mut self, order: &FiringOrder, part: Portion, losses: Losses) {
        let entry = match part {
            Portion::Pool(index) => self.entry(key(&order.batches[index], false), || order.batches[index].title()),
            Portion::Held(batches) => self.entry(key(&order.batches[batches[0]], true), || {
                let titles: Vec<String> = batches.iter().map(|&index| order.batches[index].title()).collect();
                format!("Held critical wounds of {}", titles.join(", "))
            }),
            Portion::Mortals(rule) => self.entry(Key::Mortals(rule.to_owned()), || match rule {
                "" => "Mortal wounds".to_owned(),
                _ => format!("Mortal wounds from {rule}"),
            }),
        };
        entry.add(losses);
    }

    /// Adds the mean wounds and models that the target loses apart from the attacker's volleys.
    pub fn add_mishap(&mut self, cause: &'static str, wounds: f64, models: f64) {
        let ledger = Ledger { damage: wounds, felt: wounds, ..Ledger::default() };
        self.entry(Key::Mishap(cause), || cause.to_owned()).add(Losses { ledger, wounds, models });
    }

    /// The mean wounds removed if the target did not run out of models.
    pub fn wounds_with_no_last_model(&self) -> f64 {
        self.entries.iter().filter_map(|entry| entry.losses).map(|losses| losses.wounds + losses.ledger.beyond).sum()
    }

    pub fn finish(self) -> Vec<Working> {
        let finish = |Entry { mut working, losses, summed, spent, .. }: Entry| {
            if let Some(rolls) = &mut working.rolls {
                rolls.spent = spent.into_iter().map(|(_, spent)| spent).collect();
                rolls.choices.extend(rolls.spent.iter().filter_map(SpentDie::sentence));
            }
            let damage = losses.map(|Losses { mut ledger, wounds, models }| {
                if let (Some(damage), Some(rolls)) = (summed, &working.rolls) {
                    ledger.through = rolls.wounds * rolls.save.chance;
                    ledger.damage = ledger.through * real(damage);
                    ledger.felt = ledger.damage;
                }
                // Differences of equal sums must not show as a trace of damage.
                let excess = |whole: f64, part: f64| if whole - part > 1e-11 { whole - part } else { 0.0 };
                Damage {
                    through: ledger.through,
                    dealt: ledger.damage,
                    ignored: excess(ledger.damage, ledger.felt),
                    wasted: excess(ledger.felt, wounds),
                    wounds_lost: wounds.max(0.0),
                    models_slain: models.max(0.0),
                }
            });
            Working { damage, ..working }
        };
        self.entries.into_iter().map(finish).collect()
    }
}
