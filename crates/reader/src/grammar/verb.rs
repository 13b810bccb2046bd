//! Orders to change a roll or a characteristic: add, improve, re-roll, ignore.

use winnow::{
    Parser,
    combinator::{alt, opt, preceded, separated, terminated},
};

use super::{
    attack::attacks,
    grant::{Changes, plain},
    noun::{bare_noun, noun},
    phrase::{Input, Parsed, dice, eat, ensure, first, is_next, maybe, need, number, one_of, say, target},
    stat::{characteristics, roll, rolls, value},
};
use crate::syntax::{Change, Clause, Deed, Head, Stat};

/// The deed, after the clause that names what it changes, if the words do.
pub fn done(holder: Option<Clause>, changes: Changes) -> Vec<Clause> {
    holder.into_iter().chain([Clause::Do(Deed { changes, ..Deed::default() })]).collect()
}

pub fn order(input: &mut Input) -> Parsed<Vec<Clause>> {
    eat(input, "[you] (can|must) [also]|you|also");
    first(
        input,
        [add, improve, is_improved, set, multiply, single_dice, reroll, ignore, critical, set_die, set_rolled_die],
    )
}

/// Words for the attacks that are already being spoken of.
pub const SAME_ATTACKS: &str = "(that|the|those|such) [ranged|melee] (attack*|weapon*) [profiles]";

/// What follows "of" or comes before "'s". It is none where it points back.
fn holder(input: &mut Input) -> Parsed<Option<Clause>> {
    let (arms, unit) = (attacks.map(|attacks| Some(Clause::Of(attacks))), noun.map(|unit| Some(Clause::About(unit))));
    alt((arms, say(SAME_ATTACKS).value(None), unit)).parse_next(input)
}

/// "The Strength and Damage of that attack", "this model's Toughness", "Charge rolls made for it".
fn quantities(input: &mut Input) -> Parsed<(Vec<Stat>, Option<Clause>)> {
    let owner = alt((
        say("that attack 's").value(None),
        say("its").value(Some(Head::It.into())),
        terminated(bare_noun, say("'s")).map(Some),
    ));
    let possessed = (owner, characteristics).map(|(owner, stats)| (stats, owner.map(Clause::About)));
    let rolled = (rolls, made_for);
    let listed = (preceded(say("[the]"), characteristics), opt(preceded(say("of"), holder)).map(Option::flatten));
    alt((rolled, possessed, listed)).parse_next(input)
}

fn made_for(input: &mut Input) -> Parsed<Option<Clause>> {
    opt(preceded(say("[made|taken] for"), holder)).map(Option::flatten).parse_next(input)
}

fn shifted((stats, holder): (Vec<Stat>, Option<Clause>), amount: i16) -> Vec<Clause> {
    done(holder, plain(stats.into_iter().map(|stat| Change::Shift(stat, amount))))
}

fn add(input: &mut Input) -> Parsed<Vec<Clause>> {
    let sign = one_of(input, &[("add [a additional]", 1), ("subtract", -1)])?;
    if maybe(input, (dice, say("to this (model|unit) 's move"))).is_some() {
        return Ok(vec![Change::Nothing.into()]);
    }
    let amount = terminated(number, say("to|from")).parse_next(input)?;
    let mut changed = quantities(input)?;
    // More is worse for these, and texts do not agree on what adding to them means.
    ensure(!changed.0.iter().any(|stat| matches!(stat, Stat::Save | Stat::BallisticSkill | Stat::WeaponSkill)))?;
    // In "add 2 to the Attacks and add 1 to the Damage of its weapons", the holder comes last.
    let mut later = Vec::new();
    if changed.1.is_none()
        && let Some((more, (stats, holder))) = maybe(
            input,
            (
                preceded(say("and add"), number),
                preceded(say("to"), quantities).verify(|(_, holder)| matches!(holder, Some(Clause::Of(_)))),
            ),
        )
    {
        changed.1 = holder;
        later = shifted((stats, None), more.into());
    }
    let mut clauses = shifted(changed, sign * i16::from(amount));
    if let (Some(Clause::Do(deed)), Some(Clause::Do(more))) = (clauses.last_mut(), later.pop()) {
        deed.changes.extend(more.changes);
    }
    Ok(clauses)
}

fn improve(input: &mut Input) -> Parsed<Vec<Clause>> {
    let sign = one_of(input, &[("improve|increase", 1), ("worsen|reduce", -1)])?;
    let (changed, amount) = (quantities, preceded(say("by"), number)).parse_next(input)?;
    Ok(shifted(changed, sign * i16::from(amount)))
}

