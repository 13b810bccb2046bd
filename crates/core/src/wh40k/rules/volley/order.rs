//! The weapons of a volley, gathered into pools in the order that they fire.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
};

use super::{
    super::{
        Due, Firing, Groups, HeldDie, Modifiers, Mortals, Notes, Pool, Scene, Shots, Vigour, members,
        modifiers::{Offence, VolleyRoll},
        scene::InForce,
        strike::Facing,
    },
    Arm, PoolId, Readied, Setting, Weapons,
};
use crate::wh40k::{Effect, Role, Situation, Times, UseChoice, Weapon};

/// One group's copies of one weapon.
pub(crate) struct Line<'a> {
    pub group: usize,
    pub weapon: &'a Weapon,
    pub shots: Shots,
    copies: u32,
}

/// The weapons that fire in a pool: the attacks of each kind, how many fire, and Blast's addition.
pub(crate) type Shooters = smallvec::SmallVec<[(Shots, u32, u32); 2]>;

/// A roll for mortal wounds that comes with a volley.
pub(crate) struct Extra<'a> {
    mortals: Rc<Mortals>,
    /// The rule that gives it, or nothing.
    pub rule: &'a str,
    /// It is rolled this many times, and once more for each attacking model of these groups.
    rolls: u32,
    for_each: Groups,
}

impl<'a> Extra<'a> {
    fn new(scene: &Scene<'_, 'a>, side: usize, of: VolleyRoll<'a>, bearers: Groups) -> Self {
        let (rolls, for_each) = match of.roll.times {
            Times::Fixed(rolls) => (rolls.get(), 0),
            Times::EachModel => (0, bearers),
            Times::EachEnemyModel => (scene.vigour[1 - side].models, 0),
            Times::Toughness => {
                let toughness = |group: usize| scene.meeting.forces[side].groups[group].sheet.toughness.get();
                (members(bearers).map(toughness).max().unwrap_or(0), 0)
            }
            Times::EachWoundLeft => (scene.vigour[side].wounds, 0),
        };
        let mortals = Mortals::new("Mortal wounds", of.roll, scene, if of.on_self { side } else { 1 - side });
        Self { mortals: Rc::new(mortals), rule: of.rule, rolls, for_each }
    }

    pub fn due(&self, firing: &Firing) -> Due {
        let models: u32 = members(self.for_each).flat_map(|group| firing.models[group]).sum();
        Due { mortals: Rc::clone(&self.mortals), rolls: self.rolls + models }
    }
}

/// Weapons that form one pool.
pub(crate) struct Batch<'a> {
    pub lines: Vec<Line<'a>>,
    pub damaged: bool,
    /// Mortal wounds that follow this pool.
    pub mortals: Vec<Extra<'a>>,
    /// The first weapon, which stands for them all.
    pub(super) readied: Readied<'a>,
    /// The token that its one damage re-roll spends.
    pub(super) token: Option<u32>,
    pub(super) precision: bool,
    /// The roll for each of its weapons, if they are Hazardous.
    hazard: Option<Rc<Mortals>>,
    /// The pools that it has been, by what it faced.
    pub(super) pools: RefCell<Vec<(Facing, PoolId, Rc<Pool>)>>,
    pub(super) only_pool: OnceCell<Rc<Pool>>,
}

impl Batch<'_> {
    /// How many weapons of a line fire.
    pub fn weapons(&self, line: &Line, firing: &Firing) -> u32 {
        let [fit, damaged] = firing.models[line.group].map(|models| models * line.copies);
        let (first, end) = if self.damaged { (fit, fit + damaged) } else { (0, fit) };
        line.weapon
            .share
            .as_ref()
            .map_or(end - first, |share| end.min(share.end).saturating_sub(first.max(share.start)))
    }

    /// The names of its weapons.
    pub fn title(&self) -> String {
        let mut names: Vec<&str> = Vec::new();
        for name in self.lines.iter().map(|line| line.weapon.title()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names.join(" and ")
    }

    pub fn shooters(&self, firing: &Firing, target_models: usize) -> Shooters {
        self.lines
            .iter()
            .map(|line| (line.shots, self.weapons(line, firing), line.shots.blast(target_models)))
            .collect()
    }

    pub fn mean_attacks(&self, firing: &Firing, target_models: usize) -> f64 {
        let mean = |(shots, weapons, blast): (Shots, u32, u32)| f64::from(weapons) * shots.dist(blast).mean();
        self.shooters(firing, target_models).into_iter().map(mean).sum()
    }

    /// The most attacks that it can make.
    pub fn most_attacks(&self, firing: &Firing, target_models: usize) -> u64 {
        let most = |line: &Line| u64::from(self.weapons(line, firing)) * u64::from(line.shots.most(target_models));
        self.lines.iter().map(most).sum()
    }
}

