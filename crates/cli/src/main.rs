//! The `attrition` program: scenarios in, JSON out.

mod source;

use std::{
    error::Error,
    io::{self, Write},
    process::ExitCode,
};

use attrition::link;
use clap::{Parser, Subcommand};
use serde::Serialize;
use serde_json::Value;

/// Exact combat odds for tabletop wargames.
#[derive(Parser)]
#[command(name = "attrition", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve a scenario and print the result as JSON
    Run {
        /// A scenario file, - for standard input, or a shared link
        file: String,
    },
    /// Print the URL fragment that opens a scenario in the page
    Link {
        /// A scenario file, - for standard input, or a shared link
        file: String,
    },
}

fn main() -> ExitCode {
    match answer(Arguments::parse().command).and_then(|text| print(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("attrition: {error}");
            ExitCode::FAILURE
        }
    }
}

fn answer(command: Command) -> Result<String, Box<dyn Error>> {
    match command {
        Command::Run { file } => json(&source::scenario(&file)?.evaluate(entropy)?),
        Command::Link { file } => Ok(link::encode(&source::scenario(&file)?)),
    }
}

/// Any seed gives a right answer, and the result states it, so a failure here is harmless.
fn entropy() -> u64 {
    getrandom::u64().unwrap_or_default()
}

fn json(result: &impl Serialize) -> Result<String, Box<dyn Error>> {
    let mut value = serde_json::to_value(result)?;
    drop_absent_fields(&mut value);
    Ok(value.to_string())
}

fn drop_absent_fields(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_absent_fields);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_absent_fields),
        _ => {}
    }
}

fn print(text: &str) -> Result<(), Box<dyn Error>> {
    match writeln!(io::stdout(), "{text}") {
        // `attrition run … | head` has read all that it wants.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
