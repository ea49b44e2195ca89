/** Turns a pasted session into steps, and checks what it shows against the reference. */

import { bareStep, type Case, type Step } from "../../model/course/case.js";
import type { Dialect } from "../../model/dialect.js";
import { type Line, plainLine, type SeenLine } from "../../model/running/dialogue.js";
import { lastEnding, type StepObservation } from "../../model/running/observation.js";
import { literalOf } from "../../model/values/expected.js";
import { showError, showValue } from "../../model/values/show.js";
import { isNothing } from "../../model/values/value.js";
import { blankCase, passes, performOnce } from "../../pipeline/generating/perform.js";
import { type RunnableWork, withSnippets } from "../../run/prepare.js";
import type { Script } from "../../run/script.js";
import type { ImportedRun } from "./import-runs.js";
import type { PastedRun } from "./pasted-runs.js";
import {
  intoCases,
  type PastedStatement,
  statementsIn,
  withoutOwnImports,
} from "./pasted-sessions.js";

const ERROR_LINE = /^(?:Uncaught:?\s*)?(?:[\w.]+\.)?([A-Z]\w*)(?: \[\w+\])?(?::\s*(.*))?$/;

export async function importSession(
  reference: RunnableWork,
  run: PastedRun,
  settings: Partial<Case>,
): Promise<ImportedRun[]> {
  const { assignment, language } = reference.work;
  const { file, statements } = withoutOwnImports(statementsIn(run, language.dialect), assignment);
  // A shown value is read by the language itself.
  const sources = statements.flatMap((statement) => [
    statement.source,
    ...valueSourcesOf(statement),
  ]);
  const ready = await withSnippets(reference, sources);
  const imported: ImportedRun[] = [];
  for (const group of statements.length > 0 ? intoCases(statements) : [])
    imported.push(await importStatements(ready, group, { file, ...settings }));
  return imported;
}

async function importStatements(
  reference: RunnableWork,
  statements: PastedStatement[],
  settings: Partial<Case>,
): Promise<ImportedRun> {
  const blank = statements.map(({ source }) => bareStep({ kind: "run", source }));
  const base = blankCase(reference.work.assignment, blank, settings);
  const answer: Script["answer"] = ({ step, dialogue }) => {
    const lines = dialogue();
    const prompt = lines.at(-1)?.open ? (lines.pop()?.text ?? "") : "";
    const shown = statements[step]?.shown[lines.length];
    return shown?.startsWith(prompt.trimEnd()) ? shown.slice(prompt.length) : undefined;
  };
  const seen = await performOnce(reference, { testCase: base, answer, findsFiles: true });

  const steps: Step[] = [];
  const disagreements: ImportedRun["disagreements"] = [];
  for (const [index, statement] of statements.entries()) {
    const own = seen.steps[index];
    const step = await stepAsShown(reference, base, statement, own);
    steps.push(step);
    if (own && !passes(reference, { ...base, steps: [step] }, { ...seen, steps: [own] })) {
      const expected = lineOf(statement.shown.at(-1));
      const actual = lineOf(lastLineOf(own, reference.work.language.dialect));
      disagreements.push({ expected, actual, match: "different", line: statement.line });
    }
  }
  const handout = { ...base, steps: steps as Case["steps"] };
  return { firstLine: statements[0]?.line ?? 1, handout, seen, disagreements, reference };
}

function lineOf(text: string | undefined): SeenLine | undefined {
  return text === undefined ? undefined : { text, origins: [] };
}

/** What the handout says of a statement. The reference's run tells output from the echoed value. */
async function stepAsShown(
  reference: RunnableWork,
  base: Case,
  statement: PastedStatement,
  seen?: StepObservation,
): Promise<Step> {
  const { source, shown } = statement;
  const dialogue = seen?.dialogue ?? [];
  const transcript = dialogue.slice(0, shown.length).map((line, index): Line => {
    const text = shown[index] ?? "";
    return (line.text + (line.typed ?? "")).trimEnd() === text ? plainLine(line) : { text };
  });
  const step = { ...bareStep({ kind: "run", source }), transcript };
  const rest = shown.slice(dialogue.length);
  const error = errorIn(rest);
  if (error) return { ...step, throws: { name: error } };
  if (rest.length === 0) return step;
  const value = valueSourcesOf(statement)[dialogue.length] ?? "";
  const probe = { ...base, steps: [bareStep({ kind: "run", source: value })] as Case["steps"] };
  const ending = lastEnding(await performOnce(reference, { testCase: probe }));
  const returns = ending.kind === "returned" ? literalOf(ending.value) : undefined;
  // What is shown of an object cannot be read back, and is taken on trust.
  const isObject =
    seen?.ending.kind === "returned" &&
    !/^(string|boolean|int|float|number|none|undefined)$/.test(seen.ending.value.kind);
  return returns || isObject
    ? { ...step, returns }
    : { ...step, transcript: [...transcript, ...rest.map((text) => ({ text }))] };
}

/** The shown value as source, for each number of lines that may have been printed before it. */
function valueSourcesOf({ shown }: PastedStatement): string[] {
  return shown.map((_, printed) => `(${shown.slice(printed).join("\n")})`);
}

function errorIn(lines: string[]): string | undefined {
  const isTrace = /^(Traceback|Uncaught)/.test(lines[0] ?? "");
  const names = lines
    .flatMap((line) => ERROR_LINE.exec(line)?.[1] ?? [])
    .filter((name) => name !== "Uncaught");
  const name = isTrace ? names.at(-1) : names.find((each) => /(Error|Exception)$/.test(each));
  return name === "AssertionError" ? "assertion" : (name ?? (isTrace ? "any" : undefined));
}

function lastLineOf({ dialogue, ending }: StepObservation, dialect: Dialect): string | undefined {
  if (ending.kind === "threw") return showError(ending.error);
  return ending.kind === "returned" && !isNothing(ending.value)
    ? showValue(ending.value, dialect)
    : dialogue.at(-1)?.text;
}
