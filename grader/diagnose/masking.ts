/** Keeps the student's number, which the `author` rule asks for, out of all that is quoted. */

import type { Case } from "../model/course/case.js";
import type { Dialect } from "../model/dialect.js";
import type { Evidence, Finding } from "../model/results/finding.js";
import type { Line } from "../model/running/dialogue.js";
import type { Inspected } from "../model/source/inspected.js";
import { type Outline, sourceLine } from "../model/source/outline.js";
import { shorten } from "../support/words.js";

/** Shorter values would mask half of every message, and identify nobody. */
const SHORTEST_SECRET = 5;

/** The text keeps its length, so that a position in it still holds. */
export type Mask = (text: string) => string;

/** With a case, what that case itself holds is left: it is the course's text, and is compared. */
export function maskerFor({ outline, assignment, language }: Inspected, testCase?: Case): Mask {
  const isAskedFor = assignment.sourceChecks.some(({ rule }) => rule === "author");
  const secrets = (isAskedFor ? secretsIn(outline, language.dialect) : []).filter(
    (secret) => !JSON.stringify([testCase?.steps, testCase?.given]).includes(secret),
  );
  return (text) =>
    secrets.reduce((shown, secret) => shown.replaceAll(secret, "•".repeat(secret.length)), text);
}

function secretsIn({ variables, files }: Outline, { authorVariables }: Dialect): string[] {
  const values = variables.flatMap(({ name, value }) =>
    authorVariables.includes(name) && value !== undefined ? String(value) : [],
  );
  // In a file that does not parse, or under a misspelt name, the number is found by its looks.
  const lookalikes = files.flatMap(({ text }) =>
    [...text.matchAll(/author\w*[^\n\d]{0,40}(\d[\d -]*\d)/gi)].map(([, digits]) => digits ?? ""),
  );
  return [...values, ...lookalikes].filter((secret) => secret.length >= SHORTEST_SECRET);
}

/**
 * Adds the source line that a finding points at. A student's number is masked wherever it stands.
 */
export function quoteSource(finding: Finding, work: Inspected): Finding {
  const { file, line, message, advice, evidence } = finding;
  const testCase = work.assignment.cases.find(({ id }) => id === evidence?.caseId);
  const mask = maskerFor(work, testCase);
  const source = sourceLine(work.outline, { file, line }).trim();
  return {
    ...finding,
    message: mask(message),
    advice: advice && mask(advice),
    evidence: evidence && maskEvidence(evidence, mask),
    source: source ? shorten(maskerFor(work)(source), 300) : undefined,
  };
}

function maskEvidence(evidence: Evidence, mask: Mask): Evidence {
  const { context, file, lines, values } = evidence;
  const masked = (line: Line): Line => ({ ...line, text: mask(line.text) });
  return {
    ...evidence,
    context: context.map(masked),
    ...(file && { file: { ...file, before: file.before.map(masked) } }),
    ...(lines?.actual && { lines: { ...lines, actual: masked(lines.actual) } }),
    ...(values && { values: { ...values, actual: mask(values.actual) } }),
  };
}
