/** The Check panel: the points, the findings, and what is left for the instructor. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { nameInId } from "../../model/course/check-id.js";
import { type CheckGrade, type Grade, hasFullMarks } from "../../model/results/grade.js";
import { round } from "../../model/results/points.js";
import { caveatsOf } from "../../report/caveats.js";
import { FixView } from "../../report/html/evidence.js";
import { Findings, Legend } from "../../report/html/findings.js";
import { PartsTable } from "../../report/html/points.js";
import { Prose } from "../../report/html/text.js";
import { groupBy, sum } from "../../support/collections.js";
import { plural } from "../../support/words.js";
import type { Checks } from "../state/use-check.js";
import { idOfLine, LineLink } from "./line-link.js";

const HIDDEN = "These checks are hidden, so this page does not hold them.";

export function Results({
  checks,
  isOutdated,
}: {
  checks: Checks;
  isOutdated: boolean;
}): JSX.Element {
  const { phase, result, failure, stop } = checks;
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (phase === "checking") root.current?.parentElement?.scrollTo(0, 0);
  }, [phase]);
  return (
    <div ref={root} class="results" data-phase={phase}>
      {phase !== "idle" && (
        <p class="progress">
          <span class="spinner" />
          <span>
            {phase === "checking" ? "Checking…" : "Looking for the faulty line…"}
            <span class="later quiet"> A loop that never ends takes a while to stop.</span>
          </span>
          <button type="button" onClick={stop}>
            Stop
          </button>
        </p>
      )}
      {failure && <p class="caveat">The check could not finish: {failure}</p>}
      {phase === "idle" && isOutdated && (
        <p class="outdated">You have changed your code since this check.</p>
      )}
      {result && <Report grade={result.grade} />}
      {!result && phase === "idle" && !failure && (
        <p class="quiet">
          Press <b>Check</b> to run your instructor's checks. Do it as often as you like: nothing is
          sent to anyone.
        </p>
      )}
    </div>
  );
}

/** What a screen reader is told, and the first line of the panel. */
export function summaryOf(grade: Grade): string {
  if (grade.score === null) return "No points could be worked out";
  if (grade.maxScore === 0) return "Nothing could be checked here";
  return `${grade.score} of ${plural(grade.maxScore, "point")}`;
}

function Report({ grade }: { grade: Grade }): JSX.Element {
  const { score, maxScore, hiddenPending, manualPending, findings, fix } = grade;
  const isDone = maxScore > 0 && hasFullMarks(grade);
  const toCome = [
    hiddenPending > 0 && `${plural(hiddenPending, "more point")} left for your instructor's run`,
    manualPending > 0 && `${plural(manualPending, "point")} marked by hand`,
  ].filter(Boolean);
  if (score === null)
    return (
      <div class="report-of-check">
        <h2>{summaryOf(grade)}</h2>
        <Findings grade={grade} idOf={idOfLine} />
      </div>
    );
  return (
    <div class="report-of-check">
      <h2 class={isDone ? "good" : undefined}>
        {isDone && "✓ "}
        {summaryOf(grade)}
      </h2>
      {maxScore > 0 && <meter value={score} max={maxScore} aria-hidden="true" />}
      <p class="quiet">
        {isDone && "Every point that this page can give is earned. "}
        {toCome.length > 0 && `Still to come: ${toCome.join(", and ")}.`}
      </p>
      {caveatsOf(grade).map((text) => (
        <p key={text} class="caveat">
          <Prose text={text} />
        </p>
      ))}
      {findings.length > 1 && (
        <p>Mend the first one and check again. One mistake often causes others.</p>
      )}
      <Findings grade={grade} idOf={idOfLine} />
      {fix && (
        <details>
          <summary>A fix that passes</summary>
          <FixView fix={fix} />
        </details>
      )}
      <LeftChecks grade={grade} />
      <h3>Points by part</h3>
      <PartsTable grade={grade} />
      {findings.some(({ evidence }) => evidence) && <Legend />}
    </div>
  );
}

function LeftChecks({ grade }: { grade: Grade }): JSX.Element | null {
  const pending = grade.parts
    .flatMap(({ checks }) => checks)
    .filter((it) => it.status === "pending");
  const groups = [...groupBy(pending, ({ left }) => left?.because ?? HIDDEN)];
  const pointsOf = (checks: CheckGrade[]): number => round(sum(checks, (it) => it.maxScore));
  if (groups.length === 0) return null;
  return (
    <section class="left">
      <h3>Left for your instructor's run</h3>
      {groups.map(([because, checks]) => (
        <details key={because}>
          <summary>
            <Prose text={because} /> <LineLink at={checks[0].left?.at} />{" "}
            <span class="quiet">
              {plural(pointsOf(checks), "point")}, in {plural(checks.length, "check")}
            </span>
          </summary>
          <ul>
            {checks.map(({ id, label }) => (
              <li key={id}>
                <Prose text={label ?? nameInId(id)} />
              </li>
            ))}
          </ul>
        </details>
      ))}
    </section>
  );
}
