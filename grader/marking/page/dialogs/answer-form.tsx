/** One comment and some points back, for the students with a mistake who are not left out. */

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Answer, EntryOf } from "../../../model/results/marking.js";
import { Writing } from "../../../report/html/text.js";
import type { Mistake } from "../../../report/mistakes.js";
import { readable } from "../../../support/characters.js";
import { groupBy } from "../../../support/collections.js";
import { plural } from "../../../support/words.js";
import { LARGEST_REQUEST, type Occurrence } from "../../protocol.js";
import { CommentBox } from "../comment-box.js";
import { type AnswerFields, useDrafts } from "../state/answer-drafts.js";
import { answerEntry, pointsFor } from "../state/answering.js";
import { has, type Member, membersOf, noteOn } from "../state/group.js";
import { readPoints } from "../state/part-editor.js";
import type { Student } from "../state/roster.js";
import { usePage } from "../state/use-marking.js";
import { OccurrenceCard } from "./occurrence-card.js";

/** What an entry's stamp may add to its size. */
const STAMP_BYTES = 1000;
const TOO_LARGE =
  "This is more than the megabyte that one change can hold. Leave some students out, and give it to them on their own screens.";

interface Props {
  mistake: Mistake;
  occurrences: Occurrence[];
  open(student: Student): void;
}

export function AnswerForm({
  mistake: { id, title, hidden },
  occurrences,
  open,
}: Props): JSX.Element {
  const { marking, mistakes, record, students } = usePage();
  const { ledger } = marking;
  const standing = ledger.standingAnswers().get(id);
  const members = useMemo(
    () => membersOf(id, occurrences, { students, mistakes, ledger }),
    [id, occurrences, students, mistakes, ledger],
  );
  const saved = fieldsOf(standing, members);
  const drafts = useDrafts();
  // A ref, since Enter can follow a letter before the page is drawn.
  const draft = useRef(drafts.read(id));
  const [{ refusal }, redraw] = useState<{ refusal?: string }>({});
  const fields = draft.current ?? saved;
  const change = (changed: Partial<AnswerFields>): void => {
    const next = { ...(draft.current ?? saved), ...changed };
    draft.current = JSON.stringify(next) === JSON.stringify(saved) ? undefined : next;
    drafts.write(id, draft.current);
    redraw({});
  };

  const send = ({ text, points, leftOut }: AnswerFields = draft.current ?? saved): void => {
    const words = { mistake: id, title, hidden, text: text.trim(), upTo: readUpTo(points) ?? -1 };
    const sides = groupBy(members, ({ occurrence }) => leftOut.includes(occurrence.student));
    const [given = [], out = []] = [sides.get(false), sides.get(true)];
    const names = out.map(({ occurrence }) => occurrence.student);
    const entry = answerEntry(
      words,
      given.map(({ occurrence }) => occurrence),
      names,
      ledger,
    );
    const isLeftOutAlready = ({ answered, heads }: Member): boolean =>
      !answered && (!standing || heads.length > 0);
    const [reason] = [
      words.upTo === -1 && "Write the points as a number from 0 up, or as “all”.",
      given.length > 0 &&
        !words.text &&
        words.upTo === 0 &&
        "Write a comment, or give points back.",
      given.every((member) => has(member, words)) &&
        out.every(isLeftOutAlready) &&
        "That would change nothing.",
      new Blob([JSON.stringify(entry)]).size > LARGEST_REQUEST - STAMP_BYTES && TOO_LARGE,
    ].filter((each) => each !== false);
    if (reason) redraw({ refusal: reason });
    else {
      record(entry);
      change(saved);
    }
  };

  const upTo = readUpTo(fields.points) ?? 0;
  const out = new Set(fields.leftOut);
  const everyone = members.map(({ occurrence }) => occurrence.student);
  return (
    <>
      <CommentBox
        label="One comment, for each student's own line"
        text={fields.text}
        onText={(text) => change({ text })}
        onEnter={() => send()}
      >
        <p class="buttons">
          <label>
            Points back, up to{" "}
            <input
              class="number"
              placeholder="0"
              size={4}
              value={fields.points}
              onInput={({ currentTarget }) => change({ points: currentTarget.value })}
              onKeyDown={({ key }) => key === "Enter" && send()}
            />
          </label>
          <button
            type="button"
            aria-pressed={upTo === "all"}
            onClick={() => change({ points: upTo === "all" ? "" : "all" })}
          >
            All that it cost
          </button>
          <button type="button" class="primary" onClick={() => send()}>
            Answer {plural(everyone.filter((name) => !out.has(name)).length, "student")}
          </button>
          {/* Both keep their places, so that no click lands on the other, and no student moves. */}
          <button type="button" disabled={!draft.current} onClick={() => change(saved)}>
            Discard draft
          </button>
          <button
            type="button"
            disabled={!standing}
            onClick={() => send({ ...saved, leftOut: everyone })}
          >
            Take back
          </button>
        </p>
      </CommentBox>
      <div aria-live="polite">
        {refusal && <p class="bad">{refusal}</p>}
        <Versions members={members} />
      </div>
      <ol class="side-by-side">
        {members.map((member) => {
          const { occurrence, student } = member;
          const name = occurrence.student;
          const points = out.has(name) ? undefined : pointsFor(occurrence, upTo);
          const others = fields.leftOut.filter((each) => each !== name);
          return (
            <OccurrenceCard
              key={name}
              occurrence={occurrence}
              label={student.label}
              points={points}
              note={noteOn(member, points ?? 0, standing !== undefined)}
              toggle={() => change({ leftOut: out.has(name) ? others : [...others, name] })}
              open={() => open(student)}
            />
          );
        })}
      </ol>
    </>
  );
}

/** Each answer that some of them have. Two copies of the folder can leave several. */
function Versions({ members }: { members: Member[] }): JSX.Element {
  const given = members.flatMap(({ heads }) => heads.filter(({ recipient }) => recipient));
  const versions = groupBy(given, ({ entry: { text, upTo } }) => `${upTo} ${text}`);
  return (
    <>
      {[...versions].map(([key, [{ entry }, ...others]]) => (
        <p key={key} class="good version">
          ✓ {readable(entry.by)} has answered {plural(others.length + 1, "student")}
          {entry.upTo === "all"
            ? ", with all points back"
            : entry.upTo > 0 && `, with up to ${entry.upTo} back`}
          {entry.text && ": "}
          <Writing text={entry.text} />
        </p>
      ))}
    </>
  );
}

/** One who has an answer under another title starts left out, so as not to get it twice. */
function fieldsOf(standing: EntryOf<"answer"> | undefined, members: Member[]): AnswerFields {
  const leftOut = members.filter(
    ({ answered, heads, earlier }) => !answered && (earlier || (standing && heads.length > 0)),
  );
  return {
    text: standing?.text ?? "",
    points: String(standing?.upTo || ""),
    leftOut: leftOut.map(({ occurrence }) => occurrence.student),
  };
}

function readUpTo(typed: string): Answer["upTo"] | undefined {
  if (/^\s*all\s*$/i.test(typed)) return "all";
  const points = readPoints(typed.trim() || "0");
  return points !== undefined && points >= 0 ? points : undefined;
}
