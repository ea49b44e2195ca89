/** Showing and writing one student's comments. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Anchor, EntryOf } from "../../../model/results/marking.js";
import { RemarkNote } from "../../../report/html/notes.js";
import type { MarkerRemark } from "../../../score/marking/marked.js";
import { readable } from "../../../support/characters.js";
import { type NewEntry, usePage } from "../state/use-marking.js";

/** A comment that is being written. */
interface CommentDraft {
  student: string;
  comment: string;
  anchor?: Anchor;
  /** The version that it changes. */
  of?: EntryOf<"comment">;
}

interface Comments {
  writing?: CommentDraft;
  begin(anchor?: Anchor): void;
  change(remark: MarkerRemark): void;
  /** The remark, or its editor while it is being changed. */
  show(remark: MarkerRemark): JSX.Element;
  editor?: JSX.Element;
}

export function useComments(student: string): Comments {
  const { record } = usePage();
  const [writing, setWriting] = useState<CommentDraft>();
  const draftOf = ({ entry }: MarkerRemark): CommentDraft => ({ ...entry, of: entry });
  const change = (remark: MarkerRemark): void => setWriting(draftOf(remark));
  const close = (): void => setWriting(undefined);
  const editor = writing && <Editor key={writing.comment} draft={writing} close={close} />;
  return {
    writing,
    editor,
    change,
    begin: (anchor) => setWriting({ student, comment: crypto.randomUUID(), anchor }),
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
            <button type="button" onClick={() => record(entryOf(draftOf(remark), ""))}>
              Delete
            </button>
          </span>
        </RemarkNote>
      ),
  };
}

function entryOf({ student, comment, anchor, of }: CommentDraft, text: string): NewEntry {
  return { kind: "comment", student, comment, text, anchor, after: of && [of.id] };
}

/** However it comes to close, what it holds is saved. */
function Editor({ draft, close }: { draft: CommentDraft; close(): void }): JSX.Element {
  const field = usePage().field(`comment ${draft.comment}`);
  const original = draft.of?.text ?? "";
  const element = useRef<HTMLTextAreaElement>(null);
  const text = useRef(original);
  const finish = useRef(() => {});
  finish.current = () =>
    field.finish(text.current === original ? undefined : entryOf(draft, text.current));
  useLayoutEffect(() => {
    if (element.current) element.current.value = text.current;
    element.current?.focus();
    return () => finish.current();
  }, []);
  const onInput = (): void => {
    text.current = element.current?.value.trim() ?? "";
    field.draft(entryOf(draft, text.current));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const closes = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
    if (event.isComposing || !closes) return;
    event.preventDefault();
    close();
  };
  return (
    <div class="editor">
      <textarea
        ref={element}
        aria-label="Comment"
        rows={2}
        dir="auto"
        onInput={onInput}
        onKeyDown={onKeyDown}
      />
      <p class="quiet">
        <button type="button" onClick={close}>
          Save
        </button>{" "}
        <kbd>Enter</kbd> saves, <kbd>Shift Enter</kbd> starts a line
      </p>
    </div>
  );
}
