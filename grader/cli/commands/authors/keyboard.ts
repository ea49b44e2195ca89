import { createInterface } from "node:readline";

let lines: AsyncIterator<string> | undefined;

/**
 * The next line of standard input, or nothing at its end. The terminal itself does the echoing and
 * editing.
 */
export async function readLine(): Promise<string | undefined> {
  lines ??= createInterface({ input: process.stdin, terminal: false })[Symbol.asyncIterator]();
  return (await lines.next()).value;
}
