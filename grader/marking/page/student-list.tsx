import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { addressOf } from "../../report/html/view.js";
import { readable } from "../../support/characters.js";
import type { Progress } from "../progress.js";
import { useKeys } from "./keys.js";
import type { Student } from "./state/roster.js";

export interface Filter {
  find: string;
  /** Other markers' shares too. */
  everyone: boolean;
}

interface Props {
  listed: Student[];
  current?: string;
  filter: Filter;
  hasShare: boolean;
  setFilter(filter: Filter): void;
  open(student: Student | undefined): void;
}

const SIGNS: Record<Progress, { sign: string; tone: string }> = {
  "to mark": { sign: "○", tone: "quiet" },
  marked: { sign: "✓", tone: "good" },
  "marks disagree": { sign: "≠", tone: "bad" },
  "changed since marked": { sign: "↻", tone: "bad" },
  "answer on offer": { sign: "+", tone: "bad" },
};

export function StudentList(props: Props): JSX.Element {
  const { listed, current, filter, hasShare, setFilter, open } = props;
  const search = useRef<HTMLInputElement>(null);
  useKeys({ find: () => search.current?.select() });
  useLayoutEffect(
    () => document.getElementById(`student-${current}`)?.scrollIntoView({ block: "nearest" }),
    [current],
  );
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key !== "Enter" && key !== "Escape") return;
    if (key === "Enter") open(listed[0]);
    setFilter({ ...filter, find: "" });
    search.current?.blur();
  };
  return (
    <nav class="students" aria-label="Students">
      <input
        ref={search}
        type="search"
        placeholder="Find  /"
        aria-label="Find a student"
        value={filter.find}
        onInput={({ currentTarget }) => setFilter({ ...filter, find: currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      {hasShare && (
        <label class="quiet">
          <input
            type="checkbox"
            checked={!filter.everyone}
            onChange={() => setFilter({ ...filter, everyone: !filter.everyone })}
          />{" "}
          Only my share
        </label>
      )}
      <ol>
        {listed.map((student) => (
          <ListItem
            key={student.key}
            student={student}
            isCurrent={student.key === current}
            withMarker={filter.everyone || !hasShare}
          />
        ))}
      </ol>
    </nav>
  );
}

interface ItemProps {
  student: Student;
  isCurrent: boolean;
  withMarker: boolean;
}

/** Kept from one drawing to the next, since there may be a thousand. */
function ListItem({ student, isCurrent, withMarker }: ItemProps): JSX.Element {
  const { key, label, progress } = student;
  const { assignment, total } = student.grade;
  const marker = withMarker ? student.marker : undefined;
  return useMemo(
    () => (
      <li id={`student-${key}`}>
        <a
          href={addressOf({ assignment, student: key })}
          tabIndex={-1}
          aria-current={isCurrent || undefined}
          title={`${label}: ${progress}${marker ? `, in ${readable(marker)}'s share` : ""}`}
        >
          <span class={SIGNS[progress].tone}>{SIGNS[progress].sign}</span>
          <span class="name">{label}</span>
          <span class="quiet number">{total ?? (marker && readable(marker))}</span>
        </a>
      </li>
    ),
    [key, label, progress, assignment, total, marker, isCurrent],
  );
}
