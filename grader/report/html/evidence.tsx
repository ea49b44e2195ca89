/** Tables of what a case showed. */

import { diffWordsWithSpace } from "diff";
import type { ComponentChildren, JSX } from "preact";
import type { Evidence } from "../../model/results/finding.js";
import { type Detail, type Fix, foldedText, type TraceRow } from "../../model/results/grade.js";
import { formatPlace } from "../../model/source/place.js";
import { firstDifference, visible, visibleLines } from "../../support/characters.js";
import { showCell, showLine } from "../lines.js";

/** Where more than this differ, marking them helps nobody, and is slow. */
const MOST_MARKED_WORDS = 60;

type Row = [expected: string, actual: string, same?: boolean];

export function Difference({ evidence }: { evidence: Evidence }): JSX.Element {
  const { call, caseName, context, session, file, lines, values } = evidence;
  const row: Row | undefined = lines
    ? [showCell(lines.expected), showCell(lines.actual)]
    : values && [visibleLines(values.expected), visibleLines(values.actual)];
  return (
    <>
      <p class="quiet">
        {call ? (
          <>
            Calling <code>{visibleLines(call)}</code>
          </>
        ) : (
          `In “${visible(caseName)}”`
        )}
        {values?.argument && (
          <>
            , <code>{visible(values.argument)}</code> afterwards
          </>
        )}
        {file && (
          <>
            , in the file <code>{visible(file.name)}</code>
          </>
        )}
      </p>
      {session && <pre>{context.map(showLine).join("\n")}</pre>}
      {row && <Comparison rows={[row]} />}
    </>
  );
}

export function Dialogue({ rows }: Pick<Detail["transcripts"][number], "rows">): JSX.Element {
  return (
    <Comparison
      rows={rows.map(({ expected, actual, same }) => [showCell(expected), showCell(actual), same])}
    />
  );
}

export function TraceTable({ rows }: { rows: TraceRow[] }): JSX.Element {
  return (
    <table class="dialogue trace">
      <Headings names={["Line", "Code", "What changed, and ▸ output"]} />
      <TraceRows rows={rows} />
    </table>
  );
}

function TraceRows({ rows }: { rows: TraceRow[] }): JSX.Element {
  return (
    <tbody>
      {rows.map((row, index) =>
        "folded" in row ? (
          <tr key={index} class="fold">
            <td colSpan={3}>
              {row.rows ? (
                <details>
                  <summary class="quiet">{foldedText(row)}</summary>
                  <table class="dialogue trace">
                    <TraceRows rows={row.rows} />
                  </table>
                </details>
              ) : (
                <span class="quiet">⋮ {foldedText(row)}</span>
              )}
            </td>
          </tr>
        ) : (
          <tr key={index} class={row.wrong && "differs"}>
            <td>{row.line}</td>
            <td>{(row.resumes ? "↳ " : "") + visible(row.source)}</td>
            <td>
              {[
                ...row.output.map((line) => `▸ ${showLine(line)}`),
                ...row.changes.map(visible),
                ...(row.note ? [`✗ ${visible(row.note)}`] : []),
              ].join("\n")}
            </td>
          </tr>
        ),
      )}
    </tbody>
  );
}

export function FixView({ fix }: { fix: Fix }): JSX.Element {
  return (
    <>
      {fix.edits.map((edit) => (
        <Edit key={`${edit.file}:${edit.line}`} edit={edit} />
      ))}
    </>
  );
}

function Edit({
  edit: { file, line, before, after },
}: {
  edit: Fix["edits"][number];
}): JSX.Element {
  const shown = (text: string): string => visibleLines(text.replaceAll("\t", "    "));
  const pieces =
    before && after && diffWordsWithSpace(before, after, { maxEditLength: MOST_MARKED_WORDS });
  const side = (text: string, other: "added" | "removed"): ComponentChildren =>
    pieces
      ? pieces
          .filter((piece) => !piece[other])
          .map(({ value, added, removed }, index) =>
            added || removed ? <mark key={index}>{shown(value)}</mark> : shown(value),
          )
      : shown(text);
  return (
    <div class="edit">
      <p class="quiet">{visible(formatPlace({ file, line }))}</p>
      {before !== "" && <del>{side(before, "added")}</del>}
      {after !== "" && <ins>{side(after, "removed")}</ins>}
    </div>
  );
}

function Comparison({ rows }: { rows: Row[] }): JSX.Element {
  return (
    <table class="dialogue">
      <Headings names={["Expected", "Actual"]} />
      <tbody>
        {rows.map(([expected, actual, same], index) => (
          <tr key={index} class={same ? undefined : "differs"}>
            <Cell text={expected} other={same ? expected : actual} />
            <Cell text={actual} other={same ? actual : expected} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Cell({ text, other }: { text: string; other: string }): JSX.Element {
  const at = firstDifference(text, other);
  const rest = text.slice(at).replace(/^ +/, (spaces) => "␣".repeat(spaces.length));
  return (
    <td>
      {text.slice(0, at)}
      {rest && <mark>{rest}</mark>}
    </td>
  );
}

function Headings({ names }: { names: string[] }): JSX.Element {
  return (
    <thead>
      <tr>
        {names.map((name) => (
          <th key={name} scope="col">
            {name}
          </th>
        ))}
      </tr>
    </thead>
  );
}
