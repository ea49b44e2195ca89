/** Writes results folders. A few students are graded, and the rest are copies under other names. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { saveEntry } from "../grader/class/marks/journal.js";
import type { Entry, MarkingChange } from "../grader/model/results/marking.js";
import type { LmsIdentity } from "../grader/model/submission.js";
import { writeWithFolders } from "../grader/support/system/files.js";
import { newFolder, SANDBOX_ON, timeGrade } from "./measure.js";
import { TYPESCRIPT } from "./models.js";
import { writeClass } from "./submissions.js";

const GRADED = 20;
/** Each group of this many shares one helper, so that there are pairs to rank. */
const GROUP = 8;

/** By checkout, since a result holds only for the build that made it. */
const gradedFolders = new Map<string, string>();

/** Of Wordles. With `system`, student 7 has the name "Student 7" and the id 7 there. */
export async function writeResults(
  checkout: string,
  students: number,
  system?: LmsIdentity["system"],
): Promise<string> {
  const graded = await gradedResults(checkout);
  const results = newFolder();
  for (let number = 0; number < students; number++) {
    const stored = JSON.parse(graded[number % GRADED] ?? "");
    const student = `student-${number}`;
    stored.result.student = student;
    stored.result.lms = system && { system, id: String(number), name: `Student ${number}` };
    stored.result.detail.sources[0].text += helper(number) + helper(-Math.floor(number / GROUP));
    writeWithFolders(join(results, "wordle", `${student}.json`), JSON.stringify(stored));
  }
  return results;
}

/** Goes round the class, with marks and then with comments. Each replaces the one before it. */
export function writeMarkersChanges(results: string, students: number, changes: number): void {
  for (let number = 0; number < changes; number++) {
    const round = Math.floor(number / students);
    const student = `student-${number % students}`;
    const mark = { start: 20, items: [], outOf: 20, work: "" };
    const change: MarkingChange =
      round % 2 === 0
        ? { kind: "mark", student, part: "style", mark }
        : { kind: "comment", student, comment: student, text: `Draft ${round}` };
    const entry: Entry = {
      ...change,
      id: `change-${number}`,
      by: "bench",
      at: new Date(Date.UTC(2026, 0, 1, 0, 0, number)).toISOString(),
      after: round < 2 ? [] : [`change-${number - 2 * students}`],
    };
    saveEntry(join(results, "wordle/marks"), entry);
  }
}

async function gradedResults(checkout: string): Promise<string[]> {
  let folder = gradedFolders.get(checkout);
  if (!folder) {
    const [work, results] = [writeClass(newFolder(), TYPESCRIPT, GRADED), newFolder()];
    await timeGrade(checkout, [work, "--results", results, ...SANDBOX_ON]);
    folder = join(results, "wordle");
    gradedFolders.set(checkout, folder);
  }
  return readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => readFileSync(join(folder, name), "utf8"));
}

function helper(seed: number): string {
  const lines = Array.from(
    { length: 8 },
    (_, line) => `  total = total * ${seed} + text.length % ${seed + line};`,
  );
  return `function sum${Math.abs(seed)}(text: string, total = 0) {\n${lines.join("\n")}\n}\n`;
}
