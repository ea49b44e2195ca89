/**
 * EX03: my Wordle.
 * Guess the word in six tries. The boxes tell you how close you are.
 */

import assert from "node:assert";
import { input, isMain } from "./io";

export const author = "700000001";

const BOXES = { hit: "🟩", near: "🟨", miss: "⬜" };
const SECRET_WORD: string = "codes";
const TRIES: number = 6;

/** True if needle is one of the characters of haystack. */
export function containsChar(haystack: string, needle: string): boolean {
  assert.strictEqual(needle.length, 1, "needle has to be one character");
  // Walk along until we are on the needle or fall off the end.
  let i = 0;
  while (i < haystack.length && haystack[i] !== needle) {
    i++;
  }
  return i < haystack.length;
}

/** Picks the box for the letter that was guessed at one position. */
function boxFor(letter: string, position: number, target: string): string {
  if (target[position] === letter) {
    return BOXES.hit;
  }
  return containsChar(target, letter) ? BOXES.near : BOXES.miss;
}

/** Turns a whole attempt into its row of boxes. */
export function emojified(attempt: string, target: string): string {
  assert.strictEqual(attempt.length, target.length, "the words have to be equally long");
  let row = "";
  let position = 0;
  while (position < target.length) {
    row = row + boxFor(attempt[position], position, target);
    position++;
  }
  return row;
}

/** Keeps asking until the player types something of the right size. */
export function inputGuess(size: number): string {
  let question = `Enter a ${size} character word: `;
  while (true) {
    const typed = input(question);
    if (typed.length === size) {
      return typed;
    }
    question = `That wasn't ${size} chars! Try again: `;
  }
}

/** The game loop. */
export function main(): void {
  let round = 1;
  while (round <= TRIES) {
    const score = `${round}/${TRIES}`;
    console.log(`=== Turn ${score} ===`);
    const attempt = inputGuess(SECRET_WORD.length);
    console.log(emojified(attempt, SECRET_WORD));
    if (attempt === SECRET_WORD) {
      console.log(`You won in ${score} turns!`);
      return;
    }
    round++;
  }
  // We only get here when every try was wrong.
  console.log(`X/${TRIES} - Sorry, try again tomorrow!`);
}

if (isMain(import.meta.url)) {
  main();
}
