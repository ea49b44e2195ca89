/** `npm run bench`. `docs/performance.md` has the options and the method. */

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { UserError } from "../grader/model/errors.js";
import { measureFixes } from "./fixes.js";
import { atSize, GROWTH_ROWS } from "./growth.js";
import { newFolder, nodeStart, type SetUp, type Timing, timeGrade, timeInTurn } from "./measure.js";
import { PYTHON, TYPESCRIPT } from "./models.js";
import { speedRows } from "./speed.js";
import { pageMegabytes } from "./student-page.js";
import { writeSubmission } from "./submissions.js";
import { SUITE_ROWS } from "./suites.js";

const MOST_MB = 700;
/** How many times as long ten times the input may take. */
const MOST_GROWTH = 12;
/** How many times as long as another checkout this one may take. */
const MOST_SLOWDOWN = 1.15;
/** How many times as long as its bare framework a suite may take. */
const MOST_OVERHEAD = 1.5;
const PAGE_SIZES = [
  { name: "Page: its size, for TypeScript alone", withPython: false, target: 4 },
  { name: "Page: its size, with Python", withPython: true, target: 15 },
];

const HERE = process.cwd();
const { values: flags, positionals } = parseArgs({
  options: {
    against: { type: "string" },
    fixes: { type: "string" },
    output: { type: "string" },
    isolate: { type: "boolean" },
    large: { type: "boolean" },
    runs: { type: "string", default: "3" },
  },
  allowPositionals: true,
});
const isolate = flags.isolate ?? false;
const isWanted = ({ name }: { name: string }): boolean => name.includes(positionals[0] ?? "");
const growthRows = GROWTH_ROWS.map((row) => ({ ...row, name: `Growth: ${row.name}` })).filter(
  isWanted,
);

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, sandbox on.`);
await fillCodeCaches(HERE);
if (flags.fixes !== undefined) await printFixes(flags.fixes).catch(explain);
else if (flags.against === undefined) {
  await measureSpeed();
  await measurePages();
  await measureSuites();
  await measureGrowth();
} else {
  await compareWith(asTyped(flags.against));
}

function explain(error: unknown): void {
  if (!(error instanceof UserError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}

/** npm runs scripts in the package's folder, and says here where it was typed. */
function asTyped(path: string): string {
  return resolve(process.env.INIT_CWD ?? "", path);
}

async function printFixes(course: string): Promise<void> {
  const [students, output] = [positionals[0], flags.output].map((path) => path && asTyped(path));
  const rates = await measureFixes(asTyped(course), students, output);
  const unit = nodeStart();
  printHeading("wrong", "a fix", "real", "lucky", "unjudged", "a line", "starts");
  for (const { name, ms, outcomes } of rates) {
    const count = (...verdicts: string[]): number =>
      outcomes.filter(({ verdict }) => verdicts.includes(verdict)).length;
    const share = (part: number, whole: number): string =>
      `${part} ${Math.round((100 * part) / (whole || 1))}%`;
    const [wrong, fixed] = [outcomes.length, count("real", "lucky", "unjudged")];
    const shares = [share(fixed, wrong), share(count("real"), wrong), share(count("lucky"), fixed)];
    printRow(
      name,
      [
        wrong,
        ...shares,
        count("unjudged"),
        share(
          outcomes.filter(({ grade }) => grade.findings.some((it) => it.verified)).length,
          wrong,
        ),
        (ms / unit / (wrong || 1)).toFixed(1),
      ],
      false,
    );
  }
}

async function measureSpeed(): Promise<void> {
  const classSize = flags.large ? 2000 : 200;
  const rows = speedRows({ classSize, classRuns: 1, isolate }).filter(isWanted);
  if (rows.length > 0) printHeading("start ms", "ms", "starts", "target", "peak MB");
  for (const { name, target, runs, setUp } of rows) {
    // A shared machine's speed drifts, so the unit is taken on both sides of each figure.
    const before = nodeStart();
    const { ms, peakMb = 0 } = await timeHere(setUp, runs);
    const unit = (before + nodeStart()) / 2;
    const cells = [unit.toFixed(1), Math.round(ms), (ms / unit).toFixed(2), target];
    printRow(name, [...cells, Math.round(peakMb) || ""], ms / unit > target || peakMb > MOST_MB);
  }
}

async function measurePages(): Promise<void> {
  const rows = PAGE_SIZES.filter(isWanted);
  if (rows.length > 0) printHeading("MB", "target");
  for (const { name, withPython, target } of rows) {
    const megabytes = await pageMegabytes(HERE, withPython);
    printRow(name, [megabytes.toFixed(2), target], megabytes > target);
  }
}

async function measureSuites(): Promise<void> {
  const rows = SUITE_ROWS.filter(isWanted);
  if (rows.length > 0) printHeading("our ms", "bare ms", "ratio");
  for (const { name, ours, bare } of rows) {
    // Each side takes the place of a checkout, so that the two take turns.
    const setUp: SetUp = (side) => (side === "ours" ? ours : bare)(HERE);
    const timings = await timeInTurn(["ours", "bare"], setUp, Number(flags.runs));
    const [here, there] = timings.map(({ ms }) => ms) as [number, number];
    printRow(
      name,
      [Math.round(here), Math.round(there), (here / there).toFixed(2)],
      here / there > MOST_OVERHEAD,
    );
  }
}

async function measureGrowth(): Promise<void> {
  if (growthRows.length > 0) printHeading("size", "ms", "size", "ms", "ratio");
  for (const row of growthRows) {
    const [usualSize, largeSize] = [row.usualSize, row.usualSize * 10];
    const usual = await timeHere(atSize(row, usualSize), 3);
    const large = await timeHere(atSize(row, largeSize), 1);
    const ratio = large.ms / usual.ms;
    const cells = [usualSize, Math.round(usual.ms), largeSize, Math.round(large.ms)];
    printRow(row.name, [...cells, ratio.toFixed(1)], ratio > MOST_GROWTH);
  }
}

async function compareWith(other: string): Promise<void> {
  if (!existsSync(join(other, "dist/build-id")))
    throw new Error(`${other} is not a built checkout. Run npm install there.`);
  await fillCodeCaches(other);
  const hasPage = existsSync(join(other, "dist/page"));
  const rows = [
    // Several small classes in turn even out a drift, which one large class each would not.
    ...speedRows({ classSize: 40, classRuns: 5, isolate })
      .filter(isWanted)
      .filter(({ name }) => hasPage || !name.startsWith("Page")),
    ...growthRows.map((row) => ({ name: row.name, runs: 5, setUp: atSize(row, row.usualSize) })),
  ];
  printHeading("this ms", "other ms", "ratio");
  for (const { name, runs, setUp } of rows) {
    const timings = await timeInTurn([HERE, other], setUp, Math.max(runs, Number(flags.runs)));
    const [here, there] = timings.map(({ ms }) => ms) as [number, number];
    const ratio = here / there;
    printRow(name, [Math.round(here), Math.round(there), ratio.toFixed(2)], ratio > MOST_SLOWDOWN);
  }
}

/** The first grading after a build saves them. */
async function fillCodeCaches(checkout: string): Promise<void> {
  for (const model of [TYPESCRIPT, PYTHON])
    await timeGrade(checkout, [writeSubmission(newFolder(), model, 0)]);
}

async function timeHere(setUp: SetUp, runs: number): Promise<Timing> {
  return (await timeInTurn([HERE], setUp, runs))[0] as Timing;
}

function printHeading(...cells: string[]): void {
  console.log();
  printRow("", cells, false);
}

function printRow(name: string, cells: (string | number)[], isMissed: boolean): void {
  const figures = cells.map((cell) => String(cell).padStart(9)).join("");
  console.log(name.padEnd(40) + figures + (isMissed ? "   MISSED" : ""));
  if (isMissed) process.exitCode = 1;
}
