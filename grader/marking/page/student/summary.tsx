/** What the grader and the marks sheet already say of a student. */

import type { JSX } from "preact";
import type { Grade } from "../../../model/results/grade.js";
import type { Place } from "../../../model/source/place.js";
import { Cost } from "../../../report/html/notes.js";
import { PartsTable } from "../../../report/html/points.js";
import { Prose, Writing } from "../../../report/html/text.js";
import { mistakeOf } from "../../../report/mistakes.js";
import { KeyButton } from "../controls.js";
import { usePage } from "../state/use-marking.js";

interface Props {
  grade: Grade;
  /** The whole result, once it has come. */
  work?: Grade;
  actions: Record<"dialogue" | "fix", () => unknown>;
  moveTo(place: Place): void;
}

export function Summary({ grade, work, actions, moveTo }: Props): JSX.Element {
  const { mistakes, openMistake } = usePage();
  const { findings = [], fix } = work ?? {};
  const automatic = grade.parts.filter(({ kind }) => kind !== "manual");
  return (
    <section>
      {grade.comment && (
        <p class="note remark">
          <span class="quiet">In marks.csv: </span>
          <Writing text={grade.comment} />
        </p>
      )}
      <h3>From the grader</h3>
      {findings.map((finding, index) => {
        const { id } = mistakeOf(finding);
        const count = mistakes.find((each) => each.id === id)?.students.length;
        return (
          <div key={index}>
            <button
              type="button"
              class="found-link"
              tabIndex={-1}
              onClick={() => moveTo({ file: finding.file ?? "", line: finding.line ?? 0 })}
            >
              <b class="badge">{index + 1}</b> <Prose text={finding.message} />{" "}
              <Cost cost={finding.cost} />
            </button>
            {count && (
              <button type="button" class="link" onClick={() => openMistake(id)}>
                {count > 1 ? `Answer all ${count} with this mistake` : "Answer this mistake"}
              </button>
            )}
          </div>
        );
      })}
      {findings.length > 0 && (
        <KeyButton press="d" onClick={actions.dialogue}>
          Dialogues
        </KeyButton>
      )}
      {fix && (
        <KeyButton press="f" onClick={actions.fix}>
          The fix
        </KeyButton>
      )}
      <PartsTable grade={{ ...grade, parts: automatic }} />
    </section>
  );
}
