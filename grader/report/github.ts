/** For GitHub Actions: annotations at the student's lines, and a summary of the step. */

import { join } from "pathe";
import type { Grade, RedactedGrade } from "../model/results/grade.js";
import { visible } from "../support/characters.js";
import { byteLength } from "../support/content.js";
import { shorten } from "../support/words.js";
import { adjustmentsOf } from "./adjustments.js";
import { caveatsOf } from "./caveats.js";
import { escapeMarkup } from "./markup.js";
import { plainEntries, plainEntry } from "./terminal/finding.js";

/** GitHub's limits are 4,096 and 255 characters. The first is kept even in bytes, with its escapes. */
const LONGEST_MESSAGE = 4096;
const LONGEST_TITLE = 120;
const LONGEST_LINE = 200;

/** Every line is a command of ours, so nothing that a program printed can be taken for one. */
export function annotations(
  grades: RedactedGrade[],
  folderOf: (grade: Grade) => string = () => ".",
): string {
  const lines = grades.flatMap((grade) => [
    command(
      "notice",
      { title: grade.title },
      [headingOf(grade), ...caveatsOf(grade)].map(visible).join("\n"),
    ),
    ...grade.findings.map((finding) => {
      const { file, line, column: col, cost, message } = finding;
      const place = file === undefined ? {} : { file: join(folderOf(grade), file), line, col };
      return command(
        cost === 0 ? "warning" : "error",
        { ...place, title: message },
        plainEntry(finding),
      );
    }),
  ]);
  return lines.map((line) => `${line}\n`).join("");
}

/** In HTML, since within its blocks Markdown leaves text alone. A step shows only ten annotations of a kind. */
export function stepSummary(grades: RedactedGrade[]): string {
  const text = (words: string): string => escapeMarkup(visible(words.replaceAll("`", "")));
  const row = (name: string, points: string): string =>
    `<tr><td>${text(name)}</td><td align="right">${points}</td></tr>`;
  const blocks = grades.flatMap((grade) => [
    `<h2>${text(headingOf(grade))}</h2>`,
    [
      "<table>",
      ...grade.parts.map(({ title, score, maxScore }) =>
        row(title, `${score ?? "–"} / ${maxScore}`),
      ),
      ...adjustmentsOf(grade).map(({ label, points }) => row(label, points)),
      "</table>",
    ].join("\n"),
    ...(grade.findings.length > 0
      ? [`<pre>\n${escapeMarkup(plainEntries(grade.findings))}\n</pre>`]
      : []),
  ]);
  return blocks.map((block) => `${block}\n\n`).join("");
}

function headingOf({ student, title, score, maxScore }: Grade): string {
  return `${student} · ${title} · ${score === null ? "not graded" : `${score} / ${maxScore} automatic`}`;
}

function command(
  name: string,
  properties: Record<string, string | number | undefined>,
  message: string,
): string {
  const given = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined
      ? []
      : `${key}=${visible(key === "title" ? shorten(String(value), LONGEST_TITLE) : String(value)).replace(/[%:,]/g, encodeURIComponent)}`,
  );
  return `::${name} ${given.join(",")}::${escapedWithinLimit(message)}`;
}

/** GitHub would cut off the end, which has the advice. So the longest lines go short, and then the middle goes. */
function escapedWithinLimit(message: string): string {
  const escaped = (lines: string[]): string =>
    lines.join("\n").replace(/[%\r\n]/g, encodeURIComponent);
  const fits = (lines: string[]): boolean => byteLength(escaped(lines)) <= LONGEST_MESSAGE;
  const whole = message.split("\n");
  if (fits(whole)) return escaped(whole);
  const lines = whole.map((line) => shorten(line, LONGEST_LINE));
  if (fits(lines)) return escaped(lines);
  const ends = (count: number): string[] => [
    ...lines.slice(0, count),
    "…",
    ...lines.slice(lines.length - count),
  ];
  let count = 1;
  while (fits(ends(count + 1))) count++;
  return escaped(ends(count));
}
