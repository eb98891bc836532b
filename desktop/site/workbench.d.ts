// The module that wasm-bindgen writes for `desktop/src/window/site`, where each method is described.

export default function load(): Promise<unknown>;

export class Site {
  static start(canvas: HTMLCanvasElement, fragment: string): Promise<Site>;
  static most_bytes(): number;
  take_files(names: string[], contents: Uint8Array[]): void;
  follow_link(fragment: string): void;
  warn(warning: string): void;
  keep(): void;
  status(): string | undefined;
}
