//! What only the datasheets can say of an attached unit: who leads it, and what each part costs.

use attrition::wh40k::Points;

use super::{armoury::Armoury, listed::Listed};

/// The units, each with whom it joins and with a price of its own.
pub(super) fn settled(units: &[Listed], armouries: &[Armoury]) -> Vec<Listed> {
    let mut units = units.to_vec();
    let leads = |place: usize| armouries[place].sheet.leader;
    let places: Vec<usize> = (0..units.len()).collect();
    let parties: Vec<&[usize]> = places.chunk_by(|&left, &right| units[left].party == units[right].party).collect();
    for members in parties {
        let (leaders, led): (Vec<usize>, Vec<usize>) = members.iter().partition(|&&place| leads(place));
        let is_open = members.iter().all(|&place| units[place].party.is_some() && units[place].joins.is_none());
        if let (&[bodyguard], true) = (&led[..], is_open && leaders.len() < 4) {
            for leader in leaders {
                units[leader].joins = Some(bodyguard);
            }
        }
    }
    // Where one price is printed for the whole, the bodyguard has it.
    for (leader, armoury) in armouries.iter().enumerate() {
        let Some(bodyguard) = units[leader].joins.filter(|_| units[leader].points.is_some_and(|it| it.get() == 0))
        else {
            continue;
        };
        let enhancements = units[leader].rules.iter().filter_map(|name| armoury.enhancement(name)?.points);
        let price: u32 = enhancements.chain(armoury.sheet.points(1)).map(Points::get).sum();
        if let Some(rest) = units[bodyguard].points.and_then(|whole| whole.get().checked_sub(price)) {
            (units[leader].points, units[bodyguard].points) =
                (Some(Points::clamped(price)), Some(Points::clamped(rest)));
        }
    }
    units
}
