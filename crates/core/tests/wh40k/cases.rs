//! The case files in `tests/cases`, whose answers come from a separate implementation.

use serde_json::Value;

use crate::solve;

/// The first place where `got` departs from `wanted`, which may leave out fields and trailing zeros.
fn difference(wanted: &Value, got: &Value, at: &str) -> Option<String> {
    match wanted {
        Value::Object(fields) => {
            fields.iter().find_map(|(key, field)| difference(field, &got[key], &format!("{at}/{key}")))
        }
        Value::Array(items) => {
            let Some(got) = got.as_array() else { return Some(format!("{at} is missing")) };
            if items.iter().all(Value::is_array) && items.len() != got.len() {
                return Some(format!("{at} has {} rows, not {}", got.len(), items.len()));
            }
            let mut items = items.iter().enumerate();
            items.find_map(|(index, item)| {
                difference(item, got.get(index).unwrap_or(&0.into()), &format!("{at}/{index}"))
            })
        }
        _ => {
            let numbers = wanted.as_f64().zip(got.as_f64());
            let close = numbers.is_some_and(|(wanted, got)| (wanted - got).abs() <= 1e-9 * wanted.abs().max(1.0));
            (!close).then(|| format!("{at} is {got}, not {wanted}"))
        }
    }
}

fn fault(case: &Value) -> Option<String> {
    match (solve::<Value>(&case["scenario"]), case["error"].as_str()) {
        (Ok(result), None) => difference(&case["expect"], &result, ""),
        (Err(error), Some(word)) if error.to_string().to_lowercase().contains(&word.to_lowercase()) => None,
        (Err(error), _) => Some(format!("refused: {error}")),
        (Ok(_), Some(word)) => Some(format!("no refusal that names {word}")),
    }
}

#[track_caller]
fn passes(file: &str) {
    let cases =
        std::fs::read_to_string(format!("{}/../../tests/cases/{file}.jsonl", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let cases: Vec<Value> = cases.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let faults: Vec<String> =
        cases.iter().filter_map(|case| Some(format!("{}: {}", case["name"], fault(case)?))).collect();
    assert!(!cases.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn simple_rules() {
    passes("simple");
}

#[test]
fn attacks() {
    passes("attack");
}

#[test]
fn duels() {
    passes("duel");
}

#[test]
fn charges_and_split_fire() {
    passes("activation");
}

#[test]
fn firing_orders() {
    passes("orders");
}

#[test]
fn conditions() {
    passes("conditions");
}

#[test]
fn input() {
    passes("input");
}

#[test]
fn armies() {
    passes("armies");
}

#[test]
fn other_systems() {
    passes("systems");
}
