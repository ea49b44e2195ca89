import { UserError } from "../../model/errors.js";
import type { CompiledWork } from "../../model/work.js";
import type { FrameworkRun } from "../executor.js";
import { type Containment, HostProcess } from "./host-process.js";
import { startWatchdog } from "./limits/watchdog.js";
import { playJob } from "./play.js";
import { WorkFolder } from "./work-folder.js";

const REPORT = "grade-test-report.xml";
/** Beside the student's limits. Processor time, and the same for every version, whatever the load. */
const FRAMEWORK_SECONDS = 20;
const FRAMEWORK_MB = 512;

/** Runs the language's test framework on a file of tests, contained as a host is. */
export async function runTestFramework(
  { work: { language, assignment }, copy, packages, inspection }: CompiledWork,
  entry: string,
  { sandbox, account }: Containment,
): Promise<FrameworkRun> {
  if (!language.testRunner) throw new UserError(`Tests in ${language.id} cannot be run.`);
  const launcher = await language.testRunner({
    entry,
    partialOutline: inspection.partialOutline,
    report: REPORT,
    course: assignment.course,
    packages,
  });
  const limits = {
    ...assignment.limits,
    cpuSeconds: assignment.limits.cpuSeconds + FRAMEWORK_SECONDS,
    memoryMb: assignment.limits.memoryMb + FRAMEWORK_MB,
  };
  const folder = new WorkFolder(copy, account);
  try {
    folder.writeJob(playJob(inspection, folder.root, entry, []));
    const process = new HostProcess({ launcher, folder, limits, sandbox });
    const status = await exitStatusOf(process).finally(process.kill);
    folder.checkDisk(status === undefined);
    if (status === undefined) return {};
    const report = folder.read([REPORT], "")[REPORT];
    if (report && typeof report === "string") return { report, status };
    if (launcher.alwaysReports) throw new Error("The test framework did not start.");
    return { status };
  } finally {
    folder.remove();
  }
}

/** Nothing, if it met a limit first. */
async function exitStatusOf(process: HostProcess): Promise<number | undefined> {
  let isOverLimit = false;
  const stopWatchdog = startWatchdog(process, process.allowance, () => {
    isOverLimit = true;
    process.interrupt();
  });
  try {
    while (!isOverLimit) {
      const event = await process.next();
      if (typeof event === "object" && event.type === "died") return event.status;
    }
    return undefined;
  } finally {
    stopWatchdog();
  }
}
