/** What `record` and `import` share. */

import { givenFiles, parseStubs } from "../../../author/record/given-values.js";
import { fileOfPart, saveCase, twinOf } from "../../../author/record/save-case.js";
import { type Assignment, findFile } from "../../../model/course/assignment.js";
import type { Case } from "../../../model/course/case.js";
import { UserError } from "../../../model/errors.js";
import { formatPlace } from "../../../model/source/place.js";
import type { RunnableWork } from "../../../run/prepare.js";
import type { RunOptions } from "../../../run/runner.js";
import { suggest } from "../../../support/words.js";
import type { CourseFlags } from "../../course.js";
import { executorFor, type SandboxFlags } from "../../sandboxing.js";

export interface SavingFlags extends CourseFlags, SandboxFlags {
  given?: string[];
  name?: string;
  part?: string;
  file?: string;
  stub?: string[];
  hint?: string;
  hidden?: boolean;
}

export function settingsFrom(
  reference: RunnableWork,
  { name = "", file, part, stub, given = [], hint, hidden = false }: SavingFlags,
  argv: string[] = [],
): Partial<Case> {
  const { assignment } = reference.work;
  const files = assignment.files.map((candidate) => candidate.name);
  const chosen =
    file === undefined ? fileOfPart(assignment, part) : findFile(assignment.files, file)?.name;
  if (file !== undefined && chosen === undefined)
    throw new UserError(`The assignment has no file "${file}". ${suggest(file, files)}`);
  const stubs = parseStubs(reference, stub);
  return {
    name,
    hint,
    hidden,
    stubs,
    given: givenFiles(given, argv),
    ...(chosen && { file: chosen }),
  };
}

/** An instructor's own reference runs outside the sandbox, unless they ask for it. */
export async function referenceRunOptions(flags: SavingFlags): Promise<RunOptions> {
  return { executor: await executorFor([], { sandbox: "off", ...flags }) };
}

/** Saves the case unless it is there already, and says which. */
export function saveAndDescribe(assignment: Assignment, testCase: Case): string {
  const twin = twinOf(assignment, testCase);
  const { id, definedAt } = twin ?? saveCase(assignment, testCase);
  const place = formatPlace({ ...definedAt, column: undefined });
  return twin
    ? `Not saved again: it is the same as "${id}" at ${place}.`
    : `Saved "${id}" at ${place}.`;
}
