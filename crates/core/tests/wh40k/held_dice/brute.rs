//! Expectimax over every face of every die, from the rules as they are written. It shares nothing with the solver.

use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Roll {
    Attacks,
    Hit,
    Wound,
    Save,
    Damage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Does {
    Reroll,
    Six,
    Miracle(u8),
}

#[derive(Clone, Debug)]
pub struct Held {
    pub does: Does,
    pub rolls: &'static [Roll],
    pub is_targets: bool,
}

/// A number, or that many D3.
#[derive(Clone, Copy, Debug)]
pub enum Amount {
    Flat(u8),
    D3(u8),
}

#[derive(Clone, Debug)]
pub struct Gun {
    pub attacks: Amount,
    pub hits_on: u8,
    pub wounds_on: u8,
    pub damage: Amount,
    pub abilities: Vec<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub tenth: bool,
    pub goal: &'static str,
    pub guns: Vec<Gun>,
    /// Wounds and save, in the order that they are lost. The last is a character.
    pub models: Vec<(u8, u8)>,
    pub feels_no_pain: bool,
    pub dice: Vec<Held>,
}

/// Something that is still to be done by a gun.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Job {
    Fire,
    /// Dice to roll, the faces so far and whether each can be re-rolled, and the wounds that come without a roll.
    Roll {
        roll: Roll,
        left: u8,
        faces: Vec<(u8, bool)>,
        begun: bool,
        automatic: u8,
    },
    /// A save that has been rolled.
    Take(u8),
    Through,
    Point(u8, usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// The next is the last.
    jobs: Vec<(usize, Job)>,
    wounds: Vec<u8>,
    spent: Vec<bool>,
}

fn roll(roll: Roll, left: u8, automatic: u8) -> Job {
    Job::Roll { roll, left, faces: Vec::new(), begun: false, automatic }
}

pub fn best(case: &Case) -> f64 {
    let jobs = (0..case.guns.len()).rev().map(|gun| (gun, Job::Fire)).collect();
    let wounds = case.models.iter().map(|model| model.0).collect();
    Search { case, known: HashMap::new() }.worth(State { jobs, wounds, spent: vec![false; case.dice.len()] })
}

struct Search<'a> {
    case: &'a Case,
    known: HashMap<State, f64>,
}

