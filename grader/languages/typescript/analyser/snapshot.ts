/**
 * A start-up snapshot of the analyser, with the standard library parsed, starts three times as
 * fast. It suits one Node in one place, so an install that lacks it makes its own, where it may.
 */

import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { accessSync, constants, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { attempt } from "../../../support/attempt.js";
import { builtFile } from "../../../support/system/installation.js";

const SCRIPT = builtFile("analyser.cjs");
const setting = createHash("sha256").update([process.version, process.execPath, SCRIPT].join());
const SNAPSHOT = builtFile(`analyser-${setting.digest("hex").slice(0, 12)}.cache`);

let isOrdered = false;

/** The arguments of Node's that start the analyser from its snapshot, if there is one. */
export function fromSnapshot(): string[] | undefined {
  const size = statSync(SNAPSHOT, { throwIfNoEntry: false })?.size;
  return size ? ["--snapshot-blob", SNAPSHOT] : undefined;
}

export function makeSnapshot(): void {
  const draft = SNAPSHOT.replace(/cache$/, `${process.pid}.cache`);
  const args = ["--snapshot-blob", draft, "--build-snapshot", SCRIPT];
  // An empty one says that this Node cannot make one, and is not to try again.
  if (spawnSync(process.execPath, args, { env: {} }).status !== 0) writeFileSync(draft, "");
  renameSync(draft, SNAPSHOT);
}

/** Has one made for the next run, by a process that this run does not wait for. */
export function orderSnapshot(): void {
  if (isOrdered || statSync(SNAPSHOT, { throwIfNoEntry: false })) return;
  isOrdered = true;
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
