// What importer.js and converter.js use of the module that wasm-bindgen writes.
export default function init(): Promise<unknown>;

export class Importer {
  constructor(index: string);
  static limit(): number;
  read(bytes: Uint8Array): string;
  stated_edition(): string | undefined;
  needed(): string[];
  add(id: string, json: string): void;
  army(): string;
}

export class Converter {
  static limit(): number;
  add(bytes: Uint8Array): string[];
  core(): string;
  convert(rulebook: string, core: string, base?: string): string[];
}
