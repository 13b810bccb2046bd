//! The sequence of play, written once as lists of steps. Each solver interprets them in its own way.

use smallvec::SmallVec;

use super::{Groups, Meeting, Slot, Standing, Weapons, members, modifiers::Traits};
use crate::wh40k::{Order, Phase, Situation};

/// One thing that happens. A side is a unit's place in the meeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Both units are noted as they stand. `Rally`, `Explode` and `Recover` look back to this.
    Remember,
    /// A side's living models get ready to attack.
    Muster(usize),
    /// A side's models that have been slain roll to attack once more: and some of the living may join them.
    Rally { side: usize, weapons: Weapons, along: Along },
    /// The models that are ready make one of their side's volleys, unless the enemy is destroyed.
    Fire { side: usize, volley: usize },
    /// A side rolls for what its volleys of this beat have risked, such as Hazardous. Otherwise that is forgotten.
    Backfire(usize),
    /// A side's models that have been slain roll for Deadly Demise.
    Explode(usize),
    /// A side heals.
    Recover(usize),
    /// The attacker rolls its charge, if it must. Unless that fails, it is settled which side fights first.
    Charge,
    /// The rest of this beat happens only in a fight that this side starts.
    IfStartedBy(usize),
}

/// The living who attack along with the dying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Along {
    Nobody,
    Unit,
    /// Those that shoot back, if one of these groups of the enemy was there to shoot at them.
    ShootersBack {
        provokers: Groups,
    },
}

/// Steps that run to their end, even if a unit is destroyed on the way. A fight ends only between beats.
pub(crate) type Beat = SmallVec<[Step; 3]>;

/// What the other unit may do during a side's turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Replies {
    /// Only the harm to it is asked, so it does nothing that cannot come back to it.
    None,
    /// Its slain explode.
    Explosions,
    /// It also shoots back. It has already fought this round.
    AfterFighting,
    /// Its slain also fight on death.
    BeforeFighting,
}

/// The steps that two units take, for the volleys that each has.
pub(crate) struct Sequence<'s, 'a> {
    pub meeting: &'s Meeting<'a>,
    pub slots: [&'s [Slot]; 2],
    /// The groups of each side that have a gun that they can use.
    pub gunners: [Groups; 2],
}

impl Sequence<'_, '_> {
    fn has(&self, side: usize, test: fn(&Traits) -> bool) -> bool {
        self.meeting.may(side, |may| test(&may.traits))
    }

    fn fights_on_death(&self, side: usize) -> bool {
        self.has(side, |traits| traits.fight_on_death.is_set())
    }

    /// Whether a side that has yet to fight does so at once when attacked, with its dying, and so has had its turn.
    pub fn replies_in_full(&self, side: usize) -> bool {
        self.fights_on_death(side)
            && self.meeting.forces[side].edition.dying_fight_with_unit
            && (self.meeting.terms.phase == Phase::Fight || self.meeting.has_strike_back())
    }

    /// A side's dying make their volley with these weapons.
    fn last_stand(&self, side: usize, weapons: Weapons, along: Along) -> impl Iterator<Item = Step> + use<> {
        let volley = self.slots[side].iter().position(|slot| *slot == Slot { weapons, prelude: false });
        volley.into_iter().flat_map(move |volley| [Step::Rally { side, weapons, along }, Step::Fire { side, volley }])
    }

    /// A side that has been shot at shoots back. Only the living have anything to fear from their weapons.
    fn return_fire(&self, side: usize) -> impl Iterator<Item = Step> + use<> {
        let living = self.has(side, |traits| traits.shoots_back.is_set());
        let along = Along::ShootersBack { provokers: self.gunners[1 - side] };
        let shoots = living || self.has(side, |traits| traits.shoot_on_death.is_set());
        self.last_stand(side, Weapons::Ranged, along)
            .filter(move |_| shoots)
            .chain(self.backfire(side).filter(|_| living))
    }

    fn explodes(&self, side: usize) -> bool {
        self.has(side, |traits| traits.deadly_demise.is_set())
    }

    /// The side that was attacked explodes first.
    fn explosions(&self, attacker: usize) -> impl Iterator<Item = Step> {
        [1 - attacker, attacker].into_iter().filter(|&side| self.explodes(side)).map(Step::Explode)
    }

    /// Whether explosions can change what becomes of the target: by slaying attackers that are yet to strike, or that
    /// explode in their turn.
    fn explosions_reach_target(&self, attacker: usize, prelude: bool) -> bool {
        let is_caught = self.explodes(1 - attacker) && self.meeting.forces[1 - attacker].size > 1;
        (is_caught && prelude) || (self.explodes(attacker) && (is_caught || self.meeting.may_backfire(attacker)))
    }

    fn backfire(&self, side: usize) -> Option<Step> {
        self.meeting.may_backfire(side).then_some(Step::Backfire(side))
    }

    fn volley(&self, side: usize, volley: usize, replies: Replies) -> Beat {
        let (Slot { weapons, prelude }, other) = (self.slots[side][volley], 1 - side);
        let mut beat: Beat =
            [Step::Muster(side), Step::Fire { side, volley }].into_iter().chain(self.backfire(side)).collect();
        let attack = beat.len();
        match (weapons, replies) {
            _ if prelude => {}
            (Weapons::Ranged, Replies::AfterFighting | Replies::BeforeFighting) => beat.extend(self.return_fire(other)),
            (Weapons::Melee, Replies::BeforeFighting) if self.fights_on_death(other) => {
                let along = if self.replies_in_full(other) { Along::Unit } else { Along::Nobody };
                beat.extend(self.last_stand(other, weapons, along).chain(self.backfire(other)));
            }
            _ => {}
        }
        if weapons == Weapons::Melee && (replies != Replies::None || self.explosions_reach_target(side, prelude)) {
            beat.extend(self.explosions(side));
        }
        if beat.len() > attack {
            beat.insert(0, Step::Remember);
        }
        beat
    }

