import type { Violation } from "../../model/results/violation.js";
import { hasSyntaxError, type Inspected } from "../../model/source/inspected.js";
import { occurrencesOf } from "../constructs.js";

/** One violation for each place that breaks one of the assignment's bans. */
export function findBanned(work: Inspected): Violation[] {
  // What a parser makes of a broken file is guesswork, and no ground for a deduction.
  const broken = work.outline.files
    .map(({ path }) => path)
    .filter((path) => hasSyntaxError(work, path));
  return Object.keys(work.assignment.banned).flatMap((ban) =>
    occurrencesOf(ban, work)
      .filter(({ at }) => !broken.includes(at.file))
      .map(({ at, text }): Violation => ({ problem: { code: "banned", ban, text }, ...at })),
  );
}
