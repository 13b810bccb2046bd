// What the boot scripts use of the module that wasm-bindgen writes.
export default function init(): Promise<unknown>;
export function initSync(options: { module: WebAssembly.Module }): unknown;
export function solve(job: string, scenario: string, detail: Uint8Array): Uint8Array<ArrayBuffer>;
