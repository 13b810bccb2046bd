// Work on JavaScript values that would be slow across the boundary with WebAssembly.

const encoder = new TextEncoder();

/**
 * JSON turns NaN and Infinity into null, which would pass for a field left out. As text they are refused by name.
 * @param {unknown} scenario
 * @returns {string}
 */
export function stringify(scenario) {
  const json = JSON.stringify(scenario) ?? "null";
  if (!json.includes("null")) return json;
  const asText = (/** @type {string} */ _key, /** @type {unknown} */ value) =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  return JSON.stringify(scenario, asText) ?? "null";
}

/**
 * The result as its JSON would be: no undefined field, and null for an undefined item.
 * @param {any} value
 * @returns {unknown}
 */
export function withoutAbsent(value) {
  if (typeof value !== "object") return value ?? null;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      if (typeof value[index] !== "number") value[index] = withoutAbsent(value[index]);
    }
    return value;
  }
  /** @type {Record<string, unknown>} */
  const present = {};
  for (const key in value) {
    if (value[key] !== undefined) present[key] = withoutAbsent(value[key]);
  }
  return present;
}

/**
 * Several times quicker than wasm-bindgen's own copy of a string, which goes a character at a time.
 * @param {string} text
 * @param {Uint8Array} bytes
 * @returns {number} The bytes written.
 */
export function encodeInto(text, bytes) {
  return encoder.encodeInto(text, bytes).written;
}
