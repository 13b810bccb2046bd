//! What is wrong with a value, and where it stands.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A value that cannot be read. It quotes the value and gives the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueError(String);

impl ValueError {
    /// `reason` continues a sentence that starts with the value: "is not a number".
    #[must_use]
    pub fn new(value: &str, reason: &str) -> Self {
        match value.trim() {
            "" => Self(format!("an empty value {reason}")),
            value => Self(format!("“{}” {reason}", shortened(value, 60))),
        }
    }
}

/// Keeps a pasted essay from filling the screen.
fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ValueError {}

/// A scenario that cannot be read or solved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputError {
    /// The path to the field, such as `units[0].models[1].wounds`. Empty for the whole input.
    pub field: String,
    /// What is wrong with it.
    pub message: String,
}

impl InputError {
    /// An error in `field`.
    #[must_use]
    pub fn new(field: &str, message: impl AsRef<str>) -> Self {
        Self { field: shortened(field, 200), message: shortened(message.as_ref(), 600) }
    }

    /// The same error, seen from the structure that holds the field at `parent`.
    #[must_use]
    pub fn within(mut self, parent: &str) -> Self {
        let separator = if self.field.is_empty() { "" } else { "." };
        self.field = format!("{parent}{separator}{}", self.field);
        self
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.field.is_empty() {
            write!(f, "{}: ", self.field)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for InputError {}
