/** Makes a students' page with the built command, and holds what it says against the command's own. */

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { brotliDecompressSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import type { Page } from "playwright-core";
import { afterAll, expect } from "vitest";
import { loadAssignment } from "../course/load.js";
import { redact } from "../diagnose/redact.js";
import type { Assignment } from "../model/course/assignment.js";
import type { CheckGrade, Grade } from "../model/results/grade.js";
import { getOrInsert } from "../support/collections.js";
import { once } from "../support/once.js";
import { writeWithFolders } from "../support/system/files.js";
import { BROWSERS, type BrowserName, contextOpener } from "./browser.js";
import { gradeCommand } from "./cli.js";
import { under } from "./folders.js";
import { needs } from "./needs.js";
import { type Files, filesIn, gradeFiles } from "./work.js";

/** Every program in both browsers, and with the search for a fix, is too long a run for CI. */
export const IS_THOROUGH = process.env.THOROUGH_PAGE !== undefined;

/** For programs that no engine should see differently. The browsers then take turns. */
export function browsersFor(index: number): BrowserName[] {
  return BROWSERS.filter((_, turn) => IS_THOROUGH || turn === index % BROWSERS.length);
}

export interface BundledPage {
  path: string;
  address: string;
  /** What the command printed. */
  said: string;
  /** As the page holds it, so with no hidden case and no reference. */
  assignment(id: string): Assignment;
}

/** The built-in course. Lower limits have the mistakes which run into them soon over. */
export function builtInFiles(limits = "cpuSeconds: 1.5, loopRounds: 100000"): Files {
  const files = ["specs", "fixtures", "reference"].flatMap((top) =>
    Object.entries(under(top, filesIn(top))),
  );
  return Object.fromEntries(
    files.map(([path, text]) => [path, text.replace(/^limits: .*/m, `limits: { ${limits} }`)]),
  );
}

/** Gives a folder for a file of tests. */
function scratchFolder(): () => string {
  let folder: string | undefined;
  afterAll(() => folder && rmSync(folder, { recursive: true, force: true }));
  return () => (folder ??= mkdtempSync(join(tmpdir(), "test-")));
}

/** The page is made when first asked for, and lasts for the file. `course` gives the course's files. */
export function pageMaker(course: () => Files | Promise<Files>): () => Promise<BundledPage> {
  const scratch = scratchFolder();
  const make = once(async () => {
    const [folder, path] = [join(scratch(), "cs1"), join(scratch(), "cs1.html")];
    for (const [name, text] of Object.entries(await course()))
      writeWithFolders(join(folder, name), text);
    const made = await gradeCommand(["bundle", "page", "--course", folder, "-o", path]);
    expect([made.exitCode, made.stderr]).toEqual([0, ""]);
    const held = join(scratch(), "held");
    for (const [name, bytes] of Object.entries(unzipSync(assetsOf(path)["course.zip"])))
      writeWithFolders(join(held, name), bytes);
    const loaded = new Map<string, Assignment>();
    const assignment = (id: string) => getOrInsert(loaded, id, () => loadAssignment(held, id));
    return { path, address: pathToFileURL(path).href, said: made.stdout, assignment };
  });
  return () => {
    // The page is told what the instructor's Python has.
    needs("python3");
    return make();
  };
}

export function assetsOf(path: string): Record<string, Buffer> {
  const found = readFileSync(path, "utf8").matchAll(
    /<script type="text\/plain" id="(.*?)">(.*?)</g,
  );
  return Object.fromEntries(
    [...found].map(([, id, text]) => [id, brotliDecompressSync(Buffer.from(text, "base64"))]),
  );
}

/** One page, offline, that stays open for the file, as Python is slow to start. It checks files. */
export function checkerIn(browser: BrowserName, bundled: () => Promise<BundledPage>) {
  const openContext = contextOpener(browser);
  let opened: Promise<Page> | undefined;
  const open = async (): Promise<Page> => {
    // Far from the terminal's own, which a program must still find.
    const context = await openContext({ locale: "de-DE", timezoneId: "Asia/Kolkata" });
    const page = await context.newPage();
    await page.addInitScript(overhearGrades);
    await page.goto((await bundled()).address);
    await page.locator(".cm-content").waitFor();
    await context.setOffline(true);
    return page;
  };
  /** With `quick`, it is the grade before the search for a fix, which is then stopped. */
  return async (assignment: string, files: Files, { quick = false } = {}): Promise<Grade> => {
    await bundled();
    opened ??= open().catch((error) => {
      opened = undefined;
      throw error;
    });
    const page = await opened;
    const chosen = asChosen(files).map(([name, bytes]) => [name, bytes.toString("base64")]);
    return JSON.parse(await page.evaluate(checkChosen, { assignment, chosen, quick }));
  };
}

/** As the student would, through the page's own button. */
export function openFiles(page: Page, files: Files): Promise<void> {
  const chosen = asChosen(files).map(([name, buffer]) => ({
    name,
    buffer,
    mimeType: "text/plain",
  }));
  return page.setInputFiles("input[type=file]", chosen);
}

/** Folders need a zip. */
function asChosen(files: Files): [string, Buffer][] {
  const entries = Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]);
  return entries.some(([name]) => name.includes("/"))
    ? [["work.zip", Buffer.from(zipSync(Object.fromEntries(entries)))]]
    : entries;
}

