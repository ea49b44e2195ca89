import type { Place } from "../source/place.js";
import type { Expected } from "../values/expected.js";

/** One line of a terminal: what the program printed, then what was typed after it. */
export interface Line {
  text: string;
  typed?: string;
  /** No line break follows. Only the last line can be open. */
  open?: true;
  /** In a transcript: it stands for all that is printed since the last read, in place of `text`. */
  matcher?: Expected;
}

/** A line that a program really produced, with where each stretch of it came from. */
export interface SeenLine extends Line {
  origins: Origin[];
  /** Where input is piped in: how much of the text had been printed at the last read. */
  promptLength?: number;
}

export interface Origin {
  /** Where the stretch starts in the line's text. */
  offset: number;
  /** The student's own calls at that moment, innermost first. */
  stack: Place[];
}

/** The most bytes in a typed line. Terminals cut longer ones, macOS at 1,024. */
export const MAX_TYPED_BYTES = 1000;

/** Stands where typed text would, for the end of input that Ctrl-D gives. */
export const NO_MORE_INPUT = "␄";

/** Stands where typed text would, for the Ctrl-C that ends a case at a prompt. */
export const INTERRUPT = "␃";

export function typedIn(lines: Line[]): string[] {
  return lines.flatMap((line) => line.typed ?? []);
}

export function plainLine({ text, typed, open }: Line): Line {
  return { text, ...(typed !== undefined && { typed }), ...(open && { open }) };
}

export const ANY_TEXT = "[..]";
export const ANY_LINES = "...";

/** What a student reads in their place. */
export const ANY_TEXT_WORDS = "‹any text›";
export const ANY_LINES_WORDS = "‹any lines›";

export const IGNORABLES = [
  "prompts",
  "letter-case",
  "leading-spaces",
  "trailing-spaces",
  "blank-lines",
  "outer-blank-lines",
  "final-newline",
  "colour",
] as const;

export type Ignorable = (typeof IGNORABLES)[number];

/** Output as its lines. */
export function linesIn(text: string): Line[] {
  const lines = text.split(/\r?\n/);
  const last = lines.pop();
  return [
    ...lines.map((line) => ({ text: line })),
    ...(last ? [{ text: last, open: true as const }] : []),
  ];
}

/** What these lines printed, without what was typed. */
export function printedIn(lines: Line[]): string {
  return lines
    .map(({ text, typed, open }) => (open || typed !== undefined ? text : `${text}\n`))
    .join("");
}

/** Text as an assignment compares it. */
export function foldText(text: string, ignore: Ignorable[]): string {
  let end = text.length;
  if (ignore.includes("trailing-spaces"))
    while (end > 0 && " \t".includes(text.charAt(end - 1))) end--;
  return ignore.includes("letter-case") ? text.slice(0, end).toLowerCase() : text.slice(0, end);
}

/**
 * Cuts a dialogue after each input. The last piece is what follows the last input, and may be
 * empty.
 */
export function exchanges<Item>(items: Item[], isInput: (item: Item) => boolean): Item[][] {
  const pieces: Item[][] = [[]];
  for (const item of items) {
    pieces.at(-1)?.push(item);
    if (isInput(item)) pieces.push([]);
  }
  return pieces;
}
