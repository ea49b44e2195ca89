import { stringify } from "csv-stringify/sync";
import { type Grade, type RedactedGrade, wasRefused } from "../model/results/grade.js";
import { pointsBack } from "../model/results/points.js";
import { visibleLines } from "../support/characters.js";
import { unique } from "../support/collections.js";
import { caveatsOf, statusWord } from "./caveats.js";
import { byAssignment } from "./summary.js";

const TOTALS = [
  "score",
  "maxScore",
  "deductions",
  "extraCredit",
  "manualPending",
  "total",
] as const;

/** A row for each student and assignment, with a column for each part. */
export function csvReport(grades: RedactedGrade[]): string {
  const groups = byAssignment(grades);
  const reserved = [
    "student",
    "assignment",
    "language",
    "status",
    ...TOTALS,
    "latePenalty",
    "lmsId",
  ];
  const columnOf = ({ assignment }: Grade, part: string): string =>
    groups.length > 1 || reserved.includes(part) ? `${assignment}/${part}` : part;
  const partColumns = unique(
    groups.flat().flatMap((grade) => grade.parts.map(({ id }) => columnOf(grade, id))),
  );
  const hasCommits = grades.some(({ commit }) => commit);
  const hasAnswers = grades.some(pointsBack);
  const hasNotes = grades.some((grade) => notesOf(grade) !== "");
  const rows = grades.map((grade) => {
    const scores = new Map(grade.parts.map(({ id, score }) => [columnOf(grade, id), score]));
    return [
      asCell(grade.student),
      asCell(grade.assignment),
      grade.noWork ? "" : grade.language,
      statusWord(grade),
      ...TOTALS.map((total) => grade[total]),
      grade.late?.penalty ?? 0,
      asCell(grade.lms?.id ?? ""),
      ...partColumns.map((column) => scores.get(column)),
      ...(hasCommits ? [grade.commit?.id] : []),
      ...(hasAnswers ? [pointsBack(grade)] : []),
      ...(hasNotes ? [asCell(notesOf(grade))] : []),
    ];
  });
  const header = [
    ...reserved,
    ...partColumns.map(asCell),
    ...(hasCommits ? ["commit"] : []),
    ...(hasAnswers ? ["points given back"] : []),
    ...(hasNotes ? ["grader's notes"] : []),
  ];
  return csvText([header, ...rows]);
}

/** Some spreadsheets also split at a semicolon or a tab. */
export function csvText(rows: unknown[][]): string {
  return stringify(rows, { quoted_match: /[;\t]/ });
}

function notesOf(grade: Grade): string {
  const isUngraded = grade.score === null || wasRefused(grade);
  return [...(isUngraded ? [grade.findings[0]?.message] : []), ...caveatsOf(grade)].join(" ");
}

/** Text that a spreadsheet shows as it is, and never runs as a formula. */
export function asCell(text: string): string {
  const shown = visibleLines(text);
  return /^\s*[=+\-@＝＋－＠]/.test(shown) ? `'${shown}` : shown;
}
