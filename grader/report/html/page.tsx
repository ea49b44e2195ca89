/** Whole pages, which need Node. Each is one file, and a report fetches nothing. */

import type { RedactedGrade } from "../../model/results/grade.js";
import { Data, htmlDocument } from "../system/document.js";
import { Overview } from "./class/overview.js";
import { StudentReport } from "./student-report.js";

/** It has no script, so that it works wherever an LMS shows it. */
export function studentPage(grades: RedactedGrade[]): string {
  return htmlDocument({
    title: grades[0]?.student ?? "Report",
    body: <StudentReport grades={grades} />,
  });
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
  const allowed = { policy: ["connect-src 'self'", "img-src data:"] };
  // With no icon, Firefox asks the server for one.
  return htmlDocument({ title, body, script, style, allowed, icon: "data:," });
}
