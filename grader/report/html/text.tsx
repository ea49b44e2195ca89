/** Prose and people's writing on a page. Preact keeps each as text, whatever markup it holds. */

import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { readable, visibleLines } from "../../support/characters.js";

/** Blots students' names out: of what people wrote, or of what the grader's words quote. */
export type Anonymiser = Record<"writing" | "prose", (text: string) => string>;

/** The marking page gives one while names are hidden. */
export const AnonymiserContext = createContext<Anonymiser | undefined>(undefined);

/** The grader's words. Those between backticks are code. */
export function Prose({ text }: { text: string }): JSX.Element {
  const pieces = visibleLines(useContext(AnonymiserContext)?.prose(text) ?? text).split(
    /`([^`]*)`/,
  );
  return (
    <>
      {pieces.map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece))}
    </>
  );
}

/** What a person wrote. */
export function Writing({ text }: { text: string }): JSX.Element {
  return (
    <span class="writing" dir="auto">
      {readable(useContext(AnonymiserContext)?.writing(text) ?? text)}
    </span>
  );
}

/** Lines of a student's source. */
export function Quoted({ text }: { text: string }): JSX.Element {
  const shown = useContext(AnonymiserContext)?.writing(text) ?? text;
  return <pre>{visibleLines(shown.replaceAll("\t", "    "))}</pre>;
}

export function plainTitle(title: string): string {
  return readable(title.replaceAll("`", ""));
}
