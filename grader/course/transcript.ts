/** A transcript as text, with what is typed between << and >>. */

import { type Line, MAX_TYPED_BYTES } from "../model/running/dialogue.js";
import { byteLength } from "../support/content.js";

/** `line` and `column` count from 0. */
type Complain = (line: number, column: number, message: string) => void;

const VISIBLE_SPACE = "␣";
const TYPED = /^(.*?)<<((?:(?!<<).)*)>>$/s;

/** The inverse of `parseTranscript`. Nothing, where a text cannot say the same. */
export function transcriptText(lines: Line[]): string | undefined {
  const text = lines.map((line) => `${writeLine(line)}\n`).join("");
  let exact =
    !lines.some((line) => line.open || line.matcher) &&
    !/[\p{Cc}\p{Zl}\p{Zp}\uFEFF]/u.test(text.replace(/[\n\t]/g, ""));
  const reread = parseTranscript(text, () => {
    exact = false;
  });
  exact &&= lines.every(
    (line, index) => line.text === reread[index]?.text && line.typed === reread[index].typed,
  );
  return exact ? text : undefined;
}

export function parseTranscript(text: string, complain: Complain): Line[] {
  if (text === "") return [];
  return text
    .replace(/\n$/, "")
    .split("\n")
    .map((written, index) => {
      const kept = written.replace(/(?<![ \t])[ \t]+$/, "");
      if (kept !== written) {
        complain(
          index,
          kept.length,
          `This line ends in a space. Delete it, or write ${VISIBLE_SPACE} if it is printed.`,
        );
      }
      const [, prompt, typed] = TYPED.exec(kept) ?? [];
      if (prompt === undefined || typed === undefined) {
        const stray = kept.search(/<<[^<>]*>>|<<[^<>\s]+>?$/);
        if (stray >= 0) {
          complain(
            index,
            stray,
            "Typed text is written <<text>> and ends its line. If this is output, use out: and in:.",
          );
        }
        return { text: kept.replaceAll(VISIBLE_SPACE, " ") };
      }
      checkTyped(typed, (message) => complain(index, prompt.length, message));
      return {
        text: prompt.replaceAll(VISIBLE_SPACE, " "),
        typed: typed.replaceAll(VISIBLE_SPACE, " "),
      };
    });
}

export function checkTyped(typed: string, complain: (message: string) => void): void {
  if (byteLength(typed) > MAX_TYPED_BYTES)
    complain(`A typed line holds at most ${MAX_TYPED_BYTES} bytes.`);
  if (/\p{Cc}/u.test(typed))
    complain("Typed text cannot hold a tab, a line break or another control character.");
}

function writeLine({ text, typed }: Line): string {
  if (typed !== undefined) return `${text}<<${typed}>>`;
  return text.replace(/(?<! ) +$/, (spaces) => VISIBLE_SPACE.repeat(spaces.length));
}
