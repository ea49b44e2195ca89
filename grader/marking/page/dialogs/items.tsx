/** Makes and changes a part's items. A change reaches every student who has the item. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RubricItem } from "../../../model/results/marking.js";
import { plainTitle } from "../../../report/html/text.js";
import { plural } from "../../../support/words.js";
import { Dialog, KeyButton, useAnonymousField } from "../controls.js";
import { type PartEditor, readPoints } from "../state/part-editor.js";
import { usePage } from "../state/use-marking.js";
import { Counting, useSetDirection } from "../student/counting.js";
import { ItemVersions } from "../student/given-marks.js";

interface Props {
  editor: PartEditor;
  close(): void;
}

export function ItemsDialog({ editor, close }: Props): JSX.Element {
  const { marking, students } = usePage();
  const applied = students.map(({ grade }) =>
    marking.givenMarks(grade.student, editor.part).flatMap(({ mark }) => mark?.items ?? []),
  );
  const usersOf = (item: RubricItem): number => {
    const ids = editor.twinsOf(item).map(({ id }) => id);
    return applied.filter((own) => own.some(({ id }) => ids.includes(id))).length;
  };
  return (
    <Dialog title={`Items for ${plainTitle(editor.part.title)}`} close={close}>
      <p class="quiet">A change reaches everyone who has the item. Points below 0 are taken off.</p>
      <Counting editor={editor} />
      {editor.items.map((item) => (
        <ItemRow key={item.id} editor={editor} item={item} users={usersOf(item)} close={close} />
      ))}
      <ItemRow editor={editor} close={close} />
      <p class="quiet">
        <kbd>Shift Tab</kbd> goes to the items above. <kbd>Esc</kbd> drops what you are typing.
      </p>
    </Dialog>
  );
}

interface RowProps extends Props {
  /** With none, the row makes new ones. */
  item?: RubricItem;
  users?: number;
}

type Typed = Partial<Record<"text" | "points", string>>;

/** It is saved as it is left, unless by Escape. Points that cannot be read stay as they were, or start at 0. */
function ItemRow({ editor, item, users = 0, close }: RowProps): JSX.Element {
  const { record, field: fieldNamed } = usePage();
  const setDirection = useSetDirection(editor);
  const field = fieldNamed(`item ${editor.part.id} ${item?.id ?? "new"}`);
  const most = editor.part.maxScore;
  const first = useRef<HTMLInputElement>(null);
  const typed = useRef<Typed>({});
  const [, redraw] = useState({});
  const textField = useAnonymousField(typed.current.text ?? item?.text ?? "");
  const shownPoints = (): string =>
    typed.current.points ?? String(item?.points ?? (editor.start > 0 ? -1 : 1));
  const validPoints = (): number | undefined => {
    const points = readPoints(shownPoints());
    return points !== undefined && Math.abs(points) <= most ? points : undefined;
  };
  const changedItem = (): RubricItem | undefined => {
    const text = typed.current.text?.trim() || item?.text;
    const points = validPoints() ?? item?.points ?? 0;
    if (!text || (text === item?.text && points === item.points)) return undefined;
    return item ? { id: item.id, text, points } : editor.newItem(text, points);
  };
  const type = (fields: Typed): void => {
    typed.current = fields;
    const changed = changedItem();
    field.draft(changed && editor.changeItem(changed));
    redraw({});
  };
  const save = (changed = changedItem(), removed?: true): RubricItem | undefined => {
    if (!changed) return undefined;
    field.finish(editor.changeItem(changed, removed));
    const direction = editor.directionAfter(changed, removed);
    if (direction) setDirection(direction);
    type({});
    return changed;
  };
  const saveAndClose = (): void => {
    if (validPoints() === undefined) return;
    const saved = save();
    if (saved && !item && !editor.has(saved)) record(editor.toggle(saved));
    close();
  };
  const latestSave = useRef(save);
  latestSave.current = save;
  const isNew = item === undefined;
  useLayoutEffect(() => {
    // After the dialog has opened, which moves the focus itself.
    if (isNew) queueMicrotask(() => first.current?.focus());
    return () => void latestSave.current();
  }, [isNew]);
  const onFocusOut = ({ relatedTarget, currentTarget }: FocusEvent): void => {
    const isWithin = (currentTarget as Element).contains(relatedTarget as Element | null);
    if (item && !isWithin && validPoints() !== undefined) save();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape") type({});
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    saveAndClose();
  };
  return (
    <fieldset class="item-row" onFocusOut={onFocusOut}>
      <input
        ref={first}
        aria-label={item ? "Text" : "New item"}
        placeholder="A new item"
        {...textField}
        onInput={({ currentTarget }) => type({ ...typed.current, text: currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      <input
        aria-label={item ? `Points of ${item.text}` : "Its points"}
        aria-invalid={validPoints() === undefined}
        class="number"
        value={shownPoints()}
        onInput={({ currentTarget }) => type({ ...typed.current, points: currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      {item ? (
        <span class="buttons">
          <span class="quiet">{plural(users, "student")}</span>
          {editor.rubric.has(item.id) && (
            <button type="button" onClick={() => save(item, true)}>
              Remove
            </button>
          )}
        </span>
      ) : (
        <span class="buttons">
          <button
            type="button"
            onClick={() => {
              if (validPoints() !== undefined) save();
              first.current?.focus();
            }}
          >
            Add
          </button>
          <KeyButton press="Enter" onClick={saveAndClose}>
            Add and apply
          </KeyButton>
        </span>
      )}
      {item && <ItemVersions editor={editor} item={item} />}
      {validPoints() === undefined && (
        <p class="bad">
          Write a number from −{most} to {most}.
        </p>
      )}
    </fieldset>
  );
}
