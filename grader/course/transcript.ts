import { type Line, MAX_TYPED_BYTES, NO_MORE_INPUT } from "../model/running/dialogue.js";
import { byteLength } from "../support/content.js";
import type { Turn } from "./read/fixture-schema.js";

/** `index` counts the lines of a text transcript, or the steps of a list, from 0. */
type Complain = (index: number, column: number, message: string) => void;

const VISIBLE_SPACE = "␣";
const TYPED = /^(.*?)<<((?:(?!<<).)*)>>$/s;

export function parseTranscript(written: string | Turn[], complain: Complain): Line[] {
  return typeof written === "string" ? parseText(written, complain) : parseSteps(written, complain);
}

/** The inverse of `parseTranscript`: text where that says the same, and a list where it cannot. */
export function writeTranscript(lines: Line[]): string | Turn[] {
  const text = lines.map((line) => `${writeLine(line)}\n`).join("");
  let exact =
    !lines.some((line) => line.open) &&
    !/[\p{Cc}\p{Zl}\p{Zp}\uFEFF]/u.test(text.replace(/[\n\t]/g, ""));
  const reread = parseText(text, () => {
    exact = false;
  });
  exact &&= lines.every(
    (line, index) => line.text === reread[index]?.text && line.typed === reread[index].typed,
  );
  return exact ? text : lines.flatMap(writeSteps);
}

function parseText(text: string, complain: Complain): Line[] {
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

function parseSteps(steps: Turn[], complain: Complain): Line[] {
  const lines: Line[] = [];
  let pending = "";
  steps.forEach((written, index) => {
    if (Object.keys(written).length !== 1)
      complain(index, 0, "Each step has either out: or in:, or else eof: true.");
    const step = written.eof ? { ...written, in: NO_MORE_INPUT } : written;
    const pieces = (pending + (step.out ?? "")).split("\n");
    pending = pieces.pop() ?? "";
    lines.push(...pieces.map((text) => ({ text })));
    if (step.in === undefined) return;
    checkTyped(step.in, (message) => complain(index, 0, message));
    lines.push({ text: pending, typed: step.in });
    pending = "";
  });
  return pending === "" ? lines : [...lines, { text: pending, open: true }];
}

function checkTyped(typed: string, complain: (message: string) => void): void {
  if (byteLength(typed) > MAX_TYPED_BYTES)
    complain(`A typed line holds at most ${MAX_TYPED_BYTES} bytes.`);
  if (/\p{Cc}/u.test(typed))
    complain("Typed text cannot hold a tab, a line break or another control character.");
}

function writeLine({ text, typed }: Line): string {
  if (typed !== undefined) return `${text}<<${typed}>>`;
  return text.replace(/(?<! ) +$/, (spaces) => VISIBLE_SPACE.repeat(spaces.length));
}

function writeSteps({ text, typed, open }: Line): Turn[] {
  if (typed === undefined) return [{ out: open ? text : `${text}\n` }];
  const input: Turn = typed === NO_MORE_INPUT ? { eof: true } : { in: typed };
  return text === "" ? [input] : [{ out: text }, input];
}
