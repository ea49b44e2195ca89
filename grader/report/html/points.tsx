/** A grade's points: in a line, and part by part. */

import type { JSX } from "preact";
import type { Grade, PartGrade } from "../../model/results/grade.js";
import { fullPoints, pointsBack, round, signed } from "../../model/results/points.js";
import { sum } from "../../support/collections.js";
import { plural } from "../../support/words.js";
import { adjustmentsOf } from "../adjustments.js";
import { Prose, Writing } from "./text.js";

const KINDS = { automatic: "", manual: "by hand", "extra-credit": "extra credit" };

export function headlineOf(grade: Grade): string {
  const ungraded = grade.unclear ? "Not graded" : "The grader failed on this work";
  const pending = grade.manualPending + grade.hiddenPending;
  return [
    grade.total !== null && `Total ${grade.total} / ${fullPoints(grade)}`,
    grade.score === null ? ungraded : `${grade.score} / ${grade.maxScore} automatic`,
    pointsBack(grade) > 0 && `${pointsBack(grade)} given back`,
    pending > 0 && !grade.override && `${plural(pending, "point")} still to come`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function PartsTable({ grade }: { grade: Grade }): JSX.Element {
  return (
    <table class="parts" aria-label="Points by part">
      <tbody>
        {grade.parts.map((part) => (
          <PartRows key={part.id} part={part} />
        ))}
        {adjustmentsOf(grade).map(({ label, points }) => (
          <tr key={label}>
            <td />
            <th scope="row">
              <Prose text={label} />
            </th>
            <td class="number">{points}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function PartRows({
  part: { title, kind, score, maxScore, checks, items = [] },
}: {
  part: PartGrade;
}): JSX.Element {
  const isFull = score === maxScore;
  const left = round(sum(checks, (check) => (check.status === "pending" ? check.maxScore : 0)));
  const isDecided = score !== null && (maxScore > 0 || left === 0);
  return (
    <>
      <tr>
        <td class={isFull ? "good" : "bad"}>
          {isDecided && kind === "automatic" && (isFull ? "✓" : "✗")}
        </td>
        <th scope="row">
          <Prose text={title} /> <span class="quiet">{KINDS[kind]}</span>
          {left > 0 && (
            <span class="quiet"> {plural(left, "point")} left for the instructor's run</span>
          )}
        </th>
        <td class="number">{isDecided ? `${score} / ${maxScore}` : `– / ${maxScore || left}`}</td>
      </tr>
      {items.map(({ text, points }, index) => (
        <tr key={index} class="applied quiet">
          <td />
          <th scope="row">
            <Writing text={text} />
          </th>
          <td class="number">{signed(points)}</td>
        </tr>
      ))}
    </>
  );
}
