import { type Case, inLanguage, isDemanding, type Step } from "../course/case.js";
import type { Verdict } from "../results/verdict.js";
import type { Work } from "../work.js";
import { findFunction } from "./call-graph.js";
import { namesIn } from "./names.js";
import type { FunctionFact, Outline } from "./outline.js";

/** Work whose source has been read: what the pure stages look at. */
export interface Inspected extends Work {
  /** The path of each assignment file that was handed in. */
  entries: Record<string, string>;
  outline: Outline;
}

/**
 * The student's function for a name in the handout, looked for from one of the assignment's files.
 */
export function requiredFunction(
  { entries, outline, language }: Inspected,
  file: string,
  name: string,
): FunctionFact | undefined {
  const path = entries[file];
  return path === undefined ? undefined : findFunction(outline, path, name, language.dialect);
}

export function hasSyntaxError({ outline }: Pick<Inspected, "outline">, path: string): boolean {
  return outline.diagnostics.some(({ kind, at }) => kind === "syntax" && at.file === path);
}

/** The student's function that a step calls. Of several in a `run`, the outermost of the last. */
export function subjectOfStep(
  { action }: Step,
  file: string,
  work: Inspected,
): FunctionFact | undefined {
  if (action.kind === "call") return requiredFunction(work, file, action.name);
  if (action.kind !== "run") return undefined;
  const { id, dialect } = work.language;
  const statements = (inLanguage(action.source, id) ?? "").split(/[;\n]/).reverse();
  const methods = work.outline.functions.filter(({ owner, provided }) => owner && !provided);
  for (const statement of statements) {
    for (const name of namesIn(statement.replace(/"[^"]*"|'[^']*'/g, ""))) {
      const candidates = statement.includes(`.${name}`)
        ? methods.filter((fact) => fact.name === name)
        : [name, `${name}.${dialect.initialiser}`].flatMap(
            (each) => requiredFunction(work, file, each) ?? [],
          );
      if (candidates.length === 1) return candidates[0];
    }
  }
  return undefined;
}

/** The function that a case is about. A whole program, or a session, is about none. */
export function subjectOfCase({ steps, file }: Case, work: Inspected): FunctionFact | undefined {
  return steps.length === 1 ? subjectOfStep(steps[0], file, work) : undefined;
}

/** Those that pass all their own cases. A student is never sent into one. */
export function trustedFunctions(verdicts: Verdict[], work: Inspected): FunctionFact[] {
  const subjects = verdicts.map(({ testCase }) => subjectOfCase(testCase, work));
  const tested = subjects.filter((_, index) => isDemanding((verdicts[index] as Verdict).testCase));
  const failing = subjects.filter((_, index) => verdicts[index]?.outcome !== "passed");
  return [...new Set(tested)].flatMap((fact) =>
    fact && !failing.includes(fact) && fact.name !== work.language.dialect.main ? fact : [],
  );
}
