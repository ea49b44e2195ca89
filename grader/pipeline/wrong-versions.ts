/** The programs that a student's tests are tried on. */

import { posix } from "pathe";
import { variantsOf } from "../experiment/mutations.js";
import { firstFailure, likeliestFirst } from "../experiment/variants.js";
import type { Assignment } from "../model/course/assignment.js";
import { needsLoading } from "../model/course/case.js";
import { respell } from "../model/dialect.js";
import { UserError } from "../model/errors.js";
import type { StoredFile, WorkCopy } from "../model/files.js";
import type { UncoveredBehaviour } from "../model/results/violation.js";
import { lastEnding } from "../model/running/observation.js";
import type { Variant } from "../model/source/edit.js";
import type { Work } from "../model/work.js";
import { type RunnableWork, withRunnable } from "../run/prepare.js";
import type { RunOptions } from "../run/runner.js";
import { assembleCopy } from "../submissions/work-copy.js";
import { getOrInsert, groupBy, sortedBy } from "../support/collections.js";
import { caseRunnerFor, withEdits } from "./case-runner.js";
import { referenceWork, WRONG_FOLDER } from "./reference.js";

interface Versions {
  right: Version;
  wrong: (Version & { behaviour: UncoveredBehaviour })[];
}

/** A solution's source files, by their paths from the folder of the file under test. */
export interface Version {
  files: StoredFile[];
}

/** Each costs every student a run of the framework. */
const MOST_VARIANTS = 12;

const known = new WeakMap<Assignment["cases"], Map<string, Promise<Versions>>>();

/** Worked out once for a whole class. */
export function versionsOf(
  { assignment, language }: Work,
  tested: string,
  options: RunOptions,
): Promise<Versions> {
  const own = getOrInsert(known, assignment.cases, () => new Map<string, Promise<Versions>>());
  const key = `${language.id} ${tested}`;
  const versions = getOrInsert(own, key, () =>
    findVersions(referenceWork(assignment, [language]), tested, options),
  );
  versions.catch(() => own.delete(key));
  return versions;
}

async function findVersions(
  reference: Work,
  tested: string,
  options: RunOptions,
): Promise<Versions> {
  const { assignment, language } = reference;
  const copy = assembleCopy(reference);
  const entry = copy.entries[tested];
  if (entry === undefined)
    throw new UserError(`The ${language.id} reference has no file "${tested}".`);
  const tests = assignment.files.flatMap(
    ({ name, isTests }) => (isTests && copy.entries[name]) || [],
  );
  const isSource = ({ path }: StoredFile): boolean =>
    language.extensions.includes(posix.extname(path));
  const versionOf = ({ files }: WorkCopy): Version => ({
    files: files
      .filter((file) => isSource(file) && !file.provided && !tests.includes(file.path))
      .map((file) => ({ ...file, path: posix.relative(posix.dirname(entry), file.path) }))
      .filter(({ path }) => !path.startsWith("../")),
  });

  const right = versionOf(copy);
  const written = writtenVersions(assignment, isSource, right);
  if (written.length > 0) return { right, wrong: written };
  const needs = { ...options, typeCheck: false, trials: true };
  const caught = await withRunnable(reference, copy, needs, (runnable) =>
    caughtVariants(runnable, entry),
  );
  if (caught.length === 0)
    throw new UserError(
      `"${assignment.id}" has no wrong version in ${language.id} to try students' tests on.`,
    );
  const wrong = caught.map(({ variant, behaviour }) => ({
    ...versionOf(withEdits(copy, [variant])),
    behaviour,
  }));
  return { right, wrong };
}

/** Each folder in `wrong/` holds the files that differ, and its name says what they get wrong. */
function writtenVersions(
  assignment: Assignment,
  isSource: (file: StoredFile) => boolean,
  right: Version,
): Versions["wrong"] {
  const inFolders = assignment
    .referenceFiles()
    .filter((file) => isSource(file) && new RegExp(`^${WRONG_FOLDER}/.*/`).test(file.path));
  return [...groupBy(inFolders, ({ path }) => path.split("/")[1] ?? "")].flatMap(([name, own]) => {
    const replacement = ({ path }: StoredFile): StoredFile | undefined =>
      own.find((file) => file.path.slice(WRONG_FOLDER.length + 1).endsWith(`/${path}`));
    if (!right.files.some(replacement)) return [];
    const files = right.files.map((file) => ({ ...(replacement(file) ?? file), path: file.path }));
    return { files, behaviour: { description: name.replace(/[-_]+/g, " ") } };
  });
}

/** Variants that the fixtures show to be wrong, taken from each function and line in turn. */
async function caughtVariants(
  reference: RunnableWork,
  entry: string,
): Promise<{ variant: Variant; behaviour: UncoveredBehaviour }[]> {
  const { work, copy } = reference;
  const cases = work.assignment.cases.filter(
    ({ file, steps, weight }) =>
      copy.entries[file] === entry && weight > 0 && needsLoading(steps[0].action),
  );
  const all = variantsOf(reference).filter(({ at }) => at.file === entry);
  const inTurns = (groups: Variant[][]): Variant[] => {
    const numbered = groups.flatMap((group) => [...group.entries()]);
    return sortedBy(numbered, ([turn]) => [turn]).map(([, variant]) => variant);
  };
  const byLine = (own: Variant[]): Variant[] =>
    inTurns([...groupBy(own, ({ at }) => at.line).values()]);
  const ordered = inTurns([...groupBy(all, ({ within }) => within).values()].map(byLine));

  const runner = caseRunnerFor(reference);
  const caught = [];
  for (const variant of ordered) {
    const likeliest = likeliestFirst(cases, variant, work.language);
    const visibleFirst = sortedBy(likeliest, ({ hidden }) => [hidden]);
    const failed = await firstFailure(variant, visibleFirst, runner);
    if (!failed || failed.outcome === "blocked") continue;
    // One that never ends would cost every student a whole time limit.
    if (["looped", "over-limit"].includes(lastEnding(failed.observation).kind)) continue;
    const shownBy = failed.testCase.hidden ? undefined : respell(failed.testCase.name, work);
    caught.push({ variant, behaviour: { function: variant.within, shownBy } });
    if (caught.length === MOST_VARIANTS) break;
  }
  return caught;
}
