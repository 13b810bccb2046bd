//! An ability's effect tree, as the abilities of a switch.
//!
//! Conditions that the engine can test (the kind of attack, the target's keywords, leading a unit) are
//! kept. The others are the player's to judge, by turning the switch on.

use serde_json::Value;

use crate::{
    source::{items, text},
    weapon::is_modelled,
};

/// The keywords that a target can be tested for. Others in the data are marks, such as Spotted, or slips.
const TARGETS: [&str; 10] =
    ["infantry", "vehicle", "monster", "character", "fly", "titanic", "psyker", "mounted", "walker", "fortification"];

/// What the engine can make of an ability.
#[derive(Default)]
pub struct Reading {
    pub abilities: Vec<String>,
    /// Whether some of the effect is left out.
    pub partial: bool,
}

#[derive(Clone, Default)]
struct Limits {
    leading: bool,
    scope: Option<&'static str>,
    against: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Attack,
    Defence,
    Bearer,
}

/// Reads an ability. Only a `leader`'s can extend to the unit that it joins.
pub fn read(ability: &Value, leader: bool) -> Reading {
    let mut reading = Reading::default();
    reading.walk(&ability["effect"], &Limits::default(), leader);
    reading
}

impl Reading {
    fn walk(&mut self, node: &Value, limits: &Limits, leader: bool) {
        match text(&node["type"]) {
            "conditional" => {
                let mut limits = limits.clone();
                limits.narrow(&node["condition"]);
                self.walk(&node["effect"], &limits, leader);
            }
            "sequence" => items(&node["steps"]).iter().for_each(|step| self.walk(step, limits, leader)),
            // The options exclude each other, and one switch holds one.
            "choice" => {
                self.partial = true;
                self.walk(&node["options"][0], limits, leader);
            }
            "designate-target" if node["applies"]["to"] == "attackers-of-target" => {
                let mut effect = node["applies"]["effect"].clone();
                effect["target"] = "unit".into();
                self.walk(&effect, limits, leader);
            }
            _ => match spellings(node) {
                Some((role, spellings)) => {
                    let leading = leader && limits.leading && node["target"] != "self";
                    for spelling in spellings {
                        self.add(limits.apply(&spelling, role, &node["modifier"], leading));
                    }
                }
                None => self.partial = true,
            },
        }
    }

    /// "+1, or +2 if…" arrives as two steps. Only the first is kept, since they do not add up.
    fn add(&mut self, ability: String) {
        let kind = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
        match self.abilities.iter().find(|known| kind(known) == kind(&ability)) {
            Some(known) => self.partial |= *known != ability,
            None => self.abilities.push(ability),
        }
    }
}

impl Limits {
    fn narrow(&mut self, condition: &Value) {
        let parameters = &condition["parameters"];
        if condition["operator"] == "and" {
            for operand in items(&condition["operands"]) {
                self.narrow(operand);
            }
        } else if let Some(keywords) = target_keywords(condition) {
            self.against = Some(match &self.against {
                Some(known) if known.starts_with("non-") && keywords.starts_with("non-") => {
                    format!("{known}/{keywords}")
                }
                _ => keywords,
            });
        } else if condition["negated"] != true {
            self.leading |= ["is-attached", "model-is-leader"].contains(&text(&condition["type"]));
            self.scope = scope(&parameters["phase"]).or(scope(&parameters["attack_type"])).or(self.scope);
        }
    }

    fn apply(&self, spelling: &str, role: Role, modifier: &Value, leading: bool) -> String {
        let own_scope = ["attack_type", "weapon_type", "context"].iter().find_map(|field| scope(&modifier[field]));
        let scope = own_scope.or(self.scope).filter(|_| role != Role::Bearer && !spelling.contains(':'));
        let against = self.against.as_deref().filter(|_| role == Role::Attack);
        let parts = [leading.then_some("Leading"), Some(spelling), scope, against];
        parts.into_iter().flatten().collect::<Vec<_>>().join(": ")
    }
}

fn scope(word: &Value) -> Option<&'static str> {
    match text(word) {
        "shooting" | "ranged" => Some("ranged"),
        "fight" | "melee" => Some("melee"),
        _ => None,
    }
}

fn target_keywords(condition: &Value) -> Option<String> {
    let operands = || items(&condition["operands"]).iter().map(target_keywords).collect::<Option<Vec<_>>>();
    let plain = |names: Vec<String>| Some(names.join("/")).filter(|names| !names.contains("non-"));
    match text(&condition["operator"]) {
        "or" => plain(operands()?),
        "not" => Some(format!("non-{}", plain(operands()?)?)),
        _ => {
            let keyword = text(&condition["parameters"]["keyword"]).to_lowercase();
            let known = condition["type"] == "target-has-keyword" && TARGETS.contains(&keyword.as_str());
            known.then(|| if condition["negated"] == true { format!("non-{keyword}") } else { keyword })
        }
    }
}

