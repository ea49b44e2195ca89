import type { Grade } from "../model/results/grade.js";
import type { Anchor } from "../model/results/marking.js";
import { costOf, findingsByMistake } from "../report/mistakes.js";
import { anchorAt } from "../score/marking/anchors.js";
import { earnedIn, isBan } from "../score/marking/answers.js";
import { workDigestOf } from "../score/marking/marked.js";
import type { Occurrence } from "./protocol.js";

const AROUND = 2;
const LONGEST_BLOCK = 12;

/** Nothing where the student did not make that mistake. */
export function occurrenceIn(grade: Grade, mistake: string): Occurrence | undefined {
  const findings = findingsByMistake(grade).get(mistake);
  if (!findings || grade.score === null) return undefined;
  const [{ file = "", line = 0, message }] = findings;
  const sources = grade.detail?.sources ?? [];
  const source = sources.find(({ path }) => path === file);
  const lines = source?.text.replace(/\n$/, "").split("\n") ?? [];
  const checks = findings.flatMap(({ code, checks: own }) => (isBan(code) ? [...own, code] : own));
  const isPlaced = source !== undefined && lines[line - 1] !== undefined;
  return {
    student: grade.student,
    cost: costOf(findings),
    earned: earnedIn(grade, checks),
    work: workDigestOf(grade),
    checks,
    message,
    ...(isPlaced && {
      anchor: shortened(anchorAt({ file, line, endLine: line }, source, sources)),
      excerpt: excerptAt(lines, line),
    }),
  };
}

/** One request holds the anchors of a whole group. */
function shortened({ above, below, ...anchor }: Anchor): Anchor {
  const trimmed = (lines: string[]): string[] => lines.map((line) => line.trim());
  return {
    ...anchor,
    above: trimmed(above.slice(-AROUND)),
    below: trimmed(below.slice(0, AROUND)),
  };
}

/** With the block that the line opens, since a function's first line says little. */
function excerptAt(lines: string[], line: number): Occurrence["excerpt"] {
  const indentOf = (text = ""): number => text.search(/\S/);
  const after = lines.slice(line, line + LONGEST_BLOCK);
  const end = after.findIndex((text) => text.trim() && indentOf(text) <= indentOf(lines[line - 1]));
  const from = Math.max(line - AROUND, 1);
  return {
    from,
    lines: lines.slice(from - 1, line + Math.max(end < 0 ? after.length : end, AROUND)),
  };
}
