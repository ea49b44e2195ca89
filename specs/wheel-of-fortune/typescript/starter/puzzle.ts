/** Wheel of Fortune, step 2. Replace this comment with your own description of the program. */

import { input, isMain } from "./io";
import { choosePhrase, makePhraseString } from "./wheeloffortune_utils";

/** Returns a new list like the answer, with its letters and spaces hidden. */
export function initPuzzle(answer: string[]): string[] {
  throw new Error("initPuzzle is not written yet");
}

/** Changes the puzzle to show the letter wherever the answer has it. */
export function updatePuzzle(puzzle: string[], letter: string, answer: string[]): void {
  throw new Error("updatePuzzle is not written yet");
}

/** Shows a phrase and its puzzle, then reveals the letters that the user types. */
export function main(): void {
  throw new Error("main is not written yet");
}

if (isMain(import.meta.url)) {
  main();
}
