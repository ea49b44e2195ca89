/** Wordle. Replace this comment with your own description of the program. */

import assert from "node:assert";
import { input, isMain } from "./io";

// Put your 9-digit student number between the quotes.
export const author = "";

const WHITE_BOX = "\u{2B1C}";
const YELLOW_BOX = "\u{1F7E8}";
const GREEN_BOX = "\u{1F7E9}";

/** Tells whether a single character occurs in a word. */
export function containsChar(word: string, char: string): boolean {
  throw new Error("containsChar is not written yet");
}

/** Returns a colored box for each letter of the guess. */
export function emojified(guess: string, secret: string): string {
  throw new Error("emojified is not written yet");
}

/** Asks until the player types a guess of the expected length, and returns it. */
export function inputGuess(expectedLength: number): string {
  throw new Error("inputGuess is not written yet");
}

/** Plays one game. */
export function main(): void {
  throw new Error("main is not written yet");
}

if (isMain(import.meta.url)) {
  main();
}
