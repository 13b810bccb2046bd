//! Writes each target's valid inputs to `FOLDER/TARGET/`, for the fuzzer to start from.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let corpus = PathBuf::from(env::args_os().nth(1).ok_or_else(|| io::Error::other("usage: corpus FOLDER"))?);
    for target in attrition_checks::TARGETS {
        let folder = corpus.join(target.name);
        fs::create_dir_all(&folder)?;
        for (index, seed) in (target.seeds)().iter().enumerate() {
            fs::write(folder.join(format!("seed-{index}")), seed)?;
        }
    }
    Ok(())
}
