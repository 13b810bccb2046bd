//! The lines under a unit's heading, as rows of models and wargear.

use super::{
    Block, attach,
    line::{self, Bullet, Line},
};
use crate::import::listed::{Item, Listed, Row};

/// `first_only`: the list is in the layout where only a model's first piece of wargear has a bullet.
pub fn unit(block: &Block, first_only: bool) -> Listed {
    let head = &block.head;
    let mut unit = Listed { name: head.name.to_owned(), points: head.points, size: head.count, ..Listed::default() };
    add_wargear(&mut unit.rows, head.rest.unwrap_or_default());
    let mut lines = Vec::new();
    for line in block.body.iter().filter(|line| !attach::is_note(line)) {
        match line.rest {
            Some(wargear) if line.count.is_none() && line.mentions(&["weapon", "wargear", "selection"]) => {
                lines.push(Line { text: wargear, bullet: Bullet::Hollow, rest: None, ..line.clone() });
            }
            Some(names) if line.count.is_none() && is_rule(line) => {
                unit.rules.extend(line::parts(names).map(|part| line::item(part).name));
            }
            // The Warlord's mark, and the app's footnote on keywords.
            None if line.count.is_none() && (Item::new(line.text, 1).is_warlord() || line.mentions(&["keyword"])) => {}
            _ => lines.push(line.clone()),
        }
    }
    let kinds = are_models(&lines, first_only);
    for (line, is_model) in lines.iter().zip(kinds) {
        add_line(&mut unit.rows, line, is_model);
    }
    unit
}

fn is_rule(line: &Line) -> bool {
    let starts = ["enhancement", "verbesserung", "optimisation", "mejora", "potenziament", "allegiance", "keyword"];
    line.name == "E" || line.name.starts_with("Mark of") || line.mentions(&starts)
}

/// Whether each line is of models, where the layout alone shows it. Each depends on the line below.
fn are_models(lines: &[Line], first_only: bool) -> Vec<Option<bool>> {
    let mut answers = vec![None; lines.len()];
    for (place, line) in lines.iter().enumerate().rev() {
        let next = lines.get(place + 1);
        answers[place] = match (line.bullet, line.count) {
            (Bullet::Hollow, _) => Some(false),
            (_, Some(_)) if line.rest.is_some() => Some(true),
            (Bullet::Solid, Some(_)) if first_only => {
                let first_wargear = next.is_some_and(|next| next.bullet == Bullet::Solid && next.count.is_some());
                Some(first_wargear && answers[place + 1] == Some(false))
            }
            (Bullet::None, _) if first_only => Some(false),
            (_, Some(_)) if next.is_some_and(|next| next.bullet == Bullet::Hollow) => Some(true),
            _ => None,
        };
    }
    answers
}

fn add_line(rows: &mut Vec<Row>, line: &Line, is_model: Option<bool>) {
    let count = line.count.unwrap_or(1);
    if line::each(line.text).is_some() || is_model == Some(false) {
        return add_wargear(rows, line.text);
    }
    if is_model == Some(true) {
        rows.push(Row::Model { name: line.name.to_owned(), count, stats: None });
    } else if line.rest.is_some() {
        rows.push(Row::Either(Item::new(line.name, count)));
    } else {
        rows.extend(line::parts(line.text).map(line::item).map(Row::Either));
    }
    if let Some(wargear) = line.rest {
        // "4x Trooper: 4x Rifle, 4x Knife" gives totals, and "4x Trooper: Rifle, Knife" what each has.
        if !line::parts(wargear).all(line::is_counted) {
            rows.push(Row::Each(None));
        }
        add_wargear(rows, wargear);
    }
}

fn add_wargear(rows: &mut Vec<Row>, text: &str) {
    for mut part in line::parts(text) {
        if let Some((count, first)) = line::each(part) {
            rows.push(Row::Each(Some(count)));
            part = first;
        }
        rows.push(Row::Wargear(line::item(part)));
    }
}
