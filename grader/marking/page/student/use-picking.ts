/** Selecting lines with the mouse: a click, a drag, or a click with Shift. A double click comments. */

import { useRef } from "preact/hooks";
import type { Place } from "../../../model/source/place.js";

type Handlers = Record<
  "onMouseDown" | "onMouseOver" | "onDblClick",
  (event: MouseEvent) => unknown
>;

/** Gives the handlers for the element around one file's source. */
export function usePicking(
  moveTo: (place: Place, extend?: boolean) => void,
  comment: () => void,
): (file: string) => Handlers {
  const isDragging = useRef(false);
  const lineAt = ({ target }: MouseEvent): number =>
    Number((target as Element).closest(".note, .editor, button, li")?.getAttribute("data-line"));
  return (file) => ({
    onMouseDown: (event) => {
      const line = lineAt(event);
      if (!line || event.button !== 0) return;
      isDragging.current = true;
      addEventListener("mouseup", () => (isDragging.current = false), { once: true });
      moveTo({ file, line }, event.shiftKey);
    },
    onMouseOver: (event) => {
      const line = lineAt(event);
      if (line && isDragging.current) moveTo({ file, line }, true);
    },
    onDblClick: (event) => lineAt(event) && comment(),
  });
}
