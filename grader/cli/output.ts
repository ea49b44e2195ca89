/** Reports go to standard output, and everything else to standard error. */

import { UserError } from "../model/errors.js";
import { createStyle, type Style } from "../report/terminal/style.js";
import { visibleLines } from "../support/characters.js";
import { writeAtomically } from "../support/system/files.js";

export const EXIT = { ok: 0, pointsLost: 1, couldNotGrade: 2 } as const;

let lastWrite: Promise<unknown> = Promise.resolve();
let failure: NodeJS.ErrnoException | undefined;

for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

export function print(text: string | Uint8Array): void {
  const written = new Promise<void>((done) =>
    process.stdout.write(text, (error) => {
      failure ??= error ?? undefined;
      done();
    }),
  );
  lastWrite = Promise.all([lastWrite, written]);
}

/** To the file that `-o` names, if any. */
export function writeReport(report: string | Uint8Array, output: string | undefined): void {
  if (output === undefined) print(report);
  else writeAtomically(output, report);
}

export function printLines(lines: string[]): void {
  print(lines.map((line) => `${line}\n`).join(""));
}

export function warn(message: string): void {
  const text = `${visibleLines(message)}\n`;
  lastWrite = Promise.all([lastWrite, new Promise((done) => process.stderr.write(text, done))]);
}

/** A reader that has seen enough, as `head` does, is no error. A full disk is. */
export async function flushed(): Promise<void> {
  await lastWrite;
  if (failure && failure.code !== "EPIPE")
    throw new UserError(`The report could not be written: ${failure.message}`);
}

export function terminalStyle(toFile = false, verbose = false): Style {
  const onTerminal = process.stdout.isTTY === true && !toFile;
  const colour = onTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return createStyle({ colour, width: (onTerminal && process.stdout.columns) || 80, verbose });
}
