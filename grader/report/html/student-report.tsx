import type { JSX } from "preact";
import { type Grade, hasFullMarks } from "../../model/results/grade.js";
import { readable } from "../../support/characters.js";
import { sortedBy } from "../../support/collections.js";
import { headlineOf } from "./points.js";
import { idOfAssignment, Work } from "./work.js";

export function StudentReport({ grades }: { grades: Grade[] }): JSX.Element {
  return (
    <main class="report">
      <Reports grades={grades} />
    </main>
  );
}

export function Reports({ grades }: { grades: Grade[] }): JSX.Element {
  // Assignments with something to mend come first.
  const ordered = sortedBy(grades, (grade) => [hasFullMarks(grade)]);
  return (
    <>
      {ordered.length > 1 && (
        <nav class="contents" aria-label="Assignments">
          {ordered.map((grade) => (
            <a key={grade.assignment} href={`#${idOfAssignment(grade.assignment)}`}>
              <strong>
                <span class={hasFullMarks(grade) ? "good" : "bad"}>
                  {hasFullMarks(grade) ? "✓" : "✗"}
                </span>{" "}
                {readable(grade.title)}
              </strong>
              <span class="quiet">{headlineOf(grade)}</span>
            </a>
          ))}
        </nav>
      )}
      {ordered.map((grade) => (
        <Work key={grade.assignment} grade={grade} />
      ))}
    </>
  );
}
