/** All that the host needs of the place where it runs. Only `node/` and the entries use Node itself. */

import type { HostMessage, Isolation, Job } from "../../../model/running/protocol.js";
import type { Code } from "../code.js";

/** The host's line to the runner. What is written and what is reported arrive in one order. */
export interface Channel {
  /** Blocks until something is typed, and gives no more than one line. */
  read(mostBytes: number): Uint8Array;
  write(bytes: Uint8Array): void;
  report(message: HostMessage): void;
  /** This host runs no further task. */
  close(): void;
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
  /** Sets the program's arguments, and does what must come before its first line. */
  beforeStart(argv: string[], code: Code): Promise<void>;
  /** These two go on at the point of the event loop where Node would begin a script, and a module. */
  beginAsScript(isolation: Isolation, begin: () => void): void;
  turnOfModule(isolation: Isolation): Promise<void>;
  /** An error of another engine's, as V8 would have named and worded it. */
  inWordsOfV8?(error: Error): Pick<Error, "name" | "message">;
  /** Is given each error that the program catches by a name. */
  onCaught?(error: unknown): void;
  cpuSeconds(): number;
  memoryBytes(): number;
}

/** The program's event loop and its standard input, as a task needs to follow them. */
export interface EventLoop {
  stdin: object;
  nextTurn(): Promise<void>;
  /** Settles when the program has nothing left to do. If it listens, and `mayAsk`, it gets input first. */
  whenIdle(mayAsk?: () => boolean): Promise<void>;
  /** readline has shown a prompt. */
  noteQuestion(): void;
  hasOpenQuestion(): boolean;
}

/** An entry sets it before anything else. */
export let platform: Platform;

export function usePlatform(chosen: Platform): void {
  platform = chosen;
}
