import { launcherOf } from "../../model/language.js";
import type { Executor, Workspace, WorkspaceSetup } from "../executor.js";
import type { Containment } from "./host-process.js";
import { SupervisedHost } from "./supervised-host.js";
import { runTestFramework } from "./test-framework.js";
import { WorkFolder } from "./work-folder.js";

export interface PtyExecutor extends Executor {
  isSandboxed: boolean;
}

/** Runs each host as a process on a pty of its own, in a temporary folder. */
export function ptyExecutor(containment: Containment = {}): PtyExecutor {
  return {
    isSandboxed: containment.sandbox !== undefined,
    openWorkspace: (setup) => openWorkspace(setup, containment),
    runTests: (tested, request) => runTestFramework(tested, request, containment),
  };
}

function openWorkspace(
  { language, packages, copy, limits }: WorkspaceSetup,
  { sandbox, account }: Containment,
): Workspace {
  const launcher = launcherOf(language, "host", packages);
  const folder = new WorkFolder(copy, account);
  return {
    root: folder.root,
    startHost: () => new SupervisedHost({ launcher, folder, limits, sandbox }),
    restore: (latest) => folder.restore(latest),
    give: (files, entry) => folder.give(files, entry),
    read: (watched, entry) => folder.read(watched, entry),
    close: folder.remove,
  };
}
