import { execa } from "execa";
import { launcherOf } from "../../model/language.js";
import type { Job, Task } from "../../model/running/protocol.js";
import type { CompiledWork } from "../../model/work.js";
import { WorkFolder } from "./work-folder.js";

const INTERRUPTED = 130;

/** Runs a program on this process's own terminal, and gives its exit status. */
export async function playOnTerminal(
  { work, copy, packages, inspection }: CompiledWork,
  entry: string,
  argv: string[],
): Promise<number> {
  const folder = new WorkFolder(copy);
  try {
    folder.writeJob(playJob(inspection.code, folder.root, entry, argv));
    const [command = "", ...args] = launcherOf(work.language, "play", packages).command;
    const { exitCode } = await execa(command, [...args, folder.jobPath], {
      stdio: "inherit",
      cwd: folder.root,
      reject: false,
    });
    return exitCode ?? INTERRUPTED;
  } finally {
    folder.remove();
  }
}

/** The job of a program that runs with nothing stubbed, hooked or limited. */
export function playJob(code: unknown, root: string, entry: string, argv: string[]): Job {
  const steps: Task["steps"] = [{ action: { kind: "program", argv }, endsOfInput: 0 }];
  const task: Task = { entry, steps, stubs: [], replace: {}, outputBytes: 0, seed: 0 };
  return { code, root, tasks: [task], token: "", isolation: "process", cpuSeconds: 0, memoryMb: 0 };
}
