/** Starts Pyodide from bytes, and stands in for `fork` by copying its memory. */

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

/** What Emscripten exports. Pyodide keeps it private, and its version is pinned for that. */
interface Runtime {
  HEAPU8: Uint8Array;
  stringToNewUTF8(text: string): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
  _free(pointer: number): void;
  _sbrk(bytes: number): number;
  _emscripten_stack_get_base(): number;
  _emscripten_stack_get_end(): number;
  _PyRun_SimpleString(code: number): number;
}

export interface PyodideFiles {
  wasm: Uint8Array<ArrayBuffer>;
  standardLibrary: Uint8Array<ArrayBuffer>;
}

export type Pyodide = Awaited<ReturnType<typeof loadPyodide>>;

/** What lies below the stack, and what lies above it. Between calls the stack itself holds nothing. */
export type Snapshot = [below: Uint8Array, above: Uint8Array];

export function startPyodide({ wasm, standardLibrary }: PyodideFiles): Promise<Pyodide> {
  const headers = { "content-type": "application/wasm" };
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(wasm, { headers })
      : new Response(standardLibrary);
  return loadPyodide({
    indexURL: "pyodide:/",
    createPyodideModule,
    lockFileContents: { info, packages: {} } as never,
    jsglobals: {},
    env: { PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONWARNINGS: "ignore" },
  });
}

export class Interpreter {
  private readonly runtime: Runtime;

  constructor(pyodide: Pyodide) {
    this.runtime = Reflect.get(pyodide, "_module");
  }

  /** Says whether the code raised nothing. After an error of JavaScript's, the memory must be put back. */
  run(code: string): boolean {
    const { runtime } = this;
    const [pointer, stack] = [runtime.stringToNewUTF8(code), runtime.stackSave()];
    try {
      const status = runtime._PyRun_SimpleString(pointer);
      runtime._free(pointer);
      return status === 0;
    } finally {
      runtime.stackRestore(stack);
    }
  }

  usedBytes(): number {
    return this.runtime._sbrk(0) >>> 0;
  }

  snapshot(): Snapshot {
    const { HEAPU8, _emscripten_stack_get_end, _emscripten_stack_get_base } = this.runtime;
    return [
      HEAPU8.slice(0, _emscripten_stack_get_end()),
      HEAPU8.slice(_emscripten_stack_get_base(), this.usedBytes()),
    ];
  }

  restore([below, above]: Snapshot): void {
    const { HEAPU8, _emscripten_stack_get_base } = this.runtime;
    HEAPU8.set(below);
    HEAPU8.set(above, _emscripten_stack_get_base());
  }
}
