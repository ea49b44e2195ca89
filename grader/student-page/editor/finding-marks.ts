/**
 * Each finding under its line in the editor. It moves with the line, and goes once that is edited.
 * The style sheet draws it: with a widget there, typing over a selection could lose the line's break.
 */

import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Finding } from "../../model/results/finding.js";
import { visibleLines } from "../../support/characters.js";
import { groupBy } from "../../support/collections.js";

export interface Mark {
  finding: Finding;
  number: number;
  open(): void;
}

export const showMarks = StateEffect.define<Mark[]>();

const marked = StateField.define<DecorationSet>({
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

export const findingMarks: Extension = [
  marked,
  EditorView.domEventHandlers({
    click({ target, clientY }, view) {
      const { from, to } = view.state.doc.lineAt(view.posAtDOM(target as Node));
      // A click below the line's own text is on its note.
      if (clientY > (view.coordsAtPos(to)?.bottom ?? clientY))
        view.state.field(marked).between(from, from, (_from, _to, { spec }) => spec.open());
    },
  }),
];

function decorationsFor(marks: Mark[], text: Text): DecorationSet {
  const byLine = groupBy(marks, ({ finding }) => Math.min(finding.line ?? 1, text.lines));
  const ranges = [...byLine].map(([line, own]) => {
    const notes = own.map(
      ({ number, finding }) => `${number}. ${visibleLines(finding.message).replaceAll("`", "")}`,
    );
    const attributes = { class: "flagged", "data-note": notes.join("\n") };
    return Decoration.line({ attributes, open: own[0].open }).range(text.line(line).from);
  });
  return Decoration.set(ranges, true);
}
