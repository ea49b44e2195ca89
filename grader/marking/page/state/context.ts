import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Student } from "./roster.js";
import type { MarkingState } from "./use-marking.js";

/** What every part of the page may use. */
interface Page extends MarkingState {
  students: Student[];
  hideNames: boolean;
  /** Shows a notice, which soon fades. */
  say(text: string): void;
}

export const PageContext = createContext({} as Page);

export function usePage(): Page {
  return useContext(PageContext);
}
