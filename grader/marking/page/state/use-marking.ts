/** One assignment's students and marks, kept up with the folder, with this page's changes on top. */

import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "../../../model/errors.js";
import type { MarkingChange } from "../../../model/results/marking.js";
import type { Mistake } from "../../../report/mistakes.js";
import { Ledger } from "../../../score/marking/ledger.js";
import { Marking } from "../../../score/marking/marked.js";
import { nowAfter } from "../../../support/time/times.js";
import { type MarkedRow, markedRows } from "../../progress.js";
import type { Replies } from "../../protocol.js";
import type { ClassNames } from "../anonymise.js";
import { ask } from "./api.js";
import type { Student } from "./roster.js";
import type { QueuedEntry, SaveQueue } from "./save-queue.js";

const POLL_MS = 1500;

let lastTime = "";

/** A change, with the ids of what it replaces. */
export type NewEntry = MarkingChange & { after?: string[] };

export interface MarkingState {
  assignment: string;
  marker: string;
  /** With their marks. Absent until the first reply. */
  rows?: MarkedRow[];
  mistakes: Mistake[];
  /** Changes when the stored results do. */
  stamp?: string;
  marking: Marking;
  queue: SaveQueue;
  problems: string[];
  record(change: NewEntry): void;
  /** `name` tells it from the page's other fields. */
  field(name: string): Field;
}

/** Something that is typed. Its drafts and its last text are one entry, so it is never saved twice. */
interface Field {
  draft(change: NewEntry | undefined): void;
  /** Records the change, if any, and ends the draft. */
  finish(change: NewEntry | undefined): void;
}

export function useMarking(assignment: string, marker: string, queue: SaveQueue): MarkingState {
  const [latest, setKnown] = useState<Replies["changes"] & { of?: string }>({});
  const { rows, marks } = latest.of === assignment ? latest : ({} as Replies["changes"]);
  const [failure, setFailure] = useState<string>();
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    queue.onChange = () => redraw({});
  }, [queue]);
  useEffect(() => {
    let known: typeof latest = { of: assignment };
    let isStopped = false;
    const poll = async (): Promise<void> => {
      if (isStopped) return;
      try {
        const news = await ask("changes", {
          assignment,
          rows: known.rows?.stamp,
          marks: known.marks?.stamp,
        });
        if (isStopped) return;
        if (news.rows || news.marks) known = { ...known, ...news };
        setKnown(known);
        setFailure(undefined);
        void queue.collect();
      } catch (error) {
        setFailure(messageOf(error));
      }
      setTimeout(poll, POLL_MS);
    };
    void poll();
    return () => {
      isStopped = true;
    };
  }, [assignment, queue]);

  const made = queue.all.length;
  const marking = useMemo(() => {
    const own = queue.all.slice(0, made).filter((queued) => queued.assignment === assignment);
    const entries = [...(marks?.entries ?? []), ...own.map(({ entry }) => entry)];
    return new Marking(new Ledger(entries), new Map(marks?.sheet), new Set(marks?.rewritten));
  }, [marks, made, queue, assignment]);
  const marked = useMemo(
    () => rows && markedRows(rows.rows, rows.mistakes, marking),
    [rows, marking],
  );

  const stamped = (
    { after = [], ...change }: NewEntry,
    id: string = crypto.randomUUID(),
  ): QueuedEntry => {
    const latest = marking.ledger.entries.findLast(({ by }) => by === marker);
    // A marker's changes are put in order by their times, so each is after the last.
    lastTime = nowAfter([lastTime, latest?.at ?? ""]);
    return { assignment, entry: { ...change, by: marker, at: lastTime, id, after } };
  };
  const field = (name: string): Field => {
    const key = `${assignment} ${name}`;
    const draftOf = (change: NewEntry): QueuedEntry =>
      stamped(change, queue.drafts.get(key)?.entry.id);
    return {
      draft: (change) => queue.keepDraft(key, change && draftOf(change)),
      finish: (change) => queue.finishDraft(key, change && draftOf(change)),
    };
  };
  return {
    assignment,
    marker,
    marking,
    queue,
    rows: marked,
    mistakes: rows?.mistakes ?? [],
    stamp: rows?.stamp,
    problems: [
      ...(failure && !queue.trouble ? [failure] : []),
      ...(rows?.problems ?? []),
      ...(marks?.problems ?? []),
    ],
    record: (change) => queue.add(stamped(change)),
    field,
  };
}

/** What every part of the page may use. */
interface Page extends MarkingState {
  students: Student[];
  /** Present while they are hidden. */
  names?: ClassNames;
  /** Tells this folder's and marker's drafts from any other's. */
  scope: string;
  openMistake(id: string): void;
  /** Shows a notice, which soon fades. */
  say(text: string): void;
}

export const PageContext = createContext({} as Page);

export function usePage(): Page {
  return useContext(PageContext);
}
