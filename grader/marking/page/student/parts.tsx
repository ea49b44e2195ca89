/** The manual parts of one student's work. The number keys go to the one that is active. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { signed } from "../../../model/results/points.js";
import { plainTitle, Writing } from "../../../report/html/text.js";
import { KeyButton } from "../controls.js";
import { ItemsDialog } from "../dialogs/items.js";
import { ITEM_KEYS, useKeys } from "../keys.js";
import { PartEditor } from "../state/part-editor.js";
import type { Student } from "../state/roster.js";
import { usePage } from "../state/use-marking.js";
import { Counting } from "./counting.js";
import { GivenMarks } from "./given-marks.js";
import { Score } from "./score.js";

export function Parts({ student }: { student: Student }): JSX.Element {
  const page = usePage();
  const { record, say } = page;
  const editors = student.grade.parts
    .filter(({ kind }) => kind === "manual")
    .map((part) => new PartEditor(page, student, part));
  const unmarked = editors.findIndex(({ part }) => part.score === null);
  const [chosen, choose] = useState(Math.max(unmarked, 0));
  const [isEditing, setEditing] = useState(false);
  const active = editors[chosen];
  const editItems = (index: number): void => {
    choose(index);
    setEditing(true);
  };
  const focus = (selector: string): HTMLElement | null => {
    const element = document.querySelector<HTMLElement>(selector);
    element?.focus();
    return element;
  };
  const toggle = (key: string): void => {
    const item = active?.items[ITEM_KEYS.indexOf(key)];
    if (active && item) record(active.toggle(item));
    else say(`There is no item ${key}. Press i to make one.`);
  };
  useKeys({
    item: toggle,
    laterItem: toggle,
    noItem: () => active && record(active.noItem()),
    points: () => (focus(".part.active .score input") as HTMLInputElement | null)?.select(),
    items: () => editItems(chosen),
    nextPart: () => choose((chosen + 1) % Math.max(editors.length, 1)),
    settle: () =>
      (active?.isDirectionDisputed && focus(".part.active .counting button")) ||
      focus(".settle:not(.counting) button") ||
      say("There is nothing to settle here."),
  });
  if (editors.length === 0)
    return <p class="quiet">This assignment has no part to mark by hand.</p>;
  return (
    <>
      {editors.map((editor, index) => (
        <section
          key={editor.part.id}
          class={index === chosen ? "part active" : "part"}
          aria-label={plainTitle(editor.part.title)}
          onFocusIn={() => choose(index)}
        >
          <div class="part-top">
            <h3>
              {plainTitle(editor.part.title)} {index !== chosen && <kbd>s</kbd>}
            </h3>
            <Score editor={editor} studentKey={student.key} />
          </div>
          <Counting editor={editor} />
          <Items editor={editor} />
          <KeyButton press="i" onClick={() => editItems(index)}>
            Add or change items
          </KeyButton>
          <GivenMarks editor={editor} />
        </section>
      ))}
      {isEditing && active && <ItemsDialog editor={active} close={() => setEditing(false)} />}
    </>
  );
}

function Items({ editor }: { editor: PartEditor }): JSX.Element {
  const { record } = usePage();
  const { start } = editor;
  const isPlain = editor.mark?.items.length === 0 && editor.mark.start === start;
  return (
    <div class="items">
      {editor.items.map((item, index) => (
        <button
          key={item.id}
          type="button"
          aria-pressed={editor.has(item)}
          onClick={() => record(editor.toggle(item))}
        >
          <kbd>{ITEM_KEYS[index] ?? "·"}</kbd>
          <Writing text={item.text} />
          <span class="number">{signed(item.points)}</span>
        </button>
      ))}
      <button type="button" aria-pressed={isPlain} onClick={() => record(editor.noItem())}>
        <kbd>0</kbd>
        <span>{start > 0 ? "Nothing to take off" : "None of these"}</span>
        <span class="number">{start}</span>
      </button>
    </div>
  );
}
