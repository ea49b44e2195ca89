/** The figures of a marked class of a thousand, in milliseconds. */

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { chromium } from "playwright-core";
import { saveEntry } from "../grader/class/marks/journal.js";
import type { Entry } from "../grader/model/results/marking.js";
import { writeWithFolders } from "../grader/support/system/files.js";
import { medianOf, timeGrade } from "./measure.js";
import { TYPESCRIPT } from "./models.js";
import { writeClass } from "./submissions.js";

const STUDENTS = 1000;
const GRADED = 20;
/** Each group of this many shares one helper, so that there are pairs to rank. */
const GROUP = 8;

/** A few are graded, and the rest are their results with other names and some code of their own. */
export async function writeResults(folder: string): Promise<string> {
  const [graded, results] = [join(folder, "graded"), join(folder, "results")];
  await timeGrade([writeClass(join(folder, "class"), TYPESCRIPT, GRADED), "--results", graded]);
  const models = readdirSync(join(graded, "wordle")).filter((name) => name.endsWith(".json"));
  const entries = Array.from({ length: STUDENTS }, (_, number): Entry => {
    const stored = JSON.parse(
      readFileSync(join(graded, "wordle", models[number % GRADED] ?? ""), "utf8"),
    );
    const student = `student-${number}`;
    stored.result.student = student;
    stored.result.detail.sources[0].text += helper(number) + helper(-Math.floor(number / GROUP));
    writeWithFolders(join(results, "wordle", `${student}.json`), JSON.stringify(stored));
    const mark = { start: 20, items: [], outOf: 20, work: "" };
    return {
      kind: "mark",
      student,
      part: "style",
      mark,
      by: "bench",
      at: "",
      id: student,
      after: [],
    };
  });
  for (const entry of entries) saveEntry(join(results, "wordle/marks"), entry);
  return results;
}

function helper(seed: number): string {
  const lines = Array.from(
    { length: 8 },
    (_, line) => `  total = total * ${seed} + text.length % ${seed + line};`,
  );
  return `function sum${Math.abs(seed)}(text: string, total = 0) {\n${lines.join("\n")}\n}\n`;
}

export async function timeSimilar(results: string): Promise<number> {
  const started = performance.now();
  await execa(process.execPath, ["bin/grade.js", "similar", results]);
  return performance.now() - started;
}

/** From a mark and `n`, to the frame after the next student's source is on the page. */
export async function timeNextStudent(results: string): Promise<number> {
  const executablePath = (await execa("which", ["chromium"])).stdout;
  const browser = await chromium.launch({ executablePath });
  const server = execa(process.execPath, ["bin/grade.js", "mark", results, "--as", "bench"], {
    reject: false,
  });
  try {
    const [printed] = await once(server.stdout, "data");
    const page = await browser.newPage();
    await page.goto(/http\S+/.exec(String(printed))?.[0] ?? "");
    await page.locator(".source").waitFor();
    return await medianOf(21, () => page.evaluate(markAndGoOn));
  } finally {
    server.kill();
    await browser.close();
  }
}

/** Runs in the page. */
async function markAndGoOn(): Promise<number> {
  const [started, before] = [performance.now(), document.title];
  for (const key of "0n") {
    dispatchEvent(new KeyboardEvent("keydown", { key }));
    await new Promise((resume) => setTimeout(resume));
  }
  do await new Promise(requestAnimationFrame);
  while (document.title === before || !document.querySelector(".source"));
  await new Promise((resume) => setTimeout(resume));
  return performance.now() - started;
}
