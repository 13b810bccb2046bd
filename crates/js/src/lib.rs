//! Attrition as a JavaScript package. `types.d.ts` describes what crosses the boundary.

use attrition::{InputError, MAX_SCENARIO_BYTES, Scenario, link};
use js_sys::{Error, JSON, JsString, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// A small solve is mostly allocation, at which this is quicker than the default.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
import type { Scenario, ResultOf } from "./types.js";
export type * from "./types.js";

/**
 * Solves a scenario.
 * @throws An `InputError`, which names the field and the value that cannot be used.
 */
export function evaluate<const S extends Scenario>(scenario: S): ResultOf<S>;
"#;

/// Solves a scenario.
///
/// # Errors
/// Throws an `Error` whose `field` is the path to the bad value.
#[wasm_bindgen(skip_typescript)]
pub fn evaluate(scenario: &JsValue) -> Result<JsValue, JsValue> {
    // Any seed gives a right answer, and the result states it, so a failure here is harmless.
    let entropy = || getrandom::u64().unwrap_or_default();
    plain(&read(scenario).and_then(|scenario| scenario.evaluate(entropy)).map_err(thrown)?)
}

/// The URL fragment, starting with `#`, that opens a scenario in the page.
///
/// # Errors
/// Throws if the scenario cannot be read.
#[wasm_bindgen(js_name = encodeLink)]
pub fn encode_link(#[wasm_bindgen(unchecked_param_type = "Scenario")] scenario: &JsValue) -> Result<String, JsValue> {
    Ok(link::encode(&read(scenario).map_err(thrown)?))
}

/// The scenario in a link, or in its fragment alone.
///
/// # Errors
/// Throws if the link is cut off, damaged or from a newer version.
#[wasm_bindgen(js_name = decodeLink, unchecked_return_type = "Scenario")]
pub fn decode_link(#[wasm_bindgen(unchecked_param_type = "string")] link: &JsValue) -> Result<JsValue, JsValue> {
    JSON::parse(&link::decode(&link.as_string().unwrap_or_default()).map_err(thrown)?.to_json())
}

#[wasm_bindgen(module = "/src/plain.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    fn stringify(scenario: &JsValue) -> Result<JsString, JsValue>;

    #[wasm_bindgen(js_name = encodeInto)]
    fn encode_into(text: &JsString, bytes: &mut [u8]) -> usize;

    #[wasm_bindgen(js_name = withoutAbsent)]
    fn without_absent(result: JsValue) -> JsValue;
}

/// Through JSON, since serde-wasm-bindgen would let unknown fields pass.
fn read(scenario: &JsValue) -> Result<Scenario, InputError> {
    let json = stringify(scenario).map_err(|error| {
        let reason = error.dyn_ref::<Error>().map(|error| String::from(error.message())).unwrap_or_default();
        InputError::new("", format!("the scenario cannot be written as JSON: {reason}"))
    })?;
    // UTF-8 takes up to 3 bytes for each UTF-16 unit. Text that does not fit is past the limit, and is refused as such.
    let mut bytes = vec![0; (json.length() as usize).saturating_mul(3).min(MAX_SCENARIO_BYTES + 4)];
    let written = encode_into(&json, &mut bytes);
    Scenario::from_json(str::from_utf8(&bytes[..written]).unwrap_or_default())
}

/// As plain objects and arrays, without the fields that have no value.
fn plain(result: &impl Serialize) -> Result<JsValue, JsValue> {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    Ok(without_absent(result.serialize(&serializer)?))
}

fn thrown(error: InputError) -> JsValue {
    let thrown = Error::new(&error.to_string());
    // A new object always takes a property.
    let _ = Reflect::set(&thrown, &"field".into(), &error.field.into());
    thrown.into()
}
