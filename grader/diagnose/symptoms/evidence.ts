/** What a finding quotes of its case. */

import type { Dialect } from "../../model/dialect.js";
import type { Evidence } from "../../model/results/finding.js";
import type { Row } from "../../model/results/verdict.js";
import { type Line, plainLine } from "../../model/running/dialogue.js";
import type { Ending, StepObservation } from "../../model/running/observation.js";
import { type Expected, isMatcher } from "../../model/values/expected.js";
import {
  pipedLines,
  promptLines,
  showAction,
  showError,
  showValue,
} from "../../model/values/show.js";
import { isNothing, type Value } from "../../model/values/value.js";
import { firstDifference } from "../../support/characters.js";
import { shellWord, shorten } from "../../support/words.js";
import type { Failure, PlacedRow } from "./failure.js";

const CONTEXT_LINES = 12;
const SESSION_LINES = 30;

/** `before` is the step's own dialogue, up to the trouble. */
export function evidenceOf(failure: Failure, before: Line[] = failure.seen.dialogue): Evidence {
  const { testCase, step, work } = failure;
  const call = showAction(step.action, work.language);
  const named = { caseId: testCase.id, caseName: testCase.name };
  const lastLines = (count: number, opening: Line[]): Line[] =>
    [...opening, ...before.slice(-count)]
      .slice(-count)
      .map((line) => plainLine({ ...line, text: shorten(line.text, 200) }));
  const source = failure.seen.test?.lines.map((text) => ({ text }));
  if (source) return { ...named, session: true, context: lastLines(SESSION_LINES, source) };
  if (testCase.steps.length > 1 || call?.includes("\n"))
    return { ...named, session: true, context: lastLines(SESSION_LINES, sessionOf(failure)) };
  const context = [...pipedLines(step), ...lastLines(CONTEXT_LINES, commandLineOf(failure))];
  return { ...named, ...(call && { call: shorten(call, 400) }), context };
}

/** The steps up to this one, as they would look at the language's prompt. */
function sessionOf({ verdict, step: failed, work: { language } }: Failure): Line[] {
  const steps = verdict.steps.slice(0, verdict.steps.findIndex(({ step }) => step === failed) + 1);
  const outputOf = ({ dialogue, ending }: StepObservation): Line[] => [
    ...dialogue.slice(-SESSION_LINES),
    ...echoOf(ending, language.dialect),
  ];
  return steps.flatMap(({ step, seen }) => [
    ...promptLines(step.action, language),
    ...(step === failed ? [] : outputOf(seen)),
  ]);
}

function echoOf(ending: Ending, dialect: Dialect): Line[] {
  if (ending.kind === "threw") return [{ text: showError(ending.error) }];
  return ending.kind === "returned" && !isNothing(ending.value)
    ? [{ text: showValue(ending.value, dialect) }]
    : [];
}

function commandLineOf({ step: { action }, work, testCase }: Failure): Line[] {
  if (action.kind !== "program" || action.argv.length === 0) return [];
  const words = [work.entries[testCase.file] ?? testCase.file, ...action.argv].map(shellWord);
  return [{ text: `$ ${work.language.dialect.commands[0]} ${words.join(" ")}` }];
}

export function rowEvidence(failure: Failure, row: PlacedRow, at?: Offsets): Evidence {
  const before = failure.printed.slice(Math.max(row.position - SESSION_LINES, 0), row.position);
  return { ...evidenceOf(failure, before), lines: linePair(row, at) };
}

type Offsets = { expected: number; actual: number };

export function linePair(row: Row, at?: Offsets): Evidence["lines"] {
  const parting = partingOf(row)?.actual ?? 0;
  const kept = (line?: Line, offset = parting): Line | null =>
    line ? plainLine({ ...line, text: shorten(line.text, offset + 1000) }) : null;
  return {
    expected: kept(row.expected, at?.expected),
    actual: kept(row.actual, at?.actual),
    ...(at && { at }),
  };
}

/** Where its two lines first differ. */
export function partingOf({ expected, actual, matcher }: Row): Offsets | undefined {
  if (!expected || !actual || matcher) return undefined;
  const offset = firstDifference(expected.text, actual.text);
  return { expected: offset, actual: offset };
}

export function valueEvidence(
  failure: Failure,
  pair: { expected: Expected; actual: Value; index?: number },
): Evidence {
  const { dialect } = failure.work.language;
  const expected = showValue(pair.expected, dialect);
  const actual = showValue(pair.actual, dialect).slice(0, expected.length + 1000);
  const inWords = isMatcher(pair.expected) && pair.expected.kind !== "unordered";
  const { index } = pair;
  const argument =
    index !== undefined && (failure.subject?.params[index]?.name ?? `argument ${index + 1}`);
  const values = { expected, actual, ...(inWords && { inWords }), ...(argument && { argument }) };
  return { ...evidenceOf(failure), values };
}
