/** Times a checkout's command. A checkout is the path of a built copy of this repository. */

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa, execaSync } from "execa";
import { type Browser, chromium } from "playwright-core";
import { treeOf } from "../grader/run/pty/limits/process-tree.js";

export interface Timing {
  ms: number;
  /** The most memory that all its processes held together. */
  peakMb?: number;
}

/** A task that is set up, and can be timed again and again. */
export interface Stopwatch {
  time(run: number): Promise<Timing>;
  close?(): unknown;
}

export type SetUp = (checkout: string) => Stopwatch | Promise<Stopwatch>;

export const SANDBOX_ON = ["--sandbox", "on"];

/** Variables such as NODE_OPTIONS can double the time that Node takes to start. */
export const CLEAN = {
  extendEnv: false,
  env: { PATH: process.env.PATH, HOME: process.env.HOME },
  reject: false,
} as const;

const scratch = mkdtempSync(join(tmpdir(), "grade-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function newFolder(): string {
  return mkdtempSync(join(scratch, "input-"));
}

/** The median for each checkout. They take turns, so that a drift in speed falls on all alike. */
export async function timeInTurn(
  checkouts: string[],
  setUp: SetUp,
  runs: number,
): Promise<Timing[]> {
  const lanes: { stopwatch: Stopwatch; timings: Timing[] }[] = [];
  try {
    for (const checkout of checkouts) lanes.push({ stopwatch: await setUp(checkout), timings: [] });
    for (let run = 0; run < runs; run++) {
      for (const { stopwatch, timings } of run % 2 === 0 ? lanes : lanes.toReversed())
        timings.push(await stopwatch.time(run));
    }
  } finally {
    for (const { stopwatch } of lanes) await stopwatch.close?.();
  }
  return lanes.map(({ timings }) => medianOf(timings));
}

/**
 * The wall time of `node -e 0`. A shell starts many, so that our own cost of starting a child is
 * not counted.
 */
export function nodeStart(): number {
  const count = 10;
  const script = `for _ in $(seq ${count}); do "$0" -e 0; done`;
  const timings = Array.from({ length: 5 }, () => ({
    ms: execaSync("sh", ["-c", script, process.execPath], CLEAN).durationMs / count,
  }));
  return medianOf(timings).ms;
}

export async function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: (await execa("which", ["chromium"])).stdout });
}

export function startGrade(checkout: string, args: string[]) {
  return execa(process.execPath, ["bin/grade.js", ...args], { ...CLEAN, cwd: checkout });
}

interface RunOptions {
  watchMemory?: boolean;
  /** What it must print, so that a command which refused its input is not taken for a fast one. */
  prints?: string | RegExp;
}

export async function timeGrade(
  checkout: string,
  args: string[],
  { watchMemory = false, prints = "" }: RunOptions = {},
): Promise<Timing> {
  const child = startGrade(checkout, args);
  let peakMb = 0;
  const sample = (): void => {
    const totalMb = treeOf(child.pid ?? 0).reduce((total, pid) => total + residentMb(pid), 0);
    peakMb = Math.max(peakMb, totalMb);
  };
  const timer = watchMemory ? setInterval(sample, 250) : undefined;
  const { exitCode, stdout, stderr, durationMs, command } = await child;
  clearInterval(timer);
  if (exitCode !== 0 && exitCode !== 1) throw new Error(`${command} failed: ${stderr}`);
  if (!stdout.match(prints))
    throw new Error(`${command} did not print ${prints}:\n${stdout.slice(0, 1000)}\n${stderr}`);
  return { ms: durationMs, peakMb };
}

/** From saving a file to the end of the first report on it. */
export async function watchSaves(
  checkout: string,
  args: string[],
  save: (run: number) => void,
): Promise<Stopwatch> {
  const child = startGrade(checkout, [...args, "--watch"]);
  const lines = child[Symbol.asyncIterator]();
  const reported = async (sign: RegExp): Promise<string> => {
    for (;;) {
      const line = await lines.next();
      if (sign.test(line.value ?? "")) return line.value;
      if (line.done) throw new Error(`grade --watch stopped: ${(await child).stderr}`);
    }
  };
  await reported(/^Watching\./);
  return {
    async time(run) {
      // A person does not save twice within a moment.
      await new Promise((resume) => setTimeout(resume, 300));
      const started = performance.now();
      save(run);
      const last = await reported(/^Watching\.|^Looking for/);
      const ms = performance.now() - started;
      if (last.startsWith("Looking")) await reported(/^Watching\./);
      return { ms };
    },
    close: () => child.kill(),
  };
}

function medianOf(timings: Timing[]): Timing {
  return timings.toSorted((a, b) => a.ms - b.ms)[timings.length >> 1] as Timing;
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
