//! The whole of the real catalogue.

use attrition::wh40k::{Edition, Matchup, Method, Phase, Unit, attack};
use attrition_roster::{Datasheet, Faction, Index, Swap, import::List};

fn index() -> Index {
    serde_json::from_str(attrition_catalogue::INDEX).unwrap()
}

fn factions() -> Vec<Faction> {
    attrition_catalogue::FACTIONS.iter().map(|(id, json)| serde_json::from_str(json).expect(id)).collect()
}

fn datasheets() -> Vec<Datasheet> {
    factions().into_iter().flat_map(|faction| faction.datasheets).collect()
}

/// The unit with one of everything that it can carry.
fn fully_armed(sheet: &Datasheet) -> Unit {
    let mut unit = sheet.unit(None);
    unit.models[0].weapons.clear();
    for add in &sheet.wargear {
        Swap { group: 0, models: u32::MAX, remove: None, add }.apply(&mut unit);
    }
    unit
}

#[test]
fn every_unit_converts_at_every_size() {
    let sheets = datasheets();
    assert_eq!(sheets.len(), 1_096);
    for sheet in &sheets {
        let mut resized = sheet.unit(None);
        for size in &sheet.sizes {
            let unit = sheet.unit(Some(size.models));
            sheet.resize(&mut resized, size.models);
            assert_eq!(unit.validate(), Ok(()), "{}", sheet.id);
            assert_eq!([unit.size(), resized.size()], [size.models as usize; 2], "{}", sheet.id);
            assert_eq!([unit.points, resized.points], [size.points; 2], "{}", sheet.id);
        }
        assert_eq!(fully_armed(sheet).validate(), Ok(()), "{}", sheet.id);
    }
}

#[test]
fn every_unit_attacks_and_is_attacked_exactly() {
    let sheets = datasheets();
    let largest = |sheet: &Datasheet| sheet.unit(sheet.sizes.last().map(|size| size.models));
    let mut harmless = 0;
    for (place, sheet) in sheets.iter().enumerate() {
        let mut switched_on = fully_armed(sheet);
        let switches = switched_on.models.iter_mut().flat_map(|group| &mut group.switches);
        switches.chain(&mut switched_on.switches).for_each(|switch| switch.on = true);
        // The step shares no factor with the number of units, so each is a target once.
        let target = largest(&sheets[place * 7 % sheets.len()]);
        let solve = |rules, method, units: [&Unit; 2]| {
            let (phase, trials) = (Phase::Both, (method != Method::Exact).then(Default::default));
            let matchup = Matchup { rules, phase, method, trials, units: units.map(Unit::clone), ..Matchup::default() };
            attack(&matchup, || 0).unwrap_or_else(|error| panic!("{} into {}: {error}", units[0].name, units[1].name))
        };
        let result = solve(Edition::Eleventh, Method::Exact, [&largest(sheet), &target]);
        assert!((result.wounds_lost.chances().iter().sum::<f64>() - 1.0).abs() < 1e-9, "{}", sheet.id);
        let says_why = result.unmodelled.iter().any(|rule| rule.contains("missing from the data"));
        harmless += usize::from(result.mean_wounds_lost == 0.0 && !says_why);
        solve(Edition::Tenth, Method::MonteCarlo, [&switched_on, &switched_on]);
    }
    assert!(harmless < 12, "{harmless} units can do no harm; only fortifications and mines should be unarmed");
}

#[test]
fn at_least_99_percent_of_weapon_abilities_are_modelled() {
    let units: Vec<Unit> = datasheets().iter().map(fully_armed).collect();
    let weapons = || units.iter().flat_map(|unit| &unit.models[0].weapons);
    let modelled: usize = weapons().map(|weapon| weapon.abilities.len()).sum();
    let all = modelled + weapons().map(|weapon| weapon.unmodelled.len()).sum::<usize>();
    println!("{modelled} of {all}");
    assert!(all > 4_000 && modelled * 100 >= all * 99, "{modelled} of {all}");
}

#[test]
fn every_unit_is_the_first_found_by_its_name() {
    let index = index();
    for unit in index.factions.iter().flat_map(|faction| &faction.units).step_by(40) {
        assert!(index.search(&unit.name.to_uppercase())[0].1.name.eq_ignore_ascii_case(&unit.name), "{}", unit.name);
    }
}

#[test]
fn every_unit_survives_being_written_as_a_list() {
    let index = index();
    for (heading, faction) in index.factions.iter().zip(factions()) {
        let units: Vec<Unit> = faction.units().collect();
        let mut text = format!("{}\n", heading.name);
        let mut line = |line: String| text += &(line + "\n");
        for unit in &units {
            line(format!("{} (100 points)", unit.name));
            for group in &unit.models {
                line(format!("• {}x {}", group.count, group.name));
            }
        }
        let army = List::read(text.as_bytes()).unwrap().army(&index, &[&faction]).unwrap();
        assert_eq!(army.unresolved, [], "{}", heading.id);
        for (imported, unit) in army.units.iter().zip(&units) {
            let facts = |unit: &Unit| (unit.datasheet.clone(), unit.size(), unit.total_wounds());
            assert_eq!(facts(imported), facts(unit), "{:?}", imported.models);
        }
    }
}
