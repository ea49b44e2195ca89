import type { Case } from "../../model/course/case.js";
import { spell } from "../../model/dialect.js";
import { fails, type Row, type StepVerdict, type Verdict } from "../../model/results/verdict.js";
import type { SeenLine } from "../../model/running/dialogue.js";
import { qualifiedName, reachedFrom } from "../../model/source/call-graph.js";
import { type Inspected, subjectOfStep } from "../../model/source/inspected.js";
import { namesIn } from "../../model/source/names.js";
import { type FunctionFact, isWithin } from "../../model/source/outline.js";
import type { Place } from "../../model/source/place.js";
import { showAction } from "../../model/values/show.js";
import { shorten } from "../../support/words.js";

/** One failed step, in the case and the work that it belongs to. */
export interface Failure extends StepVerdict {
  rows: PlacedRow[];
  /** The program's side of the rows. */
  printed: SeenLine[];
  work: Inspected;
  verdict: Verdict;
  testCase: Case;
  /** The function that the step calls. */
  subject?: FunctionFact;
  trusted: FunctionFact[];
}

export interface PlacedRow extends Row {
  /** How many of the program's lines come before it. */
  position: number;
}

export function failuresIn(
  verdict: Verdict,
  work: Inspected,
  trusted: FunctionFact[] = [],
): Failure[] {
  const { testCase } = verdict;
  return verdict.steps.filter(fails).map((failed) => {
    let count = 0;
    const rows = failed.rows.map((row) => ({ ...row, position: row.actual ? count++ : count }));
    const printed = rows.flatMap(({ actual }) => actual ?? []);
    const { step, seen } = failed;
    const subject = seen.test
      ? soleFunctionIn(seen.test.lines, work)
      : subjectOfStep(step, testCase.file, work);
    return { ...failed, rows, printed, work, verdict, testCase, subject, trusted };
  });
}

/** Where a suite's test calls several of the student's functions, there is no telling which is at fault. */
function soleFunctionIn(
  lines: string[],
  { outline, language }: Inspected,
): FunctionFact | undefined {
  const names = namesIn(lines.join("\n").replace(/(["'`]).*?\1/g, ""));
  const [only, other] = outline.functions.filter(
    ({ name, owner, topLevel, provided }) =>
      !provided &&
      (topLevel || owner) &&
      names.includes(name === language.dialect.initialiser ? (owner ?? "") : name),
  );
  return other || only?.name === language.dialect.initialiser ? undefined : only;
}

/** The ids of all that the step's function, or else its file, leads to. */
export function reachedBy({ work, subject, testCase }: Failure): Set<string> {
  return reachedFrom(work.outline.uses, subject?.id ?? work.entries[testCase.file] ?? "");
}

/** The innermost frame that is not in a function which passes all its own cases. */
export function suspectIn({ trusted }: Failure, stack: Place[]): Place | undefined {
  return stack.find((place) => !trusted.some((fact) => isWithin(fact, place))) ?? stack[0];
}

/** What a sentence about the failure is about. With none, it is the program. */
export function actorOf({ step: { action }, subject, work }: Failure): string | undefined {
  if (subject) return qualifiedName(subject);
  if (action.kind === "call") return spell(work.language.dialect, action.name);
  const source = showAction(action, work.language)?.split("\n").at(-1);
  return source && shorten(source, 50);
}

/** The place given, else the called function, else just the file. */
export function locate({ subject, work, testCase }: Failure, place = subject?.at): Partial<Place> {
  return place ? { file: place.file, line: place.line } : { file: work.entries[testCase.file] };
}
