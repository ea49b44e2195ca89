import type { ComponentChildren, JSX } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { AnonymiserContext, Prose } from "../../report/html/text.js";
import { usePage } from "./state/use-marking.js";

interface ButtonProps {
  press: string;
  onClick(): unknown;
  children: ComponentChildren;
}

/** A button that shows the key which does the same. */
export function KeyButton({ press, onClick, children }: ButtonProps): JSX.Element {
  return (
    <button type="button" class="keyed" aria-keyshortcuts={press} onClick={() => onClick()}>
      {children} <kbd>{press}</kbd>
    </button>
  );
}

interface DialogProps {
  title: string;
  close(): void;
  /** The key that opened it, which closes it too. */
  press?: string;
  size?: "wide" | "full";
  onKey?(key: string): void;
  children: ComponentChildren;
}

export function Dialog({ title, close, press, size, onKey, children }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  const onKeyDown = (event: KeyboardEvent): void => {
    const isTyping = (event.target as Element).matches("input:not([type=checkbox]), textarea");
    if (!isTyping) onKey?.(event.key);
    if (event.key !== "Escape" && (isTyping || event.key !== press)) return;
    event.preventDefault();
    close();
  };
  return (
    <dialog ref={element} class={size} aria-label={title} onClose={close} onKeyDown={onKeyDown}>
      <div class="dialog-body" tabIndex={-1}>
        <div class="dialog-top">
          <h2>{title}</h2>
          <KeyButton press="Esc" onClick={close}>
            Close
          </KeyButton>
        </div>
        {children}
      </div>
    </dialog>
  );
}

/** What is in it is shown as `student`'s, whose own name is looked for harder. */
export function Anonymous({
  student,
  children,
}: {
  student?: string;
  children: ComponentChildren;
}): JSX.Element {
  const { names } = usePage();
  const anonymiser = useMemo(() => names?.anonymiser(student), [names, student]);
  return <AnonymiserContext.Provider value={anonymiser}>{children}</AnonymiserContext.Provider>;
}

/** A warning of ours, which may name students and their files. */
export function Caveat({ text }: { text: string }): JSX.Element {
  return (
    <p class="caveat">
      <Prose text={usePage().names?.withoutLogins(text) ?? text} />
    </p>
  );
}

/** For a list in a dialog, whose chosen row stays in sight. */
export function Choice({
  isChosen,
  choose,
  children,
}: {
  isChosen: boolean;
  choose(): void;
  children: ComponentChildren;
}): JSX.Element {
  const element = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isChosen) element.current?.scrollIntoView({ block: "nearest" });
  }, [isChosen]);
  return (
    <li>
      <button ref={element} type="button" aria-pressed={isChosen} onClick={choose}>
        {children}
      </button>
    </li>
  );
}

/** For a field whose text may hold a hidden name, which shows only while it is being edited. */
export function useAnonymousField(text: string): {
  value: string;
  onFocus(): void;
  onBlur(): void;
} {
  const anonymiser = useContext(AnonymiserContext);
  const [isFocused, setFocused] = useState(false);
  return {
    value: isFocused ? text : (anonymiser?.writing(text) ?? text),
    onFocus: () => setFocused(true),
    onBlur: () => setFocused(false),
  };
}
