//! Detachments, offers and an army's rules, on the invented faction.

use attrition::wh40k::{Army, Phase, Points, RuleKind, Switch, Toughness, Unit};
use attrition_roster::{Catalogue, Faction, Unfit};
use serde_json::json;

use crate::{import, loadout, spelt, tinkers};

const APP: &str = include_str!("fixtures/app.txt");

fn names(names: &[&str]) -> Vec<String> {
    spelt(names)
}

/// Each switch's name, with a tick if it is on.
fn ticks<'a>(switches: impl IntoIterator<Item = &'a Switch>) -> Vec<String> {
    switches.into_iter().map(|switch| format!("{}{}", switch.name, if switch.on { " ✓" } else { "" })).collect()
}

fn led(faction: &Faction) -> Unit {
    let mut unit = faction.datasheets[0].unit(None);
    unit.attach(faction.datasheets[1].unit(None));
    unit
}

#[test]
fn a_detachments_rules_follow_the_units_keywords() {
    let faction = tinkers();
    let (catalogue, plain) = (Catalogue::new([&faction]), faction.datasheets[0].unit(None));
    let mut unit = plain.clone();
    catalogue.set_detachments(&mut unit, &names(&["guild muster", "Pots and Pans", "Nonesuch"]));
    assert_eq!(unit.detachments, ["Guild Muster", "Pots and Pans"]);
    assert_eq!(
        (ticks(&unit.switches), &unit.unmodelled),
        (names(&["Night Shift ✓"]), &names(&["Tea Break", "Clatter"]))
    );
    catalogue.attach(&mut unit, faction.datasheets[1].unit(None));
    assert_eq!(ticks(&unit.switches), ["Night Shift ✓", "Union Rates ✓"]);
    assert_eq!(spelt(&unit.switches[0].abilities), ["Bodyguard: Re-roll hits of 1"]);
    unit.switches[1].on = false;
    catalogue.set_detachments(&mut unit, &names(&["Guild Muster"]));
    assert_eq!(ticks(&unit.switches), ["Night Shift ✓", "Union Rates"]);
    catalogue.detach(&mut unit, &faction.datasheets[1]);
    assert_eq!(unit, Unit { detachments: names(&["Guild Muster"]), ..plain });
}

#[test]
fn offers_are_taken_and_go_with_their_detachment() {
    let faction = tinkers();
    let (catalogue, mut unit) = (Catalogue::new([&faction]), led(&faction));
    catalogue.set_detachments(&mut unit, &names(&["Guild Muster"]));
    let offers = catalogue.offers(&unit, &unit.detachments);
    let [stratagem, watch] = &offers[..] else { panic!("{offers:?}") };
    assert_eq!((stratagem.cp.unwrap().get(), stratagem.phase), (1, Phase::Fight));
    assert!(!stratagem.is_taken(&unit) && !watch.is_taken(&unit));
    // Taking something twice pays for it once.
    for offer in [stratagem, watch, stratagem, watch] {
        catalogue.take(&mut unit, offer).unwrap();
    }
    assert_eq!(ticks(&unit.switches[2..]), ["Down Tools ✓", "Down Tools: riot"]);
    assert_eq!(ticks(&unit.models[2].switches), ["Overtime ✓", "Gold Watch ✓"]);
    assert_eq!((unit.models[2].wounds.get(), unit.points), (6, Some(Points::clamped(70 + 55 + 10))));
    assert!(catalogue.offers(&unit, &unit.detachments).iter().all(|offer| offer.is_taken(&unit)));
    let mut left = unit.clone();
    catalogue.detach(&mut left, &faction.datasheets[1]);
    assert_eq!(left.points, Some(Points::clamped(70)));
    catalogue.set_detachments(&mut unit, &[]);
    assert_eq!(unit, led(&faction));
}

