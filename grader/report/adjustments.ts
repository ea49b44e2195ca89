import type { Grade } from "../model/results/grade.js";
import { offsetOf, showTime } from "../support/time/times.js";
import { plural } from "../support/words.js";

/** The lines that follow the parts in any report: what was taken off or given back, and what was overruled. */
export function adjustmentsOf(grade: Grade): { label: string; points: string }[] {
  const { deductions, answers = [], late, override } = grade;
  const days = late?.days === undefined ? "" : ` by ${plural(late.days, "day")}`;
  const reason = override?.reason && `: ${override.reason}`;
  return [
    ...(deductions > 0 ? [{ label: "Banned constructs", points: `-${deductions}` }] : []),
    ...answers
      .filter(({ points }) => points > 0)
      .map(({ title, points }) => ({
        label: title ? `Given back: ${title}` : "Given back",
        points: `+${points}`,
      })),
    ...(late ? [{ label: `Late${days}: ${late.percent}%`, points: `-${late.penalty}` }] : []),
    ...(override ? [{ label: `Total set by hand${reason}`, points: String(override.points) }] : []),
  ];
}

/** Which commit was graded, and how long the student had. */
export function timesOf({ commit, extension, latePolicy }: Grade): string[] {
  const zone = latePolicy?.timeZone ?? offsetOf(latePolicy?.due);
  return [
    ...(commit ? [`Commit ${commit.id.slice(0, 10)}, of ${showTime(commit.at, zone)}`] : []),
    ...(extension
      ? [`Extended ${extension.due ? `to ${showTime(extension.due)}` : `by ${extension.given}`}`]
      : []),
  ];
}

/** By the assignment's rule where there is one, and otherwise by the export's flag. */
export function isLate({ late, latePolicy, lms }: Grade): boolean {
  return late !== undefined || (latePolicy === undefined && lms?.late === true);
}
