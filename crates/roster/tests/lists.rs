//! Short lists that each show one fault met in real ones, read against the real catalogue.

use std::sync::LazyLock;

use attrition::wh40k::{Army, Edition, Unit};
use attrition_roster::{
    Faction, Index, Library,
    import::{List, Refusal},
};
use serde_json::Value;

use crate::{loadout, spelt};

pub static FACTIONS: LazyLock<Vec<Faction>> = LazyLock::new(|| {
    attrition_catalogue::FACTIONS.iter().map(|(_, json)| serde_json::from_str(json).unwrap()).collect()
});
pub static INDEX: LazyLock<Index> = LazyLock::new(|| serde_json::from_str(attrition_catalogue::INDEX).unwrap());

pub fn import(text: &str) -> Result<Army, Refusal> {
    List::read(text.as_bytes())?.army(&INDEX, &FACTIONS.iter().collect::<Vec<_>>())
}

fn text(file: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/small/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn small(file: &str) -> Army {
    import(&text(file)).unwrap()
}

pub fn one(faction: &str, unit: &str) -> Unit {
    import(&format!("{faction}\nStrike Force (2000 points)\n{unit}\nExported with App Version: v2"))
        .unwrap()
        .units
        .remove(0)
}

fn carried(unit: &Unit, name: &str) -> u64 {
    let on_each = |group: &attrition::wh40k::ModelGroup| {
        let held = attrition_roster::Datasheet::default().held(group).into_iter().filter(|it| !it.is_missing);
        held.filter(|it| it.name.to_lowercase().contains(&name.to_lowercase())).map(|it| it.copies).sum::<u32>()
    };
    unit.models.iter().map(|group| u64::from(group.count.get() * on_each(group))).sum()
}

#[test]
fn each_small_list_has_its_totals() {
    for case in text("cases.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let (army, sample) = (small(case["file"].as_str().unwrap()), &case["sample"]);
        let points = army.points.unwrap().get() as usize;
        for (total, found) in [("points", points), ("units", army.units.len()), ("attachments", army.attachments.len())]
        {
            assert!(case["expect"][total].is_null() || case["expect"][total] == found, "{case}: {total} is {found}");
        }
        let Some(name) = sample["name"].as_str() else { continue };
        let unit = army.units.iter().find(|unit| unit.name == name).expect(name);
        assert!(sample["models"].is_null() || sample["models"] == unit.size(), "{case}");
        for (weapon, total) in sample["weapons"].as_object().into_iter().flatten() {
            assert_eq!(total, carried(unit, weapon), "{case}");
        }
    }
}

#[test]
fn a_shield_goes_with_its_weapon_and_gives_its_save_or_wound() {
    let bearers = small("shield-bearers.txt");
    let with_shields = |unit: &Unit| {
        let models = unit.models.iter().filter(|group| !group.wargear.is_empty()).cloned().collect();
        loadout(&Unit { models, ..Unit::default() })
    };
    let found: Vec<String> = bearers.units.iter().flat_map(with_shields).collect();
    let expected = [
        "1 Captain W6: Heavy Bolt Pistol, Master-crafted power weapon",
        "1 Assault Terminator W4: Thunder Hammer",
        "2 Custodian Guard W4: Sentinel blade, Sentinel blade",
        "2 Lychguard W2: Hyperphase sword",
    ];
    assert_eq!(found, expected);
    let shields = small("shields.txt");
    for group in &shields.units[0].models {
        assert!(group.active_abilities().any(|ability| ability.to_string() == "Invulnerable 4+"));
    }
    assert_eq!(shields.units[1].models[0].wounds.get(), 6);
}

#[test]
fn a_comma_may_be_part_of_a_name() {
    let unit = one("Aeldari", "Yvraine (100 points)\n• 1x Kha-vir, the Sword of Sorrows\n• 1x Storm of Whispers");
    assert_eq!((carried(&unit, "Kha-vir"), unit.doubts.len()), (1, 0));
    let unit =
        one("Tyranids", "Tyrant Guard (80 points)\n• 3x Tyrant Guard\n◦ 3x Bone cleaver, lash whip and rending claws");
    assert_eq!((carried(&unit, "Bone cleaver"), unit.doubts.len()), (3, 0));
}

#[test]
fn a_pair_of_pistols_stays_a_pair() {
    let printed = text("paired-pistols.txt");
    let totals = printed.replace("2x 2 ", "4x ");
    for army in [import(&printed), import(&totals)] {
        let pairs = [
            "2 Seraphim W1: 2 Bolt pistol, Close combat weapon",
            "2 Seraphim W1: 2 Inferno pistol, Close combat weapon",
        ];
        assert_eq!(loadout(&army.unwrap().units[0])[..2], pairs);
    }
}

#[test]
fn an_option_over_its_weapons_counts_once_with_or_without_indentation() {
    let nested = text("listforge-options.txt");
    let summed = nested.replace("  • 4x Seraphim", "  • B: 8 bolt pistols\n  • 4x Seraphim");
    for variant in [nested.replace("  ", ""), nested.replace(" - ", " – "), summed] {
        assert_eq!(import(&variant), import(&nested));
    }
}

#[test]
fn drones_and_upgraded_guns_are_the_same_in_every_layout() {
    let layouts = [
        "Commander in Coldstar Battlesuit [120 pts]: Star Lance, Fusion blaster (Star Lance upgrade), 3x Fusion blaster, \
         Battlesuit fists, Gun Drone (Twin pulse carbine), Shield Drone",
        "Commander in Coldstar Battlesuit (120pts): Star Lance, Fusion blaster, Star Lance upgrade, 3x Fusion blaster, \
         Battlesuit fists, Gun Drone, Shield Drone",
        "1x Commander in Coldstar Battlesuit (120 pts)\n• 1x Fusion blaster\n• Star Lance upgrade\n• 3x Fusion blaster\n\
         • 1x Battlesuit fists\n• 1x Twin pulse carbine\n• Shield Drone\n• Star Lance (+25 pts)",
        "Char1: 1x Commander in Coldstar Battlesuit (120 pts)\n1 with Fusion blaster, Twin pulse carbine\n\
         • Star Lance upgradeFusion blaster, Fusion blaster, Fusion blaster, Battlesuit fists\n\
         • Gun DroneTwin pulse carbine\n• Shield Drone\nEnhancement: Star Lance (+25 pts)",
    ];
    let units = layouts.map(|layout| one("T’au Empire", layout));
    assert_eq!(
        loadout(&units[0]),
        ["1 Commander in Coldstar Battlesuit W7: 4 Fusion blaster, Battlesuit fists, Gun Drone"]
    );
    assert!(units.iter().all(|unit| *unit == units[0] && unit.doubts.is_empty()), "{units:#?}");
}

#[test]
fn what_does_not_add_up_is_marked_on_its_unit() {
    let boyz = "• 1x Nob\n◦ 1x Kustom Choppa\n◦ 1x Kombi-skorcha\n• 9x Boy\n◦ 9x Choppa\n◦ 9x Shoota\n◦ 9x Slugga";
    let cases = [
        (format!("Boyz (90 points)\n{boyz}"), ""),
        (format!("Boyz (180 points)\n{boyz}"), "It has 10 models, but 180 points is nearer the price of 20."),
        (
            format!("Boyz (90 points)\n{}", boyz.replace("9x", "4x")),
            "It has 5 models, where its datasheet has 10 to 20.",
        ),
        (
            format!("Boyz (90 points)\n{}", boyz.replace("9x Slugga", "18x Slugga")),
            "One model has 2 × Slugga, where its datasheet allows 1.",
        ),
        (format!("Boyz (90 points)\n{}", boyz.replace("9x Choppa", "5x Choppa")), "too few melee weapons"),
        ("Trukk (60 points)\n• 1x Big shoota\n• 1x Spiked Ram".to_owned(), "Its datasheet lacks “Big shoota”"),
        (format!("Boyz (90 points)\n{}", boyz.replace("Kustom Choppa", "Kustom Mallet")), "lacks “Kustom Mallet”, so"),
    ];
    for (unit, doubt) in cases {
        let doubts = one("Orks", &unit).doubts.concat();
        assert!(doubts.contains(doubt) && doubts.is_empty() == doubt.is_empty(), "{unit}: {doubts}");
    }
    let mut army = small("unknown-model.txt");
    let doubt = "Its datasheet has no “Makari”, so that model is left out.";
    assert_eq!((army.units[0].size(), &*army.units[0].doubts[0]), (1, doubt));
    assert!(army.warnings.contains(&format!("Ghazghkull Thraka: {doubt}")));
    let mut led = Unit::default();
    led.attach(army.units.remove(0));
    assert_eq!(led.doubts[0], format!("Ghazghkull Thraka: {doubt}"));
}

#[test]
fn a_files_slips_are_read_as_they_were_meant() {
    let printed = text("d7-damage.json");
    for (slip, meant) in [("D7", "D6+1"), ("2D8", "2D6+2"), ("D4", "D3+1"), ("D6", "D6")] {
        let unit = import(&printed.replace("D7", slip)).unwrap().units.remove(0);
        assert_eq!(
            (unit.models[0].weapons[0].damage.to_string(), unit.doubts.is_empty()),
            (meant.into(), slip == meant)
        );
    }
    let hounds = small("improved-invulnerable.json").units.remove(0).models.remove(0);
    assert_eq!((hounds.invulnerable.face(), spelt(&hounds.abilities)), (6, spelt(&["Invulnerable 4+: psychic"])));
    let other =
        import(&text("improved-invulnerable.json").replace("Psychic Attacks", "Ghosts")).unwrap().units.remove(0);
    assert_eq!((other.models[0].invulnerable.face(), other.unmodelled), (6, spelt(&["Invulnerable Save (in part)"])));
}

#[test]
fn each_builders_attachments_are_kept() {
    let war_organ = "Sample [155 points]\nNecrons\nBattle Size: Incursion (1000 point limit)\nDetachments: Awakened Dynasty\n\
        The Court\n  Immortals (70 points)\n    • 5 Immortals with Close combat weapon and Gauss blaster\n\
        \x20 Overlord [Old Rusty] (85 points)\n    • Voidscythe\nCreated with WarOrgan";
    assert_eq!(import(war_organ).unwrap().bodyguard_of(1), Some(0));
    assert_eq!(import(&war_organ.replace("The Court", "Infantry")).unwrap().attachments, []);
    let markdown = "Overlord [85 pts]: Voidscythe\n• Leading: Immortals [70 pts]:\n• 5x Immortal: Gauss blaster";
    assert_eq!(import(markdown).unwrap().bodyguard_of(0), Some(1));
    let short = "Sample - Necrons - Take and Hold - Awakened Dynasty (155 Points)\n\
        Overlord: Voidscythe + Immortals: 5x Immortal (Gauss blaster & Close combat weapon) (155 pts)";
    let (short, long) = (import(short).unwrap(), small("listforge-attachment.txt"));
    assert_eq!((&short.attachments, &short.units[1].models), (&long.attachments, &long.units[1].models));
    assert_eq!((long.name.as_str(), &*long.detachments.concat()), ("Sample", "Awakened Dynasty"));
}

#[test]
fn a_bad_paste_is_told_its_cause() {
    assert_eq!(import(&text("another-game.txt")), Err(Refusal::OtherGame("The Horus Heresy".into())));
    assert_eq!(import(&Library::default().to_json()), Err(Refusal::Library));
    assert_eq!(import(r#"{"version": 2, "calculator": "attack", "units": []}"#), Err(Refusal::Scenario));
    let whole = text("plural-model-name.txt");
    let until = |end: &str| import(&whole[..whole.find(end).unwrap()]);
    assert_eq!(until("(110 points)\n  •"), Err(Refusal::CutOff));
    for end in ["  • 9x Kasrkin", "    • 9x Close", " lasgun", "gun"] {
        assert!(until(end).unwrap().units[0].doubts[0].contains("stop inside this unit"), "{end}");
    }
    assert_eq!(import(&whole).unwrap().units[0].doubts, [""; 0]);
    for list in [whole, text("d7-damage.json")] {
        assert!(Library::from_json(&list).unwrap_err().to_string().contains("Import a list"));
    }
}

#[test]
fn a_list_says_its_edition_only_if_it_shows_one() {
    let edition = |file| List::read(text(file).as_bytes()).unwrap().stated_edition();
    let files = [
        "weapon-for-whole-unit.json",
        "war-organ.txt",
        "ironbuilt.txt",
        "listforge-options.txt",
        "title-is-no-unit.txt",
    ];
    let eleventh = Some(Edition::Eleventh);
    assert_eq!(files.map(edition), [Some(Edition::Tenth), eleventh, eleventh, eleventh, None]);
}
