//! Where a refused value is, in the player's own names.

use std::rc::Rc;

use attrition::{InputError, Scenario};
use serde_json::Value;
use yew::prelude::*;

use super::alert;
use crate::format::{capitalised, name};

/// The scenario on screen, for the context. It compares by identity.
#[derive(Clone)]
pub struct OnScreen(pub Rc<Scenario>);

impl PartialEq for OnScreen {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct RefusalProps {
    pub error: InputError,
}

#[component]
pub(super) fn Refusal(RefusalProps { error }: &RefusalProps) -> Html {
    let scenario = use_context::<OnScreen>().and_then(|it| serde_json::from_str(&it.0.to_json()).ok());
    alert(&format!("No answer: {}.{}", error.message, directions(&scenario.unwrap_or_default(), &error.field)))
}

/// " See Damage of Gun, in Guards." A list, and an item without a name, mean nothing to a player and are left out.
fn directions(scenario: &Value, path: &str) -> String {
    let (mut value, mut names, mut field) = (scenario, Vec::new(), None);
    for step in path.split(['.', '[']).filter(|step| !step.is_empty()) {
        let index = step.strip_suffix(']').and_then(|index| index.parse::<usize>().ok());
        value = index.map_or(&value[step], |index| &value[index]);
        names.extend(value["name"].as_str().filter(|text| !text.trim().is_empty()).map(name));
        field = (index.is_none() && !value.is_array()).then(|| capitalised(&step.replace('_', " ")));
    }
    let holder = match &names[..] {
        [] => None,
        [only] => Some(only.clone()),
        [outer, .., inner] => Some(format!("{inner}, in {outer}")),
    };
    let place = field.into_iter().chain(holder).collect::<Vec<_>>().join(" of ");
    if place.is_empty() { place } else { format!(" See {place}.") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_becomes_names() {
        let guards = serde_json::json!({"name": "Guards", "models": [{"weapons": [{"name": "Gun", "damage": 101}]}]});
        let scenario = serde_json::json!({"units": [guards], "forbidden": [[0, 1]]});
        let paths = ["units[0].models[0].weapons[0].damage", "units[0].models", "forbidden[0]", "max_rounds", ""];
        let said = [" See Damage of Gun, in Guards.", " See Guards.", "", " See Max rounds.", ""];
        assert_eq!(paths.map(|path| directions(&scenario, path)), said);
    }
}
