/** The words of a text as names are looked for in it, and those that a class uses as plain words. */

import { plainLetters } from "../support/words.js";

/** A number, or a word up to its next capital. */
export const WORD = /\p{N}+|\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}[\p{Lu}\p{M}]*(?!\p{Ll})|\p{L}+/gu;

/** The share of submissions that makes a word plain. With a capital first, it may be a much-thanked helper's name. */
const PLAIN = { any: 0.5, uncapitalised: 0.05, fewest: 4 };

/** Names that are also words of any English comment, however small the class. */
export const EVERYDAY_WORDS =
  `an at be best black blue brown can case day do fine go good green he hope in just key last
  line list little long low mark max may me min more my no on page price read real red short small so sum the to true
  well white will win you`.split(/\s+/);

export function isCapitalised(word: string): boolean {
  return /^\p{Lu}\p{M}*\p{Ll}/u.test(word);
}

/** `max` and `GREEN` name nobody, even in a class with a Max Green. Each text is one student's work. */
export function vocabularyOf(texts: string[]): string[] {
  const words = texts.map((text) => [...new Set(text.match(WORD))]);
  const usedBy = (share: number, counts: (word: string) => boolean): string[] => {
    const users = new Map<string, number>();
    for (const own of words)
      for (const word of new Set(own.filter(counts).map(plainLetters)))
        users.set(word, (users.get(word) ?? 0) + 1);
    const least = Math.max(PLAIN.fewest, share * texts.length);
    return [...users].flatMap(([word, count]) => (count >= least ? word : []));
  };
  return [
    ...usedBy(PLAIN.any, () => true),
    ...usedBy(PLAIN.uncapitalised, (word) => !isCapitalised(word)),
  ];
}