#[test]
fn an_enhancement_needs_a_character_who_has_none() {
    let faction = tinkers();
    let (catalogue, watch) = (Catalogue::new([&faction]), &faction.detachments[0].enhancements[0]);
    let [mut squad, mut master] = [0, 1].map(|place| faction.datasheets[place].unit(None));
    let mut hero = master.clone();
    hero.keywords.push("Epic Hero".parse().unwrap());
    assert_eq!(catalogue.give_enhancement(&mut squad, watch), Err(Unfit::NoCharacter));
    assert_eq!(catalogue.give_enhancement(&mut hero, watch), Err(Unfit::EpicHero));
    assert_eq!([(); 2].map(|()| catalogue.give_enhancement(&mut master, watch)), [Ok(()), Err(Unfit::HasOne)]);
}

#[test]
fn a_gift_is_offered_to_those_who_can_receive_it() {
    let faction = tinkers();
    let (catalogue, mut wagon) = (Catalogue::new([&faction]), faction.datasheets[2].unit(None));
    let offers = catalogue.offers(&wagon, &[]);
    let [gift] = &offers[..] else { panic!("{offers:?}") };
    assert_eq!(
        (gift.from.as_deref(), gift.needs.as_deref()),
        (Some("Guildmaster"), Some("Is it near enough to Guildmaster?"))
    );
    catalogue.take(&mut wagon, gift).unwrap();
    assert_eq!(ticks(&wagon.switches), ["Oil Can ✓"]);
    catalogue.give_up(&mut wagon, gift);
    assert_eq!((wagon.switches, catalogue.offers(&led(&faction), &[])), (vec![], vec![]));
}

#[test]
fn an_armys_rules_follow_its_units_and_keep_the_players_choices() {
    let faction = tinkers();
    let catalogue = Catalogue::new([&faction]);
    let own = Switch { name: "Lucky Dice".into(), kind: Some(RuleKind::Own), on: true, ..Switch::default() };
    let mut army = Army { units: faction.units().collect(), switches: vec![own], ..Army::default() };
    catalogue.set_army(&mut army, "tinkers", &names(&["Guild Muster"]));
    assert_eq!(ticks(&army.switches), ["Union Rates ✓", "Down Tools", "Down Tools: riot", "Oil Can", "Lucky Dice ✓"]);
    assert_eq!(
        (spelt(&army.switches[3].only), army.switches[3].from.as_deref()),
        (names(&["Vehicle"]), Some("Guildmaster"))
    );
    army.switches[1].on = true;
    army.remove(1);
    catalogue.refresh_army(&mut army);
    assert_eq!(ticks(&army.switches), ["Union Rates ✓", "Down Tools ✓", "Down Tools: riot", "Lucky Dice ✓"]);
    catalogue.set_army(&mut army, "tinkers", &names(&["Pots and Pans"]));
    assert_eq!(
        (ticks(&army.switches), &army.units[0].unmodelled),
        (names(&["Lucky Dice ✓"]), &names(&["Tea Break", "Clatter"]))
    );
}

#[test]
fn a_list_names_its_detachments_in_any_layout() {
    let with = |line: &str| import(APP.replace("Guild Muster (3 Detachment Points)", line)).unwrap();
    for line in [
        "Guild Muster and Pots and Pans (3 Detachment Points)",
        "Guild Muster und Pots and Pans (3 Kontingentspunkte)",
        "+ DETACHMENT: Guild Muster, Pots and Pans (Clatter)",
        "Detachments: Guild Muster, Pots and Pans",
    ] {
        let army = with(line);
        assert_eq!((army.faction.as_deref(), army.warnings.len()), (Some("tinkers"), 0), "{line}");
        assert_eq!(army.detachments, ["Guild Muster", "Pots and Pans"], "{line}");
    }
    assert_eq!(ticks(&with("Guild Muster").switches[..1]), ["Union Rates ✓"]);
    for line in ["Lost Legion", "Lost Legion (2DP)"] {
        assert_eq!(with(line).warnings, ["The detachment “Lost Legion” is not known, so its rules are left out."]);
    }
}

