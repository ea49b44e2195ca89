/** Decides what may share a host. No host is ever shared between students. */

import type { WorkCopy } from "../model/files.js";
import type { Isolation } from "../model/running/protocol.js";
import type { Script } from "./script.js";

/** Scripts that run as one job. They are all hidden, or all visible. */
export interface Batch {
  copy: WorkCopy;
  isolation: Isolation;
  scripts: [Script, ...Script[]];
}

/** The scripts at the front that can share a job. `needed` is what their code calls for. */
export function nextBatch(
  pending: Batch["scripts"],
  copy: WorkCopy,
  needed: Isolation,
  isolate: boolean,
): Batch {
  const [first] = pending;
  const isolation = isolationFor(first, needed, isolate);
  if (isolation === "process" || first.files) return { copy, isolation, scripts: [first] };
  const end = pending.findIndex(({ files, hidden }) => files || hidden !== first.hidden);
  return { copy, isolation, scripts: [first, ...pending.slice(1, end < 0 ? undefined : end)] };
}

function isolationFor({ task }: Script, needed: Isolation, isolate: boolean): Isolation {
  // A trial decides no point, so a reset is enough for any code.
  if (task.trial) return needed === "process" ? "reset" : needed;
  return isolate ? "process" : needed;
}

/** Whether the host that ran one batch may go on to the next. */
export function canShareHost(last: Batch, next: Batch): boolean {
  // A program could remember a hidden case, and print it in a visible one.
  if (last.scripts[0].hidden && !next.scripts[0].hidden) return false;
  return last.isolation === next.isolation && (last.copy === next.copy || leavesHostAsNew(last));
}

export function leavesHostAsNew({ isolation }: Batch): boolean {
  return isolation === "reload";
}
