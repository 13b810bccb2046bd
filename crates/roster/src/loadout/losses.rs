//! Keeping what a unit has lost through a change of its groups.

use attrition::{
    input::Whole,
    wh40k::{ModelGroup, Unit},
};

/// Gives the models of each name the losses that they had `before`, as far as they fit, and leaves a model alive.
pub(super) fn carry_over(before: &[ModelGroup], unit: &mut Unit) {
    for group in &mut unit.models {
        group.slain = Whole::clamped(group.slain.get().min(group.count.get()));
    }
    for old in before.iter().filter(|old| old.slain.get() + old.hurt.get() > 0) {
        let is_namesake = |group: &ModelGroup| (&group.name, &group.datasheet) == (&old.name, &old.datasheet);
        let slain =
            |groups: &[ModelGroup]| groups.iter().filter(|it| is_namesake(it)).map(|it| it.slain.get()).sum::<u32>();
        let mut owed = slain(before).saturating_sub(slain(&unit.models));
        let mut namesakes: Vec<&mut ModelGroup> = unit.models.iter_mut().filter(|it| is_namesake(it)).collect();
        for group in &mut namesakes {
            let more = owed.min(group.count.get() - group.slain.get());
            (group.slain, owed) = (Whole::clamped(group.slain.get() + more), owed - more);
        }
        namesakes.retain(|group| group.slain.get() < group.count.get());
        if namesakes.iter().all(|group| group.hurt.get() == 0) {
            namesakes.iter_mut().take(1).for_each(|group| group.hurt = old.hurt);
        }
    }
    let is_gone = |group: &ModelGroup| group.slain.get() == group.count.get();
    if unit.models.iter().all(is_gone)
        && let Some(last) = unit.models.last_mut()
    {
        last.slain = Whole::clamped(last.count.get() - 1);
    }
    let mut left = 0;
    for group in &mut unit.models {
        group.hurt = Whole::clamped(if is_gone(group) { 0 } else { group.hurt.get().min(group.wounds.get() - 1) });
        left += (group.count.get() - group.slain.get()) * group.wounds.get() - group.hurt.get();
    }
    unit.wounds_lost = Whole::clamped(unit.wounds_lost.get().min(left.saturating_sub(1)));
}
