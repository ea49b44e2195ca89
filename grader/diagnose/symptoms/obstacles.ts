/** Symptoms of work that could not be run. */

import type { SourceVerdict } from "../../model/results/verdict.js";
import type { NotRun } from "../../model/running/observation.js";
import { filesLoadedBy } from "../../model/source/call-graph.js";
import { hasSyntaxError, type Inspected } from "../../model/source/inspected.js";
import { showAction } from "../../model/values/show.js";
import { nearest } from "../../support/words.js";
import type { Problem } from "../problem.js";
import type { Failure } from "./failure.js";
import { missingFunction, missingName } from "./missing-names.js";
import { plainSymptom, type Symptom } from "./symptom.js";

export function notRun(failure: Failure, reason: NotRun): Symptom {
  const { work, testCase, step } = failure;
  switch (reason.kind) {
    case "missing-file":
      return missingFile(work, testCase.file);
    case "missing-function":
      return step.action.kind === "call"
        ? missingFunction(work, testCase.file, step.action.name)
        : missingName(failure, reason.name);
    case "syntax-error":
      return syntaxError(work, reason.file);
    case "bad-import": {
      const symptom = badImport(work, reason);
      const isSteps =
        symptom.nature === "flow" &&
        symptom.line === undefined &&
        showAction(step.action, work.language)?.includes(reason.module);
      const why = "the check's own code imports it, and no such file was provided or handed in";
      return isSteps
        ? { ...symptom, problem: { code: "missing-module", module: reason.module, reason: why } }
        : symptom;
    }
    case "missing-literal": {
      const problem: Problem = { code: "missing-literal", text: reason.text };
      const file = work.entries[testCase.file];
      return { problem, file, nature: "flow", key: `literal ${reason.text}` };
    }
    case "bad-case":
    case "left":
      return plainSymptom(failure);
  }
}

export function blockedCheck(
  work: Inspected,
  { file, function: name }: NonNullable<SourceVerdict["blockedBy"]>,
): Symptom {
  const entry = work.entries[file];
  if (entry === undefined) return missingFile(work, file);
  if (name !== undefined) return missingFunction(work, file, name);
  return syntaxError(
    work,
    filesLoadedBy(work.outline, entry).find((path) => hasSyntaxError(work, path)) ?? entry,
  );
}

function missingFile({ paths, submission, language }: Inspected, name: string): Symptom {
  const wanted = name + language.extensions[0];
  const link = submission.refused.find((path) => path.toLowerCase().includes(name.toLowerCase()));
  const spare = submission.files
    .map(({ path }) => path)
    .filter((path) => !Object.values(paths).includes(path));
  const problem: Problem = { code: "missing-file", wanted, link, similar: nearest(wanted, spare) };
  return { problem, nature: "blocking", key: `file ${name}` };
}

function syntaxError({ outline }: Inspected, file: string): Symptom {
  const error = outline.diagnostics.find(({ kind, at }) => kind === "syntax" && at.file === file);
  const problem: Problem = {
    code: "syntax-error",
    message: error?.message ?? "",
    exact: error?.exact,
  };
  return { problem, file, ...error?.at, nature: "blocking", key: `syntax ${file}` };
}

/** The lint reports a bad import too, in more detail, and the two are joined by their place. */
function badImport(
  { outline }: Inspected,
  { file, module, line }: Extract<NotRun, { kind: "bad-import" }>,
): Symptom {
  const fact = outline.imports.find(
    ({ at, module: own }) => at.file === file && (own === module || at.line === line),
  );
  // A name that the program worked out as it ran may be the case's own data.
  const named = fact?.module ?? module;
  return {
    problem: { code: "failed-import", module: named },
    ...(fact?.at ?? { file, line }),
    nature: fact ? "blocking" : "flow",
    key: `import ${file} ${named}`,
  };
}
