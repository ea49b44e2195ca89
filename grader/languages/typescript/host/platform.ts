/** All that the host needs of the place where it runs. Only `node/` and the entries use Node itself. */

import type { HostMessage, Job } from "../../../model/running/protocol.js";
import type { Code } from "../code.js";

/** The host's line to the runner. What is written and what is reported arrive in one order. */
export interface Channel {
  /** Blocks until something is typed, and gives no more than one line. */
  read(mostBytes: number): Uint8Array;
  write(bytes: Uint8Array): void;
  report(message: HostMessage): void;
  /** Waits for the runner to end this host. */
  close(): never;
}

export interface Platform {
  evaluate(source: string, filename: string): unknown;
  transpile(typescript: string): string;
  inspect(value: unknown, options: object): string;
  /** Gives nothing if there is no such file. */
  readFile(path: string): string | undefined;
  pathToFileURL(path: string): URL;
  fileURLToPath(url: string): string;
  /** The file that the host runs from, which `require.main` names when no program is the main one. */
  hostPath: string;
  requireLibrary(specifier: string, code: Code): object | undefined;
  resolveLibrary(specifier: string, code: Code): string | undefined;
  /** Settles when an `import()` of this name may go on. */
  beforeImport(specifier: string, job: Job<Code>): Promise<void>;
  cpuSeconds(): number;
  memoryBytes(): number;
}

/** An entry sets it before anything else. */
export let platform: Platform;

export function usePlatform(chosen: Platform): void {
  platform = chosen;
}
