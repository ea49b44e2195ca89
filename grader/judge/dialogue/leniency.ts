/** What `ignore` takes out of a dialogue before it is compared. */

import {
  foldText,
  type Ignorable,
  type Line,
  printedIn,
  type SeenLine,
} from "../../model/running/dialogue.js";
import type { Expected } from "../../model/values/expected.js";
import { textValue } from "../../model/values/value.js";
import { matches } from "../value.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: it starts a terminal's controls
const COLOUR = /\x1b\[[\d;:]*m/g;

/** Each line as it is compared and shown. Capitals and trailing spaces stay, for `foldText`. */
export function cleaned<Kind extends Line>(lines: Kind[], ignore: Ignorable[]): Kind[] {
  if (ignore.length === 0) return lines;
  return lines.map((line) => {
    const start = ignore.includes("prompts") ? (line as Partial<SeenLine>).promptLength : 0;
    const text = cleanedText(line.text.slice(start), ignore);
    const isClosed = ignore.includes("final-newline") && text !== "";
    return { ...line, text, open: isClosed ? undefined : line.open };
  });
}

/** Those of the cleaned lines that count. */
export function withoutBlanks<Kind extends Line>(lines: Kind[], ignore: Ignorable[]): Kind[] {
  const holdsMore = ({ typed, matcher }: Line): boolean => typed !== undefined || !!matcher;
  const kept = lines.filter(
    (line) =>
      holdsMore(line) ||
      (ignore.includes("blank-lines") ? line.text.trim() !== "" : !line.open || line.text !== ""),
  );
  if (!ignore.includes("outer-blank-lines")) return kept;
  const filled = (line: Line): boolean => foldText(line.text, ignore) !== "" || holdsMore(line);
  return kept.slice(Math.max(kept.findIndex(filled), 0), kept.findLastIndex(filled) + 1);
}

/** Whether cleaned lines meet a matcher. With `isBreakOptional`, it need not mention their last break. */
export function linesMatch(
  matcher: Expected,
  lines: Line[],
  ignore: Ignorable[],
  isBreakOptional: boolean,
): boolean {
  if (matcher.kind === "any") return true;
  const text = printedIn(lines.map((line) => ({ ...line, text: foldText(line.text, ignore) })));
  const wanted = folded(matcher, ignore);
  const texts = isBreakOptional ? [text, text.replace(/\n$/, "")] : [text];
  return texts.some((each) => matches(wanted, textValue(each)));
}

function folded(matcher: Expected, ignore: Ignorable[]): Expected {
  const fold = (text: string): string => {
    const lines = text.split("\n").map((line) => foldText(cleanedText(line, ignore), ignore));
    return ignore.includes("blank-lines")
      ? lines.join("\n").replace(/\n\s*\n/g, "\n")
      : lines.join("\n");
  };
  switch (matcher.kind) {
    case "string":
      return textValue(fold(matcher.text));
    case "contains":
      return { ...matcher, pieces: matcher.pieces.map(fold) };
    case "oneOf":
      return { ...matcher, items: matcher.items.map((item) => folded(item, ignore)) };
    case "regex":
      return ignore.includes("letter-case")
        ? { ...matcher, source: `(?i)${matcher.source}` }
        : matcher;
    default:
      return matcher;
  }
}

function cleanedText(text: string, ignore: Ignorable[]): string {
  const plain = ignore.includes("colour") ? text.replace(COLOUR, "") : text;
  return ignore.includes("leading-spaces") ? plain.replace(/^[ \t]+/, "") : plain;
}
