/** One comment and some points back, for the students with a mistake who are not left out. */

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Answer } from "../../../model/results/marking.js";
import type { Mistake } from "../../../report/mistakes.js";
import { readable } from "../../../support/characters.js";
import { plural } from "../../../support/words.js";
import { LARGEST_REQUEST, type Occurrence } from "../../protocol.js";
import { CommentBox } from "../comment-box.js";
import { answerEntry, pointsFor } from "../state/answering.js";
import { readPoints } from "../state/part-editor.js";
import type { Student } from "../state/roster.js";
import { recall, remember } from "../state/stored.js";
import { usePage } from "../state/use-marking.js";
import { OccurrenceCard } from "./occurrence-card.js";

/** What an entry's stamp may add to its size. */
const STAMP_BYTES = 1000;

interface Form {
  text: string;
  points: string;
  leftOut: string[];
}

/** A half-written answer must reach nobody, so it waits in the browser and not in a journal. */
export function useDrafts(): {
  read(mistake: string): Form | undefined;
  write(mistake: string, form: Form | undefined): void;
} {
  const { scope, assignment } = usePage();
  const keyOf = (mistake: string): string => `grade answer ${scope} ${assignment} ${mistake}`;
  return {
    read: (mistake) => recall(keyOf(mistake)),
    write: (mistake, form) => remember(keyOf(mistake), form),
  };
}

interface Props {
  mistake: Mistake;
  occurrences: Occurrence[];
  open(student: Student): void;
}

export function AnswerForm({ mistake, occurrences, open }: Props): JSX.Element {
  const { marking, record, students } = usePage();
  const { ledger } = marking;
  const { id, title, hidden } = mistake;
  const drafts = useDrafts();
  const standing = ledger.standingAnswers().get(id);
  const answered = useMemo(() => {
    const heads = occurrences.map(({ student }) => ledger.answers(student).get(id) ?? []);
    const has = heads.map((own) => own.some(({ recipient }) => recipient));
    const names = occurrences.map(({ student }) => student);
    return {
      has: new Set(names.filter((_, index) => has[index])),
      leftOut: names.filter((_, index) => !has[index] && heads[index]?.length),
    };
  }, [occurrences, ledger, id]);
  const saved: Form = standing
    ? { text: standing.text, points: String(standing.upTo || ""), leftOut: answered.leftOut }
    : { text: "", points: "", leftOut: [] };
  const [form, setForm] = useState(drafts.read(id) ?? saved);
  const latest = useRef(form);
  const [discards, setDiscards] = useState(0);
  const [refusal, setRefusal] = useState<string>();
  const isDraft = (some: Form): boolean => JSON.stringify(some) !== JSON.stringify(saved);
  const change = (fields: Partial<Form>): void => {
    latest.current = { ...latest.current, ...fields };
    drafts.write(id, isDraft(latest.current) ? latest.current : undefined);
    setForm(latest.current);
    setRefusal(undefined);
  };

  const byName = new Map(students.map((student) => [student.grade.student, student]));
  const noteFor = (name: string): string | undefined => {
    const { changed, disputed } =
      byName.get(name)?.grade.answers?.find((each) => each.mistake === id) ?? {};
    if (disputed) return "Markers disagree";
    if (changed) return "Changed since the answer";
    const isNew = standing && !answered.has.has(name) && !answered.leftOut.includes(name);
    return isNew ? "Not answered yet" : undefined;
  };
  const isAsSaved = (some: Form): boolean =>
    !isDraft(some) && !occurrences.some(({ student }) => noteFor(student));

  const send = (sent: Form): void => {
    const { text, points, leftOut } = sent;
    const upTo = readUpTo(points);
    const names = occurrences.map(({ student }) => student);
    const out = new Set(leftOut);
    const given = occurrences.filter(({ student }) => !out.has(student));
    const words = { mistake: id, title, hidden, text, upTo: upTo ?? 0 };
    const entry = answerEntry(
      words,
      given,
      names.filter((name) => out.has(name)),
      ledger,
    );
    if (upTo === undefined) setRefusal("Write the points as a number from 0 up, or as “all”.");
    else if (given.length > 0 && !text && upTo === 0)
      setRefusal("Write a comment, or give points back.");
    else if (given.length === 0 && !standing) setRefusal("Everyone is left out.");
    else if (isAsSaved(sent)) setRefusal("They all have this answer already.");
    else if (new Blob([JSON.stringify(entry)]).size > LARGEST_REQUEST - STAMP_BYTES)
      setRefusal(
        "This is more than the megabyte that one change can hold. Leave some students out, and give it to them on their own screens.",
      );
    else {
      drafts.write(id, undefined);
      record(entry);
    }
  };

  const upTo = readUpTo(form.points) ?? 0;
  const out = new Set(form.leftOut);
  const count = occurrences.filter(({ student }) => !out.has(student)).length;
  return (
    <>
      <CommentBox
        key={discards}
        label="One comment, for each student's own line"
        initial={form.text}
        onText={(text) => change({ text })}
        onEnter={() => send(latest.current)}
      >
        <p class="buttons">
          <label>
            Points back, up to{" "}
            <input
              class="number"
              placeholder="0"
              size={4}
              value={form.points}
              onInput={({ currentTarget }) => change({ points: currentTarget.value })}
              onKeyDown={({ key }) => key === "Enter" && send(latest.current)}
            />
          </label>
          <button
            type="button"
            aria-pressed={upTo === "all"}
            onClick={() => change({ points: upTo === "all" ? "" : "all" })}
          >
            All that it cost
          </button>
          <button type="button" class="primary" onClick={() => send(latest.current)}>
            Answer {plural(count, "student")}
          </button>
          {isDraft(form) && (
            <button
              type="button"
              onClick={() => {
                change(saved);
                setDiscards(discards + 1);
              }}
            >
              Discard the draft
            </button>
          )}
          {standing && !isDraft(form) && (
            <button
              type="button"
              onClick={() => send({ ...saved, leftOut: occurrences.map(({ student }) => student) })}
            >
              Take the answer back
            </button>
          )}
          <span class={refusal ? "bad" : "good"} aria-live="polite">
            {refusal ??
              (standing &&
                `✓ ${readable(standing.by)} has answered ${plural(answered.has.size, "student")}.`)}
          </span>
        </p>
      </CommentBox>
      <ol class="side-by-side">
        {occurrences.map((occurrence) => {
          const { student: name } = occurrence;
          const student = byName.get(name);
          const isIn = !out.has(name);
          const others = (): string[] => latest.current.leftOut.filter((each) => each !== name);
          return (
            student && (
              <OccurrenceCard
                key={name}
                occurrence={occurrence}
                label={student.label}
                points={isIn ? pointsFor(occurrence, upTo) : undefined}
                note={noteFor(name)}
                toggle={() => change({ leftOut: isIn ? [...others(), name] : others() })}
                open={() => open(student)}
              />
            )
          );
        })}
      </ol>
    </>
  );
}

function readUpTo(typed: string): Answer["upTo"] | undefined {
  if (/^\s*all\s*$/i.test(typed)) return "all";
  const points = readPoints(typed.trim() || "0");
  return points !== undefined && points >= 0 ? points : undefined;
}
