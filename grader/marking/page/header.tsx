/** The bar at the top, and what must be said above everything else. */

import type { JSX } from "preact";
import { Writing } from "../../report/html/text.js";
import type { View } from "../../report/html/view.js";
import { readable } from "../../support/characters.js";
import { groupBy } from "../../support/collections.js";
import { plural } from "../../support/words.js";
import type { Session } from "../protocol.js";
import { KeyButton } from "./controls.js";
import { countMarked, type Student } from "./state/roster.js";
import type { SaveQueue } from "./state/save-queue.js";
import { usePage } from "./state/use-marking.js";

interface Props {
  assignments: Session["assignments"];
  /** Those whom this marker has to mark. */
  students: Student[];
  actions: Record<"undo" | "hideNames" | "share" | "similar" | "help", () => unknown>;
  go(view: View): void;
}

export function Header({ assignments, students, actions, go }: Props): JSX.Element {
  const { assignment, marker, hideNames, queue } = usePage();
  const done = countMarked(students);
  const [saving, tone] = savingOf(queue);
  return (
    <header>
      <select
        aria-label="Assignment"
        value={assignment}
        onChange={({ currentTarget }) => go({ assignment: currentTarget.value })}
      >
        {assignments.map(({ id, title }) => (
          <option key={id} value={id}>
            {readable(title)}
          </option>
        ))}
      </select>
      <progress value={done} max={students.length} aria-hidden="true" />
      <span class="quiet tally">
        {done} of {students.length} marked
      </span>
      <KeyButton press="u" onClick={actions.undo}>
        Undo
      </KeyButton>
      <KeyButton press="a" onClick={actions.hideNames}>
        {hideNames ? "Show" : "Hide"} names
      </KeyButton>
      <KeyButton press="w" onClick={actions.share}>
        Share out
      </KeyButton>
      <KeyButton press="g" onClick={actions.similar}>
        Similar
      </KeyButton>
      <KeyButton press="?" onClick={actions.help}>
        Keys
      </KeyButton>
      <span class="quiet">{readable(marker)}</span>
      <span role="status" class={`saving ${tone}`}>
        {saving}
      </span>
    </header>
  );
}

function savingOf({ trouble, unsaved, drafts }: SaveQueue): [words: string, tone: string] {
  if (trouble) return ["Not saved", "bad"];
  if (drafts.size > 0) return ["Typing…", "quiet"];
  return unsaved.size > 0 ? ["Saving…", "quiet"] : ["Saved", "good"];
}

export function Banners(): JSX.Element {
  const { problems, queue } = usePage();
  const { trouble, unsaved } = queue;
  return (
    <div class="banners" role="alert">
      {trouble && (
        <p class="caveat">
          <strong>{plural(unsaved.size, "change")} not saved.</strong> <Writing text={trouble} />{" "}
          This browser keeps your text, and saves it when it can.{" "}
          <button type="button" onClick={() => download(queue)}>
            Download it
          </button>
        </p>
      )}
      {problems.map((problem) => (
        <p key={problem} class="caveat">
          <Writing text={problem} />
        </p>
      ))}
    </div>
  );
}

/** As journals, which count once they are put beside the others. */
function download({ unsaved }: SaveQueue): void {
  for (const [assignment, own] of groupBy(unsaved, (queued) => queued.assignment)) {
    const lines = own.map(({ entry }) => `${JSON.stringify(entry)}\n`);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(lines));
    link.download = `${assignment}-unsaved-${Date.now()}.jsonl`;
    link.click();
  }
}
