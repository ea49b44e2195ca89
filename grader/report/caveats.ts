/** What a reader must know before trusting a result. Every format says it in these words. */
import type { Grade, Staleness } from "../model/results/grade.js";
import { groupBy } from "../support/collections.js";
import { listOf } from "../support/words.js";

const STALENESS: Record<Staleness, string> = {
  "regrade-failed": "the grader failed on the latest try",
  "course-changed": "the assignment has changed since it was graded",
  "course-broken": "the assignment now has a mistake, which hides whether it has changed",
  "due-date-moved": "the due date has moved since its commit was chosen",
  "mixed-versions": "the stored results were graded under different versions of the assignment",
};

export function stalenessOf({ stale, staleBecause = "regrade-failed" }: Grade): string | undefined {
  return stale && STALENESS[staleBecause];
}

/** In sentences: why it is stale, what the choice of its files passed over, and doubts of its marks. */
export function caveatsOf(grade: Grade): string[] {
  const staleness = stalenessOf(grade);
  return [...(staleness ? [`This result is stale: ${staleness}.`] : []), ...notesOn(grade)];
}

export function notesOn({
  notes = [],
  parts,
  override,
  unsettled = [],
  sheetNotes = [],
}: Grade): string[] {
  const ofMarks = parts.flatMap(({ title, disputed, markedEarlier }) => {
    const given = disputed?.map(({ by, points, outOf }) => `${points} / ${outOf} from ${by}`);
    if (given) return `${title} stays pending until a marker settles it: ${listOf(given)}.`;
    return markedEarlier ? `${title} was marked before the work last changed.` : [];
  });
  return [...notes, ...ofMarks, ...sheetNotes, ...(override ? [] : unsettled)];
}

/** A line for each assignment and reason, which names the students. */
export function staleWarnings(grades: Grade[]): string[] {
  const stale = grades.filter((grade) => grade.stale);
  return [...groupBy(stale, (grade) => `${grade.assignment} ${stalenessOf(grade)}`).values()].map(
    (same) => {
      const names = listOf(same.map(({ student }) => student));
      return `${same[0].assignment}: stale for ${names}, since ${stalenessOf(same[0])}. Grade the work again.`;
    },
  );
}

export type Status = "graded" | "no work" | "stale" | "unclear" | "error";

export function statusWord({ score, unclear, noWork, stale }: Grade): Status {
  if (score === null) return unclear ? "unclear" : "error";
  if (stale) return "stale";
  return noWork ? "no work" : "graded";
}
