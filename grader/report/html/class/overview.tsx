/** A class at a glance: scores, mistakes, pass rates, and the table that leads to each student. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Grade, hasFullMarks } from "../../../model/results/grade.js";
import { readable } from "../../../support/characters.js";
import { plural } from "../../../support/words.js";
import { commonMistakes } from "../../mistakes.js";
import { attempted, byAssignment, median } from "../../summary.js";
import type { Viewing } from "../view.js";
import { idOfAssignment } from "../work.js";
import { Distribution, PassRates } from "./charts.js";
import { Mistakes } from "./mistakes.js";
import { rowsOf, SortableTable } from "./sortable.js";
import { tableOf } from "./table.js";

export function Overview({ grades, ...viewing }: Viewing & { grades: Grade[] }): JSX.Element {
  const groups = useMemo(() => byAssignment(grades), [grades]);
  const matches = viewing.view.find
    ? groups.flatMap((own) => rowsOf(tableOf(own), viewing.view))
    : [];
  return (
    <>
      <h1>Class report</h1>
      {groups.length > 1 && (
        <nav class="contents" aria-label="Assignments">
          {groups.map((own) => (
            <a key={own[0].assignment} href={`#${idOfAssignment(own[0].assignment)}-class`}>
              <strong>{readable(own[0].title)}</strong>
              <span class="quiet">{figuresOf(own)}</span>
            </a>
          ))}
        </nav>
      )}
      {groups.map((own) => (
        <AssignmentOverview key={own[0].assignment} grades={own} matches={matches} {...viewing} />
      ))}
    </>
  );
}

function figuresOf(grades: [Grade, ...Grade[]]): string {
  const graded = attempted(grades);
  return [
    `${plural(graded.length, "submission")} graded`,
    `median ${median(graded.map(({ score }) => score ?? 0))} / ${grades[0].maxScore}`,
    `${graded.filter(hasFullMarks).length} with full automatic marks`,
  ].join(" · ");
}

interface Props extends Viewing {
  grades: [Grade, ...Grade[]];
  /** What the search finds, under any assignment. */
  matches: Grade[];
}

function AssignmentOverview({ grades, matches, view, change }: Props): JSX.Element {
  const [{ assignment, title }] = grades;
  const { mistakes, distribution, passRates } = useMemo(
    () => ({
      mistakes: commonMistakes(grades),
      distribution: <Distribution grades={attempted(grades)} />,
      passRates: <PassRates grades={attempted(grades)} />,
    }),
    [grades],
  );
  const elsewhere = byAssignment(matches.filter((grade) => grade.assignment !== assignment));
  return (
    <section id={`${idOfAssignment(assignment)}-class`} class="assignment">
      <h2>{readable(title)}</h2>
      <p class="lead">{figuresOf(grades)}</p>
      <div class="columns">
        <div>
          <h3>Automatic scores</h3>
          {distribution}
        </div>
        <div>
          <h3>Commonest mistakes</h3>
          <Mistakes mistakes={mistakes} view={{ ...view, assignment }} />
        </div>
      </div>
      <details class="rates">
        <summary>
          <h3>Pass rates by check</h3>
        </summary>
        {passRates}
      </details>
      <div id={`${idOfAssignment(assignment)}-students`}>
        <SortableTable table={tableOf(grades)} view={view} change={change}>
          {elsewhere.map((found) => (
            <span key={found[0].assignment}>
              {" · "}
              <a href={`#${idOfAssignment(found[0].assignment)}-students`}>
                {found.length} under {readable(found[0].title)}
              </a>
            </span>
          ))}
        </SortableTable>
      </div>
    </section>
  );
}
