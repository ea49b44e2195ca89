import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface Question {
  title: string;
  body: ComponentChildren;
  /** Without it, there is only something to read. */
  confirm?: { label: string; act(answers: FormData): void };
  /** A way to keep what is about to be replaced. */
  onDownload?(): void;
}

/** Escape and Cancel change nothing. */
export function Dialog({
  question,
  onClose,
}: {
  question: Question;
  onClose(): void;
}): JSX.Element {
  const { title, body, confirm, onDownload } = question;
  const dialog = useRef<HTMLDialogElement>(null);
  const form = useRef<HTMLFormElement>(null);
  // Only once it has closed can the action move the focus.
  const onClosed = (): void => {
    if (dialog.current?.returnValue) confirm?.act(new FormData(form.current ?? undefined));
    onClose();
  };
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby="question" onClose={onClosed}>
      <form ref={form} method="dialog">
        <h2 id="question">{title}</h2>
        {body}
        <p class="buttons">
          <button type="button" onClick={() => dialog.current?.close()}>
            {confirm ? "Cancel" : "Close"}
          </button>
          {onDownload && (
            <button type="button" onClick={onDownload}>
              Download my work first
            </button>
          )}
          {confirm && (
            <button type="submit" value="confirmed" class="primary">
              {confirm.label}
            </button>
          )}
        </p>
      </form>
    </dialog>
  );
}
