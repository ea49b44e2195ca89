/** Every key of the marking screen. The help is made from this table. */

import { useLayoutEffect, useRef } from "preact/hooks";

/** In the order of the items. The capitals that are free follow the digits. */
export const ITEM_KEYS = [..."123456789ABCDEFGHILMNOPQRSTVWXYZ"];

export const KEYS = {
  Students: {
    nextUnmarked: { keys: ["n"], help: "Next student to mark" },
    previous: { keys: ["ArrowLeft", "h"], help: "Previous student" },
    next: { keys: ["ArrowRight", "l"], help: "Next student" },
    find: { keys: ["/"], help: "Find a student" },
    hideNames: { keys: ["a"], help: "Hide or show names" },
    mistakes: { keys: ["m"], help: "Answer a mistake for everyone" },
    share: { keys: ["w"], help: "Share the class out" },
    similar: { keys: ["g"], help: "Similar pairs" },
  },
  Reading: {
    down: { keys: ["ArrowDown", "j"], help: "Line down" },
    up: { keys: ["ArrowUp", "k"], help: "Line up" },
    extendDown: { keys: ["J"], help: "Select downwards" },
    extendUp: { keys: ["K"], help: "Select upwards" },
    pageDown: { keys: ["PageDown", " "], help: "Twenty lines down" },
    pageUp: { keys: ["PageUp", "b"], help: "Twenty lines up" },
    nextNote: { keys: ["."], help: "Next finding or comment" },
    dialogue: { keys: ["d"], help: "Findings and dialogues" },
    fix: { keys: ["f"], help: "The fix" },
  },
  Marking: {
    item: { keys: ITEM_KEYS.slice(0, 9), help: "Apply an item, or take it off" },
    laterItem: { keys: ITEM_KEYS.slice(9), help: "Later items, with Shift" },
    noItem: { keys: ["0"], help: "No item applies" },
    points: { keys: ["p"], help: "Type the points" },
    items: { keys: ["i"], help: "Add or change items" },
    nextPart: { keys: ["s"], help: "Next manual part" },
    comment: { keys: ["c"], help: "Comment on the selected lines" },
    editComment: { keys: ["e"], help: "Change the comment here" },
    overall: { keys: ["o"], help: "Comment on the whole work" },
    settle: { keys: ["y"], help: "Settle or confirm a mark" },
    undo: { keys: ["u"], help: "Undo" },
    redo: { keys: ["U"], help: "Redo" },
    help: { keys: ["?"], help: "These keys" },
  },
};

type Action = { [Group in keyof typeof KEYS]: keyof (typeof KEYS)[Group] }[keyof typeof KEYS];
type Handlers = Partial<Record<Action, (key: string) => unknown>>;

const SHIFTED: Record<string, string> = { ArrowDown: "J", ArrowUp: "K" };
const ACTIONS = new Map(
  Object.values(KEYS)
    .flatMap((group) => Object.entries(group))
    .flatMap(([action, { keys }]) => keys.map((key) => [key, action as Action] as const)),
);

/** The keys are off while the marker types, and while a comment or a dialog is open. */
export function useKeys(handlers: Handlers): void {
  const latest = useRef(handlers);
  latest.current = handlers;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const key = (event.shiftKey && SHIFTED[event.key]) || event.key;
      const action = ACTIONS.get(key);
      const handler = action && latest.current[action];
      // Caps Lock must not turn a command into a mark.
      if (action === "laterItem" && event.getModifierState("CapsLock")) return;
      if (!handler || event.defaultPrevented || isForSomethingElse(event)) return;
      event.preventDefault();
      handler(key);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

function isForSomethingElse({ ctrlKey, metaKey, altKey, key, target }: KeyboardEvent): boolean {
  const controls = ["textarea", "dialog", "input:not([type=checkbox])"];
  // Some keys of ours mean something to other controls too.
  if (key === " ") controls.push("input", "button", "select");
  else if (key.length > 1) controls.push("select");
  const isTyping = target instanceof Element && target.closest(controls.join()) !== null;
  const isBusy = document.querySelector("dialog[open]") !== null || openComment() !== null;
  return ctrlKey || metaKey || altKey || isTyping || isBusy;
}

export function openComment(): HTMLTextAreaElement | null {
  return document.querySelector(".editor textarea");
}
