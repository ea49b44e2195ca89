import { type Assignment, isReleased } from "../../../model/course/assignment.js";
import { visible } from "../../../support/characters.js";
import { sum } from "../../../support/collections.js";
import { showTime } from "../../../support/time/times.js";
import { assignmentsFor, type CourseFlags, notYetOut } from "../../course.js";
import { EXIT, printLines } from "../../output.js";

export function run(flags: CourseFlags): number {
  const assignments = assignmentsFor(flags, false).filter(
    (each) => flags.unreleased || isReleased(each),
  );
  const column = Math.max(...assignments.map(({ id }) => id.length)) + 2;
  const lines = assignments.flatMap((assignment) => [
    `${assignment.id.padEnd(column)}${assignment.title} · ${pointsOf(assignment)}`,
    `${" ".repeat(column)}files: ${assignment.files.map(({ name }) => name).join(", ")}`,
    ...(assignment.late?.due ? [`${" ".repeat(column)}due: ${showTime(assignment.late.due)}`] : []),
    ...(isReleased(assignment) ? [] : [" ".repeat(column) + notYetOut(assignment)]),
  ]);
  printLines(
    lines.length === 0
      ? ["No assignment is released yet."]
      : [...lines.map(visible), "", "Begin one with: grade start <id>"],
  );
  return EXIT.ok;
}

function pointsOf({ parts }: Assignment): string {
  const labels = { automatic: "automatic", manual: "by hand", "extra-credit": "extra" };
  const amounts = Object.entries(labels).flatMap(([kind, label]) => {
    const points = sum(parts, (part) => (part.kind === kind ? part.points : 0));
    return points > 0 ? `${points} ${label}` : [];
  });
  return amounts.join(", ");
}
