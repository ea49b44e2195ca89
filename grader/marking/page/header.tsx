/** The bar at the top, and what must be said above everything else. */

import type { JSX } from "preact";
import { Prose } from "../../report/html/text.js";
import type { View } from "../../report/html/view.js";
import { readable } from "../../support/characters.js";
import { groupBy } from "../../support/collections.js";
import { listOf, plural } from "../../support/words.js";
import { countMarked } from "../progress.js";
import type { Session } from "../protocol.js";
import { Caveat, KeyButton } from "./controls.js";
import { rivalShares, type Student } from "./state/roster.js";
import type { SaveQueue } from "./state/save-queue.js";
import { usePage } from "./state/use-marking.js";

interface Props {
  assignments: Session["assignments"];
  /** Those whom this marker has to mark. */
  students: Student[];
  actions: Record<
    "undo" | "redo" | "mistakes" | "hideNames" | "share" | "similar" | "help",
    () => unknown
  >;
  go(view: View): void;
}

export function Header({ assignments, students, actions, go }: Props): JSX.Element {
  const { marker, names, queue, rows } = usePage();
  const done = countMarked(students);
  const [saving, tone] = savingOf(queue);
  const whose = students.length < (rows?.length ?? 0) ? " in your share" : "";
  return (
    <header>
      <AssignmentMenu assignments={assignments} go={go} />
      <progress value={done} max={students.length} aria-hidden="true" />
      <span class="quiet tally">
        {rows ? `${done} of ${students.length} marked${whose}` : "Loading…"}
      </span>
      <KeyButton press="u" onClick={actions.undo}>
        Undo
      </KeyButton>
      <KeyButton press="U" onClick={actions.redo}>
        Redo
      </KeyButton>
      <KeyButton press="m" onClick={actions.mistakes}>
        Mistakes
      </KeyButton>
      <KeyButton press="a" onClick={actions.hideNames}>
        {names ? "Show" : "Hide"} names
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

function AssignmentMenu({ assignments, go }: Pick<Props, "assignments" | "go">): JSX.Element {
  const { assignment, rows } = usePage();
  const own = rows && { marked: countMarked(rows), students: rows.length };
  return (
    <select
      aria-label="Assignment"
      value={assignment}
      onChange={({ currentTarget }) => go({ assignment: currentTarget.value })}
    >
      {assignments.map(({ id, title, count: known }) => {
        const count = id === assignment ? (own ?? known) : known;
        return (
          <option key={id} value={id}>
            {readable(title) + (count ? ` (${count.marked} / ${count.students})` : "")}
          </option>
        );
      })}
    </select>
  );
}

function savingOf({ trouble, unsaved, drafts }: SaveQueue): [words: string, tone: string] {
  if (trouble) return ["Not saved", "bad"];
  if (drafts.size > 0) return ["Typing…", "quiet"];
  return unsaved.size > 0 ? ["Saving…", "quiet"] : ["Saved", "good"];
}

export function Banners({ openSharing }: { openSharing(): void }): JSX.Element {
  const { problems, queue, marking } = usePage();
  const sharers = rivalShares(marking.ledger).map(({ by }) => readable(by));
  const { trouble, unsaved } = queue;
  return (
    <div class="banners" role="alert">
      {trouble && (
        <p class="caveat">
          <strong>{plural(unsaved.size, "change")} not saved.</strong> <Prose text={trouble} /> This
          browser keeps your text, and saves it when it can.{" "}
          <button type="button" onClick={() => download(queue)}>
            Download it
          </button>
        </p>
      )}
      {sharers.length > 1 && (
        <p class="caveat">
          The class was shared out by both {listOf(sharers)}, so markers may have different lists.{" "}
          <button type="button" onClick={openSharing}>
            Choose one
          </button>
        </p>
      )}
      {problems.map((problem) => (
        <Caveat key={problem} text={problem} />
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
