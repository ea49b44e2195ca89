import { applyMarks } from "../../../class/marks/marks.js";
import { mergeInto } from "../../../class/merge/merge.js";
import { ResultsFolder } from "../../../class/results/folder.js";
import { withStaleness } from "../../../class/results/staleness.js";
import { waitingFor } from "../../../report/caveats.js";
import { sortGrades } from "../../../report/summary.js";
import { visible } from "../../../support/characters.js";
import { isFolder } from "../../../support/system/files.js";
import { listOf, plural } from "../../../support/words.js";
import type { CourseFlags } from "../../course.js";
import { EXIT, printLines, warn } from "../../output.js";
import { warnOfStale } from "../../reporting.js";

export function run(path: string, others: string[], flags: CourseFlags): number {
  const results = new ResultsFolder(path);
  // A misspelt name makes a folder, and must not pass for a merge into the one that was meant.
  const target = isFolder(path) ? path : `a NEW folder, ${path}`;
  const { added, lines, clashes, warnings } = mergeInto(results, others);
  const taken = listOf([
    plural(added.results, "new result"),
    `${plural(added.changes, "change")} from the marking page`,
    `${plural(added.cells, "cell")} of the sheets`,
  ]);
  printLines([`Merged into ${target}: ${taken}.`, ...lines, ...clashes].map(visible));
  for (const warning of warnings) warn(warning);

  const stored = sortGrades(withStaleness(results.readAll().stored, results, flags.course));
  const grades = applyMarks(results, stored, stored, warn);
  warnOfStale(grades);
  const waiting = grades.flatMap((grade) =>
    waitingFor(grade).map((cause) => `  ${grade.student}, ${grade.assignment}: ${cause}`),
  );
  const flagged = grades
    .filter(({ parts }) => parts.some(({ markedEarlier }) => markedEarlier))
    .map(({ student, assignment }) => `  ${student}, ${assignment}`);
  printLines(
    [
      ...(flagged.length > 0 ? ["", "Marked before the work last changed:", ...flagged] : []),
      ...(waiting.length > 0 ? ["", "Still to settle:", ...waiting] : []),
    ].map(visible),
  );
  return clashes.length + waiting.length > 0 ? EXIT.pointsLost : EXIT.ok;
}
