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
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby="question" onClose={onClose}>
      <form
        method="dialog"
        onSubmit={({ currentTarget }) => confirm?.act(new FormData(currentTarget))}
      >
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
            <button type="submit" class="primary">
              {confirm.label}
            </button>
          )}
        </p>
      </form>
    </dialog>
  );
}
