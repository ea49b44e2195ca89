import { resolve } from "node:path";
import { chooseSandbox, type SandboxMode } from "../class/sandboxing.js";
import { findCourse } from "../course/layout.js";
import type { Sandbox } from "../run/pty/sandbox.js";
import type { Reading } from "../submissions/discover.js";
import { warn } from "./output.js";

export interface SandboxFlags {
  sandbox?: SandboxMode;
  course?: string;
  results?: string;
}

/** The sandbox that `--sandbox` asks for, if there is to be one. */
export async function sandboxFor(
  readings: Pick<Reading, "kind" | "location">[],
  flags: SandboxFlags,
): Promise<Sandbox | undefined> {
  const secrets = [findCourse(flags.course), ...(flags.results ? [flags.results] : [])];
  const { sandbox, unavailable } = await chooseSandbox(flags.sandbox, readings, secrets);
  const ownWork = readings.every(
    ({ kind, location }) => kind === "student" && resolve(location) === process.cwd(),
  );
  if (unavailable && !ownWork)
    warn(
      `Warning: programs run with all your rights. There is no sandbox, because ${unavailable}. --sandbox off silences this.`,
    );
  return sandbox;
}
