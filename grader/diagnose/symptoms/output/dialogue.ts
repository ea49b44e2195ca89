/**
 * Walks a dialogue, and tells the differences that are mistakes from those that only follow from an
 * earlier one.
 */

import { exchanges, INTERRUPT, typedIn } from "../../../model/running/dialogue.js";
import type { Place } from "../../../model/source/place.js";
import type { Problem } from "../../problem.js";
import { evidenceOf, partingOf, rowEvidence } from "../evidence.js";
import { type Failure, type PlacedRow, suspectIn } from "../failure.js";
import { type Symptom, symptomAt } from "../symptom.js";
import { changedLine, extraLine, missingLines, originOf, shapeOf } from "./lines.js";
import { unmetOutput } from "./matchers.js";

/**
 * `cutShort`: the run was stopped or crashed, which explains whatever is lacking or left over at
 * its end.
 */
export function dialogueSymptoms(failure: Failure, cutShort: boolean): Symptom[] {
  const symptoms: Symptom[] = [];
  const pieces = exchanges(failure.rows, (row) => row.actual?.typed !== undefined);
  /** How far the logic has gone wrong. After a wrong value, nothing but wording can be judged. */
  let damage: "none" | "lines" | "values" = "none";

  for (const rows of pieces) {
    const isLast = rows === pieces.at(-1);
    const refused = rows.find(({ match }) => match !== "same")?.matcher;
    // A program that asks again has not come to its answer yet.
    if (refused && !(isLast && (cutShort || failure.seen.ending.kind === "starved"))) {
      const own = rows.filter(({ matcher, actual }, index) => matcher && (actual || index === 0));
      if (damage !== "values") symptoms.push(unmetOutput(failure, own, refused));
      damage = "values";
      continue;
    }
    const changes = new Map(rows.map((row) => [row, changedLine(failure, row)]));
    const isHard = (row: PlacedRow): boolean =>
      row.match !== "same" && !isSurface(changes.get(row));
    const hard = rows.filter(isHard);
    const misplaced = misplacedInput(failure, rows);
    const turn =
      misplaced ?? (isLast && cutShort ? undefined : wrongTurn(failure, rows, hard, isLast));
    const judgeable = misplaced
      ? []
      : rows.slice(0, turn && hard[0] ? rows.indexOf(hard[0]) : undefined);

    for (const [index, row] of judgeable.entries()) {
      const found = changes.get(row) ?? [];
      symptoms.push(...found.filter(({ nature }) => nature === "surface"));
      if (!isHard(row) || damage === "values" || (isLast && cutShort)) continue;
      if (row.expected && row.actual) {
        if (damage === "none") symptoms.push(...found.filter(({ nature }) => nature !== "surface"));
        damage = "values";
      } else {
        symptoms.push(...unpaired(failure, rows, index));
        damage = "lines";
      }
    }
    if (turn && damage !== "values") symptoms.push(turn);
    if (turn && !misplaced) damage = "values";
  }
  return symptoms;
}

function isSurface(symptoms: Symptom[] = []): boolean {
  return symptoms.length > 0 && symptoms.every(({ nature }) => nature === "surface");
}

/** A run of extra or of missing lines is told once, at its start. */
function unpaired(failure: Failure, rows: PlacedRow[], index: number): Symptom[] {
  const [previous, row] = [rows[index - 1], rows[index] as PlacedRow];
  if (row.actual)
    return previous && !previous.expected ? [] : [extraLine(failure, row, row.actual)];
  if (!row.expected || (previous && !previous.actual)) return [];
  let end = index;
  while (end < rows.length && !rows[end]?.actual) end++;
  return [missingLines(failure, row, end - index)];
}

/** The prompt was printed as a whole line, so the answer is typed below it. */
function misplacedInput(failure: Failure, rows: PlacedRow[]): Symptom | undefined {
  const [above, prompt] = rows.slice(-2);
  if (!above?.actual || above.expected || !prompt?.expected || prompt.actual?.typed === undefined)
    return undefined;
  if (prompt.actual.text !== "" || above.actual.text.trim() !== prompt.expected.text.trim())
    return undefined;
  const problem: Problem = { code: "wrong-output", what: "answer-on-next-line" };
  return symptomAt(failure, originOf(failure, above.actual, 0), problem, {
    evidence: rowEvidence(failure, { ...above, expected: prompt.expected }),
    nature: "surface",
    kind: "misplaced",
  });
}

/**
 * The program took another path: it asks a different question, asks one too many, or stops too
 * soon.
 */
function wrongTurn(
  failure: Failure,
  rows: PlacedRow[],
  hard: PlacedRow[],
  isLast: boolean,
): Symptom | undefined {
  const { ending } = failure.seen;
  const unread = isLast ? rows.filter(({ expected }) => expected?.typed !== undefined).length : 0;
  const starved = isLast && ending.kind === "starved";
  const otherQuestion = !isLast && hard.at(-1) === rows.at(-1) && !inStep(hard.at(-1));
  // A line of the right kind with the wrong content is the earlier sign, and the more telling one.
  if (!(starved || unread > 0 || otherQuestion) || inStep(hard[0])) return undefined;

  const [first] = hard;
  const from = first ? rows.slice(rows.indexOf(first)) : [];
  const expected = from.find((row) => row.expected)?.expected;
  const actual = from.find((row) => row.actual)?.actual;
  const parted = first && { ...first, expected, actual };
  const at = parted && partingOf(parted);
  const evidence = parted ? rowEvidence(failure, parted, at) : evidenceOf(failure);
  const printedBy = actual && originOf(failure, actual, at?.actual ?? 0);
  const turn = (place: Place | undefined, problem: Problem): Symptom =>
    symptomAt(failure, place, problem, { evidence, nature: "turn", kind: "turn" });

  if (starved)
    return turn(suspectIn(failure, ending.stack), { code: "wanted-more-input", idle: ending.idle });
  if (unread === 1 && failure.step.transcript.at(-1)?.typed === INTERRUPT)
    return turn(printedBy, { code: "must-ask", hasAsked: typedIn(failure.printed).length > 0 });
  if (unread > 0) return turn(printedBy, { code: "unused-input", count: unread });
  return turn(printedBy, { code: "wrong-output", what: hard.length === 1 ? "prompt" : "path" });
}

function inStep({ expected, actual, matcher }: Partial<PlacedRow> = {}): boolean {
  if (!expected || !actual || matcher || actual.open) return false;
  return expected.typed === actual.typed && shapeOf(expected.text) === shapeOf(actual.text);
}
