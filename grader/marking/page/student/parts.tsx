/** The manual parts of one student's work. The number keys go to the one that is active. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { signed } from "../../../model/results/points.js";
import { plainTitle, Writing } from "../../../report/html/text.js";
import { readable } from "../../../support/characters.js";
import { KeyButton } from "../controls.js";
import { ItemsDialog } from "../dialogs/items.js";
import { useKeys } from "../keys.js";
import { PartEditor, readPoints } from "../state/part-editor.js";
import type { Student } from "../state/roster.js";
import type { Field, MarkingState, NewEntry } from "../state/use-marking.js";
import { Counting } from "./counting.js";

interface Props {
  classroom: MarkingState;
  student: Student;
  say(text: string): void;
}

export function Parts({ classroom, student, say }: Props): JSX.Element {
  const { record } = classroom;
  const markers = student.grade.parts
    .filter(({ kind }) => kind === "manual")
    .map((part) => new PartEditor(classroom, student, part));
  const [chosen, choose] = useState(
    Math.max(
      markers.findIndex(({ part }) => part.score === null),
      0,
    ),
  );
  const [isEditing, setEditing] = useState(false);
  const active = markers[chosen];
  const focus = (selector: string): HTMLElement | null => {
    const element = document.querySelector<HTMLElement>(selector);
    element?.focus();
    return element;
  };
  useKeys({
    item: (key) => {
      const item = active?.items[Number(key) - 1];
      return active && item
        ? record(active.toggle(item))
        : say(`There is no item ${key}. Press i to make one.`);
    },
    noItem: () => active && record(active.noItem()),
    points: () => (focus(".part.active .score input") as HTMLInputElement | null)?.select(),
    items: () => setEditing(true),
    nextPart: () => choose((chosen + 1) % Math.max(markers.length, 1)),
    settle: () =>
      focus(active?.isDirectionDisputed ? ".part.active .counting button" : ".given-mark button") ??
      say("There is nothing to settle here."),
  });
  if (markers.length === 0)
    return <p class="quiet">This assignment has no part to mark by hand.</p>;
  return (
    <>
      {markers.map((marker, index) => (
        <section
          key={marker.part.id}
          class={index === chosen ? "part active" : "part"}
          aria-label={plainTitle(marker.part.title)}
          onFocusIn={() => choose(index)}
        >
          <div class="part-top">
            <h3>
              {plainTitle(marker.part.title)} {index !== chosen && <kbd>s</kbd>}
            </h3>
            <Score
              {...{ marker, say }}
              field={classroom.field(`points ${student.key} ${marker.part.id}`)}
            />
          </div>
          <Counting {...{ marker, record, say }} />
          <Doubts {...{ marker, record }} />
          <Items {...{ marker, record }} />
          <KeyButton
            press="i"
            onClick={() => {
              choose(index);
              setEditing(true);
            }}
          >
            Add or change items
          </KeyButton>
        </section>
      ))}
      {isEditing && active && (
        <ItemsDialog {...{ classroom, say }} marker={active} close={() => setEditing(false)} />
      )}
    </>
  );
}

interface PartProps {
  marker: PartEditor;
  record(step: NewEntry): void;
}

type ScoreProps = Pick<PartProps, "marker"> & Pick<Props, "say"> & { field: Field };

function Score({ marker, say, field }: ScoreProps): JSX.Element {
  const { score, maxScore, title } = marker.part;
  const [typed, setTyped] = useState<string>();
  const entryFor = (text: string): NewEntry | undefined => {
    const points = readPoints(text) ?? -1;
    if (text.trim() === "") return marker.withdraw();
    return points >= 0 && points <= maxScore ? marker.setPoints(points) : undefined;
  };
  const type = (text: string): void => {
    setTyped(text);
    field.draft(entryFor(text));
  };
  const finish = (): void => {
    if (typed === undefined) return;
    const step = entryFor(typed);
    field.finish(step);
    if (!step) say(`"${typed}" is not a number from 0 to ${maxScore}, so the mark is as it was.`);
    setTyped(undefined);
  };
  return (
    <label class="score">
      <kbd>p</kbd>
      <input
        inputMode="decimal"
        placeholder="–"
        aria-label={`Points for ${plainTitle(title)}`}
        value={typed ?? score ?? ""}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onBlur={finish}
        onKeyDown={({ key, currentTarget }) =>
          (key === "Enter" || key === "Escape") && currentTarget.blur()
        }
      />
      / {maxScore}
    </label>
  );
}

function Items({ marker, record }: PartProps): JSX.Element {
  const { start } = marker;
  const isPlain = marker.mark?.items.length === 0 && marker.mark.start === start;
  return (
    <div class="items">
      {marker.items.map((item, index) => (
        <button
          key={item.id}
          type="button"
          aria-pressed={marker.has(item)}
          onClick={() => record(marker.toggle(item))}
        >
          <kbd>{index < 9 ? index + 1 : "·"}</kbd>
          <Writing text={item.text} />
          <span class="number">{signed(item.points)}</span>
        </button>
      ))}
      <button type="button" aria-pressed={isPlain} onClick={() => record(marker.noItem())}>
        <kbd>0</kbd>
        <span>{start > 0 ? "Nothing to take off" : "None of these"}</span>
        <span class="number">{start}</span>
      </button>
    </div>
  );
}

/** Every mark that stands, where they disagree or the work has changed under them. */
function Doubts({ marker, record }: PartProps): JSX.Element | null {
  const { part, givenMarks } = marker;
  if (!part.disputed && !part.markedEarlier)
    return givenMarks.length > 0 ? (
      <p class="quiet by">By {readable(givenMarks.map(({ by }) => by).join(" and "))}</p>
    ) : null;
  const hasItemInDispute = givenMarks.some(({ points }) => points.length > 1);
  const isOutOfAnother = givenMarks.some(({ outOf }) => outOf !== part.maxScore);
  const trouble = hasItemInDispute
    ? marker.isDirectionDisputed
      ? "It depends on which way the part counts."
      : "Two people gave an item different points. Press i to settle it."
    : isOutOfAnother
      ? "This was marked out of another maximum."
      : "These marks disagree, so the total is pending.";
  return (
    <div class="settle">
      <p>
        {part.disputed ? trouble : "The work has changed since it was marked."} <kbd>y</kbd>
      </p>
      {givenMarks.map((given) => (
        <div key={given.origin} class="given-mark">
          <span>
            <strong>
              {given.points.join(" or ")} / {given.outOf}
            </strong>{" "}
            from {readable(given.by)}
            {given.mark?.items.map(({ id, text }) => (
              <div key={id} class="quiet">
                <Writing text={text} />
              </div>
            ))}
          </span>
          <button
            type="button"
            aria-label={`Keep the mark from ${given.by}`}
            onClick={() => record(marker.keep(given))}
          >
            Keep
          </button>
        </div>
      ))}
    </div>
  );
}
