//! The short hash by which the rulebook knows a text without holding it.

use sha2::{Digest, Sha256};

use crate::token::{plain_letters, without_tags};

/// The first eight hex digits of the SHA-256 of a text's letters and digits, in lower case and without accents.
/// Markup, spacing and punctuation do not change it.
#[must_use]
pub fn fingerprint(text: &str) -> String {
    let hash = Sha256::digest(plain_letters(&without_tags(text, "")));
    format!("{:08x}", u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]))
}
