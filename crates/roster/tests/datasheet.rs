//! Ready units, and the changes that a datasheet offers.

use attrition::wh40k::{Army, Points, Toughness, army::Attachment};
use attrition_roster::{Catalogue, Query, Swap, Wargear, attached_leaders, weapons_held};

use crate::{loadout, spelt, tinkers};

#[test]
fn a_picked_unit_has_its_default_weapons_price_and_rules() {
    let unit = tinkers().datasheets[0].unit(None);
    assert_eq!(loadout(&unit), ["4 Lamplighter W1: Rivet gun, Wrench", "1 Foreman W2: Spark pistol, Wrench"]);
    assert_eq!(unit.points, Some(Points::clamped(70)));
    assert_eq!((unit.switches[0].name.as_str(), unit.switches[0].on), ("Night Shift", true));
    assert_eq!(unit.unmodelled, ["Tea Break"]);
}

#[test]
fn resizing_keeps_swaps_edits_and_the_leader() {
    let faction = tinkers();
    let (squad, leader) = (&faction.datasheets[0], &faction.datasheets[1]);
    let mut unit = squad.unit(None);
    let kettle = &squad.wargear[3];
    squad.swap(&mut unit, &Swap { group: 0, models: 1, remove: Some("Rivet gun"), add: kettle });
    assert_eq!(weapons_held(&unit.models[1]), ["Brass kettle", "Wrench"]);
    unit.models[0].toughness = Toughness::clamped(7);
    unit.attach(leader.unit(None));
    let small = unit.clone();

    squad.resize(&mut unit, 10);
    let counts: Vec<u32> = unit.models.iter().map(|group| group.count.get()).collect();
    assert_eq!(counts, [7, 1, 2, 1]);
    assert_eq!((unit.points, unit.models[0].toughness.get()), (Some(Points::clamped(130 + 55)), 7));
    squad.resize(&mut unit, 5);
    assert_eq!(unit, small);
}

#[test]
fn a_shield_adds_a_wound_to_its_bearers_only() {
    let squad = &tinkers().datasheets[0];
    let mut unit = squad.unit(None);
    squad.swap(&mut unit, &Swap { group: 0, models: 3, remove: None, add: &squad.wargear[4] });
    let expected = ["1 Lamplighter W1: Rivet gun, Wrench", "3 Lamplighter W2: Rivet gun, Wrench"];
    assert_eq!(loadout(&unit)[..2], expected);
}

#[test]
fn wargear_counts_once_and_takes_its_effects_away_with_it() {
    let squad = &tinkers().datasheets[0];
    let (plain, nothing) = (squad.unit(None), Wargear::default());
    let mut unit = plain.clone();
    for add in [4, 4, 5].map(|place| &squad.wargear[place]) {
        squad.swap(&mut unit, &Swap { group: 0, models: 4, remove: None, add });
    }
    let group = &unit.models[0];
    let held: Vec<String> = squad.held(group).into_iter().map(|it| format!("{} {}", it.copies, it.name)).collect();
    assert_eq!(held, ["1 Rivet gun", "1 Wrench", "2 Dustbin lid", "1 Umbrella"]);
    assert_eq!((group.wounds.get(), spelt(&group.switches[0].abilities)), (2, spelt(&["Invulnerable 5+"])));
    assert_eq!(unit.points, Some(Points::clamped(70 + 4 * 5)));
    for name in ["Dustbin lid", "Umbrella", "Dustbin lid"] {
        squad.swap(&mut unit, &Swap { group: 0, models: 4, remove: Some(name), add: &nothing });
    }
    assert_eq!(unit, plain);
}

#[test]
fn a_leader_keeps_its_own_rules_and_can_leave_again() {
    let faction = tinkers();
    let alone = faction.datasheets[0].unit(None);
    let mut unit = alone.clone();
    unit.attach(faction.datasheets[1].unit(None));
    unit.validate().unwrap();
    let leader = &unit.models[2];
    assert!(leader.character && unit.abilities.is_empty());
    assert_eq!(spelt(&leader.abilities), ["Feel No Pain 5+"]);
    assert_eq!(spelt(&leader.switches[0].abilities), ["Leading: Lethal Hits"]);
    assert_eq!(attached_leaders(&unit), ["tinkers/guildmaster"]);
    Catalogue::new([&faction]).detach(&mut unit, &faction.datasheets[1]);
    assert_eq!(unit, alone);
}

#[test]
fn an_army_fields_a_led_unit_as_one() {
    let mut army = Army { units: tinkers().units().collect(), ..Army::default() };
    army.attach(1, Some(0));
    let names = |army: &Army| army.fielded().unwrap().into_iter().map(|unit| unit.name).collect::<Vec<_>>();
    assert_eq!(names(&army), ["Lamplighter Squad + Guildmaster", "Steam Wagon"]);
    army.attach(1, Some(2));
    army.remove(0);
    assert_eq!(names(&army), ["Steam Wagon + Guildmaster"]);
    for (leader, bodyguard) in [(0, 0), (1, 0), (5, 1), (1, 5)] {
        let mut army = army.clone();
        army.attachments.push(Attachment { leader, bodyguard });
        assert!(army.fielded().unwrap_err().field.starts_with("attachments["));
    }
}

#[test]
fn search_forgives_case_punctuation_and_slips() {
    let distance = |typed| Query::new(typed, "Tinkers").distance("Kâhl’s Lamp-lighter Squad");
    for typed in ["KAHLS", "lamp lighters", "lamplighter", "ligther", "squad lam", "tinker squad", "sqaud"] {
        assert!(distance(typed).is_some(), "{typed}");
    }
    assert!(distance("lighter") < distance("light") && distance("light") < distance("ligther"));
    assert_eq!([distance("wagon"), distance("lamp wagon"), distance("sad")], [None; 3]);
}
