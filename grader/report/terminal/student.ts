/** The report on one student's work on one assignment. */

import { nameInId } from "../../model/course/check-id.js";
import type { Finding } from "../../model/results/finding.js";
import {
  type CheckGrade,
  type Grade,
  hasFullMarks,
  type PartGrade,
  type RedactedGrade,
} from "../../model/results/grade.js";
import { fullPoints, signed } from "../../model/results/points.js";
import { visible } from "../../support/characters.js";
import { groupBy, sum } from "../../support/collections.js";
import { listOf, plural } from "../../support/words.js";
import { adjustmentsOf, timesOf } from "../adjustments.js";
import { caveatsOf } from "../caveats.js";
import { commentsOn } from "../comments.js";
import { extraCreditFindings } from "../summary.js";
import { briefEntry, type Entry, fullEntry } from "./finding.js";
import {
  indent,
  padEnd,
  type Style,
  truncate,
  widest,
  widthOf,
  wrap,
  wrapWriting,
} from "./style.js";

/** The command that replays a case, where there is one to give. */
export type ReplayCommand = (grade: Grade, caseId: string) => string | undefined;

/**
 * Findings are shown in full while they fit in about this many lines, and in a line each after
 * that.
 */
const FULL_LINES = 24;
const MOST_BRIEF = 6;
const KINDS: Record<string, string> = { manual: "marked by hand", "extra-credit": "extra credit" };

export function studentReport(
  grade: RedactedGrade,
  style: Style,
  replay?: ReplayCommand,
): string[] {
  const findings = showFindings(grade, style, replay);
  const closing = closingWords(grade, findings).flatMap((text) => wrap(text, style.width - 2));
  const caveats = caveatsOf(grade).flatMap((text) => wrap(text, style.width - 2));
  const blocks = [
    [...heading(grade, style), ...timesOf(grade).map(style.colours.dim)],
    indent(caveats.map(style.colours.yellow), 2),
    indent(showParts(grade, style), 2),
    findings,
    indent(closing, 2),
  ];
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index === 0 ? block : ["", ...block]));
}

function heading(grade: Grade, { colours, width }: Style): string[] {
  const points =
    grade.score === null
      ? "not graded"
      : `${grade.score} / ${grade.maxScore} ${grade.only === undefined ? "automatic" : "in these checks"}`;
  const paint = hasFullMarks(grade) ? colours.green : colours.yellow;
  const extra = grade.extraCredit > 0 ? [`${grade.extraCredit} extra credit`] : [];
  const line = [
    colours.bold(visible(grade.student)),
    visible(grade.title),
    colours.bold(paint(points)),
    ...extra,
  ].join(" · ");
  const manual =
    grade.manualPending > 0 && grade.only === undefined
      ? ` · ${grade.manualPending} more marked by hand`
      : "";
  return [widthOf(line + manual) <= width ? line + manual : line];
}

function showParts(grade: Grade, style: Style): string[] {
  const { dim } = style.colours;
  if (grade.score === null) return [];
  const titleOf = (part: PartGrade): string =>
    truncate(visible(part.title.replaceAll("`", "")), 40);
  const column = widest([...grade.parts.map(titleOf), "Banned constructs"]) + 1;
  const row = (mark: string, title: string, points: string): string =>
    `${mark} ${padEnd(title, column)} ${points}`;

  const rows = grade.parts.flatMap((part) => {
    const points = `${String(part.score ?? "–").padStart(5)} / ${part.maxScore}`;
    const hidden = sum(part.checks, (check) => (check.status === "pending" ? check.maxScore : 0));
    const remark = KINDS[part.kind] ?? (hidden > 0 ? "and hidden checks" : "");
    const line = row(
      partMark(part, style),
      titleOf(part),
      remark ? `${points.padEnd(11)} ${dim(remark)}` : points,
    );
    const items = (part.items ?? []).flatMap(({ text, points }) =>
      indent(wrapWriting(`${signed(points)}  ${text}`, style.width - 6), 4),
    );
    return [
      line,
      ...items,
      ...(style.verbose ? part.checks.map((check) => showCheck(check, style)) : []),
    ];
  });
  const adjustments = adjustmentsOf(grade).map(({ label, points }) =>
    row(dim("·"), truncate(visible(label), 60), points.padStart(5)),
  );
  const marked =
    grade.total !== null && grade.total !== grade.score
      ? [row(" ", "Total", `${String(grade.total).padStart(5)} / ${fullPoints(grade)}`)]
      : [];
  return [
    ...rows,
    ...adjustments,
    ...marked,
    ...commentsOn(grade).flatMap((text) => wrapWriting(text, style.width - 2)),
  ];
}

