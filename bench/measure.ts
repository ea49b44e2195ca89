import { readFileSync } from "node:fs";
import { execa, execaSync } from "execa";
import { treeOf } from "../grader/run/pty/limits/process-tree.js";

const GRADE = ["bin/grade.js", "--sandbox", "on"];
/** Variables such as NODE_OPTIONS can double the time that Node takes to start. */
const CLEAN = {
  extendEnv: false,
  env: { PATH: process.env.PATH, HOME: process.env.HOME },
  reject: false,
} as const;

export interface Timing {
  ms: number;
  peakMb: number;
}

export async function medianOf(
  runs: number,
  measure: (run: number) => number | Promise<number>,
): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push(await measure(run));
  return times.sort((a, b) => a - b)[runs >> 1] ?? 0;
}

/**
 * The wall time of `node -e 0`. A shell starts many, so that our own cost of starting a child is
 * not counted.
 */
export function nodeStart(): Promise<number> {
  const count = 10;
  return medianOf(5, () => {
    const started = performance.now();
    execaSync(
      "sh",
      ["-c", `for _ in $(seq ${count}); do "$0" -e 0; done`, process.execPath],
      CLEAN,
    );
    return (performance.now() - started) / count;
  });
}

/**
 * One run of the command: its wall time, and the most memory that all its processes held together.
 */
export async function timeGrade(args: string[], watchMemory = false): Promise<Timing> {
  const started = performance.now();
  const child = execa(process.execPath, [...GRADE, ...args], CLEAN);
  let peakMb = 0;
  const sample = (): void => {
    peakMb = Math.max(
      peakMb,
      treeOf(child.pid ?? 0).reduce((total, pid) => total + residentMb(pid), 0),
    );
  };
  const timer = watchMemory ? setInterval(sample, 250) : undefined;
  const { exitCode, stderr } = await child;
  clearInterval(timer);
  if (exitCode !== 0 && exitCode !== 1)
    throw new Error(`grade ${args.join(" ")} failed: ${stderr}`);
  return { ms: performance.now() - started, peakMb };
}

/** From saving a file to the end of the first report on it. */
export async function timeWatch(
  folder: string,
  args: string[],
  saves: number,
  save: (number: number) => void,
): Promise<number> {
  const child = execa(process.execPath, [...GRADE, folder, "--watch", ...args], CLEAN);
  const lines = child[Symbol.asyncIterator]();
  const reported = async (sign: RegExp): Promise<string> => {
    for (;;) {
      const line = await lines.next();
      if (sign.test(line.value ?? "")) return line.value;
      if (line.done) throw new Error(`grade --watch stopped: ${(await child).stderr}`);
    }
  };
  try {
    await reported(/^Watching\./);
    return await medianOf(saves, async (number) => {
      // A person does not save twice within a moment.
      await new Promise((resume) => setTimeout(resume, 300));
      const started = performance.now();
      save(number + 1);
      const last = await reported(/^Watching\.|^Looking for/);
      const elapsed = performance.now() - started;
      if (last.startsWith("Looking")) await reported(/^Watching\./);
      return elapsed;
    });
  } finally {
    child.kill();
  }
}

function residentMb(pid: number): number {
  try {
    return (
      Number(/^VmRSS:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024
    );
  } catch {
    return 0;
  }
}