fn is_improved(input: &mut Input) -> Parsed<Vec<Clause>> {
    let changed = quantities(input)?;
    let sign = one_of(input, &[("(is|are) improved by", 1), ("(is|are) worsened by", -1)])?;
    Ok(shifted(changed, sign * i16::from(number(input)?)))
}

fn set(input: &mut Input) -> Parsed<Vec<Clause>> {
    let ((stats, holder), value) =
        (preceded(say("change"), quantities), preceded(say("to"), value)).parse_next(input)?;
    Ok(done(holder, plain(stats.into_iter().map(|stat| Change::Set(stat, value.clone())))))
}

fn multiply(input: &mut Input) -> Parsed<Vec<Clause>> {
    let factor = one_of(input, &[("halve", None), ("double", Some(2)), ("triple", Some(3))])?;
    let (stats, holder) = quantities(input)?;
    let change = |stat| match (stat, factor) {
        (Stat::Idle, _) => Ok(Change::Nothing),
        (Stat::Damage, None) => Ok(Change::HalveDamage),
        (Stat::Attacks, None) => Ok(Change::Gain("Half Attacks".into())),
        (Stat::Attacks | Stat::Strength, Some(factor)) => Ok(Change::Gain(format!("{stat:?} times {factor}"))),
        _ => Err(winnow::error::EmptyError),
    };
    Ok(done(holder, plain(stats.into_iter().map(change).collect::<Parsed<Vec<_>>>()?)))
}

fn reroll(input: &mut Input) -> Parsed<Vec<Clause>> {
    need(input, "re-roll")?;
    if eat(input, "the dice to determine the number of attacks [made]") {
        return Ok(vec![Change::Gain("Re-roll attacks".into()).into()]);
    }
    let item = |input: &mut Input| {
        let (single, failed) = (eat(input, "a"), eat(input, "failed"));
        let stats = rolls(input)?;
        let ones = eat(input, "of 1");
        ensure(ones || !single)?;
        let change = |stat| {
            let name = match stat {
                Stat::Idle => return Ok(Change::Nothing),
                Stat::Hit => "hits",
                Stat::Wound => "wounds",
                Stat::Damage => "damage",
                Stat::Charge => "charge",
                Stat::Hazard => "hazard rolls",
                Stat::SaveRoll if ones || failed => "saves",
                _ => return Err(winnow::error::EmptyError),
            };
            let (failed, ones) = (if failed { "failed " } else { "" }, if ones { " of 1" } else { "" });
            Ok(Change::Gain(format!("Re-roll {failed}{name}{ones}")))
        };
        stats.into_iter().map(change).collect::<Parsed<Vec<_>>>()
    };
    let changes: Vec<Vec<Change>> =
        separated(1..=3, item, say("(, and|,|and) [[you can] re-roll]")).parse_next(input)?;
    let holder = if eat(input, "for that attack") { None } else { made_for(input)? };
    Ok(done(holder, plain(changes.concat())))
}

/// "One Hit roll, one Wound roll or one Damage roll": the rolls, and whether only one of them is taken.
fn single_rolls(input: &mut Input) -> Parsed<(Vec<&'static str>, bool)> {
    let name = |input: &mut Input| match terminated(preceded(say("[one|a]"), roll), say("roll")).parse_next(input)? {
        Stat::Hit => Ok("hit"),
        Stat::Wound => Ok("wound"),
        Stat::Damage => Ok("damage"),
        Stat::SaveRoll => Ok("save"),
        _ => Err(winnow::error::EmptyError),
    };
    let (mut names, mut either) = (vec![name(input)?], false);
    let link = |input: &mut Input| one_of(input, &[("[,] or", true), (", and|,|and|. [•]|•", false)]);
    while let Some((is_or, (), next)) = maybe(input, (link, say("[[you can] re-roll]"), name)) {
        either |= is_or;
        names.push(next);
    }
    Ok((names, either))
}

fn or_list(names: &[&str]) -> String {
    match names {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} or {last}", earlier.join(", ")),
        _ => names.concat(),
    }
}

