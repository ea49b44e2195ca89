/** Keyboard input for your programs. This file is provided: you do not need to change it. */

import { readSync, realpathSync, writeSync } from "node:fs";
import { fileURLToPath } from "node:url";

const NEWLINE = 10;

/** Shows the prompt, waits for the user to press Enter, and returns what they typed. */
export function input(prompt: string = ""): string {
  writeSync(1, prompt);
  const bytes: number[] = [];
  let byte = readByte();
  while (byte !== NEWLINE && byte !== undefined) {
    bytes.push(byte);
    byte = readByte();
  }
  if (byte === undefined && bytes.length === 0) {
    // No answer will ever come, so asking again would loop for ever.
    writeSync(1, "\n");
    process.exit(0);
  }
  return Buffer.from(bytes).toString("utf8").replace(/\r$/, "");
}

/** Tells whether a file is the one being run, rather than imported. Call it as `isMain(import.meta.url)`. */
export function isMain(url: string): boolean {
  const started = process.argv[1];
  return started !== undefined && realpathSync(started) === realpathSync(fileURLToPath(url));
}

/** Reads one byte of input, or `undefined` at its end. */
function readByte(): number | undefined {
  const buffer = Buffer.alloc(1);
  while (true) {
    try {
      return readSync(0, buffer, 0, 1, null) === 0 ? undefined : buffer[0];
    } catch (error) {
      const code = (error as { code?: string }).code;
      if (code === "EOF") return undefined;
      if (code !== "EAGAIN") throw error;
      // Something made the keyboard non-blocking, and nothing is typed yet.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}
