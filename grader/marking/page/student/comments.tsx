/** Showing and writing one student's comments. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Anchor, EntryOf } from "../../../model/results/marking.js";
import { RemarkNote } from "../../../report/html/notes.js";
import type { MarkerRemark } from "../../../score/marking/marked.js";
import { readable } from "../../../support/characters.js";
import type { Field, MarkingState, NewEntry } from "../state/use-marking.js";

/** A comment that is being written. */
export interface CommentDraft {
  comment: string;
  anchor?: Anchor;
  /** The version that it changes. */
  of?: EntryOf<"comment">;
}

export interface Comments {
  writing?: CommentDraft;
  begin(anchor?: Anchor): void;
  change(remark: MarkerRemark): void;
  /** The remark, or its editor while it is being changed. */
  show(remark: MarkerRemark): JSX.Element;
  editor?: JSX.Element;
}

export function useComments({ record, field }: MarkingState, student: string): Comments {
  const [writing, setDraft] = useState<CommentDraft>();
  const entryOf = ({ comment, anchor, of }: CommentDraft, text: string): NewEntry => ({
    kind: "comment",
    student,
    comment,
    text,
    anchor,
    after: of && [of.id],
  });
  const writingOf = ({ entry }: MarkerRemark): CommentDraft => ({
    comment: entry.comment,
    anchor: entry.anchor,
    of: entry,
  });
  const change = (remark: MarkerRemark): void => setDraft(writingOf(remark));
  const editor = writing && (
    <Editor
      key={writing.comment}
      original={writing.of?.text ?? ""}
      close={() => setDraft(undefined)}
      field={field(`comment ${writing.comment}`)}
      entryOf={(text) => entryOf(writing, text)}
    />
  );
  return {
    ...{ writing, editor, change },
    begin: (anchor) => setDraft({ comment: crypto.randomUUID(), anchor }),
    show: (remark) =>
      editor && writing.of?.id === remark.entry.id ? (
        editor
      ) : (
        <RemarkNote key={remark.entry.id} remark={remark}>
          <span class="byline quiet">
            {readable(remark.entry.by)}
            <button type="button" onClick={() => change(remark)}>
              Change
            </button>
            <button type="button" onClick={() => record(entryOf(writingOf(remark), ""))}>
              Delete
            </button>
          </span>
        </RemarkNote>
      ),
  };
}

interface EditorProps {
  original: string;
  field: Field;
  entryOf(text: string): NewEntry;
  close(): void;
}

/** However it comes to close, what it holds is saved. */
function Editor(props: EditorProps): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const latest = useRef({ props, text: props.original });
  latest.current.props = props;
  useLayoutEffect(() => {
    const { current } = latest;
    if (field.current) field.current.value = current.text;
    field.current?.focus();
    return () => {
      const { text, props: last } = current;
      last.field.finish(text === last.original ? undefined : last.entryOf(text));
    };
  }, []);
  const onInput = (): void => {
    latest.current.text = field.current?.value.trim() ?? "";
    props.field.draft(props.entryOf(latest.current.text));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (
      event.isComposing ||
      !(event.key === "Escape" || (event.key === "Enter" && !event.shiftKey))
    )
      return;
    event.preventDefault();
    props.close();
  };
  return (
    <div class="editor">
      <textarea
        ref={field}
        aria-label="Comment"
        rows={2}
        dir="auto"
        onInput={onInput}
        onKeyDown={onKeyDown}
      />
      <p class="quiet">
        <button type="button" onClick={props.close}>
          Save
        </button>{" "}
        <kbd>Enter</kbd> saves, <kbd>Shift Enter</kbd> starts a line
      </p>
    </div>
  );
}
