/** One assignment's students and marks, kept up with the folder, with this page's changes on top. */

import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "../../model/errors.js";
import type { Entry, MarkingChange } from "../../model/results/marking.js";
import { Ledger } from "../../score/marking/ledger.js";
import { Marking } from "../../score/marking/marked.js";
import { nowAfter } from "../../support/times.js";
import type { Answers, Row } from "../protocol.js";
import { ask } from "./api.js";
import type { Letter, Outbox } from "./outbox.js";

const POLL_MS = 1500;

/** A change, with the ids of what it replaces. */
export type Step = MarkingChange & { after?: string[] };

export interface Classroom {
  assignment: string;
  marker: string;
  /** With their marks. Absent until the first answer. */
  rows?: Row[];
  /** Changes when the stored results do. */
  stamp?: string;
  marking: Marking;
  problems: string[];
  record(step: Step): void;
  /** `name` tells it from the page's other fields. */
  field(name: string): Field;
}

/** Something that is typed. Its drafts and its last text are one entry, so it is never saved twice. */
export interface Field {
  draft(step: Step | undefined): void;
  /** Records the step, if any, and ends the draft. */
  finish(step: Step | undefined): void;
}

export function useClass(assignment: string, marker: string, outbox: Outbox): Classroom {
  const [{ rows, marks }, setKnown] = useState<Answers["changes"]>({});
  const [failure, setFailure] = useState<string>();
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    outbox.onChange = () => redraw({});
  }, [outbox]);
  useEffect(
    () =>
      follow(assignment, setKnown, (failure) => {
        setFailure(failure);
        if (failure === undefined) void outbox.collect();
      }),
    [assignment, outbox],
  );

  const made = outbox.letters.length;
  const marking = useMemo(() => {
    const own = outbox.letters.slice(0, made).filter((letter) => letter.assignment === assignment);
    const entries = [...(marks?.entries ?? []), ...own.map(({ entry }) => entry)];
    return new Marking(new Ledger(entries), new Map(marks?.sheet));
  }, [marks, made, outbox, assignment]);
  const marked = useMemo(
    () => rows?.rows.map(({ grade, work }) => ({ grade: marking.apply(grade, work), work })),
    [rows, marking],
  );

  const letterOf = ({ after = [], ...change }: Step, id: string = crypto.randomUUID()): Letter => {
    const latest = marking.ledger.entries.findLast(({ by }) => by === marker);
    return { assignment, entry: { ...change, by: marker, at: nextTime(latest), id, after } };
  };
  const field = (name: string): Field => {
    const key = `${assignment} ${name}`;
    const draftOf = (step: Step): Letter => letterOf(step, outbox.drafts.get(key)?.entry.id);
    return {
      draft: (step) => outbox.keepDraft(key, step && draftOf(step)),
      finish: (step) => {
        if (step) outbox.add(draftOf(step));
        outbox.keepDraft(key, undefined);
      },
    };
  };
  return {
    ...{ assignment, marker, marking, rows: marked, stamp: rows?.stamp },
    problems: [
      ...(failure && !outbox.trouble ? [failure] : []),
      ...(rows?.problems ?? []),
      ...(marks?.problems ?? []),
    ],
    record: (step) => outbox.add(letterOf(step)),
    field,
  };
}

let lastTime = "";

/** A marker's changes are put in order by their times, so each is after the last. */
function nextTime(latest: Entry | undefined): string {
  lastTime = nowAfter([lastTime, latest?.at ?? ""]);
  return lastTime;
}

/** Returns the function that stops it. */
function follow(
  assignment: string,
  onChange: (known: Answers["changes"]) => void,
  onAnswer: (failure: string | undefined) => void,
): () => void {
  let known: Answers["changes"] = {};
  let isStopped = false;
  const poll = async (): Promise<void> => {
    if (isStopped) return;
    try {
      const news = await ask("changes", {
        assignment,
        rows: known.rows?.stamp,
        marks: known.marks?.stamp,
      });
      if (news.rows || news.marks) {
        known = { ...known, ...news };
        onChange(known);
      }
      onAnswer(undefined);
    } catch (error) {
      onAnswer(messageOf(error));
    }
    setTimeout(poll, POLL_MS);
  };
  void poll();
  return () => {
    isStopped = true;
  };
}
