/** Makes and changes a part's items. A change reaches every student who has the item. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RubricItem } from "../../../model/results/marking.js";
import { signed } from "../../../model/results/points.js";
import { plainTitle } from "../../../report/html/text.js";
import { readable } from "../../../support/characters.js";
import { unique } from "../../../support/collections.js";
import { plural } from "../../../support/words.js";
import { Dialog } from "../controls.js";
import { type PartEditor, readPoints } from "../state/part-editor.js";
import { usePage } from "../state/use-marking.js";
import { Counting, useSetDirection } from "../student/counting.js";

interface Props {
  editor: PartEditor;
  close(): void;
}

export function ItemsDialog({ editor, close }: Props): JSX.Element {
  const { marking, students } = usePage();
  const [id] = useState(() => crypto.randomUUID());
  const applied = students.flatMap(({ grade }) => {
    const items = marking
      .givenMarks(grade.student, editor.part)
      .flatMap(({ mark }) => mark?.items ?? []);
    return unique(items.map((item) => item.id));
  });
  const row = (item: RubricItem): JSX.Element => (
    <ItemRow
      key={item.id}
      editor={editor}
      item={item}
      isNew={item.id === id}
      applied={applied}
      close={close}
    />
  );
  const fresh = { id, text: "", points: editor.start > 0 ? -1 : 1 };
  return (
    <Dialog title={`Items for ${plainTitle(editor.part.title)}`} close={close}>
      <p class="quiet">A change reaches everyone who has the item. Points below 0 are taken off.</p>
      <Counting editor={editor} />
      {editor.items.filter((item) => item.id !== id).map(row)}
      {row(editor.items.find((item) => item.id === id) ?? fresh)}
      <p class="quiet">
        <kbd>Enter</kbd> saves, and applies a new item to this student. <kbd>Shift Tab</kbd> goes to
        the items above.
      </p>
    </Dialog>
  );
}

interface RowProps extends Props {
  item: RubricItem;
  isNew: boolean;
  /** Each item's id, once for each student who has it. */
  applied: string[];
}

/** It is saved as the focus leaves it. Points that cannot be read stay as they were, or start at 0. */
function ItemRow({ editor, item, isNew, applied, close }: RowProps): JSX.Element {
  const { record, field: fieldNamed } = usePage();
  const setDirection = useSetDirection(editor);
  const field = fieldNamed(`item ${editor.part.id} ${item.id}`);
  const most = editor.part.maxScore;
  const versions = editor.rubric.get(item.id) ?? [];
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
    field.draft(isChange(itemOf(fields)) ? editor.changeItem(itemOf(fields)) : undefined);
  };
  const save = (changed: RubricItem, removed?: true): void => {
    field.finish(editor.changeItem(changed, removed));
    const direction = editor.directionAfter(changed, removed);
    if (direction) setDirection(direction);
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
    const changed = itemOf(typed);
    if (isNew && changed.text !== "" && !editor.has(changed)) record(editor.toggle(changed));
    close();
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
      {versions.length > 0 && (
        <>
          <span class="quiet">
            {plural(applied.filter((id) => id === item.id).length, "student")}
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
              onClick={() => record(editor.changeItem(version, removed))}
            >
              {readable(
                `Keep ${by}'s: ${removed ? "removed" : `${version.text} ${signed(version.points)}`}`,
              )}
            </button>
          ))}
        </div>
      )}
      {!isValid && (
        <p class="bad">
          Write a number from −{most} to {most}.
        </p>
      )}
    </fieldset>
  );
}