/** Runs in the page, all in one call, since there are hundreds. */
async function checkChosen({ assignment, chosen, quick }): Promise<string> {
  const moved = new Promise((resume) => addEventListener("hashchange", resume, { once: true }));
  location.hash = `assignment=${assignment}&try=${Math.random()}`;
  await moved;
  await new Promise((resume) => setTimeout(resume));
  const { files, items } = new DataTransfer();
  for (const [name, base64] of chosen)
    items.add(new File([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], name));
  return new Promise((resolve) => {
    let settled: unknown;
    Reflect.set(window, "overhear", ({ argumentList, value }) => {
      settled ??= argumentList?.[0]?.value?.grade;
      if (value?.grade) resolve(JSON.stringify((quick && settled) || value.grade));
      else if (settled && quick) document.querySelector(".results .progress button")?.click();
    });
    const input = Object.assign(document.querySelector("input[type=file]"), { files });
    input.dispatchEvent(new Event("change"));
  });
}

/** The page shows less than a grade holds, so this passes on what the grader's worker sends it. */
function overhearGrades(): void {
  const { addEventListener } = MessagePort.prototype;
  MessagePort.prototype.addEventListener = function (...args) {
    addEventListener.apply(this, args);
    addEventListener.call(this, "message", ({ data }) => Reflect.get(window, "overhear")?.(data));
  };
}

export function checksOf({ parts }: Grade): CheckGrade[] {
  return parts.flatMap(({ checks }) => checks);
}

/** Each check must have the command's verdict, or be left. Gives why any case was. */
export function expectSameOrLeft(inPage: Grade, ofCommand: Grade): string[] {
  const left = new Map(
    checksOf(inPage).flatMap(({ id, left }) => (left ? [[id, left.because]] : [])),
  );
  const verdictsIn = (grade: Grade) =>
    Object.fromEntries(
      checksOf(grade).map(({ id, status, score }) => [id, left.has(id) ? "left" : [status, score]]),
    );
  expect(verdictsIn(inPage), JSON.stringify(inPage.findings[0])).toEqual(verdictsIn(ofCommand));
  expect(inPage.deductions).toBe(ofCommand.deductions);

  const reasons = [...new Set(left.values())].filter((reason) => !reason.includes("type checker"));
  const firstOf = ({ findings }: Grade) => {
    const [first] = findings.filter(
      ({ checks }) => !checks.length || checks.some((id) => !left.has(id)),
    );
    const { code, message, advice, file, line, evidence, verified } = first ?? {};
    // Which limit a case meets first depends on the machine's load.
    const shown = /memory|endless|timed/.test(code) ? undefined : evidence;
    return JSON.parse(JSON.stringify({ code, message, advice, file, line, shown, verified }));
  };
  if (reasons.length === 0) expect(firstOf(inPage)).toEqual(firstOf(ofCommand));
  return reasons;
}

/** With `quick`, it is the grade before any experiment, as a checker then gives it. */
export async function gradeOnTerminal(
  assignment: Assignment,
  files: Files,
  { quick = false } = {},
) {
  let settled: Grade | undefined;
  const last = await gradeFiles(assignment, files, {
    quick,
    onSettled(grade) {
      settled ??= grade;
    },
  });
  return redact((quick && settled) || last);
}
