//! Scenarios as URL fragments: `#v2.duel.` and the JSON, compressed with zlib, in base64url.
//!
//! The calculator's name only tells a reader what is coming. It may be left out.
//!
//! Compression starts from [`PRIMER`], so a link spends its characters on what differs
//! from the usual. The stream that is left once the primer's own bytes are cut off is the link.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{
    DataFormat,
    deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output},
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};

use crate::{
    FORMAT_VERSION, InputError, MAX_SCENARIO_BYTES, Scenario,
    scenario::{check_version, too_long},
};

/// Part of every format: changing one byte breaks every link that was ever shared.
const PRIMER: &[u8] = include_bytes!("link_primer.txt");

/// The fragment, starting with `#`, that opens `scenario` in the page.
#[must_use]
#[inline]
pub fn encode(scenario: &Scenario) -> String {
    let mut compressor = CompressorOxide::default();
    compressor.set_format_and_level(DataFormat::Zlib, 9);
    let mut packed = Vec::new();
    compress_to_output(&mut compressor, PRIMER, TDEFLFlush::Sync, |_| true);
    compress_to_output(&mut compressor, scenario.to_json().as_bytes(), TDEFLFlush::Finish, |bytes| {
        packed.extend_from_slice(bytes);
        true
    });
    format!("#v{FORMAT_VERSION}.{}.{}", scenario.calculator(), URL_SAFE_NO_PAD.encode(packed))
}

/// Opens a whole link or only its fragment.
///
/// # Errors
/// Says whether the link is cut off, damaged, too long or from a newer version.
#[inline]
pub fn decode(link: &str) -> Result<Scenario, InputError> {
    let refuse = |message: &str| InputError::new("link", message);
    if link.len() > 2 * MAX_SCENARIO_BYTES {
        return Err(too_long());
    }
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment).trim();
    let (version, payload) = fragment
        .strip_prefix('v')
        .and_then(|rest| rest.split_once('.'))
        .and_then(|(version, payload)| Some((version.parse().ok()?, payload)))
        .ok_or_else(|| refuse("this is not an Attrition link"))?;
    check_version(version)?;

    let damaged = || refuse("this link is cut off or damaged; ask for it again");
    // Mail wraps long lines, and a link that ends a sentence picks up its punctuation.
    let payload: String = payload.trim_end_matches(['.', ',', ')', '>', '"']).split_whitespace().collect();
    let payload = payload.split_once('.').map_or(payload.as_str(), |(_calculator, payload)| payload);
    let mut stream = stored_primer();
    URL_SAFE_NO_PAD.decode_vec(payload, &mut stream).map_err(|_| damaged())?;
    let bytes = decompress_to_vec_zlib_with_limit(&stream, PRIMER.len() + MAX_SCENARIO_BYTES)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { too_long() } else { damaged() })?;
    Scenario::from_json(str::from_utf8(&bytes[PRIMER.len()..]).map_err(|_| damaged())?)
}

/// A zlib header and the primer as an uncompressed block (RFC 1951, section 3.2.4), which
/// stays the same whatever the compressor's version.
fn stored_primer() -> Vec<u8> {
    let [low, high, ..] = PRIMER.len().to_le_bytes();
    [&[0x78, 0x9C, 0, low, high, !low, !high], PRIMER].concat()
}