function partMark({ score, maxScore, kind }: PartGrade, { colours }: Style): string {
  if (score === null || (kind === "extra-credit" && score < maxScore)) return colours.dim("·");
  return score >= maxScore ? colours.green("✓") : colours.red("✗");
}

function showCheck(
  { id, label, status, score, maxScore, hidden }: CheckGrade,
  { colours }: Style,
): string {
  const marks: Record<string, string> = { passed: colours.green("✓"), failed: colours.red("✗") };
  const mark = marks[status] ?? colours.dim("·");
  const remarks = [
    `${score} / ${maxScore}`,
    ...(status in marks ? [] : [status]),
    ...(hidden ? ["hidden"] : []),
  ];
  return `    ${mark} ${visible(label ?? nameInId(id))}  ${colours.dim(remarks.join(", "))}`;
}

function showFindings(grade: Grade, style: Style, replay?: ReplayCommand): string[] {
  const optional = extraCreditFindings(grade);
  const findings = grade.findings.map((finding) =>
    optional.has(finding)
      ? { ...finding, message: `For extra credit: ${finding.message}` }
      : finding,
  );
  const entries: Entry[] = [
    ...groupBy(findings, (finding) =>
      finding.code.startsWith("banned/") ? finding.code : finding,
    ).values(),
  ];
  const lines: string[] = [];
  let shown = 0;
  let replayed = false;
  for (const entry of entries) {
    const command: string | undefined =
      replayed && !style.verbose ? undefined : replayOf(entry[0], grade, replay);
    const full = fullEntry(entry, shown + 1, style, command);
    if (!style.verbose && shown > 1 && lines.length + full.length > FULL_LINES) break;
    lines.push(...(shown++ > 0 ? [""] : []), ...full);
    replayed ||= command !== undefined;
  }
  const rest = entries.slice(shown);
  if (rest.length === 0) return lines;
  const brief = rest
    .slice(0, MOST_BRIEF)
    .flatMap((entry, index) => briefEntry(entry, shown + index + 1, style));
  const unseen = rest.length > MOST_BRIEF ? `There are ${rest.length - MOST_BRIEF} more. ` : "";
  return [
    ...lines,
    "",
    ...brief,
    `     ${style.colours.dim(`${unseen}Add --verbose to see every finding in full.`)}`,
  ];
}

function replayOf({ evidence }: Finding, grade: Grade, replay?: ReplayCommand): string | undefined {
  return evidence && (evidence.lines || evidence.context.length > 0)
    ? replay?.(grade, evidence.caseId)
    : undefined;
}

/**
 * Says what is still undecided, so that passing everything here is never mistaken for the final
 * grade.
 */
function closingWords(grade: Grade, findings: string[]): string[] {
  const legend = [
    ...(findings.some((line) => line.includes("«")) ? ["«…» is what the check typed"] : []),
    ...(findings.some((line) => line.includes("␣")) ? ["␣ is a space"] : []),
  ];
  const words = legend.length > 0 ? [`Above, ${listOf(legend)}.`] : [];
  if (grade.only !== undefined)
    return [
      ...words,
      `These are only the checks that match "${grade.only}". Leave out --only for the whole grade.`,
    ];
  const pending = [
    ...(grade.hiddenPending > 0
      ? [`${plural(grade.hiddenPending, "point")} from hidden checks that your instructor runs`]
      : []),
    ...(grade.manualPending > 0 ? [`${plural(grade.manualPending, "point")} marked by hand`] : []),
  ];
  const toCome = pending.length > 0 ? ` Still to come: ${listOf(pending)}.` : "";
  if (hasFullMarks(grade))
    return [
      ...words,
      `Every automatic point ${grade.hiddenPending > 0 ? "here " : ""}is earned.${toCome}`,
    ];
  return grade.hiddenPending > 0 ? [...words, toCome] : words;
}