#[test]
fn a_roster_file_names_its_detachment_and_gets_its_datasheets_rules() {
    let setting = json!({ "name": "Detachment", "selections": [{ "name": "Guild Muster" }] });
    let cell = |name, text| json!({ "name": name, "$text": text });
    let line = json!({ "name": "Guildmaster", "characteristics": [cell("T", "7"), cell("Sv", "3+"), cell("W", "6")] });
    let rules = ["Overtime", "Whistling", "Juggling"].map(|name| json!({ "name": name }));
    let master = json!({
        "name": "Guildmaster", "type": "model", "profiles": [line], "rules": rules, "selections": [{ "name": "Gold Watch" }],
    });
    let army = import(json!({ "roster": { "forces": [{ "selections": [setting, master] }] } }).to_string()).unwrap();
    let (unit, group) = (&army.units[0], &army.units[0].models[0]);
    assert_eq!((&army.detachments, &unit.unmodelled), (&names(&["Guild Muster"]), &names(&["Paperwork", "Juggling"])));
    // The file's six wounds already count the enhancement's two.
    assert_eq!((group.toughness.get(), group.wounds.get()), (7, 6));
    assert_eq!(ticks(&group.switches), ["Overtime ✓", "Gold Watch ✓"]);
}

#[test]
fn a_unit_saved_before_the_rulebook_is_brought_up_to_date_with_its_edits() {
    let faction = tinkers();
    let (catalogue, mut edited) = (Catalogue::new([&faction]), led(&faction));
    faction.datasheets[0].resize(&mut edited, 10);
    edited.models[0].toughness = Toughness::clamped(7);
    edited.models[1].weapons.pop();
    let mut saved = edited.clone();
    let old =
        |name: &str| Switch { name: name.into(), abilities: vec!["Stealth".parse().unwrap()], ..Switch::default() };
    (saved.switches, saved.models[2].switches) = (vec![old("Night Shift"), old("Invented")], vec![old("Overtime")]);
    saved.unmodelled = names(&["Night Shift (in part)"]);
    // Only a unit that could bear an enhancement has bought the one whose name it lists.
    for (place, bought) in [(0, false), (1, true)] {
        let mut unit = Unit { switches: vec![old("Gold Watch")], ..faction.datasheets[place].unit(None) };
        catalogue.update(&mut unit);
        assert_eq!(faction.detachments[0].enhancements[0].is_on(&unit), bought);
    }
    assert_eq!([&saved, &edited].map(|unit| catalogue.is_outdated(unit)), [true, false]);
    assert!(faction.units().all(|unit| !catalogue.is_outdated(&unit)));
    catalogue.update(&mut saved);
    assert_eq!(saved, edited);
}

#[test]
fn a_leader_saved_without_its_own_points_gets_them() {
    let faction = tinkers();
    let (catalogue, priced) = (Catalogue::new([&faction]), led(&faction));
    let mut saved = priced.clone();
    assert!(saved.models[2].points.take().is_some() && catalogue.is_outdated(&saved));
    catalogue.update(&mut saved);
    assert_eq!(saved, priced);
}

#[test]
fn saved_wargear_is_not_counted_again() {
    let faction = tinkers();
    let mut saved = faction.datasheets[0].unit(None);
    saved.switches[0].kind = None;
    let group = &mut saved.models[0];
    group.name = "Lamplighter with Dustbin lid with Umbrella".into();
    (group.wounds, group.abilities) = ("2".parse().unwrap(), vec!["Invulnerable 5+".parse().unwrap()]);
    Catalogue::new([&faction]).update(&mut saved);
    assert_eq!(loadout(&saved)[0], "4 Lamplighter W2: Rivet gun, Wrench");
    assert_eq!((ticks(&saved.models[0].switches), saved.models[0].abilities.len()), (names(&["Umbrella ✓"]), 0));
}
