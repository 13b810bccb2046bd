// What the boot scripts use of the module that wasm-bindgen writes for each of the site's programs.
export default function init(options: { module_or_path: Promise<Response> }): Promise<unknown>;
export function initSync(options: { module: WebAssembly.Module }): unknown;
export function open(root: unknown, run: (name: string, request?: string) => Promise<void>, request?: string): void;
export function close(): void;
export function solve(job: string, scenario: string, detail: Uint8Array): Uint8Array<ArrayBuffer>;
