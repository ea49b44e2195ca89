/** Finds the stored results that were graded under another edition of their assignment. */

import { isDeepStrictEqual } from "node:util";
import { assignmentIds, builtInCourse, findCourse, nearestCourse } from "../../course/layout.js";
import { surveyCourse } from "../../course/load.js";
import type { Assignment } from "../../model/course/assignment.js";
import type { Grade } from "../../model/results/grade.js";
import { round } from "../../model/results/points.js";
import { groupBy, unique } from "../../support/collections.js";
import type { ResultsFolder, StoredResult } from "./folder.js";
import { GradingLog } from "./grading-log.js";

/** `given` is the course that the user named, if any. */
export function withStaleness(
  stored: StoredResult[],
  results: ResultsFolder,
  given?: string,
): Grade[] {
  return [...groupBy(stored, ({ result }) => result.assignment).values()].flatMap((own) => {
    const { current, isBroken } = currentAssignment(own, results, given);
    const mixed = current === undefined && areMixed(own);
    const log = new GradingLog(results, [own[0].result.assignment]);
    return own.map((each): Grade => {
      // The first release stored no policy, which an extension needs.
      const result = { latePolicy: current?.late, ...each.result };
      if (result.stale) return { staleBecause: "regrade-failed", ...result };
      if (log.isOutdated(each)) return { ...result, stale: true, staleBecause: "copied-over" };
      if (isBroken) return { ...result, stale: true, staleBecause: "course-broken" };
      if (mixed) return { ...result, stale: true, staleBecause: "mixed-versions" };
      return current && !isOfEdition(each, current)
        ? { ...result, stale: true, staleBecause: "course-changed" }
        : result;
    });
  });
}

export function isOfEdition({ edition, result }: StoredResult, assignment: Assignment): boolean {
  if (edition !== undefined) return edition === assignment.edition();
  // All that the first release's results can tell is what each part was worth.
  const worth = result.parts.map(({ id, kind, maxScore }) => [id, kind, maxScore]);
  const wanted = assignment.parts.map(({ id, kind, points }) => [id, kind, round(points)]);
  return result.hiddenPending > 0 || isDeepStrictEqual(worth, wanted);
}

function areMixed(stored: StoredResult[]): boolean {
  const checksOf = ({ result }: StoredResult): string =>
    JSON.stringify(
      result.parts.map(({ maxScore, checks }) => [maxScore, checks.map(({ id }) => id)]),
    );
  const editions = stored.flatMap(({ edition }) => edition ?? []);
  return unique(editions).length > 1 || unique(stored.map(checksOf)).length > 1;
}

/** From the course that was named, else the one that we are in, else the one that graded them. */
export function currentAssignment(
  own: [StoredResult, ...StoredResult[]],
  results: ResultsFolder,
  given: string | undefined,
): { current?: Assignment; isBroken?: boolean } {
  const { assignment: id, title } = own[0].result;
  const nearest = nearestCourse(process.cwd());
  const recorded = unique(own.map(({ course }) => course)).map((course) =>
    course ? results.absolutePath(course) : builtInCourse(),
  );
  const places =
    given === undefined
      ? [nearest === builtInCourse() ? undefined : nearest, ...recorded]
      : [findCourse(given)];
  const course = places.find((place) => place !== undefined && assignmentIds(place).includes(id));
  if (course === undefined) return {};
  const [found] = surveyCourse(course, [id], true).sound;
  if (!found) return { isBroken: true };
  // A course of the instructor's own may reuse the id of a built-in assignment.
  const isStranger =
    course === builtInCourse() && own[0].course === undefined && found.title !== title;
  return isStranger ? {} : { current: found };
}