    /// One side's turn.
    pub fn turn(&self, side: usize, replies: Replies) -> Vec<Beat> {
        self.turn_with(side, replies, Weapons::of(self.meeting.terms.phase))
    }

    fn volleys(&self, side: usize, replies: Replies, weapons: &[Weapons]) -> Vec<Beat> {
        let used = (0..self.slots[side].len()).filter(|&volley| weapons.contains(&self.slots[side][volley].weapons));
        used.map(|volley| self.volley(side, volley, replies)).collect()
    }

    /// The part of one side's turn that uses these weapons.
    fn turn_with(&self, side: usize, replies: Replies, weapons: &[Weapons]) -> Vec<Beat> {
        let mut beats = self.volleys(side, replies, weapons);
        if replies == Replies::BeforeFighting && self.replies_in_full(1 - side) {
            // The other side's fight is part of the last beat, so what comes before its fight goes before that.
            let mut preludes = self.volleys(1 - side, Replies::AfterFighting, weapons);
            preludes.pop();
            let last = beats.len() - 1;
            beats.splice(last..last, preludes);
        }
        beats
    }

    /// Each side's turn with these weapons, the second with its survivors.
    fn turns(&self, first: usize, weapons: &[Weapons]) -> Vec<Beat> {
        let mut beats = self.turn_with(first, Replies::BeforeFighting, weapons);
        if !self.replies_in_full(1 - first) {
            beats.extend(self.turn_with(1 - first, Replies::AfterFighting, weapons));
        }
        beats
    }

    /// A side's attack. In a whole activation it shoots, meets Overwatch, charges, fights and is struck back.
    pub fn attack(&self, side: usize, replies: Replies) -> Vec<Beat> {
        let meeting = self.meeting;
        if meeting.gap().is_none() && !meeting.has_overwatch() && !meeting.has_strike_back() {
            return self.turn(side, replies);
        }
        let (guns, blades) = (&[Weapons::Ranged], &[Weapons::Melee]);
        let mut beats = [self.volleys(0, replies, guns), self.volleys(1, Replies::None, guns)].concat();
        beats.push([Step::Charge].into_iter().collect());
        for first in 0..=usize::from(meeting.target_may_start()) {
            let fight =
                if meeting.has_strike_back() { self.turns(first, blades) } else { self.volleys(0, replies, blades) };
            beats.extend(fight.into_iter().map(|beat| [Step::IfStartedBy(first)].into_iter().chain(beat).collect()));
        }
        beats
    }

    /// Both sides attack with what they had at the start.
    fn exchange(&self) -> Beat {
        let fire = |side: usize| (0..self.slots[side].len()).map(move |volley| Step::Fire { side, volley });
        let mut beat: Beat = [Step::Muster(0), Step::Muster(1)].into_iter().chain(fire(0)).chain(fire(1)).collect();
        beat.extend(self.backfire(0).into_iter().chain(self.backfire(1)));
        let attack = beat.len();
        beat.extend(self.return_fire(1).chain(self.return_fire(0)));
        if self.meeting.terms.phase != Phase::Shooting {
            beat.extend(self.explosions(0));
        }
        if beat.len() > attack {
            beat.insert(0, Step::Remember);
        }
        beat
    }

    /// These sides heal, if they can.
    pub fn recovery(&self, sides: impl Iterator<Item = usize>) -> Option<Beat> {
        let steps = sides.filter(|&side| self.meeting.may_heal(side)).map(Step::Recover);
        Some([Step::Remember].into_iter().chain(steps).collect::<Beat>()).filter(|beat| beat.len() > 1)
    }

    /// A round of a duel that `first` starts.
    pub fn round(&self, order: Order, first: usize) -> Vec<Beat> {
        let mut beats: Vec<Beat> = self.recovery(0..2).into_iter().collect();
        if order == Order::Simultaneous {
            beats.push(self.exchange());
            return beats;
        }
        beats.extend(self.turns(first, Weapons::of(self.meeting.terms.phase)));
        beats
    }
}

impl Meeting<'_> {
    /// Whether a side charged or may have Fights First, and so may strike out of turn.
    pub fn is_eager(&self, side: usize) -> bool {
        self.terms.phase != Phase::Shooting
            && (self.forces[side].unit.is(Situation::Charged) || self.may(side, |may| may.traits.fights_first.is_set()))
    }

    /// The side that strikes first and why, if it is `usual` that does when neither has a claim.
    pub fn priority(&self, usual: usize, opening: bool, standings: [&Standing; 2]) -> (usize, &'static str) {
        let scene = self.scene(opening, standings);
        let charged = [0, 1].map(|side| scene.is(side, Situation::Charged) || (side == 0 && self.must_charge()));
        let fights_first = |side: usize| {
            self.may(side, |may| may.traits.fights_first.is_set())
                && members(standings[side].present).all(|group| scene.traits(side, group).fights_first.is_set())
        };
        if charged[0] == charged[1] {
            let overtakes = !charged[0] && fights_first(1 - usual) && !fights_first(usual);
            return (usual ^ usize::from(overtakes), "it has Fights First");
        }
        let active = usize::from(charged[1]);
        if self.forces[0].edition.fights_first_beats_charge && fights_first(1 - active) {
            return (1 - active, "in 10th, Fights First beats a charge");
        }
        (active, "it charged")
    }
}
