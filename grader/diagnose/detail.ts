import type { Experiments } from "../model/results/experiments.js";
import type { Finding } from "../model/results/finding.js";
import type { Detail } from "../model/results/grade.js";
import type { Verdict } from "../model/results/verdict.js";
import { plainLine } from "../model/running/dialogue.js";
import type { Inspected } from "../model/source/inspected.js";
import { shorten } from "../support/words.js";
import { maskerFor } from "./masking.js";
import { isAt } from "./problem.js";
import { faultyRunOf } from "./traces/marks.js";
import { traceTable } from "./traces/trace-table.js";

const MOST_ROWS = 200;
const MOST_SOURCE = 100_000;

/**
 * What a page to mark from needs besides the findings: the source, and the dialogue of each case
 * that a finding quotes.
 */
export function detailOf(
  work: Inspected,
  verdicts: Verdict[],
  findings: Finding[],
  search?: Experiments["visible"],
): Detail {
  const mask = maskerFor(work);
  const quoted = new Set(findings.map(({ evidence }) => evidence?.caseId));
  const isQuoted = ({ testCase }: Verdict): boolean => quoted.has(testCase.id);
  return {
    sources: work.outline.files.map(({ path, text }) => ({
      path,
      text: mask(text).slice(0, MOST_SOURCE),
    })),
    traces: findings.flatMap(
      (finding) => (search && !finding.hidden && traceFor(finding, search, work)) || [],
    ),
    transcripts: verdicts.filter(isQuoted).flatMap((verdict) => transcriptOf(verdict, work)),
  };
}

function traceFor(
  finding: Finding,
  { traced, repairs }: NonNullable<Experiments["visible"]>,
  work: Inspected,
): NonNullable<Detail["traces"]>[number] | undefined {
  const { evidence, file = "", line = 0, verified } = finding;
  const verdict = traced.find(({ testCase }) => testCase.id === evidence?.caseId);
  const repair = repairs.find(({ at }) => verified && isAt(finding, at));
  const rows = verdict && traceTable(verdict, work, repair && faultyRunOf(repair));
  return rows && { caseId: verdict.testCase.id, at: { file, line }, rows };
}

function transcriptOf({ testCase, steps }: Verdict, work: Inspected): Detail["transcripts"] {
  const mask = maskerFor(work, testCase);
  const all = steps.flatMap((step) => step.rows);
  const rows = all.slice(0, MOST_ROWS).map(({ expected, actual, match }) => ({
    expected: expected && plainLine(expected),
    actual: actual && plainLine({ ...actual, text: shorten(mask(actual.text), 1000) }),
    same: match === "same",
  }));
  return rows.length > 0 ? [{ caseId: testCase.id, rows }] : [];
}
