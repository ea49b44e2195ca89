/** What stands under a line of source: the grader's findings, and markers' comments. */

import type { ComponentChildren, JSX } from "preact";
import type { Finding } from "../../model/results/finding.js";
import type { LineRange, Remark } from "../../model/results/marking.js";
import { Prose, Quoted, Writing } from "./text.js";

export function findingsAt(findings: Finding[], file: string, line: number): Finding[] {
  return findings.filter((finding) => finding.file === file && finding.line === line);
}

export function isOnLine(
  range: Partial<LineRange> | undefined,
  file: string,
  line: number,
): boolean {
  return range?.file === file && (range.line ?? 0) <= line && line <= (range.endLine ?? 0);
}

export function FindingNote({
  finding,
  number,
}: {
  finding: Finding;
  number: number;
}): JSX.Element {
  return (
    <p class="note found">
      <b class="badge">{number}</b> <Prose text={finding.message} /> <Cost cost={finding.cost} />
    </p>
  );
}

export function Cost({ cost }: { cost?: number }): JSX.Element | null {
  return cost ? <span class="cost">−{cost}</span> : null;
}

export function RemarkNote({
  remark,
  children,
}: {
  remark: Remark;
  children?: ComponentChildren;
}): JSX.Element {
  const { text, line = 0, endLine = 0, formerLines } = remark;
  return (
    <div class={formerLines ? "note remark adrift" : "note remark"}>
      {formerLines && (
        <>
          <p class="quiet">On lines that have since changed:</p>
          <Quoted text={formerLines.join("\n")} />
        </>
      )}
      {endLine > line && (
        <span class="quiet">
          Lines {line}–{endLine}:{" "}
        </span>
      )}
      <Writing text={text} />
      {children}
    </div>
  );
}
