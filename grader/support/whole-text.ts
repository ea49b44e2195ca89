/** Finds text that is not just a part of a longer word or number. */

/** Scripts that put no space between words have no longer word to be part of. */
const WORD = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}_]`;

/** Matches at a position that lies within a word or a number. */
const WITHIN = new RegExp(
  [
    String.raw`(?<=${WORD}\p{Mn}*)(?=${WORD})|(?<=\p{L})(?=\p{Mn})`,
    // 3.5 and .5, but not the 5 after the end of a sentence
    String.raw`(?<=\d)(?=\.\d)|(?<=(?<![\p{L}.])\.)(?=\d)`,
    // 1,300, but not the list 1,2,3
    String.raw`(?<=\d)(?=,\d{3}(?!\d))|(?<=\d,)(?=\d{3}(?!\d))`,
    // -3 and -$3, but not 1-3 or a rule of dashes
    String.raw`(?<=(?<!${WORD}|-)[-−]\p{Sc}?)(?=\p{Sc}?\.?\d)`,
  ].join("|"),
  "uy",
);

/**
 * Where `piece` first stands whole in `text`, from an offset on, or else -1.
 *
 * @example
 * indexOfWhole("-3, 13, 3.5 and 3.", "3") // 16
 */
export function indexOfWhole(text: string, piece: string, from = 0): number {
  for (let at = text.indexOf(piece, from); at >= 0; at = text.indexOf(piece, at + 1))
    if (!isWithinWord(text, at) && !isWithinWord(text, at + piece.length)) return at;
  return -1;
}

/** How many of the pieces stand whole in the text, each after the one before. */
export function piecesFound(text: string, pieces: readonly string[]): number {
  let from = 0;
  for (const [count, piece] of pieces.entries()) {
    const at = indexOfWhole(text, piece, from);
    if (at < 0) return count;
    from = at + piece.length;
  }
  return pieces.length;
}

/** The stretch from `start` to `end`, with the rest of any word or number that it cuts. */
export function widened(text: string, start: number, end: number): string {
  let [from, to] = [start, end];
  while (start - from < 40 && isWithinWord(text, from)) from--;
  while (to - end < 40 && isWithinWord(text, to)) to++;
  return text.slice(from, to);
}

function isWithinWord(text: string, offset: number): boolean {
  WITHIN.lastIndex = offset;
  return WITHIN.test(text);
}