impl Search<'_> {
    fn worth(&mut self, mut state: State) -> f64 {
        if let Some(&known) = self.known.get(&state) {
            return known;
        }
        let key = state.clone();
        let worth = match state.jobs.pop().filter(|_| state.wounds.iter().any(|&left| left > 0)) {
            Some((gun, job)) => self.job(&state, gun, job),
            None => self.score(&state.wounds),
        };
        *self.known.entry(key).or_insert(worth)
    }

    fn score(&self, wounds: &[u8]) -> f64 {
        let of_model = |(&left, &(full, _)): (&u8, &(u8, u8))| match self.case.goal {
            "wounds" => full - left,
            _ => u8::from(left == 0),
        };
        let sum: u8 = wounds.iter().zip(&self.case.models).map(of_model).sum();
        f64::from(if self.case.goal == "destroyed" { u8::from(usize::from(sum) == wounds.len()) } else { sum })
    }

    fn then(&mut self, state: &State, gun: usize, jobs: impl DoubleEndedIterator<Item = Job>) -> f64 {
        let mut state = state.clone();
        state.jobs.extend(jobs.rev().map(|job| (gun, job)));
        self.worth(state)
    }

    fn next(&mut self, state: &State, gun: usize, job: Job) -> f64 {
        self.then(state, gun, [job].into_iter())
    }

    fn has(&self, gun: usize, ability: &str) -> bool {
        self.case.guns[gun].abilities.contains(&ability)
    }

    fn victim(&self, state: &State, gun: usize) -> usize {
        let last = state.wounds.len() - 1;
        let first = state.wounds.iter().position(|&left| left > 0).unwrap();
        if self.has(gun, "Precision") && state.wounds[last] > 0 { last } else { first }
    }

    fn job(&mut self, state: &State, gun: usize, job: Job) -> f64 {
        let (Gun { attacks, damage, .. }, victim) = (self.case.guns[gun].clone(), self.victim(state, gun));
        match job {
            Job::Fire => match attacks {
                Amount::Flat(count) => self.next(state, gun, roll(Roll::Hit, count, 0)),
                Amount::D3(count) => self.next(state, gun, roll(Roll::Attacks, count, 0)),
            },
            Job::Roll { roll, left: 0, faces, automatic, .. } => self.seen(state, gun, roll, &faces, automatic),
            Job::Roll { roll, left, faces, begun, automatic } => {
                let with = |face: u8, fresh: bool, begun: bool| {
                    let mut faces = [&faces[..], &[(face, fresh)]].concat();
                    faces.sort_unstable();
                    Job::Roll { roll, left: left - 1, faces, begun, automatic }
                };
                let mut best = self.mean(roll, |search, face| match face {
                    1 if roll == Roll::Hit && search.has(gun, "Re-roll hits of 1") => {
                        search.mean(roll, |search, face| search.next(state, gun, with(face, false, true)))
                    }
                    _ => search.next(state, gun, with(face, true, true)),
                });
                for (spent, does) in self.options(state, roll).into_iter().filter(|_| !begun) {
                    if let Does::Miracle(face) = does {
                        let face = if roll == Roll::Damage { face.div_ceil(2) } else { face };
                        best = better(roll, best, self.next(&spent, gun, with(face, false, false)));
                    }
                }
                best
            }
            Job::Take(face) if face >= self.case.models[victim].1 => self.worth(state.clone()),
            Job::Take(_) | Job::Through => match damage {
                Amount::Flat(damage) => self.next(state, gun, Job::Point(damage, victim)),
                Amount::D3(count) => self.next(state, gun, roll(Roll::Damage, count, 0)),
            },
            Job::Point(points, model) if points == 0 || state.wounds[model] == 0 => self.worth(state.clone()),
            Job::Point(points, model) => {
                let mut hurt = state.clone();
                hurt.wounds[model] -= 1;
                let ignored = if self.case.feels_no_pain { 1.0 / 3.0 } else { 0.0 };
                ignored * self.next(state, gun, Job::Point(points - 1, model))
                    + (1.0 - ignored) * self.next(&hurt, gun, Job::Point(points - 1, model))
            }
        }
    }

    fn mean(&mut self, roll: Roll, worth: impl Fn(&mut Self, u8) -> f64) -> f64 {
        let sides = if matches!(roll, Roll::Attacks | Roll::Damage) { 3 } else { 6 };
        (1..=sides).map(|face| worth(self, face)).sum::<f64>() / f64::from(sides)
    }

    /// Each die that can be spent on a roll, with the state once it is.
    fn options(&self, state: &State, roll: Roll) -> Vec<(State, Does)> {
        let mut options = Vec::new();
        for (place, die) in self.case.dice.iter().enumerate() {
            if !state.spent[place] && die.rolls.contains(&roll) && die.is_targets == (roll == Roll::Save) {
                options.push((state.clone(), die.does));
                options.last_mut().unwrap().0.spent[place] = true;
            }
        }
        options
    }

    fn seen(&mut self, state: &State, gun: usize, roll: Roll, faces: &[(u8, bool)], automatic: u8) -> f64 {
        let mut best = self.settle(state, gun, roll, faces, automatic);
        let is_sum = matches!(roll, Roll::Attacks | Roll::Damage);
        // A sum of several dice is changed only once.
        if is_sum && faces.len() > 1 && faces.iter().any(|die| !die.1) {
            return best;
        }
        for (spent, does) in self.options(state, roll) {
            for place in 0..faces.len() {
                let with = |search: &mut Self, changes: &[(usize, u8)]| {
                    let mut faces = faces.to_vec();
                    for &(place, face) in changes {
                        faces[place] = (face, false);
                    }
                    faces.sort_unstable();
                    search.next(&spent, gun, Job::Roll { roll, left: 0, faces, begun: true, automatic })
                };
                let worth = match does {
                    Does::Six => with(self, &[(place, if is_sum { 3 } else { 6 })]),
                    Does::Reroll if is_sum && self.case.tenth && faces.len() == 2 => self
                        .mean(roll, |search, one| search.mean(roll, |search, two| with(search, &[(0, one), (1, two)]))),
                    Does::Reroll if faces[place].1 => self.mean(roll, |search, face| with(search, &[(place, face)])),
                    _ => best,
                };
                best = better(roll, best, worth);
            }
        }
        best
    }

    fn settle(&mut self, state: &State, gun: usize, kind: Roll, faces: &[(u8, bool)], automatic: u8) -> f64 {
        let Gun { hits_on, wounds_on, .. } = self.case.guns[gun];
        let reaching = |needed: u8| faces.iter().map(|die| u8::from(die.0 >= needed)).sum::<u8>();
        let (total, sixes) = (faces.iter().map(|die| die.0).sum(), reaching(6));
        let if_has = |ability: &str| if self.has(gun, ability) { sixes } else { 0 };
        match kind {
            Roll::Attacks => self.next(state, gun, roll(Roll::Hit, total, 0)),
            Roll::Hit => {
                let (extra, lethal) = (if_has("Sustained Hits 1"), if_has("Lethal Hits"));
                self.next(state, gun, roll(Roll::Wound, reaching(hits_on) + extra - lethal, lethal))
            }
            Roll::Wound => {
                let (mut state, devastating) = (state.clone(), if_has("Devastating Wounds"));
                let (saves, place) = (automatic + reaching(wounds_on) - devastating, state.jobs.len());
                (0..devastating)
                    .for_each(|_| state.jobs.insert(if self.case.tenth { 0 } else { place }, (gun, Job::Through)));
                if self.case.tenth && self.case.models.iter().any(|model| model.1 != self.case.models[0].1) {
                    return self.then(&state, gun, (0..saves).map(|_| roll(Roll::Save, 1, 0)));
                }
                self.next(&state, gun, roll(Roll::Save, saves, 0))
            }
            Roll::Save => self.then(state, gun, faces.iter().map(|die| Job::Take(die.0))),
            Roll::Damage => self.next(state, gun, Job::Point(total, self.victim(state, gun))),
        }
    }
}

/// The target picks for a save, and the attacker for the rest.
fn better(roll: Roll, one: f64, other: f64) -> f64 {
    if roll == Roll::Save { one.min(other) } else { one.max(other) }
}
