/** Wheel of Fortune, step 2: hiding a phrase, and revealing it letter by letter. */

import { input, isMain } from "./io";
import { choosePhrase, makePhraseString } from "./wheeloffortune_utils";

/** Returns a new list like the answer, but with "*" for each letter and "_" for each space. */
export function initPuzzle(answer: string[]): string[] {
  const puzzle: string[] = [];
  for (const char of answer) {
    if (char >= "a" && char <= "z") {
      puzzle.push("*");
    } else if (char === " ") {
      puzzle.push("_");
    } else {
      puzzle.push(char);
    }
  }
  return puzzle;
}

/** Changes the puzzle to show the letter wherever the answer has it. */
export function updatePuzzle(puzzle: string[], letter: string, answer: string[]): void {
  for (let index = 0; index < answer.length; index += 1) {
    if (answer[index] === letter) {
      puzzle[index] = letter;
    }
  }
}

/** Shows a phrase and its puzzle, then reveals the letters that the user types until an empty line. */
function main(): void {
  const answer = choosePhrase();
  const puzzle = initPuzzle(answer);
  console.log(`Answer:  ${makePhraseString(answer)}`);
  console.log(`Puzzle:  ${makePhraseString(puzzle)}`);

  let done = false;
  while (!done) {
    console.log();
    const letter = input("Enter a letter (type ENTER to quit): ");
    updatePuzzle(puzzle, letter, answer);
    console.log(`Puzzle:  ${makePhraseString(puzzle)}`);
    done = letter === "";
  }
}

if (isMain(import.meta.url)) {
  main();
}
