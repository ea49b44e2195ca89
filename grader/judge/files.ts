import type { Step } from "../model/course/case.js";
import type { Mismatch } from "../model/results/verdict.js";
import { linesIn, type SeenLine } from "../model/running/dialogue.js";
import type { StepObservation } from "../model/running/observation.js";
import type { Content, Matcher } from "../model/values/expected.js";
import { align } from "./dialogue/align.js";
import type { Comparison } from "./dialogue/align-lines.js";
import { cleaned, linesMatch, withoutBlanks } from "./dialogue/leniency.js";

export function fileMismatches(
  { writes }: Step,
  files: StepObservation["files"],
  comparison: Comparison,
): Mismatch[] {
  return Object.entries(writes).flatMap(([name, expected]): Mismatch[] => {
    const actual = Object.hasOwn(files, name) ? files[name] : undefined;
    if (typeof expected !== "string" || typeof actual !== "string")
      return actual !== undefined && isAccepted(expected, actual, comparison)
        ? []
        : [{ kind: "file", name, actual, rows: [] }];
    const rows = align(linesOf(expected), linesOf(actual), { ...comparison, slips: false });
    return rows.every(({ match }) => match === "same")
      ? []
      : [{ kind: "file", name, actual, rows }];
  });
}

function isAccepted(expected: Content | Matcher, actual: Content, { ignore }: Comparison): boolean {
  if (typeof expected === "string") return false;
  if ("base64" in expected) return typeof actual !== "string" && expected.base64 === actual.base64;
  if (typeof actual !== "string") return expected.kind === "any";
  const meets = (lenient: typeof ignore): boolean =>
    linesMatch(
      expected,
      withoutBlanks(cleaned(linesOf(actual), lenient), lenient),
      lenient,
      lenient.includes("final-newline"),
    );
  // A pattern may spell out the very spaces that are overlooked.
  return meets([]) || meets(ignore);
}

/** CRLF is a line break like any other: CSV libraries write it unasked. */
function linesOf(text: string): SeenLine[] {
  return linesIn(text).map((line) => ({ ...line, origins: [] }));
}
