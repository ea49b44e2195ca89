/** The lint and the cases often see one mistake from two sides. This joins such findings, so that it is told once. */
import { isOrdinary } from "../model/case.js";
import type { Finding } from "../model/finding.js";
import type { Inspected } from "../model/inspected.js";
import type { Verdicts } from "../model/verdict.js";
import { unique } from "../support/collections.js";
import { code, listOf } from "../support/words.js";

/** On the same line, a finding with the first code is an echo of one with any of the others. */
const ECHOES: Record<string, string[]> = {
  "type-error": ["crash", "wrong-signature", "bad-import", "printed-not-returned", "wrong-return", "swapped-arguments"],
  "wrong-signature": ["swapped-arguments", "not-written"],
  "must-call": ["not-written"],
};

export function joinFindings(findings: Finding[], work: Inspected, verdicts: Verdicts): Finding[] {
  const kept: Finding[] = [];
  for (const finding of findings.toSorted(
    (a, b) => Number(a.code === "type-error") - Number(b.code === "type-error"),
  )) {
    const original = kept.find((earlier) => !earlier.hidden && isEchoOf(earlier, finding));
    if (!original) kept.push({ ...finding });
    else if (original.code === "bad-import" && original.advice === undefined)
      Object.assign(original, finding, joined(original, finding));
    else Object.assign(original, joined(original, finding));
  }
  return joinUnwritten(dropUnswappable(kept), work, verdicts);
}

function joined(...findings: Finding[]): Pick<Finding, "checks"> {
  return { checks: unique(findings.flatMap(({ checks }) => checks)) };
}

function isEchoOf(earlier: Finding, later: Finding): boolean {
  const sameLine = earlier.file === later.file && earlier.line === later.line && later.line !== undefined;
  if (
    sameLine &&
    (ECHOES[later.code]?.includes(earlier.code) || (later.code === "bad-import" && earlier.code === later.code))
  )
    return true;
  if (earlier.file !== later.file) return false;
  const name = /`(\w+)`/.exec(earlier.message)?.[1];
  switch (earlier.code) {
    case "no-output":
      return (later.code === "must-call" && later.line === undefined) || isUnusedName(later);
    case "missing-function":
      return later.code === "must-call" && later.message.endsWith(`calls \`${name}\`.`);
    case "printed-not-returned":
      return later.code === "wrong-signature" && later.message.includes(`\`${name}\` must return`);
    default:
      return false;
  }
}

function isUnusedName({ code: kind, message }: Finding): boolean {
  return kind === "unused-name" || (kind === "bad-import" && message.endsWith("never used."));
}

/** A literal that is not there to be replaced is no news beside output that is wrong without it. */
function dropUnswappable(findings: Finding[]): Finding[] {
  const absent = findings.filter((finding) => finding.code === "missing-literal");
  const wrong = findings.find(
    (finding) => !finding.hidden && ["wrong-output", "not-written", "missing-function"].includes(finding.code),
  );
  if (!wrong) return findings;
  Object.assign(wrong, joined(wrong, ...absent));
  return findings.filter((finding) => !absent.includes(finding));
}

/** Functions that are still stubs make one finding, which says where to start. */
function joinUnwritten(findings: Finding[], work: Inspected, verdicts: Verdicts): Finding[] {
  const order = work.assignment.cases.map(({ id }) => id);
  const position = ({ checks }: Finding): number => order.findIndex((id) => checks.includes(id));
  const stubs = findings.filter((finding) => finding.code === "not-written").sort((a, b) => position(a) - position(b));
  const [first] = stubs;
  if (!first) return findings;

  const started = verdicts.cases.some(
    ({ testCase, outcome }) => isOrdinary(testCase) && (outcome === "passed" || outcome === "slipped"),
  );
  // Unused names are what stubs are made of. And before anything works, style can wait.
  const premature = (finding: Finding): boolean =>
    isUnusedName(finding) ||
    (!started && finding.evidence === undefined && !/^(banned\/|syntax-error|bad-import)/.test(finding.code));
  const absorbed = findings.filter((finding) => stubs.includes(finding) || premature(finding));
  const later = unique(stubs.map(({ message }) => message)).slice(1);
  const next = later.length === 0 ? "" : ` Still to come after it: ${listOf(later.map(code))}.`;
  const summary: Finding = {
    ...first,
    ...joined(...absorbed),
    hidden: undefined,
    message: `${started ? "Next, write" : "A good place to start is"} ${code(first.message)}.`,
    advice: `It is not written yet. The handout says what it must do.${next}`,
  };
  return [...findings.filter((finding) => !absorbed.includes(finding)), summary];
}
