/** A part's points, which can be typed or stepped. */

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { round } from "../../../model/results/points.js";
import { plainTitle } from "../../../report/html/text.js";
import { type PartEditor, readPoints } from "../state/part-editor.js";
import { type NewEntry, usePage } from "../state/use-marking.js";

export function Score({
  editor,
  studentKey,
}: {
  editor: PartEditor;
  studentKey: string;
}): JSX.Element {
  const { say, record, field: fieldNamed } = usePage();
  const field = fieldNamed(`points ${studentKey} ${editor.part.id}`);
  const { score, maxScore, title } = editor.part;
  const typed = useRef<string | undefined>(undefined);
  const [, redraw] = useState({});
  const entryFor = (text: string): NewEntry | undefined => {
    const points = readPoints(text) ?? -1;
    if (text.trim() === "") return editor.withdraw();
    return points >= 0 && points <= maxScore ? editor.setPoints(points) : undefined;
  };
  const type = (text: string | undefined): void => {
    typed.current = text;
    field.draft(text === undefined ? undefined : entryFor(text));
    redraw({});
  };
  const finish = (): void => {
    const text = typed.current;
    if (text === undefined) return;
    const entry = entryFor(text);
    field.finish(entry);
    if (!entry) say(`"${text}" is not a number from 0 to ${maxScore}, so the mark is as it was.`);
    type(undefined);
  };
  const stepper = (label: string, sign: string, step: number): JSX.Element => {
    const points = round(Math.min(Math.max((score ?? editor.start) + step, 0), maxScore));
    return (
      <button
        type="button"
        tabIndex={-1}
        aria-label={label}
        title={label}
        onClick={() => points !== score && record(editor.setPoints(points))}
      >
        {sign}
      </button>
    );
  };
  return (
    <span class="score">
      <kbd>p</kbd>
      {stepper("A point less", "−", -1)}
      <input
        inputMode="decimal"
        placeholder="–"
        aria-label={`Points for ${plainTitle(title)}`}
        value={typed.current ?? score ?? ""}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onBlur={finish}
        onKeyDown={({ key, currentTarget }) => {
          if (key === "Escape") type(undefined);
          if (key === "Enter" || key === "Escape") currentTarget.blur();
        }}
      />
      {stepper("A point more", "+", 1)} / {maxScore}
    </span>
  );
}
