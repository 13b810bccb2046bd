//! What `FILE` stands for: a path, standard input or a link.

use std::{
    error::Error,
    fs::File,
    io::{self, Read},
    path::Path,
};

use attrition::{MAX_SCENARIO_BYTES, Scenario, link};

/// Reads a file, or standard input for `-`, refusing more than `limit` bytes.
pub fn bytes(file: &str, limit: usize) -> Result<Vec<u8>, Box<dyn Error>> {
    let describe = |error: io::Error| format!("cannot read {file}: {error}");
    let reader: Box<dyn Read> = match file {
        "-" => Box::new(io::stdin()),
        path => Box::new(File::open(path).map_err(describe)?),
    };
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(describe)?;
    if bytes.len() > limit {
        return Err(format!("{file} is past the limit of {} MB", limit >> 20).into());
    }
    Ok(bytes)
}

/// Reads a scenario, or a link that is given directly or saved in the file.
pub fn scenario(file: &str) -> Result<Scenario, Box<dyn Error>> {
    if file.contains('#') && !Path::new(file).exists() {
        return Ok(link::decode(file)?);
    }
    let bytes = bytes(file, MAX_SCENARIO_BYTES)?;
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    let is_link = ["#", "http"].iter().any(|start| text.trim_start().starts_with(start));
    Ok(if is_link { link::decode(&text)? } else { Scenario::from_json(&text)? })
}
