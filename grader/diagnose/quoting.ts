import { AUTHOR_NAMES } from "../model/assignment.js";
import type { Finding } from "../model/finding.js";
import type { Inspected } from "../model/inspected.js";
import { shorten } from "../support/words.js";

/** Shorter values would mask half of every message, and identify nobody. */
const SHORTEST_SECRET = 5;
const MASK = "•••••••••";

/** Adds the source line that a finding points at. A student's number is masked wherever it stands. */
export function quoteSource(finding: Finding, { outline, assignment }: Inspected): Finding {
  const text = outline.files.find(({ path }) => path === finding.file)?.text;
  const line = finding.line === undefined ? undefined : text?.split("\n")[finding.line - 1];
  const quoted = line?.trim() ? { ...finding, source: line.trim() } : finding;
  const masked = assignment.sourceChecks.some(({ rule }) => rule === "author")
    ? mask(quoted, secretsIn(outline))
    : quoted;
  return masked.source === undefined ? masked : { ...masked, source: shorten(masked.source, 300) };
}

function secretsIn({ variables, files }: Inspected["outline"]): string[] {
  const values = variables.flatMap(({ name, value }) =>
    AUTHOR_NAMES.includes(name) && value !== undefined ? String(value) : [],
  );
  // In a file that does not parse, or under a misspelt name, the number is found by its looks.
  const lookalikes = files.flatMap(({ text }) =>
    [...text.matchAll(/author\w*[^\n\d]{0,40}(\d[\d -]*\d)/gi)].map(([, digits]) => digits ?? ""),
  );
  return [...values, ...lookalikes].filter((secret) => secret.length >= SHORTEST_SECRET);
}

function mask(finding: Finding, secrets: string[]): Finding {
  const hide = (text: string): string => secrets.reduce((shown, secret) => shown.replaceAll(secret, MASK), text);
  const { message, advice, source } = finding;
  return { ...finding, message: hide(message), advice: advice && hide(advice), source: source && hide(source) };
}
