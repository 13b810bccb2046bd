//! The unit catalogue as JSON text, in the form that `attrition-roster` reads.
//!
//! Powered by 40kdc-data (<https://40kdc.alpacasoft.dev>). Its abilities are by Alpaca Software and the
//! 40kdc community contributors, under CC BY 4.0, and are converted here.

/// The names, sizes and costs of every unit, and the data's source.
pub const INDEX: &str = include_str!(concat!(env!("OUT_DIR"), "/index.json"));

/// Each faction's id and datasheets.
pub const FACTIONS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/factions.rs"));

/// The datasheets of the faction with this id.
#[must_use]
pub fn faction(id: &str) -> Option<&'static str> {
    FACTIONS.iter().find(|(known, _)| *known == id).map(|(_, json)| *json)
}
