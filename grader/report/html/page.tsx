/** Whole pages, which need Node. Each is one file, and a report fetches nothing. */

import type { JSX } from "preact";
import { hasFullMarks, type RedactedGrade } from "../../model/results/grade.js";
import { readable } from "../../support/characters.js";
import { sortedBy } from "../../support/collections.js";
import { htmlDocument, Verbatim } from "../system/document.js";
import { Overview } from "./class/overview.js";
import { headlineOf } from "./points.js";
import { idOfAssignment, Work } from "./work.js";

/** It has no script, so that it works wherever an LMS shows it. */
export function studentPage(grades: RedactedGrade[]): string {
  // Assignments with something to mend come first.
  const ordered = sortedBy(grades, (grade) => [hasFullMarks(grade)]);
  const body = (
    <main class="report">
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
    </main>
  );
  return htmlDocument({ title: grades[0]?.student ?? "Report", body });
}

export function classPage(grades: RedactedGrade[]): string {
  const body = (
    <>
      <div id="page">
        <main class="report">
          <Overview grades={grades} view={{}} />
        </main>
      </div>
      <Data id="grades" value={grades.map(({ detail: _detail, ...grade }) => grade)} />
      {/* Each stays text until it is opened, which keeps a page of a thousand quick. */}
      {grades.map(({ detail }, index) => (
        <Data key={index} id={`detail-${index}`} value={detail ?? null} />
      ))}
    </>
  );
  return htmlDocument({ title: "Class report", body, script: "class-page.js" });
}

/** An empty page for a script that asks its server for the rest. `session` is there for it to read. */
export function servedPage(title: string, script: string, style: string, session: unknown): string {
  const body = (
    <>
      <div id="page" />
      <Data id="session" value={session} />
    </>
  );
  return htmlDocument({ title, body, script, style, isServed: true });
}

function Data({ id, value }: { id: string; value: unknown }): JSX.Element {
  const json = JSON.stringify(value).replaceAll("<", "\\u003c");
  return <Verbatim tag="script" type="application/json" id={id} text={json} />;
}
