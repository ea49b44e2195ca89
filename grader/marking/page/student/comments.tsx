/** Showing and writing one student's comments. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Anchor, EntryOf } from "../../../model/results/marking.js";
import { RemarkNote } from "../../../report/html/notes.js";
import type { MarkerRemark } from "../../../score/marking/marked.js";
import { readable } from "../../../support/characters.js";
import { CommentBox } from "../comment-box.js";
import { KeyButton } from "../controls.js";
import { openComment } from "../keys.js";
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
  const { record, openMistake } = usePage();
  const [writing, setWriting] = useState<CommentDraft>();
  const change = ({ entry }: MarkerRemark): void =>
    entry.kind === "answer" ? openMistake(entry.mistake) : setWriting({ ...entry, of: entry });
  const close = (): void => setWriting(undefined);
  const editor = writing && <Editor key={writing.comment} draft={writing} close={close} />;
  const show = (remark: MarkerRemark): JSX.Element => {
    const { entry } = remark;
    if (editor && writing.of?.id === entry.id) return editor;
    return (
      <RemarkNote key={entry.id} remark={remark}>
        <span class="byline quiet">
          {readable(entry.by)}
          <button type="button" onClick={() => change(remark)}>
            {entry.kind === "answer" ? "Change for everyone" : "Change"}
          </button>
          {entry.kind === "comment" && (
            <button type="button" onClick={() => record(entryOf({ ...entry, of: entry }, ""))}>
              Delete
            </button>
          )}
        </span>
      </RemarkNote>
    );
  };
  return {
    writing,
    editor,
    change,
    show,
    begin: (anchor) => setWriting({ student, comment: crypto.randomUUID(), anchor }),
  };
}

function entryOf({ student, comment, anchor, of }: CommentDraft, text: string): NewEntry {
  return { kind: "comment", student, comment, text, anchor, after: of && [of.id] };
}

/** Unless it is cancelled, what it holds is saved however it comes to close. */
function Editor({ draft, close }: { draft: CommentDraft; close(): void }): JSX.Element {
  const field = usePage().field(`comment ${draft.comment}`);
  const original = draft.of?.text ?? "";
  const text = useRef(original);
  const [shown, setShown] = useState(original);
  const change = (): NewEntry | undefined =>
    text.current === original ? undefined : entryOf(draft, text.current);
  const cancel = (): void => {
    text.current = original;
    close();
  };
  const latest = useRef({ finish: () => {}, cancel });
  latest.current = { finish: () => field.finish(change()), cancel };
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => takeKey(event, latest.current.cancel);
    addEventListener("keydown", listener);
    return () => {
      removeEventListener("keydown", listener);
      latest.current.finish();
    };
  }, []);
  const onText = (typed: string): void => {
    setShown(typed);
    text.current = typed.trim();
    field.draft(change());
  };
  return (
    <div class="editor">
      <CommentBox label="Comment" text={shown} takesFocus onText={onText} onEnter={close}>
        <p class="quiet">
          <KeyButton press="Enter" onClick={close}>
            Save
          </KeyButton>
          <KeyButton press="Esc" onClick={cancel}>
            Cancel
          </KeyButton>
          <kbd>Shift Enter</kbd> starts a line
        </p>
      </CommentBox>
    </div>
  );
}

/** After a click elsewhere, what is typed still belongs to the open comment. */
function takeKey(event: KeyboardEvent, cancel: () => void): void {
  const { key, ctrlKey, metaKey, isComposing } = event;
  const target = event.target as Element;
  if (isComposing || target.closest?.("input:not([type=checkbox]), dialog")) return;
  if (key === "Escape") cancel();
  const isWriting = key.length === 1 || key === "Backspace" || key === "Dead";
  if (isWriting && !ctrlKey && !metaKey && !(key === " " && target.closest?.("button")))
    openComment()?.focus();
}
