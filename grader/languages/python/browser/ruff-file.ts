/** Ruff's package reads its WebAssembly with `fs`. The build gives it this instead. */

let wasm: Uint8Array;

/** Comes before ruff is first used. */
export function useRuffWasm(bytes: Uint8Array): void {
  wasm = bytes;
}

/** @public */
export function readFileSync(): Uint8Array {
  return wasm;
}
