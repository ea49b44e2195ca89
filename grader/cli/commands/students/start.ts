import { lstatSync } from "node:fs";
import { join, resolve } from "node:path";
import { specFolder } from "../../../course/course-files.js";
import { findCourse } from "../../../course/layout.js";
import { loadAssignment } from "../../../course/load.js";
import { startingFiles } from "../../../course/starter.js";
import { isReleased } from "../../../model/course/assignment.js";
import { UserError } from "../../../model/errors.js";
import type { Language } from "../../../model/language.js";
import { isFolder, writeWithFolders } from "../../../support/system/files.js";
import { shellWord } from "../../../support/words.js";
import { type CourseFlags, notYetOut } from "../../course.js";
import { chosenLanguage } from "../../languages.js";
import { EXIT, printLines } from "../../output.js";
import { longCommand } from "./installed-command.js";

export function run(id: string, given: string | undefined, flags: CourseFlags): number {
  const assignment = loadAssignment(findCourse(flags.course), id);
  if (!isReleased(assignment) && !flags.unreleased) throw new UserError(notYetOut(assignment));
  const language = chosenLanguage(flags, (candidate) =>
    isFolder(join(specFolder(assignment.course, assignment.id), candidate.id)),
  );
  const folder = given ?? assignment.id;
  const lines: string[] = [];
  const files = [...startingFiles(assignment, language), ...(language.editorFiles?.() ?? [])];
  for (const file of files) {
    const path = join(folder, file.path);
    const exists = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
    if (!exists) writeWithFolders(path, file.read());
    if (!file.path.startsWith("."))
      lines.push(exists ? `  kept   ${path}, which was already there` : `  wrote  ${path}`);
  }

  printLines([assignment.title, ...lines, "", ...nextSteps(folder, assignment.course, language)]);
  return EXIT.ok;
}

function nextSteps(folder: string, course: string, language: Language): string[] {
  const reachable = findCourse(undefined, resolve(folder)) === course;
  const option = reachable ? "" : ` --course ${shellWord(course)}`;
  // Someone whose shell lacks the command would reach for npx, which fetches a stranger's package.
  const grade = longCommand() ?? "grade";
  const steps = [
    ...(resolve(folder) === process.cwd() ? [] : [[`cd ${shellWord(folder)}`, ""]]),
    [`${grade} play .${option}`, "runs your program"],
    [`${grade}${option}`, "checks it"],
    [`${grade} --watch${option}`, "checks it again each time you save"],
  ];
  const column = Math.max(...steps.map(([step = ""]) => step.length)) + 3;
  // No Node runs an import without its extension, as the starters have, and Node 20 reads no types.
  const caution = ["", "Run your program with grade play. Plain node may not be able to run it."];
  return [
    "Next:",
    ...steps.map(([step = "", does]) => `  ${step.padEnd(column)}${does}`.trimEnd()),
    ...(language.id === "typescript" ? caution : []),
  ];
}
