/** Makes and changes a part's items. A change reaches every student who has the item. */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RubricItem } from "../../../model/results/marking.js";
import { signed } from "../../../model/results/points.js";
import { plainTitle } from "../../../report/html/text.js";
import { readable } from "../../../support/characters.js";
import { plural } from "../../../support/words.js";
import { Dialog } from "../controls.js";
import { type PartEditor, readPoints } from "../state/part-editor.js";
import type { MarkingState } from "../state/use-marking.js";
import { Counting, directionNotice } from "../student/counting.js";

interface Props {
  classroom: MarkingState;
  marker: PartEditor;
  say(text: string): void;
  close(): void;
}

export function ItemsDialog({ classroom, marker, say, close }: Props): JSX.Element {
  const { record, marking, rows = [] } = classroom;
  const { part, rubric } = marker;
  const holders = rows.map(({ grade }) =>
    marking.givenMarks(grade.student, part).flatMap(({ mark }) => mark?.items ?? []),
  );
  const [id] = useState(() => crypto.randomUUID());
  const row = (item: RubricItem, isNew = false): JSX.Element => {
    const versions = rubric.get(item.id) ?? [];
    const field = classroom.field(`item ${part.id} ${item.id}`);
    const save = (changed: RubricItem, removed?: true): void => {
      field.finish(marker.changeItem(changed, removed));
      const direction = marker.directionAfter(changed, removed);
      if (!direction) return;
      record(marker.count(direction));
      say(directionNotice(marker, direction));
    };
    return (
      <ItemRow
        key={item.id}
        {...{ item, isNew, save }}
        most={part.maxScore}
        draft={(changed) => field.draft(changed && marker.changeItem(changed))}
        finish={(changed) => {
          if (isNew && changed.text !== "" && !marker.has(changed)) record(marker.toggle(changed));
          close();
        }}
      >
        {rubric.has(item.id) && (
          <>
            <span class="quiet">
              {plural(
                holders.filter((items) => items.some((each) => each.id === item.id)).length,
                "student",
              )}
            </span>
            <button type="button" onClick={() => save(item, true)}>
              Remove
            </button>
          </>
        )}
        {versions.length > 1 && (
          <div class="settle">
            {versions.map(({ origin, by, removed, ...version }) => (
              <button
                key={origin}
                type="button"
                onClick={() => record(marker.changeItem(version, removed))}
              >
                Keep{" "}
                {readable(
                  `${by}'s: ${removed ? "removed" : `${version.text} ${signed(version.points)}`}`,
                )}
              </button>
            ))}
          </div>
        )}
      </ItemRow>
    );
  };
  const fresh = { id, text: "", points: marker.start > 0 ? -1 : 1 };
  return (
    <Dialog title={`Items for ${plainTitle(part.title)}`} close={close}>
      <p class="quiet">A change reaches everyone who has the item. Points below 0 are taken off.</p>
      <Counting {...{ marker, record, say }} />
      {marker.items.filter((item) => item.id !== id).map((item) => row(item))}
      {row(marker.items.find((item) => item.id === id) ?? fresh, true)}
      <p class="quiet">
        <kbd>Enter</kbd> saves, and applies a new item to this student. <kbd>Shift Tab</kbd> goes to
        the items above.
      </p>
    </Dialog>
  );
}

interface RowProps {
  item: RubricItem;
  isNew: boolean;
  most: number;
  draft(item: RubricItem | undefined): void;
  save(item: RubricItem): void;
  finish(item: RubricItem): void;
  children: ComponentChildren;
}

/** It is saved as the focus leaves it. Points that cannot be read stay as they were, or start at 0. */
function ItemRow({ item, isNew, most, draft, save, finish, children }: RowProps): JSX.Element {
  const first = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<{ text?: string; points?: string }>({});
  // After the dialog has opened, which moves the focus itself.
  useLayoutEffect(() => queueMicrotask(() => isNew && first.current?.focus()), [isNew]);
  const pointsIn = ({ points = String(item.points) }: typeof typed): number | undefined => {
    const read = readPoints(points);
    return read !== undefined && Math.abs(read) <= most ? read : undefined;
  };
  const itemOf = (fields: typeof typed): RubricItem => ({
    id: item.id,
    text: fields.text?.trim() || item.text,
    points: pointsIn(fields) ?? (item.text === "" ? 0 : item.points),
  });
  const isChange = ({ text, points }: RubricItem): boolean =>
    text !== "" && (text !== item.text || points !== item.points);
  const isValid = pointsIn(typed) !== undefined;
  const type = (fields: typeof typed): void => {
    setTyped(fields);
    draft(isChange(itemOf(fields)) ? itemOf(fields) : undefined);
  };
  const onFocusOut = ({ relatedTarget, currentTarget }: FocusEvent): void => {
    const isWithin =
      relatedTarget instanceof HTMLInputElement &&
      (currentTarget as Element).contains(relatedTarget);
    if (isWithin || !isChange(itemOf(typed))) return;
    save(itemOf(typed));
    if (isValid) setTyped({});
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.isComposing || !isValid) return;
    event.preventDefault();
    (event.target as HTMLElement).blur();
    finish(itemOf(typed));
  };
  return (
    <fieldset class="item-row" onFocusOut={onFocusOut}>
      <input
        ref={first}
        aria-label={isNew ? "New item" : "Text"}
        placeholder="A new item"
        value={typed.text ?? item.text}
        onInput={({ currentTarget }) => type({ ...typed, text: currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      <input
        aria-label={isNew ? "Its points" : `Points of ${item.text}`}
        aria-invalid={!isValid}
        class="number"
        value={typed.points ?? item.points}
        onInput={({ currentTarget }) => type({ ...typed, points: currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      {children}
      {!isValid && (
        <p class="bad">
          Write a number from −{most} to {most}.
        </p>
      )}
    </fieldset>
  );
}
