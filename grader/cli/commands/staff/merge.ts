import { mergeInto } from "../../../class/merge/merge.js";
import { ResultsFolder } from "../../../class/results/folder.js";
import { hasChangedSinceMarked, waitingFor } from "../../../report/caveats.js";
import { sortGrades } from "../../../report/summary.js";
import { visible } from "../../../support/characters.js";
import { isFolder } from "../../../support/system/files.js";
import { listOf, plural } from "../../../support/words.js";
import type { CourseFlags } from "../../course.js";
import { EXIT, printLines, warn } from "../../output.js";
import { storedGrades } from "./stored.js";

export function run(path: string, others: string[], flags: CourseFlags): number {
  // A misspelt name makes a folder, and must not pass for a merge into the one that was meant.
  const target = isFolder(path) ? path : `a NEW folder, ${path}`;
  const { added, lines, clashes, warnings } = mergeInto(new ResultsFolder(path), others);
  const taken = listOf([
    plural(added.results, "new result"),
    `${plural(added.changes, "change")} from the marking page`,
    `${plural(added.cells, "cell")} of the sheets`,
  ]);
  printLines([`Merged into ${target}: ${taken}.`, ...lines, ...clashes].map(visible));
  for (const warning of warnings) warn(warning);

  const { grades: all } = storedGrades(path, { course: flags.course, format: "terminal" });
  const grades = sortGrades(all);
  const waiting = grades.flatMap((grade) =>
    waitingFor(grade).map((cause) => `  ${grade.student}, ${grade.assignment}: ${cause}`),
  );
  const flagged = grades
    .filter(hasChangedSinceMarked)
    .map(({ student, assignment }) => `  ${student}, ${assignment}`);
  if (flagged.length > 0)
    printLines(["", "Marked before the work last changed:", ...flagged].map(visible));
  if (waiting.length > 0) printLines(["", "Still to settle:", ...waiting].map(visible));
  return clashes.length + waiting.length > 0 ? EXIT.pointsLost : EXIT.ok;
}
