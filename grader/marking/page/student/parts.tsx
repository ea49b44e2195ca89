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
import { type NewEntry, usePage } from "../state/use-marking.js";
import { Counting } from "./counting.js";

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
  useKeys({
    item: (key) => {
      const item = active?.items[Number(key) - 1];
      return active && item
        ? record(active.toggle(item))
        : say(`There is no item ${key}. Press i to make one.`);
    },
    noItem: () => active && record(active.noItem()),
    points: () => (focus(".part.active .score input") as HTMLInputElement | null)?.select(),
    items: () => editItems(chosen),
    nextPart: () => choose((chosen + 1) % Math.max(editors.length, 1)),
    settle: () =>
      focus(active?.isDirectionDisputed ? ".part.active .counting button" : ".given-mark button") ??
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
          <GivenMarks editor={editor} />
          <Items editor={editor} />
          <KeyButton press="i" onClick={() => editItems(index)}>
            Add or change items
          </KeyButton>
        </section>
      ))}
      {isEditing && active && <ItemsDialog editor={active} close={() => setEditing(false)} />}
    </>
  );
}

function Score({ editor, studentKey }: { editor: PartEditor; studentKey: string }): JSX.Element {
  const { say, field: fieldNamed } = usePage();
  const field = fieldNamed(`points ${studentKey} ${editor.part.id}`);
  const { score, maxScore, title } = editor.part;
  const [typed, setTyped] = useState<string>();
  const entryFor = (text: string): NewEntry | undefined => {
    const points = readPoints(text) ?? -1;
    if (text.trim() === "") return editor.withdraw();
    return points >= 0 && points <= maxScore ? editor.setPoints(points) : undefined;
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
          <kbd>{index < 9 ? index + 1 : "·"}</kbd>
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

/** Who marked it. Where marks disagree, or the work has changed, each mark with a button to keep it. */
function GivenMarks({ editor }: { editor: PartEditor }): JSX.Element | null {
  const { record } = usePage();
  const { part, givenMarks } = editor;
  if (!part.disputed && !part.markedEarlier)
    return givenMarks.length > 0 ? (
      <p class="quiet by">By {readable(givenMarks.map(({ by }) => by).join(" and "))}</p>
    ) : null;
  const hasItemInDispute = givenMarks.some(({ points }) => points.length > 1);
  const isOutOfAnother = givenMarks.some(({ outOf }) => outOf !== part.maxScore);
  const trouble = hasItemInDispute
    ? editor.isDirectionDisputed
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
            onClick={() => record(editor.keep(given))}
          >
            Keep
          </button>
        </div>
      ))}
    </div>
  );
}
