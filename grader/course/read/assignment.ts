import { isScalar } from "yaml";
import { type Assignment, MARKS_SHEET_COLUMNS, type Part } from "../../model/course/assignment.js";
import { parseTime } from "../../support/time/times.js";
import { helpersIn, referenceFilesIn, referenceFolder, startersIn } from "../course-files.js";
import { editionOf } from "../edition.js";
import type { YamlFile } from "../yaml/yaml-file.js";
import { type AssignmentData, assignmentSchema, courseSchema } from "./assignment-schema.js";
import {
  defaultsIn,
  fileWith,
  type SpecFiles,
  specFilesIn,
  withDefaults,
} from "./course-defaults.js";
import { unknownConstruct } from "./cross-checks.js";
import { readSourceChecks } from "./source-checks.js";

type PartData = AssignmentData["parts"][number];

import { readFurtherCases } from "./fixture.js";

const NO_TIME = "This is not a time. Write it as 2026-03-01 23:59 -05:00, with the year first.";

/**
 * Reads `assignment.yaml` into an assignment that has no cases yet. Problems are left on the file.
 */
export function readAssignment(
  files: SpecFiles,
  id: string,
  wholeCourse: Assignment["wholeCourse"],
): Assignment | undefined {
  const { own, course: shared } = files;
  // Its problems would otherwise be found again here, and at the wrong lines.
  if (
    shared &&
    (!shared.read(courseSchema, (written) => written ?? {}) || shared.problems.length > 0)
  )
    return undefined;
  const data = own.read(assignmentSchema, (written) => withDefaults(written, defaultsIn(shared)));
  if (!data) return undefined;
  const { course } = own;
  const file = fileWith(files, "parts");
  const { version: _version, python, ...settings } = data;
  const { timeZone, banned } = data;
  const readTime = (place: string[], edge: "start" | "end", text?: string): string | undefined => {
    const time = text === undefined ? undefined : parseTime(text, timeZone, edge);
    if (text !== undefined && time === undefined) fileWith(files, ...place).report(place, NO_TIME);
    return time;
  };
  const assignment: Assignment = {
    ...settings,
    id,
    course: course.folder,
    helpers: helpersIn(course, id),
    starters: startersIn(course, id),
    edition: () => editionOf(specFilesIn(files), assignment),
    wholeCourse,
    furtherCases: () => readFurtherCases(course, assignment),
    referenceFiles: () => referenceFilesIn(course, id),
    referenceFolder: () => course.displayPath(referenceFolder(course.folder, id)),
    release: readTime(["release"], "start", data.release),
    late: data.late && {
      ...data.late,
      timeZone,
      due: readTime(["late", "due"], "end", data.late.due),
    },
    oldestRuntime: {
      python: python === undefined ? undefined : readPythonVersion(fileWith(files, "python")),
    },
    packages: { typescript: data.packages?.npm ?? [], python: data.packages?.python ?? [] },
    files: data.files.map((entry) =>
      typeof entry === "string" ? { name: entry, also: [] } : entry,
    ),
    parts: data.parts.map((part, index) => readPart(file, part, index, data.parts)),
    maxDeduction: data.maxDeduction ?? Number.MAX_SAFE_INTEGER,
    sourceChecks: [],
    cases: [],
    suites: [],
    withheld: [],
  };
  for (const ban of Object.keys(banned)) {
    const problem = unknownConstruct(ban, "ban");
    if (problem) fileWith(files, "banned", ban).reportKey(["banned", ban], problem);
    if (problem) delete banned[ban];
  }
  readSourceChecks(file, data, assignment);
  return assignment;
}

/** From the text, since YAML would read 3.10 as the number 3.1. */
function readPythonVersion(file: YamlFile): string {
  const node = file.nodeAt(["python"]);
  const written = isScalar(node) ? (node.source ?? "") : "";
  if (!/^\d+\.\d+$/.test(written))
    file.report(["python"], 'Write "python" as two numbers, such as "3.12".');
  return written;
}

function readPart(file: YamlFile, part: PartData, index: number, parts: PartData[]): Part {
  const { id, title, points, manual, extraCredit, checks } = part;
  const idPath = ["parts", index, "id"];
  if (parts.findIndex((other) => other.id === id) < index)
    file.report(idPath, `There is already a part "${id}".`);
  if (manual && ["student", ...MARKS_SHEET_COLUMNS].includes(id))
    file.report(idPath, `The marks sheet has its own column "${id}". Give this part another id.`);
  if (manual && (extraCredit || checks.length > 0))
    file.report(["parts", index], 'A manual part cannot have "checks" or "extraCredit".');
  return {
    id,
    title: title ?? id,
    points,
    kind: manual ? "manual" : extraCredit ? "extra-credit" : "automatic",
    items: readItems(file, part, index),
  };
}

function readItems(file: YamlFile, part: PartData, index: number): Part["items"] {
  const place = ["parts", index, "items"];
  if (part.items && !part.manual)
    file.reportKey(place, 'Only a part with "manual: true" can have "items".');
  const items = part.items?.map(({ id, text, points }) => ({ id: id ?? text, text, points }));
  for (const [position, { id, points }] of items?.entries() ?? []) {
    if (items?.findIndex((other) => other.id === id) !== position)
      file.report([...place, position], `There is already an item "${id}".`);
    if (Math.abs(points) > part.points)
      file.report([...place, position, "points"], `The whole part is worth only ${part.points}.`);
  }
  return items;
}
