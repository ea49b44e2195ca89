/** Decides which of the proved tests can leave their suite, without changing how the rest go. */

import { closenessOf, type Suite } from "../../../model/course/suite.js";
import { UserError } from "../../../model/errors.js";
import type { WrittenTest } from "../../../model/source/written-tests.js";
import { referenceRuns } from "../../../pipeline/suites/reference-runs.js";
import type { RunnableWork } from "../../../run/prepare.js";
import type { Conversion } from "./convert.js";

/** Marks those that must stay. Gives the names of any tests that only running the suite shows. */
export async function settleRemainder(
  conversions: Conversion[],
  written: WrittenTest[],
  suite: Suite,
  { work, runner }: RunnableWork,
): Promise<string[]> {
  const moving = (): Conversion[] => conversions.filter(({ left }) => left === undefined);
  const isFor = ({ name }: { name: string }, test: string): boolean => closenessOf(name, test) > 0;
  const hasRowSettings = suite.settings.some(
    (each) => !written.some(({ name }) => isFor(each, name)),
  );
  for (const each of moving())
    if (each.test.table && hasRowSettings) each.left = "may have settings for single rows";
  const others = written.filter((test) => !moving().some((each) => each.test === test));
  for (const each of moving())
    if (others.some(({ name }) => isFor(each.test, name)))
      each.left = "has the name of a test that stays";

  const runs = referenceRuns(work.assignment, work.language, runner.options.executor);
  // Without its framework, the source alone must do.
  const all = await runs
    .run(suite)
    .catch((error) => (error instanceof UserError ? undefined : Promise.reject(error)));
  if (!all) return [];
  for (const each of conversions) {
    const own = all.filter(({ name }) => isFor(each.test, name));
    const isFailed = own.some(({ outcome }) => outcome === "failed");
    if (isFailed) each.left = "fails on the reference";
    else if (each.disagrees) each.left = "passes only within its suite";
    else if (own.length > 0 && own.every(({ outcome }) => outcome === "skipped"))
      each.left = "is skipped";
    each.disagrees = isFailed;
  }

  const counted = all.filter(
    ({ name, outcome }) => outcome !== "skipped" && !suite.except.some((each) => isFor(each, name)),
  );
  const staying = counted.filter(
    ({ name, outcome }) => outcome === "passed" && !moving().some(({ test }) => isFor(test, name)),
  );
  const alone =
    staying.length > 0 && moving().length > 0
      ? await runs.run(
          suite,
          staying.map(({ name }) => name),
        )
      : [];
  const last = all.findLastIndex(({ name }) =>
    alone.some((each) => each.name === name && each.outcome !== "passed"),
  );
  for (const each of moving())
    if (all.slice(0, Math.max(last, 0)).some(({ name }) => isFor(each.test, name)))
      each.left = "may prepare for a test that stays";
  return counted
    .map(({ name }) => name)
    .filter((name) => !written.some((test) => isFor(test, name)));
}
