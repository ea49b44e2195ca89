/** One assignment's mistakes, each with its students' own lines. */

import type { JSX } from "preact";
import { effectsOf, type Mistake } from "../../mistakes.js";
import { Cost } from "../notes.js";
import { Prose, Quoted } from "../text.js";
import type { View } from "../view.js";
import { StudentLink } from "./table.js";

const MOST_MISTAKES = 8;

export function Mistakes({ mistakes, view }: { mistakes: Mistake[]; view: View }): JSX.Element {
  const entry = (mistake: Mistake): JSX.Element => (
    <details key={mistake.id} class="mistake">
      <summary>
        <MistakeHeading mistake={mistake} />
      </summary>
      <ol class="side-by-side">
        {mistake.students.map(({ student, cost, source }) => (
          <li key={student}>
            <StudentLink view={{ ...view, student, mistake: mistake.id }} /> <Cost cost={cost} />
            {source && <Quoted text={source} />}
          </li>
        ))}
      </ol>
    </details>
  );
  const rarer = mistakes.slice(MOST_MISTAKES);
  return (
    <>
      {mistakes.length === 0 ? <p>None.</p> : mistakes.slice(0, MOST_MISTAKES).map(entry)}
      {rarer.length > 0 && (
        <details>
          <summary class="quiet">{rarer.length} more</summary>
          {rarer.map(entry)}
        </details>
      )}
    </>
  );
}

export function MistakeHeading({ mistake }: { mistake: Mistake }): JSX.Element {
  return (
    <>
      <b class="badge">{mistake.students.length}</b> <Prose text={mistake.title} />
      <small class="effects quiet">
        <Prose text={effectsOf(mistake)} />
      </small>
    </>
  );
}
