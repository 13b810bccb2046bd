//! What players add to an export by hand, and what a list leaves for the datasheets to say.

use attrition::wh40k::{Army, Unit};

use crate::lists::{import, one};

fn army(faction: &str, detachment: &str, units: &str) -> Army {
    import(&format!("{faction}\n{detachment} (3 Detachment Points)\nStrike Force (2000 points)\n{units}\nExported"))
        .unwrap()
}

fn has(unit: &Unit, name: &str) -> bool {
    unit.all_switches().any(|switch| switch.name.starts_with(name))
}

#[test]
fn an_enhancement_counts_wherever_it_is_typed() {
    let overlord = |tail: &str, line: &str| {
        let text =
            format!("Overlord (105 points){tail}\n• 1x Voidscythe\n{line}\nPlasmancer (55 points)\n• 1x Plasmic lance");
        army("Necrons", "Awakened Dynasty", &text)
    };
    for (tail, line) in [
        (" Veil of Darkness", ""),
        (" - Veil of Darkness (+20 pts)", ""),
        (" Veil of Darkness (Upgrade)", ""),
        ("", "Veil of Darkness"),
        ("", "+Veil of darkness (20pts)"),
        ("", "+ Veil of Darkness (+20 pts)"),
        ("", "+ Enhancement: Veil of Darkness"),
        ("", "• Vail of Darknes"),
    ] {
        let army = overlord(tail, line);
        assert!(has(&army.units[0], "Veil of Darkness"), "{tail}{line}");
        assert_eq!((army.units.len(), army.warnings.len()), (2, 0), "{tail}{line}: {:?}", army.warnings);
    }
    assert!(overlord(" Odd Hat (Upgrade)", "").units[0].unmodelled.concat().contains("Odd Hat"));
    assert!(overlord("", "+ Odd Hat (20 pts)").units[0].doubts[0].contains("Odd Hat"));
    let plain = overlord(" painted blue", "+ Characters [55 pts] +");
    assert!(plain.warnings.is_empty() && !has(&plain.units[0], "Veil of Darkness"));
}

#[test]
fn a_character_that_is_no_leader_does_not_undo_an_attached_unit() {
    let party = |first: &str| {
        let rest = "Commissar (30 points)\n• 1x Bolt pistol\n• 1x Chainsword\n10x Cadian Shock Troops (65 points)";
        army("Astra Militarum", "Combined Arms", &format!("Attached unit 1\n{first}\n{rest}"))
    };
    let guarded = party("Nork Deddog (60 points)\n• 1x Huge knife\n• 1x Ripper gun");
    assert_eq!([0, 1].map(|place| guarded.bodyguard_of(place)), [Some(2); 2]);
    let unclear = party("10x Kasrkin (110 points)");
    assert_eq!(unclear.bodyguard_of(1), None);
    assert!(unclear.warnings.contains(&"The list does not say which unit Commissar joins.".to_owned()));
}

#[test]
fn drones_are_spread_over_the_models() {
    let text = "Crisis Sunforge Battlesuits (125 points)\n\
        • 1x Crisis Sunforge Shas’vre\n◦ 1x Battlesuit fists\n◦ 2x Fusion blaster\n\
        • 2x Crisis Sunforge Shas’ui\n◦ 2x Battlesuit fists\n◦ 4x Fusion blaster\n\
        ◦ 2x Shield Drone\n◦ 1x Marker Drone\n◦ 1x Gun Drone";
    let unit = one("T’au Empire", text);
    let drones = unit.models.iter().filter(|group| group.name.ends_with("ui")).map(|group| {
        let names = group.weapons.iter().map(|it| &it.name).chain(&group.wargear);
        names.filter(|name| name.to_lowercase().ends_with("drone")).count()
    });
    assert_eq!(drones.collect::<Vec<_>>(), [2, 2]);
}
