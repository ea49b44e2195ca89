/** Symptoms of code that runs as a file is loaded, and should not. */

import type { Abandoned, Ending } from "../../model/running/observation.js";
import { reachedFrom } from "../../model/source/call-graph.js";
import { requiredFunction } from "../../model/source/inspected.js";
import { namesIn } from "../../model/source/names.js";
import { isWithin, type StatementFact, sourceLine } from "../../model/source/outline.js";
import type { Place } from "../../model/source/place.js";
import type { Problem } from "../problem.js";
import { endingSymptom } from "./endings.js";
import { evidenceOf } from "./evidence.js";
import type { Failure } from "./failure.js";
import { notRun } from "./obstacles.js";
import { type Symptom, symptomAt } from "./symptom.js";

/** For a case in which nothing at all should have happened yet. */
export function runsOnImport(failure: Failure): Symptom {
  const [stack = []] = stacksOf(failure);
  return runsAt(failure, stack.at(-1));
}

/** A leftover test, or an imported file's own program, that spoils a run of the whole program. */
export function strayCode(failure: Failure): Symptom | undefined {
  const entry = failure.work.entries[failure.testCase.file];
  const places = stacksOf(failure).map((stack) => stack.at(-1));
  const first = statementAt(failure, places[0]);
  const hasOwnStart =
    requiredFunction(failure.work, failure.testCase.file, failure.work.language.dialect.main)?.at
      .file === entry;
  const imported = first && first.at.file !== entry && hasOwnStart;
  const stray = imported ? places[0] : places.find((at) => statementAt(failure, at)?.leftover);
  return stray && runsAt(failure, stray);
}

/**
 * A top-level statement was given up, and the step fails for want of what it would have defined.
 */
export function lostAtLoading(failure: Failure): Symptom | undefined {
  const { abandoned, recovered = [] } = failure.verdict.observation;
  if (abandoned.length === 0 || failure.outcome === "slipped") return undefined;
  const wanted = namesWanted(failure).filter((name) => !recovered.includes(name));
  const isWanted = ({ at, ending }: Abandoned): boolean =>
    namesLost(failure, at, ending).some((name) => wanted.includes(name));
  const last = abandoned.findIndex(isWanted);
  if (last < 0) return undefined;
  // One that only lacked an earlier one's name is not the cause.
  let cause = abandoned[last] as Abandoned;
  for (const earlier of abandoned.slice(0, last).reverse()) {
    const lacked = cause.ending.kind === "threw" ? cause.ending.error.unknownName : undefined;
    if (lacked && statementAt(failure, earlier.at)?.defines.includes(lacked)) cause = earlier;
  }
  const { ending, at } = cause;
  if (ending.kind === "not-run") return notRun(failure, ending.reason);
  const startsProgram = ["starved", "exited", "stalled"].includes(ending.kind);
  return startsProgram ? runsAt(failure, at) : endingSymptom(failure, ending);
}

/** A failed import is known by its module, since imports run before any statement. */
function namesLost(failure: Failure, at: Place, ending: Ending): string[] {
  const reason = ending.kind === "not-run" ? ending.reason : undefined;
  const fact = failure.work.outline.imports.find(
    ({ module, target, at: { file } }) =>
      (reason?.kind === "bad-import" && module === reason.module && file === reason.file) ||
      (reason?.kind === "syntax-error" && target.kind === "file" && target.path === reason.file),
  );
  const { statements } = failure.work.outline;
  return statements
    .filter((each) => isWithin(each, fact?.at ?? at))
    .flatMap(({ defines }) => defines);
}

/** The name that the step found missing, or else every name in the functions that it can reach. */
function namesWanted({ seen, subject, work: { outline } }: Failure): string[] {
  const { ending } = seen;
  if (ending.kind === "not-run")
    return ending.reason.kind === "missing-function" ? namesIn(ending.reason.name) : [];
  if (ending.kind === "threw" && ending.error.unknownName) return [ending.error.unknownName];
  const reached = subject ? reachedFrom(outline.uses, subject.id).add(subject.id) : new Set();
  const nameAt = (at: Place): string =>
    namesIn(sourceLine(outline, at).slice((at.column ?? 1) - 1))[0] ?? "";
  const used = outline.uses.filter(({ from }) => reached.has(from)).map(({ at }) => nameAt(at));
  // A missing import is no node of the graph, and shows as a crash on the line that uses it.
  const crashedAt = ending.kind === "threw" ? ending.stack[0] : undefined;
  return [...used, ...namesIn(sourceLine(outline, crashedAt ?? {}))];
}

function runsAt(failure: Failure, at: Place | undefined): Symptom {
  const statement = statementAt(failure, at);
  const problem: Problem = { code: "runs-on-import", leftover: statement?.leftover ?? false };
  const evidence = { ...evidenceOf(failure, failure.seen.dialogue.slice(0, 3)), call: undefined };
  return symptomAt(failure, statement?.at ?? at, problem, { evidence });
}

/** Where each line of output came from, and then where the run ended. */
function stacksOf({ seen: { dialogue, ending } }: Failure): Place[][] {
  const printed = dialogue.flatMap(({ origins }) => (origins[0] ? [origins[0].stack] : []));
  return [...printed, ...("stack" in ending ? [ending.stack] : [])];
}

function statementAt({ work }: Failure, place: Place | undefined): StatementFact | undefined {
  return work.outline.statements.find((statement) => place && isWithin(statement, place));
}
