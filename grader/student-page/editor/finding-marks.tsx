/** Each finding under its line in the editor. It moves with the line, and goes once that is edited. */

import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { render } from "preact";
import type { Finding } from "../../model/results/finding.js";
import { FindingNote } from "../../report/html/notes.js";

export interface Mark {
  finding: Finding;
  number: number;
  open(): void;
}

export const showMarks = StateEffect.define<Mark[]>();

const FLAGGED = Decoration.line({ class: "flagged" });

class Note extends WidgetType {
  constructor(private readonly mark: Mark) {
    super();
  }

  toDOM(): HTMLElement {
    const { finding, number, open } = this.mark;
    const element = document.createElement("div");
    render(
      <button type="button" class="line-note" tabIndex={-1} onClick={open}>
        <FindingNote finding={finding} number={number} />
      </button>,
      element,
    );
    return element;
  }
}

export const findingMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, startState, newDoc }) {
    const shown = effects.findLast((effect) => effect.is(showMarks));
    if (shown) return decorationsFor(shown.value, newDoc);
    const isUntouched = (at: number): boolean => {
      const { from, to } = startState.doc.lineAt(at);
      return !changes.touchesRange(from, to);
    };
    return marks.update({ filter: isUntouched }).map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function decorationsFor(marks: Mark[], text: Text): DecorationSet {
  const ranges = marks.flatMap((mark) => {
    const { from, to } = text.line(Math.min(mark.finding.line ?? 1, text.lines));
    const note = Decoration.widget({ widget: new Note(mark), block: true, side: 1 });
    return [FLAGGED.range(from), note.range(to)];
  });
  return Decoration.set(ranges, true);
}
