/** One case's whole dialogue, beside the expected one. */

import { respell } from "../../model/dialect.js";
import type { Row, StepVerdict, Verdict } from "../../model/results/verdict.js";
import { typedIn } from "../../model/running/dialogue.js";
import { pipedLines, promptLines, showAction } from "../../model/values/show.js";
import type { Work } from "../../model/work.js";
import { visible } from "../../support/characters.js";
import { showCell } from "../lines.js";
import { colourInput } from "./difference.js";
import { outcomesOf } from "./outcomes.js";
import { graphemesOf, padEnd, type Style, widthOf, wrap } from "./style.js";

const MOST_ROWS = 500;

export function replayReport(verdict: Verdict, work: Work, style: Style): string[] {
  const { bold, dim, red } = style.colours;
  const column = Math.floor((style.width - 5) / 2);
  const sideBySide = (expected: string, actual: string, same: boolean): string[] => {
    const [left, right] = [fold(expected, column), fold(actual, column)];
    return Array.from({ length: Math.max(left.length, right.length) }, (_, index) => {
      const mark = index === 0 && !same ? red("✗") : " ";
      const cells = [
        padEnd(colourInput(left[index] ?? "", style), column),
        colourInput(right[index] ?? "", style),
      ];
      return `${mark} ${cells.join(dim(" │ "))}`.trimEnd();
    });
  };
  const showRow = ({ expected, actual, match }: Row): string[] =>
    sideBySide(showCell(expected), showCell(actual), match === "same");

  const rule = dim(`  ${"─".repeat(column)}─┼─${"─".repeat(column)}`);
  const showRows = (rows: Row[]): string[] => [
    ...rows.slice(0, MOST_ROWS).flatMap(showRow),
    ...(rows.length > MOST_ROWS ? [dim(`  and ${rows.length - MOST_ROWS} more lines`)] : []),
  ];
  const { steps } = verdict;
  const isSession = isSessionCase(verdict);
  const showStep = (step: StepVerdict): string[] => [
    ...(isSession
      ? promptLines(step.step.action, work.language).map(({ text }) => `  ${bold(visible(text))}`)
      : []),
    ...(step.seen.test?.lines ?? []).map((text) => `  ${bold(visible(text))}`),
    ...pipedLines(step.step).flatMap((line) => sideBySide(showCell(line), showCell(line), true)),
    ...showRows(step.rows),
    ...(step.rows.length > 0 && !isSession ? [rule] : []),
    ...outcomesOf(step, work.language).flatMap(({ expected, actual, same }) =>
      sideBySide(visible(expected), visible(actual), same),
    ),
    ...step.mismatches.flatMap((mismatch) =>
      mismatch.kind === "file" ? showRows(mismatch.rows) : [],
    ),
  ];

  const hasInput = steps.some(({ step }) => step.stdin || typedIn(step.transcript).length > 0);
  return [
    ...caseHeading(verdict, work, style),
    "",
    ...sideBySide("expected", "yours", true),
    rule,
    ...steps.flatMap(showStep),
    ...(hasInput
      ? ["", dim("  «…» is what the check typed, and ␣ is a space at the end of a line.")]
      : []),
  ];
}

export function caseHeading(verdict: Verdict, work: Work, style: Style): string[] {
  const { bold, green, red } = style.colours;
  const { testCase, outcome } = verdict;
  const call = isSessionCase(verdict)
    ? undefined
    : showAction(testCase.steps[0].action, work.language);
  const name = `${testCase.part}/${respell(testCase.name, work)}`;
  return [
    `${bold(visible(name))} · ${outcome === "passed" ? green("passes") : red("fails")}`,
    ...wrap(call === undefined ? "" : `Calling \`${call}\``, style.width),
  ];
}

function isSessionCase({ testCase: { steps } }: Verdict): boolean {
  return steps.length > 1 || steps[0].action.kind === "run";
}

/** Breaks text at a width without dropping anything, since every space may matter. */
function fold(text: string, width: number): string[] {
  const lines = [""];
  for (const grapheme of graphemesOf(text.slice(0, 2000))) {
    const last = lines.pop() ?? "";
    lines.push(
      ...(widthOf(last + grapheme) <= width ? [last + grapheme] : [last, `↪ ${grapheme}`]),
    );
  }
  return lines;
}
