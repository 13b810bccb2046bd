//! The worker that reads army lists. It is a program of its own, so that only those who import a
//! list download the readers for zip, XML and text encodings.

use attrition_roster::{
    Faction, Index,
    import::{List, MAX_BYTES},
};
use wasm_bindgen::prelude::wasm_bindgen;

/// The catalogue files that have been fetched so far, and the list being read.
#[wasm_bindgen]
pub struct Importer {
    index: Index,
    factions: Vec<(String, Faction)>,
    list: List,
}

fn reason(error: impl std::fmt::Display) -> String {
    format!("{error}")
}

#[wasm_bindgen]
impl Importer {
    /// Starts from the catalogue's index.
    ///
    /// # Errors
    /// Fails if the index is damaged.
    #[wasm_bindgen(constructor)]
    pub fn new(index: &str) -> Result<Importer, String> {
        let index = serde_json::from_str(index).map_err(reason)?;
        let mut importer = Self { index, factions: Vec::new(), list: List::default() };
        // The player is still choosing a list. A first one now has the browser compile the reader and index the names.
        importer.read("Squad (1 pts)\n• 1x Model: Gun".as_bytes())?;
        Ok(importer)
    }

    /// The most bytes in a list.
    #[must_use]
    pub fn limit() -> usize {
        MAX_BYTES
    }

    /// Reads a list, and gives the ids of the factions that are still needed for it.
    ///
    /// # Errors
    /// Says why the list is refused.
    pub fn read(&mut self, bytes: &[u8]) -> Result<Vec<String>, String> {
        self.list = List::read(bytes).map_err(reason)?;
        let mut needed = self.list.factions(&self.index);
        needed.retain(|id| self.factions.iter().all(|(known, _)| known != id));
        Ok(needed)
    }

    /// Takes a faction's file.
    ///
    /// # Errors
    /// Fails if the file is damaged.
    pub fn add(&mut self, id: String, json: &str) -> Result<(), String> {
        self.factions.push((id, serde_json::from_str(json).map_err(reason)?));
        Ok(())
    }

    /// The list's army, as JSON.
    ///
    /// # Errors
    /// Says why the list is refused.
    pub fn army(&self) -> Result<String, String> {
        let factions: Vec<&Faction> = self.factions.iter().map(|(_, faction)| faction).collect();
        serde_json::to_string(&self.list.army(&self.index, &factions).map_err(reason)?).map_err(reason)
    }
}

fn main() {}
