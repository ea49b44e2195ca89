/** What a reader must know before trusting a result. Every format says it in these words. */
import type { AnsweredMistake, Grade, Staleness } from "../model/results/grade.js";
import { groupBy } from "../support/collections.js";
import { listOf, plural } from "../support/words.js";

const STALENESS: Record<Staleness, string> = {
  "regrade-failed": "the grader failed on the latest try",
  "course-changed": "the assignment has changed since it was graded",
  "course-broken": "the assignment now has a mistake, which hides whether it has changed",
  "due-date-moved": "the due date has moved since its commit was chosen",
  "copied-over": "an older result has been copied over a newer one",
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

export function notesOn(grade: Grade): string[] {
  const { notes = [], parts, sheetNotes = [] } = grade;
  const ofMarks = parts.flatMap(({ title, markedEarlier }) =>
    markedEarlier ? `${title} was marked before the work last changed.` : [],
  );
  return [...notes, ...waitingFor(grade), ...ofMarks, ...flaggedAnswers(grade), ...sheetNotes];
}

export function flaggedAnswers({ answers = [] }: Grade): string[] {
  return answers.flatMap((answer) => {
    const since = answer.changed === "work" ? "work" : "assignment";
    const text = `was given before the ${since} last changed, and gives ${plural(answer.points, "point")} back now.`;
    return answer.changed ? `${nameOf(answer)} ${text}` : [];
  });
}

/** What the staff must settle, in sentences. An override has settled all but the marks. */
export function waitingFor({ parts, answers = [], override, unsettled = [] }: Grade): string[] {
  const disputes = parts.flatMap(({ title, disputed }) => {
    const given = disputed?.map(({ by, points, outOf }) => `${points} / ${outOf} from ${by}`);
    return given ? `${title} stays pending until a marker settles it: ${listOf(given)}.` : [];
  });
  const ofAnswers = answers.flatMap((answer) => {
    const given = answer.disputed?.map(({ by, points }) => `${points} from ${by}`);
    return given
      ? `${nameOf(answer)} gives back ${listOf(given, "or")}. Keep one on the marking page.`
      : [];
  });
  return [...disputes, ...(override ? [] : [...ofAnswers, ...unsettled])];
}

function nameOf({ title }: AnsweredMistake): string {
  return `The answer to ${title ? `“${title}”` : "a mistake that hidden checks found"}`;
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

export function hasDispute({ parts, answers = [] }: Grade): boolean {
  return [...parts, ...answers].some(({ disputed }) => disputed);
}

export function hasChangedSinceMarked({ parts, answers = [] }: Grade): boolean {
  return parts.some(({ markedEarlier }) => markedEarlier) || answers.some(({ changed }) => changed);
}
