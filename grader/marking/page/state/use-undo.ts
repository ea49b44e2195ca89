/** Undo and redo of the marker's own changes. */

import { useRef } from "preact/hooks";
import type { Entry } from "../../../model/results/marking.js";
import { readable } from "../../../support/characters.js";
import { plural } from "../../../support/words.js";
import { openComment } from "../keys.js";
import type { Student } from "./roster.js";
import type { MarkingState } from "./use-marking.js";

const CHANGES: Record<Entry["kind"], string> = {
  mark: "a mark",
  comment: "a comment",
  answer: "an answer",
  item: "a change to an item",
  direction: "a change to the way that a part counts",
  share: "the sharing out",
  undo: "an undo",
};

interface Surroundings {
  students: Student[];
  open(student: Student | undefined): void;
  say(text: string): void;
}

export function useUndo(
  { marking: { ledger }, marker, rows, record }: MarkingState,
  { students, open, say }: Surroundings,
): Record<"undo" | "redo", () => void> {
  /** Those that somebody has replaced, and that the marker has been told of. */
  const passed = useRef(new Set<string>()).current;
  const studentOf = (change: Entry): Student | undefined => {
    const [name, other] = namedIn(change);
    return other ? undefined : students.find(({ grade }) => grade.student === name);
  };
  const describe = (change: Entry): string => {
    const count = namedIn(change).length;
    const whom = count > 1 ? plural(count, "student") : studentOf(change)?.label;
    return CHANGES[change.kind] + (whom ? ` for ${whom}` : "");
  };
  const reverse = (verb: string, target: Entry, change = target): void => {
    record({ kind: "undo", of: target.id });
    open(studentOf(change));
    say(`${verb} ${describe(change)}.`);
  };
  const whenReady = (act: () => void) => (): void => {
    const comment = openComment();
    comment?.focus();
    if (comment) say("Save or cancel the open comment first.");
    else if (!rows) say("The marks have not loaded yet.");
    else act();
  };
  return {
    undo: whenReady(() => {
      const change = ledger.undoable(marker).find(({ id }) => !passed.has(id));
      const successor = change && ledger.successorOf(change);
      if (!change) say("There is nothing to undo.");
      else if (!successor) reverse("Undid", change);
      else {
        passed.add(change.id);
        say(
          `Nothing was undone: ${readable(successor.by)} has since replaced ${describe(change)}. Undo again for your change before it.`,
        );
      }
    }),
    redo: whenReady(() => {
      const { undo, change } = ledger.redoable(marker) ?? {};
      if (undo && change) reverse("Redid", undo, change);
      else say("There is nothing to redo.");
    }),
  };
}

function namedIn(change: Entry): string[] {
  if (change.kind === "answer")
    return [...change.students.map(({ student }) => student), ...change.leftOut];
  return "student" in change ? [change.student] : [];
}
