import type { Executor, Workspace, WorkspaceSetup } from "../executor.js";
import { Doubts } from "./doubts.js";
import { MemoryFolder } from "./memory-folder.js";
import type { WorkerPool } from "./pool.js";
import { type HostSetup, ROOT, WorkerHost } from "./worker-host.js";

export interface Workers extends Pick<HostSetup, "hasCrashed" | "signal" | "game"> {
  /** By language id. */
  pools: Record<string, WorkerPool>;
}

/** Runs each host in a browser's worker, on a folder in memory. */
export function workerExecutor(workers: Workers): Executor {
  return {
    needsTypingAhead: true,
    openWorkspace: (setup) => openWorkspace(setup, workers),
    runTests: () => Promise.reject(new Error("No test framework runs in a browser.")),
  };
}

function openWorkspace(
  { language, copy, limits }: WorkspaceSetup,
  { pools, ...rest }: Workers,
): Workspace {
  const pool = pools[language.id] as WorkerPool;
  const folder = new MemoryFolder();
  const doubts = new Doubts(limits, pool.runtime);
  folder.restore(copy);
  pool.warmUp();
  return {
    root: ROOT,
    startHost: () => new WorkerHost({ ...rest, pool, folder, limits, doubts }),
    restore: (latest) => folder.restore(latest),
    give: (files, entry) => folder.give(files, entry),
    read: (watched, entry) => folder.read(watched, entry),
    close() {},
  };
}