fn single_dice(input: &mut Input) -> Parsed<Vec<Clause>> {
    need(input, "re-roll [: [•]]")?;
    ensure(is_next(input, "one"))?;
    let (names, either) = single_rolls(input)?;
    let holder = made_for(input)?;
    eat(input, "when resolving (those|its) attacks");
    let dice = if either { vec![or_list(&names)] } else { names.into_iter().map(str::to_owned).collect() };
    Ok(done(holder, plain(dice.iter().map(|name| Change::OneDie(format!("Single re-roll of {name}"))))))
}

fn set_die(input: &mut Input) -> Parsed<Vec<Clause>> {
    let (names, either) = preceded(say("change [the result of]"), single_rolls).parse_next(input)?;
    let holder = terminated(made_for, say("to a unmodified 6")).parse_next(input)?;
    ensure(either || names.len() == 1)?;
    Ok(done(holder, plain([Change::OneDie(format!("Set one {} to 6", or_list(&names)))])))
}

fn ignore(input: &mut Input) -> Parsed<Vec<Clause>> {
    need(input, "ignore modifiers to [the following|this unit 's] [:] [•]")?;
    let item = |input: &mut Input| {
        eat(input, "[all] [modifiers] to");
        let owned =
            preceded(say("[that attack 's|that model 's|this (model|unit) 's|that unit 's|its|the]"), characteristics);
        let stats = alt((rolls, owned)).parse_next(input)?;
        eat(input, "of that (weapon|attack)|made for it");
        Ok(stats)
    };
    let stats: Vec<Vec<Stat>> = separated(1..=6, item, say("(, and|,|and|or|;|.) [•]|•")).parse_next(input)?;
    let stats = stats.concat();
    let has = |stat| stats.contains(&stat);
    let gain =
        |name: &str, limit: &[&str]| (Change::Gain(name.into()), limit.iter().map(|&limit| limit.into()).collect());
    let mut changes = plain([Change::Nothing]);
    for stat in &stats {
        changes.extend(match (stat, has(Stat::BallisticSkill), has(Stat::WeaponSkill)) {
            (Stat::Hit, false, false) => vec![gain("Ignore hit roll modifiers", &[])],
            (Stat::Hit, true, true) => vec![gain("Ignore hit modifiers", &[])],
            (Stat::Hit, guns, _) => {
                let (with_skill, without) = if guns { ("ranged", "melee") } else { ("melee", "ranged") };
                vec![gain("Ignore hit modifiers", &[with_skill]), gain("Ignore hit roll modifiers", &[without])]
            }
            (Stat::Wound, ..) => vec![gain("Ignore wound modifiers", &[])],
            (Stat::Charge, ..) => vec![gain("Ignore charge modifiers", &[])],
            (Stat::BallisticSkill | Stat::WeaponSkill, ..) if has(Stat::Hit) => Vec::new(),
            (Stat::Idle, ..) => Vec::new(),
            _ => return Err(winnow::error::EmptyError),
        });
    }
    Ok(done(None, changes))
}

/// "A successful unmodified Hit roll of 5+ scores a Critical Hit".
fn critical(input: &mut Input) -> Parsed<Vec<Clause>> {
    if eat(input, "on a critical wound , improve the ap of that attack by") {
        return Ok(vec![Change::Gain(format!("Critical wounds improve AP by {}", number(input)?)).into()]);
    }
    let passive = eat(input, "a critical (hit|wound) is scored on");
    need(input, "a|any|each|every")?;
    let successful = eat(input, "successful");
    let unmodified = eat(input, "unmodified");
    let name = one_of(input, &[("hit roll", "hits"), ("wound roll", "wounds")])?;
    let face = maybe(input, preceded(say("of"), target));
    ensure(if face.is_some() { unmodified } else { successful })?;
    let verb = if name == "hits" { "(scores|is) a critical hit" } else { "(scores|is) a critical wound" };
    need(input, if passive { "[, instead of only a 6]" } else { verb })?;
    let kind = if successful { "Successful critical" } else { "Critical" };
    Ok(vec![Change::Gain(format!("{kind} {name} {}+", face.unwrap_or(2))).into()])
}

/// "After making a Hit roll for this model, you can change that roll to an unmodified 6".
fn set_rolled_die(input: &mut Input) -> Parsed<Vec<Clause>> {
    let (names, either) = preceded(say("after [making]"), single_rolls).parse_next(input)?;
    let holder = preceded(say("[is]"), made_for).parse_next(input)?;
    need(input, ", you can change [the result of] that roll to a unmodified 6")?;
    ensure(either || names.len() == 1)?;
    Ok(done(holder, plain([Change::OneDie(format!("Set one {} to 6", or_list(&names)))])))
}
