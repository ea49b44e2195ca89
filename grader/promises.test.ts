/**
 * What each release offered keeps working, and what it stored opens whole. An archive in
 * `testing/released/` is frozen: when a test here fails, mend the grader.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import type { Grade } from "./model/results/grade.js";
import { builtFile, packageRoot } from "./support/system/installation.js";
import { gradeCommand } from "./testing/cli.js";
import { folderWith } from "./testing/folders.js";
import { startMarking } from "./testing/marking.js";

/** Findings may be reworded, and a failed check may come to be called blocked. */
function pointsOf({ findings: _, fix: _fix, parts, ...totals }: Grade) {
  const points = parts.map((part) => ({
    ...part,
    checks: part.checks.map(({ id, score }) => ({ id, score })),
  }));
  return { ...totals, parts: points };
}

function filesOf(release: string) {
  const archive = readFileSync(join(packageRoot, `grader/testing/released/${release}.zip`));
  return unzipSync(archive, { filter: ({ name }) => !name.endsWith("/") });
}

describe.each(["version-1", "version-1-journals"])("%s", (release) => {
  const files = filesOf(release);
  const textOf = (path: string) => Buffer.from(files[path] ?? []).toString();
  const report = JSON.parse(textOf("report.json"));

  test("its results and marks open whole, and are left as they were", async () => {
    const folder = folderWith(files);
    const run = (...args: string[]) => gradeCommand(["report", "results", ...args], folder);
    const json = await run("-f", "json");
    expect([json.exitCode, json.stderr]).toEqual([1, ""]);
    expect(JSON.parse(json.stdout)).toMatchObject(report);

    const rows = (csv: string) => parse(csv, { columns: true });
    expect(rows((await run("-f", "csv")).stdout)).toMatchObject(rows(textOf("report.csv")));
    expect((await run("-f", "html")).stdout).toContain("Clear names, good comments.");
    expect((await run("--each", "pages")).stdout).toContain("Wrote 6 pages");
    for (const path of Object.keys(files).filter((name) => name.startsWith("results/")))
      expect(readFileSync(join(folder, path), "utf8")).toBe(textOf(path));
  });

  test("its results fill a gradebook", async () => {
    const sheet = (alice: string) =>
      `Student,ID,SIS Login ID,Wordle (7)\nAlice,1,alice,${alice}\nErin,2,erin,`;
    const folder = folderWith({ ...files, "sheet.csv": sheet("") });
    const args = ["report", "results", "-a", "wordle", "-f", "canvas", "--gradebook", "sheet.csv"];
    expect((await gradeCommand(args, folder)).stdout).toBe(sheet("98.5"));
  });

  test("its course gives the same points again, and the marks survive the regrade", async () => {
    const folder = folderWith(files);
    const args = ["course/submissions", "--course", "course", "--results", "results", "-f", "json"];
    const { stdout, exitCode } = await gradeCommand([...args, "--quick"], folder);
    expect(exitCode).toBe(1);
    expect(JSON.parse(stdout).results).toMatchObject(report.results.map(pointsOf));
  });

  test("its course validates", async () => {
    const { exitCode, stderr } = await gradeCommand(
      ["validate"],
      join(folderWith(files), "course"),
    );
    expect([exitCode, stderr]).toEqual([0, ""]);
  });

  const commands = Object.entries<string[]>(JSON.parse(textOf("flags.json")));
  test.each(commands)("the command %j keeps its flags", async (command, flags) => {
    const { stdout } = await gradeCommand([command, "--help"].filter(Boolean));
    const offered = stdout.match(/(?<=^ {2}|^ {2}-\w, )--?[\w-]+/gm);
    expect(offered).toEqual(expect.arrayContaining(flags));
  });

  test("its exported functions work", async () => {
    const api = await import(builtFile("index.js"));
    const course = join(folderWith(files), "course");
    const assignments = api.loadCourse(course);
    expect(assignments).toMatchObject([{ id: "hangman", title: "Hangman" }, {}, { id: "wordle" }]);
    const options = { sandbox: "auto", showHidden: false, isolate: false, python: "python3" };
    const grades = await api.gradeSubmission(join(course, "submissions/bob"), assignments, options);
    expect(grades.map(({ score }: { score: number }) => score)).toEqual([81.5, 67]);
    for (const format of [undefined, "terminal", "json", "csv", "html"]) {
      expect(api.formatReport(grades, format)).toContain("81.5");
      expect(api.formatReport(report.results, format)).toContain("frank");
    }
    await expect(api.gradeSubmission(folderWith(), assignments)).rejects.toThrow(api.UserError);
    const broken = folderWith({ "specs/a/assignment.yaml": "version: 1" });
    expect(() => api.loadCourse(broken)).toThrow(api.CourseError);
  });

  test("its exit statuses hold", async () => {
    const course = join(folderWith(files), "course");
    const status = async (path: string) =>
      (await gradeCommand([path, "-a", "hangman"], course)).exitCode;
    expect(await status("submissions/alice")).toBe(0);
    expect(await status("submissions/bob")).toBe(1);
    expect(await status("nowhere")).toBe(2);
  });
});

describe("version-1-journals", () => {
  const files = filesOf("version-1-journals");

  test("its marking routes answer, and a new mark settles its disputed one", async () => {
    const folder = folderWith(files);
    const { address } = await startMarking(folder, "ann");
    const ask = async (route: string, body?: object) => {
      const posted = body && { method: "POST", body: JSON.stringify(body) };
      const headers = { Origin: new URL(address).origin, "Content-Type": "application/json" };
      const response = await fetch(`${address}${route}assignment=wordle`, { headers, ...posted });
      expect(response.status).toBe(200);
      return response.json();
    };
    const { rows, marks } = await ask("changes?");
    expect(rows.rows).toHaveLength(6);
    expect(marks).toMatchObject({ problems: [], entries: { length: 7 } });
    expect(Object.fromEntries(marks.sheet).alice).toMatchObject({ parts: { style: 18.5 } });
    expect(await ask("work?student=bob&")).toMatchObject({ student: "bob", score: 67 });
    expect(await ask("similar?")).toBeInstanceOf(Array);

    const disputed = marks.entries.filter(({ student }) => student === "erin");
    const after = disputed.map(({ id }) => id);
    await ask("entry?", { ...disputed[0], id: "settled", after });
    expect((await gradeCommand(["report", "results", "-f", "csv"], folder)).stdout).toMatch(
      /^erin,wordle,python,graded,80,80,0,0,0,97,/m,
    );
  });

  test("its extension can be replaced", async () => {
    const folder = folderWith(files);
    await gradeCommand(["extend", "results", "dave", "3d", "-a", "wordle"], folder);
    const { stdout } = await gradeCommand(
      ["report", "results", "-a", "wordle", "-f", "json"],
      folder,
    );
    expect(JSON.parse(stdout).results[3]).toMatchObject({
      student: "dave",
      extension: { given: "3d", due: "2026-03-10T23:59:00-04:00" },
    });
  });
});
