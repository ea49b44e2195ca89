/** What a program knows as `process` and `console`. */

import { Buffer } from "buffer/";
import { EventEmitter } from "events";
import { format, inspect } from "node-inspect-extracted";
import { PROGRAMS_ENVIRONMENT } from "../../../../model/running/protocol.js";
import { once } from "../../../../support/once.js";
import { asBytes } from "../bytes.js";
import { print } from "../task/dialogue.js";
import { current } from "../task/running-task.js";
import { completed, facts, leave, leaveIfJudged } from "./partial.js";
import { resetStdin, stdin } from "./stdin.js";

const encoder = new TextEncoder();

export function printText(text: string): void {
  print(current, encoder.encode(text));
}

class Output extends EventEmitter {
  readonly columns = 80;
  readonly rows = 24;

  constructor(readonly fd: number) {
    super();
  }

  get isTTY(): boolean {
    return !current.isPiped;
  }

  write(chunk: string | Uint8Array, encoding?: unknown, callback?: unknown): boolean {
    if (typeof encoding === "function" || callback) leave("a `write` that is given a callback");
    print(
      current,
      typeof chunk === "string" ? Buffer.from(chunk, encoding as string) : asBytes(chunk),
    );
    return true;
  }
}

export const ownProcess = once((): NodeJS.Process => {
  const own = Object.assign(new EventEmitter(), {
    argv: [],
    execPath: "/usr/bin/node",
    env: { ...PROGRAMS_ENVIRONMENT },
    platform: "linux",
    version: facts.version,
    // The task gives these two their meaning.
    exit: undefined,
    exitCode: undefined,
    cwd: () => current.job.root,
    stdin: completed("stdin", stdin, "process.stdin."),
    stdout: completed("stdout", new Output(1), "process.stdout."),
    stderr: completed("stdout", new Output(2), "process.stderr."),
  });
  own.on(
    "newListener",
    (event: string) => event === "beforeExit" && leave("the `beforeExit` event"),
  );
  return completed("process", own) as unknown as NodeJS.Process;
});

export const ownConsole = once((): object => {
  const log = (...values: unknown[]): void => {
    const text = format(...values);
    // Only Node can look inside one.
    if (text.includes(" Iterator] {")) leaveIfJudged("`console.log` of an iterator");
    printText(`${text}\n`);
  };
  return completed("console", {
    ...Object.fromEntries(["log", "info", "debug", "warn", "error"].map((name) => [name, log])),
    dir: (value: unknown, options?: object) => log("%s", inspect(value, options)),
    table(rows: unknown) {
      leaveIfJudged("`console.table`");
      log(rows);
    },
    assert(isTrue: unknown, first?: unknown, ...rest: unknown[]) {
      if (!isTrue)
        log(first === undefined ? "Assertion failed" : `Assertion failed: ${first}`, ...rest);
    },
    // The terminal that programs are graded on cannot be cleared.
    clear() {},
  });
});

export function resetProcess(): void {
  ownProcess().removeAllListeners("exit").exitCode = undefined;
  resetStdin();
}
