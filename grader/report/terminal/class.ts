/** The report on a class: a table of students, then what they most often got wrong. */

import { type Grade, hasFullMarks, type RedactedGrade } from "../../model/results/grade.js";
import { isUnsettled } from "../../model/results/points.js";
import { visible } from "../../support/characters.js";
import { groupBy, unique } from "../../support/collections.js";
import { plural } from "../../support/words.js";
import { isLate } from "../adjustments.js";
import { notesOn, staleWarnings } from "../caveats.js";
import { commonMistakes, effectsOf, type Mistake } from "../mistakes.js";
import { attempted, byAssignment, median } from "../summary.js";
import { indent, padEnd, type Style, tableLines, truncate, widest, wrap } from "./style.js";

const MOST_MISTAKES = 8;
const MOST_EXAMPLES = 3;
const NAME_WIDTH = 32;

export function classReport(grades: RedactedGrade[], style: Style): string[] {
  const groups = byAssignment(grades);
  const remarks = grades.flatMap((grade) => {
    const reason = grade.score === null ? [grade.findings[0]?.message] : [];
    return [...reason, ...notesOn(grade)].map(
      (text) => `${grade.student}, ${grade.assignment}: ${text}`,
    );
  });
  const caveats = [...remarks, ...staleWarnings(grades)].flatMap((text) => wrap(text, style.width));
  return [
    ...table(grades, groups, style),
    ...groups.flatMap((own) => ["", ...summary(own, style)]),
    ...(caveats.length > 0 ? ["", ...caveats] : []),
  ];
}

function table(
  grades: Grade[],
  groups: [Grade, ...Grade[]][],
  { colours, width }: Style,
): string[] {
  const students = [...groupBy(grades, ({ student }) => student)];
  const nameOf = (student: string): string => truncate(visible(student), NAME_WIDTH);
  const nameWidth = widest(["Student", ...students.map(([student]) => nameOf(student))]);
  const ids = groups.map(([first]) => first.assignment);
  const row = (name: string, cells: string[]): string =>
    [
      padEnd(name, nameWidth),
      ...cells.map((cell, index) => padEnd(cell, Math.max(ids[index]?.length ?? 0, 14))),
    ]
      .join("  ")
      .trimEnd();

  const cell = (grade: Grade | undefined): string => {
    if (!grade) return colours.dim("    –");
    if (grade.score === null) return colours.red(grade.unclear ? "unclear" : "our error");
    const points = `${String(grade.score).padStart(5)} / ${grade.maxScore}${grade.extraCredit > 0 ? ` +${grade.extraCredit}` : ""}`;
    const late = isLate(grade) ? " late" : "";
    const total =
      grade.total === null || grade.total === grade.score + grade.extraCredit
        ? ""
        : ` → ${grade.total}`;
    return (
      (hasFullMarks(grade) ? colours.green(points) : points) +
      late +
      total +
      (isUnsettled(grade) && !grade.override ? colours.yellow(" unsettled") : "") +
      (grade.stale ? colours.yellow(" stale") : "")
    );
  };
  const noWork = ({ notes = [] }: Grade): string => {
    const text = ["no work found", ...notes.slice(0, 1).map(visible)].join(": ");
    return colours.yellow(truncate(text, Math.max(width - nameWidth - 2, 14)));
  };
  const rows = students.map(([student, own]) =>
    own.every(({ noWork }) => noWork)
      ? row(nameOf(student), [noWork(own[0])])
      : row(
          nameOf(student),
          ids.map((id) => cell(own.find(({ assignment }) => assignment === id))),
        ),
  );
  return [colours.bold(row("Student", ids.map(visible))), ...rows];
}

function summary(grades: [Grade, ...Grade[]], style: Style): string[] {
  const { bold } = style.colours;
  const [{ title }] = grades;
  const graded = attempted(grades);
  const unmarked = graded.filter(({ total }) => total === null).length;
  const figures = [
    `${graded.length} graded`,
    `median ${median(graded.map(({ score }) => score ?? 0))}`,
    `${graded.filter(hasFullMarks).length} with full marks`,
  ];
  const mistakes = commonMistakes(grades).slice(0, style.verbose ? undefined : MOST_MISTAKES);
  const lines = mistakes.flatMap((mistake) => mistakeLines(mistake, style));
  return [
    [bold(visible(title)), ...(graded.length > 0 ? figures : [])].join(" · "),
    ...(unmarked > 0
      ? [`  These are automatic points. More are still to come for ${plural(unmarked, "student")}.`]
      : []),
    ...(lines.length > 0
      ? ["  Commonest mistakes, by number of students:", ...indent(lines, 2)]
      : []),
  ];
}

/** Students whose lines differ are quoted first. */
function mistakeLines(mistake: Mistake, { colours, width, verbose }: Style): string[] {
  const { title, students } = mistake;
  const room = width - 8;
  const unlike = [...groupBy(students, ({ source }) => source).values()].map(([first]) => first);
  const quoted = verbose ? students : unique([...unlike, ...students]).slice(0, MOST_EXAMPLES);
  const examples = tableLines(
    quoted.map(({ student, source = "" }) => [
      truncate(visible(student), NAME_WIDTH),
      visible(source.replaceAll("\t", " ")),
    ]),
  );
  const [first, ...rest] = wrap(title, room);
  const details = [
    ...wrap(effectsOf(mistake), room),
    ...(quoted.some(({ source }) => source) ? examples.map((line) => truncate(line, room)) : []),
  ];
  return [
    `${String(students.length).padStart(4)}  ${first}`,
    ...indent([...rest, ...details.map(colours.dim)], 6),
  ];
}
