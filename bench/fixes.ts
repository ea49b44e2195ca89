/** How often the search finds a fix in a class's wrong programs, and how often that is a real one. */

import { existsSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { applyPatch, parsePatch } from "diff";
import pLimit from "p-limit";
import { withReference } from "../grader/author/reference.js";
import { rosterOf } from "../grader/class/roster.js";
import { chooseSandbox } from "../grader/class/sandboxing.js";
import { findCourse } from "../grader/course/layout.js";
import { loadAssignments } from "../grader/course/load.js";
import { grade } from "../grader/grade.js";
import { createLanguages } from "../grader/languages/index.js";
import type { Assignment } from "../grader/model/course/assignment.js";
import type { Case } from "../grader/model/course/case.js";
import { UserError } from "../grader/model/errors.js";
import type { Grade } from "../grader/model/results/grade.js";
import { passes } from "../grader/model/results/verdict.js";
import type { Work } from "../grader/model/work.js";
import { runAndJudge } from "../grader/pipeline/case-runner.js";
import { makeFurtherCases } from "../grader/pipeline/generating/further-cases.js";
import { referenceWorks } from "../grader/pipeline/reference.js";
import { withRunnable } from "../grader/run/prepare.js";
import { ptyExecutor } from "../grader/run/pty/executor.js";
import type { RunOptions } from "../grader/run/runner.js";
import { discover } from "../grader/submissions/discover.js";
import { assembleCopy } from "../grader/submissions/work-copy.js";
import { getOrInsert } from "../grader/support/collections.js";
import { textFile } from "../grader/support/content.js";
import { decodeText } from "../grader/support/decode.js";

/** Of one wrong program. With no reference in its language, a fix cannot be judged. */
interface Outcome {
  grade: Grade;
  verdict: "none" | "unjudged" | "real" | "lucky";
}

export interface Rates {
  name: string;
  ms: number;
  outcomes: Outcome[];
}

/** Another seed than the search's own, and several times as many inputs. */
const HELD_OUT = { seed: 2, times: 5 };

/** The class is the course's `class/` or `submissions/`, unless it is given. */
export async function measureFixes(
  folder: string,
  given?: string,
  output?: string,
): Promise<Rates[]> {
  const assignments = loadAssignments(findCourse(folder));
  const students =
    given ?? ["class", "submissions"].map((name) => join(folder, name)).find(existsSync);
  if (!students)
    throw new UserError(`${folder} has no class/ or submissions/. Name the class after it.`);
  const languages = createLanguages({});
  const readings = [await discover(students, { assignments, languages })];
  const { sandbox } = await chooseSandbox("on", readings, [folder]);
  const options = { executor: ptyExecutor({ sandbox }) };
  const inTurn = pLimit(availableParallelism());
  const isWrong = async (work: Work): Promise<boolean> =>
    (await grade(work, { ...options, quick: true })).findings.some(({ evidence }) => evidence);
  const all = rosterOf(readings, assignments, languages, false);
  const wrongs = await inTurn.map(all, isWrong);
  const works = all.filter((_, index) => wrongs[index]);

  const unaided = new Map(assignments.map((each) => [each, withoutReference(each)]));
  const modes = {
    "With no reference": (work: Work): Work => ({
      ...work,
      assignment: unaided.get(work.assignment) as Assignment,
    }),
    "With the reference": (work: Work): Work => work,
  };
  const heldOut = new Map<string, Promise<Case[]>>();
  const rates: Rates[] = [];
  for (const [name, arrange] of Object.entries(modes)) {
    const started = performance.now();
    const grades = await inTurn.map(works, (work) => grade(arrange(work), options));
    const ms = performance.now() - started;
    const outcomes = await inTurn.map(works, (work, index) =>
      outcomeOf(work, grades[index] as Grade, heldOut, options),
    );
    rates.push({ name, ms, outcomes });
  }
  for (const language of languages) language.close?.();
  if (output) writeFileSync(output, JSON.stringify(rates));
  return rates;
}

function withoutReference(assignment: Assignment): Assignment {
  return {
    ...assignment,
    cases: [...assignment.cases],
    referenceFiles: () => [],
    furtherCases: () => [],
  };
}

async function outcomeOf(
  work: Work,
  result: Grade,
  heldOut: Map<string, Promise<Case[]>>,
  options: RunOptions,
): Promise<Outcome> {
  const { assignment, language } = work;
  if (!result.fix) return { grade: result, verdict: "none" };
  const cases = await getOrInsert(heldOut, `${assignment.id} ${language.id}`, async () => {
    const make = (reference: Parameters<typeof makeFurtherCases>[0]): Promise<Case[]> =>
      makeFurtherCases(reference, HELD_OUT.seed, HELD_OUT.times);
    const hasReference = referenceWorks(assignment, [language]).length > 0;
    return hasReference
      ? withReference(assignment, [language], make, { ...options, trials: true })
      : [];
  });
  if (cases.length === 0) return { grade: result, verdict: "unjudged" };

  const patches = parsePatch(result.fix.patch);
  const copy = assembleCopy(work);
  const files = copy.files.map((file) => {
    const patch = patches.find(({ newFileName }) => newFileName === `b/${file.path}`);
    return patch
      ? { ...file, ...textFile(file.path, applyPatch(decodeText(file.read()), patch) || "") }
      : file;
  });
  const patched = { ...work, assignment: { ...assignment, cases } };
  const verdicts = await withRunnable(
    patched,
    { ...copy, files },
    { ...options, typeCheck: false },
    (runnable) => runAndJudge(runnable, cases, true),
  );
  return { grade: result, verdict: verdicts.every(passes) ? "real" : "lucky" };
}
