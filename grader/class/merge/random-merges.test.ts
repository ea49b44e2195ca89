/** Three markers mark, type, regrade, copy and merge. The model is the set of events that each folder has heard of. */

import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadAssignment } from "../../course/load.js";
import { PartEditor } from "../../marking/page/state/part-editor.js";
import { Ledger } from "../../score/marking/ledger.js";
import { Marking, workDigestOf } from "../../score/marking/marked.js";
import { folderWith } from "../../testing/folders.js";
import { SMALL_COURSE } from "../../testing/small-course.js";
import { executor, workFor } from "../../testing/work.js";
import { gradeAll } from "../grade-all.js";
import { readJournals, saveEntry } from "../marks/journal.js";
import { applyMarks } from "../marks/marks.js";
import { ResultsFolder } from "../results/folder.js";
import { withStaleness } from "../results/staleness.js";
import { extendMarksSheets } from "../sheets/marks-sheet.js";
import { columnNamed, readSheet } from "../sheets/staff-sheet.js";
import { mergeInto } from "./merge.js";

const STUDENTS = ["ann", "bo"];
const step = fc.record({
  action: fc.constantFrom(
    "mark",
    "mark",
    "override",
    "override",
    "regrade",
    "copy",
    "copy",
    "merge",
    "merge",
  ),
  folder: fc.integer({ min: 0, max: 2 }),
  other: fc.integer({ min: 1, max: 2 }),
  student: fc.constantFrom(...STUDENTS),
  points: fc.integer({ min: 4, max: 5 }),
});

interface Event {
  /** An event replaces those on the same topic that its folder had heard of. */
  topic: string;
  value: number;
  heard: Set<Event>;
}

interface Model {
  heard: Set<Event>;
  /** The time of the grading whose result it holds. */
  results: Record<string, number>;
}

function standing({ heard }: Model, topic: string): number[] {
  const own = [...heard].filter((event) => event.topic.startsWith(topic));
  const latest = own.filter(
    (event) => !own.some((other) => other.topic === event.topic && other.heard.has(event)),
  );
  return [...new Set(latest.map(({ value }) => value))];
}

function expected(model: Model, student: string) {
  const only = (values: number[]) => (values.length > 1 ? "pending" : values[0]);
  return {
    mark: only(standing(model, `mark ${student}`)),
    override: only(standing(model, `override ${student}`)),
    graded: model.results[student],
    stale: model.results[student] < Math.max(...standing(model, `regrade ${student}`)),
  };
}

test("no order of marking, copying, merging and regrading loses a mark or passes an old result off", async () => {
  const course = folderWith(SMALL_COURSE);
  const assignment = loadAssignment(course, "hi");
  const regrade = async (results: ResultsFolder, student: string, time: number) => {
    const work = workFor(assignment, {
      "hi.py": `# ${time}\ndef greet(name):\n    print("Hi", name)\n`,
    });
    const submission = {
      ...work.submission,
      student,
      lms: { system: "canvas", id: student, name: student },
    };
    await gradeAll([{ ...work, submission }], { executor, jobs: 1, quick: true, results });
  };
  const reported = (results: ResultsFolder) => {
    const grades = withStaleness(results.readAll().stored, results, course);
    return applyMarks(results, grades, grades, () => {});
  };
  const first = new ResultsFolder(join(course, "first"));
  for (const student of STUDENTS) await regrade(first, student, 0);
  extendMarksSheets(first, reported(first));

  const play = async (steps: object[]) => {
    const root = folderWith();
    const folders = [0, 1, 2].map((index) => new ResultsFolder(join(root, `marker${index}`)));
    const models = folders.map((): Model => ({ heard: new Set(), results: { ann: 0, bo: 0 } }));
    for (const { path } of folders) cpSync(first.path, path, { recursive: true });
    for (const [index, { action, folder, other, student, points }] of steps.entries()) {
      const [results, model, time] = [folders[folder], models[folder], index + 1];
      const [source, theirs] = [folders[(folder + other) % 3], models[(folder + other) % 3]];
      const happens = (topic: string, value: number) =>
        model.heard.add({ topic, value, heard: new Set(model.heard) });
      if (action === "mark") {
        const grade = reported(results).find((each) => each.student === student);
        const marking = new Marking(
          new Ledger(readJournals(results.journalsPath("hi")).entries),
          new Map(),
        );
        const marker = `marker${folder}`;
        const change = new PartEditor(
          { marking, marker },
          { grade, work: workDigestOf(grade) },
          grade.parts[1],
        ).setPoints(points);
        saveEntry(results.journalsPath("hi"), {
          ...change,
          by: marker,
          at: new Date(time).toISOString(),
          id: `${time}`,
        });
        happens(`mark ${student} ${marker}`, points);
      } else if (action === "regrade") {
        await regrade(results, student, time);
        model.results[student] = time;
        happens(`regrade ${student} ${time}`, time);
      } else if (action === "override") {
        // As the warning about a sheet that was copied over says.
        mergeInto(results, []);
        const value = time / 4;
        const sheet = readSheet(results.sheetPath("hi", "marks"));
        const row = sheet.body.find(({ cells }) => cells[0] === student);
        sheet.set(row, columnNamed(sheet, "override"), String(value));
        sheet.set(row, columnNamed(sheet, "reason"), "Ill");
        writeFileSync(sheet.path, sheet.toBytes());
        happens(`override ${student}`, value);
      } else {
        if (action === "copy") cpSync(source.path, results.path, { recursive: true });
        else mergeInto(results, [source.path]);
        for (const event of theirs.heard) model.heard.add(event);
        for (const name of STUDENTS)
          model.results[name] = Math.max(
            theirs.results[name],
            action === "copy" ? 0 : model.results[name],
          );
      }
      expect(
        reported(results).map(
          ({ parts: [, style], override, unsettled, detail, stale = false }) => ({
            mark: style.disputed ? "pending" : (style.score ?? undefined),
            override: unsettled ? "pending" : override?.points,
            graded: Number(/\d+/.exec(detail.sources[0].text)),
            stale,
          }),
        ),
      ).toEqual(STUDENTS.map((name) => expected(model, name)));
    }
  };
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 24, size: "max" }), play),
    {
      seed: 20,
      numRuns: Number(process.env.FUZZ_RUNS ?? 25),
    },
  );
}, 1_200_000);
