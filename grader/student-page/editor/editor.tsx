import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { getOrInsert } from "../../support/collections.js";
import { extensionsFor } from "./extensions.js";
import { type Mark, showMarks } from "./finding-marks.js";

interface Props {
  /** Each has a history of its own, which is kept while another is shown. */
  document: string;
  path: string;
  text: string;
  /** Without it, the file can only be read. */
  onChange?(text: string): void;
  /** They are shown once for each list, if the text is still `checked`. */
  marks?: { list: Mark[]; checked?: string };
  /** The cursor goes there, once for each object. */
  jump?: { line: number };
}

export function Editor({ document: key, path, text, onChange, marks, jump }: Props): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const states = useMemo(() => new Map<string, EditorState>(), []);
  const latest = useRef({ key, onChange });
  const view = useMemo(
    () =>
      new EditorView({
        dispatchTransactions(transactions, self) {
          self.update(transactions);
          states.set(latest.current.key, self.state);
          const isTyped = transactions.some((it) => it.docChanged && !it.isUserEvent("outside"));
          if (isTyped) latest.current.onChange?.(self.state.doc.toString());
        },
      }),
    [states],
  );

  useLayoutEffect(() => {
    parent.current?.append(view.dom);
    return () => view.destroy();
  }, [view]);

  useLayoutEffect(() => {
    latest.current = { key, onChange };
    const create = (): EditorState =>
      EditorState.create({ doc: text, extensions: extensionsFor(path, !onChange) });
    const state = getOrInsert(states, key, create);
    if (view.state !== state) view.setState(state);
    // Another tab has changed it, or the work was replaced. Undo brings the old text back.
    if (!state.doc.eq(state.toText(text)))
      view.dispatch({
        changes: { from: 0, to: state.doc.length, insert: text },
        userEvent: "outside",
      });
  });

  useLayoutEffect(() => {
    const { doc } = view.state;
    const fits = marks?.checked !== undefined && doc.eq(view.state.toText(marks.checked));
    view.dispatch({ effects: showMarks.of(fits ? marks.list : []) });
  }, [view, key, marks]);

  useLayoutEffect(() => {
    if (!jump) return;
    const line = view.state.doc.line(Math.min(jump.line, view.state.doc.lines));
    const anchor = line.from + Math.max(line.text.search(/\S/), 0);
    view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    view.focus();
  }, [view, jump]);

  return <div class="editor" ref={parent} />;
}
