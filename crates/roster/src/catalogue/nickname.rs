//! What players call factions and units, beside their printed names.

use crate::name::Name;

const FACTIONS: [(&str, &[&str]); 22] = [
    ("adepta-sororitas", &["Sisters of Battle", "Sisters", "SoB"]),
    ("adeptus-astartes", &["Marines", "SM", "Loyalists"]),
    ("adeptus-custodes", &["Custodes", "Custodians", "Talons of the Emperor", "Golden Boys"]),
    ("adeptus-mechanicus", &["AdMech", "Mechanicus", "Cult Mechanicus"]),
    ("aeldari", &["Eldar", "Craftworlds", "Craftworld Eldar", "Asuryani", "Harlequins", "Ynnari"]),
    ("agents-of-the-imperium", &["Imperial Agents", "Agents", "Inquisition"]),
    ("astra-militarum", &["Imperial Guard", "Guard", "IG", "AM"]),
    ("chaos-daemons", &["Daemons", "Demons", "Chaos Demons", "Legiones Daemonica"]),
    ("chaos-knights", &["CK", "Renegade Knights"]),
    ("chaos-space-marines", &["CSM", "Chaos Marines", "Heretic Astartes"]),
    ("death-guard", &["DG"]),
    ("drukhari", &["Dark Eldar", "DE"]),
    ("emperors-children", &["EC"]),
    ("genestealer-cults", &["GSC"]),
    ("grey-knights", &["GK"]),
    ("imperial-knights", &["IK"]),
    ("leagues-of-votann", &["Votann", "Squats", "LoV"]),
    ("necrons", &["Crons"]),
    ("tau-empire", &["Tau"]),
    ("thousand-sons", &["TSons", "1k Sons"]),
    ("tyranids", &["Nids"]),
    ("world-eaters", &["WE"]),
];

/// Words of units' names, without their plurals.
const WORDS: [(&str, &str); 12] = [
    ("termie", "terminator"),
    ("termi", "terminator"),
    ("zerker", "berzerker"),
    ("guardsmen", "cadian shock troops"),
    ("dp", "daemon prince"),
    ("guo", "great unclean one"),
    ("loc", "lord of change"),
    ("lrbt", "leman russ battle tank"),
    ("pbc", "plagueburst crawler"),
    ("bgv", "bladeguard veteran"),
    ("dwk", "deathwing knights"),
    ("bobby", "roboute guilliman"),
];

pub(super) fn of_faction(id: &str) -> impl Iterator<Item = &'static str> {
    FACTIONS.iter().filter(move |(known, _)| *known == id).flat_map(|(_, names)| names.iter().copied())
}

/// What was typed, with each short word for a unit spelt out.
pub(super) fn spelt_out(typed: &str) -> String {
    let word = |word| {
        let key = Name::new(word).key;
        WORDS.iter().find(|(short, _)| *short == key).map_or(word, |(_, long)| long)
    };
    typed.split_whitespace().map(word).collect::<Vec<_>>().join(" ")
}
