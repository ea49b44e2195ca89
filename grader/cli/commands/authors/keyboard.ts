/** What the instructor types while `record` runs. */

import { createInterface } from "node:readline";
import { INTERRUPT, MAX_TYPED_BYTES, NO_MORE_INPUT } from "../../../model/running/dialogue.js";
import { canBeTyped } from "../../../pipeline/generating/perform.js";
import { print, warn } from "../../output.js";

let keyboard: AsyncIterator<string> | undefined;

export async function typedLine(): Promise<string> {
  for (;;) {
    const typed = await unlessInterrupted(readLine());
    if (typed === INTERRUPT) {
      print("\n");
      return typed;
    }
    if (typed === undefined || !process.stdin.isTTY) print(`${typed ?? ""}\n`);
    if (typed === undefined) return NO_MORE_INPUT;
    if (canBeTyped(typed)) return typed;
    warn(
      `A case cannot hold a control character, or more than ${MAX_TYPED_BYTES} bytes. ` +
        "Type the line again.",
    );
  }
}

/** A Ctrl-C at a prompt is part of the case. At any other time it ends the command. */
async function unlessInterrupted(line: Promise<string | undefined>): Promise<string | undefined> {
  const others = process.listeners("SIGINT");
  let onInterrupt = (): void => {};
  const interrupted = new Promise<string>((resolve) => {
    onInterrupt = () => resolve(INTERRUPT);
  });
  // One listener always stays, since Node drops a signal that is on its way when the last one goes.
  process.on("SIGINT", onInterrupt);
  for (const listener of others) process.off("SIGINT", listener);
  try {
    return await Promise.race([line, interrupted]);
  } finally {
    for (const listener of others) process.on("SIGINT", listener);
    process.off("SIGINT", onInterrupt);
  }
}

export async function confirm(): Promise<boolean> {
  print("Write these changes? [y/N] ");
  return /^y(es)?$/i.test((await readLine())?.trim() ?? "");
}

/**
 * The next line of standard input, or nothing at its end. The terminal itself does the echoing and
 * editing.
 */
async function readLine(): Promise<string | undefined> {
  keyboard ??= createInterface({ input: process.stdin, terminal: false })[Symbol.asyncIterator]();
  return (await keyboard.next()).value;
}