/// A volley, for one set of living groups and one strength on each side.
pub(crate) struct FiringOrder<'a> {
    pub batches: Vec<Batch<'a>>,
    /// Mortal wounds that follow everything else.
    pub late_mortals: Vec<Extra<'a>>,
    /// Those that fall on the attacker, besides Hazardous.
    risks: Vec<Extra<'a>>,
    /// How many once-only effects it has.
    pub tokens: u32,
    /// The dice that either player holds for it.
    pub dice: Vec<HeldDie<'a>>,
    /// The attacker's and the target's groups and strength when it begins.
    pub(super) start: [(Groups, Vigour); 2],
}

impl<'a> FiringOrder<'a> {
    pub(super) fn new(setting: &Setting<'a>, arms: &[Arm<'a>], firing: &Firing, target: (Groups, Vigour)) -> Self {
        let blunts = setting.meeting.may(1 - setting.side, |may| may.defence.blunts());
        let mut order = Self {
            batches: Vec::new(),
            late_mortals: Vec::new(),
            risks: Vec::new(),
            tokens: blunts.into(),
            dice: Vec::new(),
            start: [(firing.present, firing.vigour), target],
        };
        let scene = setting.scene(order.start);
        let mut used = Vec::new();
        for &arm in arms {
            for damaged in
                [false, true].into_iter().filter(|&damaged| firing.groups[usize::from(damaged)] >> arm.group & 1 == 1)
            {
                let readied = Readied::new(setting, &scene, arm);
                let (aimed, offence) = readied.aimed(setting, &scene);
                if readied.barred(setting, &aimed, &offence).is_none() {
                    order.add(setting, &aimed, readied, &offence, damaged);
                    used.extend(setting.has_mortals().then_some((arm.group, aimed)));
                }
            }
        }
        if setting.has_mortals() {
            order.add_unit_mortals(setting, &scene, firing, &used);
        }
        if setting.meeting.may_hold_dice() && !order.batches.is_empty() {
            let abilities = order.batches.iter().flat_map(|batch| batch.readied.abilities());
            abilities.for_each(|of| HeldDie::add(&mut order.dice, of, false));
            scene.add_targets_dice(1 - setting.side, &mut order.dice);
        }
        order
    }

    fn add(
        &mut self,
        setting: &Setting<'a>,
        scene: &Scene<'_, 'a>,
        readied: Readied<'a>,
        offence: &Offence<'a>,
        damaged: bool,
    ) {
        let (Arm { group, weapon, copies, choices }, edition) = (readied.arm, setting.attacker.edition);
        let line =
            Line { group, weapon, shots: Shots::new(scene, readied.arm, offence, &mut Notes::default()), copies };
        let lumbers = |group: usize| {
            setting.slot.weapons == Weapons::Ranged
                && scene.is(setting.side, Situation::Engaged)
                && setting.attacker.is_monster_or_vehicle(1 << group)
        };
        let start = self.start;
        let takes = |batch: &&mut Batch<'a>| {
            batch.damaged == damaged
                && batch.readied.is_like(&readied)
                && lumbers(batch.lines[0].group) == lumbers(group)
                && batch.readied.plays_like(&readied, setting, &setting.scene(start), damaged)
        };
        if let Some(batch) = self.batches.iter_mut().find(takes) {
            return batch.lines.push(line);
        }
        // A weapon's own mortal wounds are rolled once for its pool.
        let mut mortals = Vec::new();
        for &roll in offence.mortal_wounds.iter().filter(|roll| roll.first == setting.slot.prelude) {
            let extra = Extra::new(scene, setting.side, roll, 1 << group);
            match (roll.on_self, edition.holds_mortals || setting.slot.prelude) {
                (true, _) => self.risks.push(extra),
                (false, true) => self.late_mortals.push(extra),
                (false, false) => mortals.push(extra),
            }
        }
        if setting.slot.prelude {
            return;
        }
        let is_rolled = offence.damage.set.get().unwrap_or(weapon.damage).as_fixed().is_none();
        let token = (is_rolled && readied.may_have(&Effect::RerollOneDamage)).then_some(self.tokens);
        self.tokens += u32::from(token.is_some());
        self.batches.push(Batch {
            lines: vec![line],
            damaged,
            mortals,
            token,
            precision: offence.precision.is_set()
                && choices.precision != UseChoice::Never
                && !(edition.precision_by_pool && offence.torrent.is_set()),
            hazard: offence.hazardous.is_set().then(|| Rc::new(Mortals::hazard(scene, setting.side, offence))),
            pools: RefCell::default(),
            only_pool: OnceCell::new(),
            readied,
        });
    }

    /// A model's or a unit's mortal wounds come last, once each, whatever weapons are used.
    /// One that is limited to a weapon needs that weapon to be among those `used`.
    fn add_unit_mortals(
        &mut self,
        setting: &Setting<'a>,
        scene: &Scene<'_, 'a>,
        firing: &Firing,
        used: &[(usize, Scene<'_, 'a>)],
    ) {
        let side = setting.side;
        let mut found: Vec<(InForce<'a>, Scene<'_, 'a>, Groups)> = Vec::new();
        for group in members(firing.groups[0] | firing.groups[1]) {
            for of in scene.candidates(side, group, Role::Attack).filter(|of| of.ability.effect.is_of_volley()) {
                let armed = used.iter().filter(|used| used.0 == group).map(|used| &used.1);
                let Some(scene) =
                    [scene].into_iter().chain(armed).find(|scene| scene.allows(&of, (side, group), |_| true))
                else {
                    continue;
                };
                match found.iter_mut().find(|known| std::ptr::eq(known.0.ability, of.ability)) {
                    Some(known) => known.2 |= 1 << group,
                    None => found.push((of, *scene, 1 << group)),
                }
            }
        }
        for (of, scene, bearers) in found {
            let mut modifiers = Modifiers::default();
            modifiers.add(&of.ability.effect, of.rule);
            for roll in modifiers.offence.mortal_wounds.into_iter().filter(|roll| roll.first == setting.slot.prelude) {
                let list = if roll.on_self { &mut self.risks } else { &mut self.late_mortals };
                list.push(Extra::new(&scene, side, roll, bearers));
            }
        }
    }

    /// Takes the order of the same weapons, listed anew.
    pub(super) fn follow(&mut self, arms: &[Arm<'a>]) {
        self.batches.sort_by_cached_key(|batch| {
            let is_in = |arm: &Arm| batch.lines.iter().any(|line| std::ptr::eq(line.weapon, arm.weapon));
            (arms.iter().position(is_in), batch.damaged)
        });
    }

    /// Whether each batch is the same pool however the target stands.
    pub fn has_one_pool(&self) -> bool {
        self.start[1].0.is_power_of_two()
    }

    pub fn has_precision(&self) -> bool {
        self.batches.iter().any(|batch| batch.precision)
    }

    pub fn can_backfire(&self) -> bool {
        !self.risks.is_empty() || self.batches.iter().any(|batch| batch.hazard.is_some())
    }

    /// Adds the rolls that the attacker owes against its own unit.
    pub fn owe(&self, firing: &Firing, owed: &mut Vec<Due>) {
        let earlier = owed.len();
        for batch in &self.batches {
            let Some(hazard) = &batch.hazard else { continue };
            let rolls = batch.lines.iter().map(|line| batch.weapons(line, firing)).sum();
            match owed[earlier..].iter_mut().find(|due| due.mortals == *hazard) {
                Some(due) => due.rolls += rolls,
                None => owed.push(Due { mortals: Rc::clone(hazard), rolls }),
            }
        }
        owed.extend(self.risks.iter().map(|risk| risk.due(firing)));
    }
}

impl Setting<'_> {
    fn has_mortals(&self) -> bool {
        self.meeting.may(self.side, |may| !may.offence.mortal_wounds.is_empty())
    }
}
