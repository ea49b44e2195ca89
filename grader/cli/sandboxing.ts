import { resolve } from "node:path";
import { chooseSandbox, type SandboxMode } from "../class/sandboxing.js";
import { findCourse } from "../course/layout.js";
import { findAccount } from "../run/pty/account.js";
import { type PtyExecutor, ptyExecutor } from "../run/pty/executor.js";
import type { Reading } from "../submissions/discover.js";
import { warn } from "./output.js";

export interface SandboxFlags {
  sandbox?: SandboxMode;
  runAs?: string;
  course?: string;
  results?: string;
}

/** Runs programs contained as `--sandbox` and `--run-as` ask. */
export async function executorFor(
  readings: Pick<Reading, "kind" | "location">[],
  flags: SandboxFlags,
): Promise<PtyExecutor> {
  const secrets = [findCourse(flags.course), ...(flags.results ? [flags.results] : [])];
  const { sandbox, unavailable } = await chooseSandbox(flags.sandbox, readings, secrets);
  const ownWork = readings.every(
    ({ kind, location }) => kind === "student" && resolve(location) === process.cwd(),
  );
  if (unavailable && !ownWork)
    warn(
      `Warning: programs run with all your rights. There is no sandbox, because ${unavailable}. --sandbox off silences this.`,
    );
  const account = flags.runAs === undefined ? undefined : findAccount(flags.runAs);
  return ptyExecutor({ sandbox, account });
}
