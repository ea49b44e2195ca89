import { useLayoutEffect } from "preact/hooks";

/** The page's own keys, wherever the focus is. With no actions they do nothing, as under a dialog. */
export function useKeys(actions?: Record<"check" | "run", () => void>): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const { key, ctrlKey, metaKey, shiftKey } = event;
      // Out of habit. The browser's own would save this page, without the work.
      const isSave = key === "s" && !shiftKey;
      if (!(ctrlKey || metaKey) || !(key === "Enter" || isSave)) return;
      event.preventDefault();
      event.stopPropagation();
      actions?.[shiftKey ? "run" : "check"]();
    };
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, [actions]);
}
