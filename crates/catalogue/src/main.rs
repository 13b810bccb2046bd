//! Writes the catalogue's files into a folder, for the page to fetch.

use std::{env, error::Error, fs, path::PathBuf};

use attrition_catalogue::{FACTIONS, INDEX};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: write-catalogue FOLDER")?);
    fs::create_dir_all(&folder)?;
    for (name, json) in FACTIONS.iter().chain(&[("index", INDEX)]) {
        fs::write(folder.join(format!("{name}.json")), json)?;
    }
    Ok(())
}