/// The engine's words for one effect, if it has any.
fn spellings(node: &Value) -> Option<(Role, Vec<String>)> {
    let modifier = &node["modifier"];
    let incoming = match text(&node["target"]) {
        "attacker" => true,
        "unit" | "self" | "bearer" | "friendly-within-aura" | "" => modifier["incoming"] == true,
        _ => return None,
    };
    let for_some_weapons = ["weapon_name", "weapon_keyword"].iter().any(|field| !modifier[field].is_null());
    if for_some_weapons || modifier["context"] == "overwatch" {
        return None;
    }
    let one = |role, spelling: String| Some((role, vec![spelling]));
    let threshold = modifier["invuln_sv"].as_u64().or(modifier["threshold"].as_u64());
    match (text(&node["type"]), incoming) {
        ("re-roll", false) => one(Role::Attack, reroll(modifier)?),
        ("roll-modifier", _) => roll(modifier, incoming).and_then(|(role, spelling)| one(role, spelling)),
        ("stat-modifier", _) => stat(modifier, incoming).and_then(|(role, spelling)| one(role, spelling)),
        ("keyword-grant", false) => {
            let keywords: Vec<String> =
                items(&modifier["keywords"]).iter().map(|it| text(it).replace('-', " ")).collect();
            (!keywords.is_empty() && keywords.iter().all(|it| is_modelled(it))).then_some((Role::Attack, keywords))
        }
        ("feel-no-pain", false) => {
            let scopes: &[&str] = match text(&modifier["scope"]) {
                "" | "all" => &[""],
                "psychic" => &[": psychic"],
                "mortal" => &[": mortal wounds"],
                _ => &[": psychic", ": mortal wounds"],
            };
            let roll = threshold?;
            Some((Role::Defence, scopes.iter().map(|scope| format!("Feel No Pain {roll}+{scope}")).collect()))
        }
        ("invulnerable-save", false) => one(Role::Defence, format!("Invulnerable {}+", threshold?)),
        ("damage-reduction", false) => match &modifier["reduction"] {
            half if half == "half" => one(Role::Defence, "Half damage taken".into()),
            amount => one(Role::Defence, format!("-{} damage taken", amount.as_u64()?)),
        },
        ("fight-first", false) => one(Role::Bearer, "Fights First".into()),
        _ => None,
    }
}

fn reroll(modifier: &Value) -> Option<String> {
    let once = !modifier["uses"].is_null() || !modifier["count"].is_null();
    match (text(&modifier["roll"]), text(&modifier["subset"])) {
        (roll @ ("hit" | "wound" | "damage"), _) if once => Some(format!("Re-roll one {roll}")),
        (roll @ ("hit" | "wound"), "ones") => Some(format!("Re-roll {roll}s of 1")),
        // The data has no other way to write "you can re-roll the Hit roll".
        (roll @ ("hit" | "wound"), "all-failures") => Some(format!("Re-roll {roll}s")),
        ("damage", "all-failures") => Some("Re-roll damage".into()),
        _ => None,
    }
}

fn change(modifier: &Value) -> Option<i64> {
    let value = modifier["value"].as_i64()?;
    match text(&modifier["operation"]) {
        "add" | "improve" => Some(value),
        "subtract" | "worsen" => Some(-value),
        _ => None,
    }
}

fn roll(modifier: &Value, incoming: bool) -> Option<(Role, String)> {
    let roll = Some(text(&modifier["roll"])).filter(|roll| ["hit", "wound"].contains(roll))?;
    let critical = if modifier["operation"] == "crit-on" { &modifier["value"] } else { &modifier["critical_on"] };
    if let Some(face @ 2..=6) = critical.as_u64().filter(|_| !incoming) {
        return Some((Role::Attack, format!("Critical {roll}s {face}+")));
    }
    // A penalty on "the unit" is, in this data, one that it puts on an enemy: whose roll it changes is unknown.
    match (change(modifier)?, incoming) {
        (bonus @ 1.., false) => Some((Role::Attack, format!("+{bonus} to {roll}"))),
        (penalty @ ..=-1, true) => {
            Some((Role::Defence, format!("{penalty} to be {}", if roll == "hit" { "hit" } else { "wounded" })))
        }
        _ => None,
    }
}

fn stat(modifier: &Value, incoming: bool) -> Option<(Role, String)> {
    let (change, improves) = (change(modifier)?, modifier["operation"] == "improve");
    Some(match (text(&modifier["stat"]), incoming) {
        ("A", false) if change > 0 => (Role::Attack, format!("+{change} Attacks")),
        ("S", false) if change > 0 => (Role::Attack, format!("+{change} Strength")),
        ("D", false) if change > 0 => (Role::Attack, format!("+{change} Damage")),
        ("T", false) if change > 0 => (Role::Defence, format!("+{change} Toughness")),
        ("AP", false) if change < 0 || improves => (Role::Attack, format!("Improve AP by {}", change.abs())),
        ("AP", true) => (Role::Defence, format!("Worsen AP by {}", change.abs())),
        ("BS" | "WS", false) if improves => {
            let scope = if modifier["stat"] == "BS" { "ranged" } else { "melee" };
            (Role::Attack, format!("Improve skill by {change}: {scope}"))
        }
        _ => return None,
    })
}
