/** Symptoms of output that a matcher refuses. */

import { ignoredIn } from "../../../model/course/case.js";
import { foldText, printedIn } from "../../../model/running/dialogue.js";
import type { Expected } from "../../../model/values/expected.js";
import { matcherWords } from "../../../model/values/matcher-words.js";
import { indexOfWhole, piecesFound, widened } from "../../../support/whole-text.js";
import { shorten } from "../../../support/words.js";
import type { NearMiss } from "../../problem.js";
import { evidenceOf } from "../evidence.js";
import { type Failure, type PlacedRow, suspectIn } from "../failure.js";
import { type Symptom, symptomAt } from "../symptom.js";

/** `rows` are all that was printed between two reads. */
export function unmetOutput(failure: Failure, rows: PlacedRow[], expected: Expected): Symptom {
  const ignore = ignoredIn(failure.testCase, failure.work.assignment);
  const all = rows.flatMap(({ actual }) => actual ?? []);
  const hasPrompt = ignore.includes("prompts") && all.at(-1)?.typed !== undefined;
  const lines = hasPrompt ? all.slice(0, -1) : all;
  const text = printedIn(lines).replace(/\n$/, "");
  const fold = (each: string): string => foldText(each, ignore);
  const nearly =
    expected.kind === "contains" ? nearMissIn(fold(text), expected.pieces.map(fold)) : undefined;
  const filled = lines.filter((line) => line.text.trim() !== "");
  // Of several lines, there is no telling which was meant.
  const line =
    filled.find((each) => nearly && fold(each.text).includes(nearly.found)) ??
    (filled.length === 1 ? filled[0] : undefined);
  const at = line && suspectIn(failure, line.origins[0]?.stack ?? []);
  const values = {
    expected: matcherWords(expected),
    actual: text === "" ? "nothing" : JSON.stringify(shorten(text, 1000)),
    inWords: true as const,
  };
  const evidence = { ...evidenceOf(failure, failure.printed.slice(0, rows[0]?.position)), values };
  return symptomAt(
    failure,
    at,
    { code: "unmet-output", expected, nearly },
    { evidence, nature: "value" },
  );
}

function nearMissIn(text: string, pieces: string[]): NearMiss | undefined {
  const piece = pieces[piecesFound(text, pieces)];
  if (piece === undefined) return undefined;
  if (indexOfWhole(text, piece) >= 0) return { piece, found: piece, how: "too-early" };
  const lower = text.toLowerCase();
  const inOtherCase = lower.length === text.length ? indexOfWhole(lower, piece.toLowerCase()) : -1;
  if (inOtherCase >= 0)
    return {
      piece,
      found: text.slice(inOtherCase, inOtherCase + piece.length),
      how: "letter-case",
    };
  const at = text.indexOf(piece);
  return at < 0
    ? undefined
    : { piece, found: widened(text, at, at + piece.length), how: "part-of-longer" };
}
