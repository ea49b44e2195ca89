import { UserError } from "../../model/errors.js";
import type { Ending } from "../../model/running/observation.js";
import type { FrameworkRun, TestJob, TestMessage, TestRequest } from "../../model/running/tests.js";
import type { CompiledWork } from "../../model/work.js";
import { type Containment, HostProcess, newToken } from "./host-process.js";
import { startWatchdog } from "./limits/watchdog.js";
import { playJob } from "./play.js";
import { WorkFolder } from "./work-folder.js";

/** Processor time beside the assignment's own, for the framework to start and load the tests. */
const FRAMEWORK_SECONDS = 20;
/** The same for one test of a suite, since code runs slower under a framework. */
const TEST_SECONDS = 2;
const FRAMEWORK_MB = 512;

/** Runs the language's test framework on a file of tests, contained as a host is. */
export async function runTestFramework(
  { work: { language, assignment }, copy, packages }: Omit<CompiledWork, "inspection">,
  request: TestRequest,
  { sandbox, account }: Containment,
): Promise<FrameworkRun> {
  if (!language.testing) throw new UserError(`Tests in ${language.id} cannot be run.`);
  const launcher = await language.testing.runner(request, copy, assignment.course, packages);
  const limits = { ...assignment.limits, memoryMb: assignment.limits.memoryMb + FRAMEWORK_MB };
  const folder = new WorkFolder(launcher.copy, account);
  try {
    const { root } = folder;
    const job: TestJob = {
      ...request,
      token: newToken(),
      root,
      entries: copy.entries,
      folders: launcher.folders,
      packages: packages?.names ?? [],
    };
    folder.writeJob({ ...playJob(launcher.code, root, request.entry, []), ...job });
    const process = new HostProcess({ launcher, folder, limits, sandbox }, job.token);
    const run = await follow(process, request, limits.outputKb * 1024).finally(process.kill);
    folder.checkDisk(run.ending.kind === "over-limit");
    // The folder's name is random, and a grade must repeat.
    return JSON.parse(JSON.stringify(run).replaceAll(root, "."));
  } finally {
    folder.remove();
  }
}

/** Each test has the limits afresh. It throws if the framework never starts. */
async function follow(
  process: HostProcess,
  { tested }: TestRequest,
  mostOutput: number,
): Promise<FrameworkRun> {
  const tests = new Map<string, FrameworkRun["tests"][number]>();
  const run: Omit<FrameworkRun, "tests" | "ending"> = {
    errors: [],
    isCollected: false,
    isComplete: false,
    passed: false,
  };
  const spareSeconds = tested === undefined ? FRAMEWORK_SECONDS : TEST_SECONDS;
  let ending: Ending | undefined;
  let [isReady, output, printed] = [false, "", 0];
  let stopWatchdog = (): void => {};
  const restartLimits = (testName?: string): void => {
    const { allowance } = process;
    const cpuSeconds = allowance.cpuSeconds + (run.isCollected ? spareSeconds : FRAMEWORK_SECONDS);
    [run.stoppedIn, printed] = [testName, 0];
    stopWatchdog();
    stopWatchdog = startWatchdog(process, { ...allowance, cpuSeconds }, (limit) => {
      ending ??= { kind: "over-limit", limit, stack: [] };
      process.interrupt();
    });
  };
  const note = (message: TestMessage): void => {
    if (message.type === "ready") isReady = true;
    else if (message.type === "collected") {
      run.isCollected = true;
      restartLimits();
    } else if (message.type === "complete") {
      Object.assign(run, { isComplete: true, passed: message.passed });
      ending = { kind: "finished" };
    } else if (message.type === "error") run.errors.push(message.failure);
    else if (message.type === "test-over") restartLimits();
    else if (message.type === "test") {
      tests.set(message.name, { name: message.name, lines: message.lines });
      restartLimits(message.name);
    } else if (message.type === "result") {
      const { name, lines, outcome, failure } = message;
      tests.set(name, { name, lines, outcome, failure });
    }
  };

  restartLimits();
  try {
    while (!ending) {
      const event = await process.next();
      if (typeof event === "string") {
        output = (output + event).slice(-2000);
        printed += event.length;
        if (printed > mostOutput) ending = { kind: "over-limit", limit: "output", stack: [] };
      } else if (event?.type === "died")
        ending = { kind: "exited", status: event.status, stack: [] };
      else if (event) note(event as unknown as TestMessage);
    }
  } finally {
    stopWatchdog();
  }
  if (!isReady) {
    const lines = output.split("\n").map((line) => line.trim());
    const reason = lines.find((line) => /error/i.test(line)) ?? lines.findLast(Boolean) ?? "";
    throw new Error(`The test framework did not start. ${reason}`.trim());
  }
  return { ...run, tests: [...tests.values()], ending };
}
