import type { Grade } from "../../model/results/grade.js";
import { round } from "../../model/results/points.js";
import { visible } from "../../support/characters.js";
import { listOf, plural } from "../../support/words.js";
import { type Style, wrap } from "./style.js";

/** What got better or worse between two gradings of the same work. */
export function changesReport(
  before: Grade[],
  after: Grade[],
  { colours, width }: Style,
): string[] {
  const lines = after.flatMap((grade) => {
    const earlier = before.find(({ assignment }) => assignment === grade.assignment);
    if (!earlier || earlier.score === null || grade.score === null) return [];
    const [mended, broken] = [passedOnlyIn(grade, earlier), passedOnlyIn(earlier, grade)];
    const change = round(grade.score - earlier.score);
    const trend =
      change > 0 ? colours.green(`Better: up ${change}`) : colours.red(`Worse: down ${-change}`);
    return [
      ...(change === 0
        ? []
        : [`${trend} in ${visible(grade.title)}, from ${earlier.score} to ${grade.score}.`]),
      ...wrap(summary("Now passing", mended), width),
      ...wrap(summary("Now failing", broken), width),
    ];
  });
  return lines.length > 0 ? lines : ["No check has changed since the last save."];
}

function passedOnlyIn(grade: Grade, other: Grade): string[] {
  const passedIn = ({ parts }: Grade): string[] =>
    parts.flatMap(({ checks }) =>
      checks.flatMap(({ id, status }) => (status === "passed" ? id : [])),
    );
  const shared = new Set(passedIn(other));
  return passedIn(grade).filter((id) => !shared.has(id));
}

function summary(label: string, ids: string[]): string {
  const names = ids.length > 3 ? [...ids.slice(0, 2), plural(ids.length - 2, "more check")] : ids;
  return ids.length === 0 ? "" : `${label}: ${listOf(names)}.`;
}
