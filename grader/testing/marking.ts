import { once } from "node:events";
import { execa } from "execa";
import type { Page } from "playwright-core";
import { onTestFinished } from "vitest";
import type { Grade } from "../model/results/grade.js";
import { filesUnder } from "../support/system/files.js";
import { BIN, gradeCommand } from "./cli.js";
import { folderWith } from "./folders.js";
import { SMALL_COURSE } from "./small-course.js";

export const MARKUP = "</script><img src=x onerror=alert(1)><!--";
export const ANN =
  '// By Ann\nfunction greet(name: string) {\n  const text = "Hi " + name;\n  console.log(text);\n}\n';

const FILES = {
  ...SMALL_COURSE,
  "specs/hi/assignment.yaml": `version: 1
title: Greeting
files: [hi]
parts:
  - { id: main, points: 10 }
  - id: style
    points: 5
    manual: true
    items: [{ text: Poor names, points: -2 }, { text: No comments, points: -1 }]
`,
  "class/ann/hi.ts": ANN,
  "class/bo/hi.ts": ANN.replace("Hi ", "hi "),
  "class/cy<b>/hi.ts": `function greet(name: string) {\n  console.log("${MARKUP}" + name);\n}`,
};

const graded = new Map<object, Record<string, Uint8Array>>();

/** A course with its students' results: by default, three. They are graded once, and copied for each test. */
export async function gradedClass(files: Record<string, string> = FILES): Promise<string> {
  if (graded.has(files)) return folderWith(graded.get(files));
  const course = folderWith(files);
  await gradeCommand(["class", "--results", "results"], course);
  graded.set(files, Object.fromEntries(filesUnder(course).map(({ path, read }) => [path, read()])));
  return course;
}

export async function startMarking(course: string, marker: string, ...args: string[]) {
  const server = execa(process.execPath, [BIN, "mark", "results", "--as", marker, ...args], {
    cwd: course,
    reject: false,
    stdin: "ignore",
  });
  const kill = async () => {
    server.kill("SIGKILL");
    await server;
  };
  onTestFinished(kill);
  const [printed] = await once(server.stdout, "data");
  return { address: /http\S+/.exec(String(printed))?.[0] ?? "", server, kill };
}

export async function reported(course: string): Promise<Record<string, Grade>> {
  const { stdout } = await gradeCommand(["report", "results", "-f", "json"], course);
  return Object.fromEntries(
    JSON.parse(stdout).results.map((grade: Grade) => [grade.student, grade]),
  );
}

/** Each character is a key, and so is each `{Name}`. */
export async function press(page: Page, keys: string): Promise<void> {
  for (const [key, name] of keys.matchAll(/\{(.+?)\}|./g)) await page.keyboard.press(name ?? key);
}

export async function write(page: Page, key: string, text: string): Promise<void> {
  await press(page, key);
  await page.keyboard.insertText(text);
}

export const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
export const saved = (page: Page) => sees(page, /^Saved$/);
export const click = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name }).first().click();
