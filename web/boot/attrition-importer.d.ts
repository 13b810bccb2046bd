// What importer.js uses of the module that wasm-bindgen writes.
export default function init(): Promise<unknown>;

export class Importer {
  constructor(index: string);
  static limit(): number;
  read(bytes: Uint8Array): string[];
  add(id: string, json: string): void;
  army(): string;
}
