import { resolve } from "node:path";
import { UserError } from "../model/errors.js";
import { findSandbox, type Sandbox } from "../run/pty/sandbox.js";
import type { Reading } from "../submissions/discover.js";
import { packageRoot } from "../support/system/installation.js";

/** `auto` uses the sandbox where it works, and `on` throws where it does not. */
export type SandboxMode = "auto" | "on" | "off";

/** A sandbox that hides the grader, everyone's work and `secrets`, or why there is none. */
export async function chooseSandbox(
  mode: SandboxMode | undefined,
  readings: Pick<Reading, "kind" | "location">[],
  secrets: string[],
): Promise<{ sandbox?: Sandbox; unavailable?: string }> {
  if (mode === "off") return {};
  // One student's folder is likely to have the others beside it.
  const work = readings.flatMap(({ kind, location }) =>
    kind === "class" ? [location] : [location, resolve(location, "..")],
  );
  const found = await findSandbox([packageRoot, ...secrets, ...work]);
  if ("program" in found) return { sandbox: found };
  if (mode !== "on") return found;
  throw new UserError(`The sandbox cannot be used, because ${found.unavailable}. Nothing was run.`);
}
