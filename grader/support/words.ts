import { distance } from "fastest-levenshtein";

/** Those with no accent to take off. */
const PLAIN_LETTERS: Record<string, string> = {
  ł: "l",
  ø: "o",
  đ: "d",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ı: "i",
};

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function listOf(items: string[], conjunction: "and" | "or" = "and"): string {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

export function withoutAccents(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "");
}

/** In small letters, as it would be typed on an English keyboard. */
export function plainLetters(text: string): string {
  const small = text.toLowerCase();
  if (/^[ -~]*$/.test(small)) return small;
  return withoutAccents(small).replace(/[łøđßæœı]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** For a search box: each word of `sought`, in any order, whatever its capitals, accents and punctuation. */
export function holds(text: string, sought: string): boolean {
  const plain = plainLetters(text).replace(/['‘’ʼ-]/g, "");
  const words = plainLetters(sought).match(/[\p{L}\p{N}]+/gu) ?? [sought.trim()];
  return words.every((word) => plain.includes(word));
}

/** Marks text as code in a message. */
export function code(text: string): string {
  return `\`${text}\``;
}

/** A piece of source, short and on one line. */
export function quoteCode(source: string): string {
  return code(shorten(source.replace(/\s+/g, " "), 40));
}

export function shorten(text: string, length: number): string {
  const characters = [...text.slice(0, length * 2 + 2)];
  return characters.length <= length ? text : `${characters.slice(0, length - 1).join("")}…`;
}

/** The known name that `name` is most likely a misspelling of, if any is close. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const fold = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  const [best] = known
    .map((candidate) => ({ candidate, edits: distance(fold(name), fold(candidate)) }))
    .sort((a, b) => a.edits - b.edits);
  return best && best.edits <= Math.max(2, Math.floor(name.length / 3))
    ? best.candidate
    : undefined;
}

/** The end of a message about an unknown name: the nearest known one, or else all of them. */
export function suggest(name: string, known: readonly string[]): string {
  const guess = nearest(name, known);
  if (guess !== undefined) return `Did you mean "${guess}"?`;
  return known.length === 0 ? "There are none." : `Use ${listOf([...known], "or")}.`;
}

/** Quotes an argument for a command that the user may paste into a shell. */
export function shellWord(text: string): string {
  if (/^[\w./@:=+-]+$/.test(text)) return text;
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

/** Splits at a character wherever it stands outside all brackets. */
export function splitOutside(text: string, separator: string): string[] {
  const pieces = [""];
  let depth = 0;
  for (const character of text) {
    depth += Number("([{<".includes(character)) - Number(")]}>".includes(character));
    if (character === separator && depth === 0) pieces.push("");
    else pieces[pieces.length - 1] += character;
  }
  return pieces;
}
