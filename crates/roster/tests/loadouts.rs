//! Wargear options, on the whole of the real catalogue.

use attrition_roster::{Change, Datasheet, Faction};

fn datasheets() -> Vec<Datasheet> {
    let factions =
        attrition_catalogue::FACTIONS.iter().map(|(id, json)| serde_json::from_str::<Faction>(json).expect(id));
    factions.flat_map(|faction| faction.datasheets).collect()
}

#[test]
fn every_default_is_legal_and_every_option_can_be_taken_and_given_up() {
    let (mut taken, mut wrong) = (0, Vec::new());
    for sheet in datasheets() {
        let outfitter = sheet.outfitter();
        for size in &sheet.sizes {
            let plain = sheet.unit(Some(size.models));
            wrong.extend(outfitter.faults(&plain).into_iter().map(|fault| format!("{}: {fault}", sheet.id)));
            let choices = outfitter.menus(&plain).into_iter().flat_map(|menu| menu.choices);
            for choice in choices.filter(|choice| choice.is_free) {
                for (take, give_up) in [(Change::More, Change::Fewer), (Change::All, Change::None)] {
                    let mut unit = plain.clone();
                    assert!(outfitter.change(&mut unit, choice.pick, take) && unit != plain && unit.validate().is_ok());
                    let faults = outfitter.faults(&unit);
                    outfitter.change(&mut unit, choice.pick, give_up);
                    if unit != plain || !faults.is_empty() {
                        wrong.push(format!("{}: {take:?} {} {faults:?}", sheet.id, choice.name));
                    }
                    taken += 1;
                }
            }
        }
    }
    assert!(wrong.is_empty() && taken > 4_000, "{taken} taken\n{}", wrong.join("\n"));
}
