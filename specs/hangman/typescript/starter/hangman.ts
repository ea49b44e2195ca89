/** Hangman. Replace this comment with your own description of the program. */

import { input, isMain } from "./io";
import { getRandomWord } from "./words";

/** Asks until the player types a single letter from a to z, and returns it. */
export function getLetter(): string {
  throw new Error("getLetter is not written yet");
}

/** Prints the visible word and the number of whammies left. */
export function printStatus(visibleWord: string[], whammiesLeft: number): void {
  throw new Error("printStatus is not written yet");
}

/** Reveals the letter in visibleWord, and tells whether the secret word has it. */
export function scoreLetter(letter: string, secretWord: string, visibleWord: string[]): boolean {
  throw new Error("scoreLetter is not written yet");
}

/** Plays one game. */
export function main(): void {
  throw new Error("main is not written yet");
}

if (isMain(import.meta.url)) {
  main();
}
