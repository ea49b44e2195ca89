/**
 * A start-up snapshot of the analyser, with the standard library parsed, halves the time to
 * grade one student. It suits one Node in one place, so an install that lacks it makes its own, where it may.
 */

import { execFileSync, spawn } from "node:child_process";
import { accessSync, constants, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { attempt } from "../../../support/attempt.js";
import { digestOf } from "../../../support/digest.js";
import { builtFile } from "../../../support/system/installation.js";

const SCRIPT = builtFile("analyser.cjs");
const SNAPSHOT = builtFile(
  `analyser-${digestOf(process.version + process.execPath + SCRIPT)}.cache`,
);

let isBeingMade = false;

/** The arguments of Node's that start the analyser from its snapshot, if there is one. */
export function snapshotArguments(): string[] | undefined {
  const size = statSync(SNAPSHOT, { throwIfNoEntry: false })?.size;
  return size ? ["--snapshot-blob", SNAPSHOT] : undefined;
}

/** Throws if Node cannot make one. */
export function makeSnapshot(): void {
  const draft = SNAPSHOT.replace(/cache$/, `${process.pid}.cache`);
  // If it stays empty, it tells later runs not to try again.
  writeFileSync(draft, "");
  try {
    const args = ["--snapshot-blob", draft, "--build-snapshot", SCRIPT];
    execFileSync(process.execPath, args, { env: {}, stdio: "pipe" });
  } finally {
    renameSync(draft, SNAPSHOT);
  }
}

/** For the next run, if there is none. This run does not wait for it. */
export function makeSnapshotInBackground(): void {
  if (isBeingMade || statSync(SNAPSHOT, { throwIfNoEntry: false })) return;
  isBeingMade = true;
  attempt(() => {
    accessSync(builtFile(""), constants.W_OK);
    const options = { detached: true, stdio: "ignore", env: {} } as const;
    spawn(process.execPath, [builtFile("make-snapshot.cjs")], options).unref();
  });
}

/** For one that does not start, as after a move to another kind of processor. */
export function discardSnapshot(): void {
  attempt(() => rmSync(SNAPSHOT, { force: true }));
}
