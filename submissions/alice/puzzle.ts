/**
 * Wheel of Fortune, part 2: the puzzle board.
 * By Alice
 */

import { input, isMain } from "./io";
import { choosePhrase, makePhraseString } from "./wheeloffortune_utils";

/**
 * Covers up a phrase.
 * @param phrase the characters of the answer
 * @returns a new board, with stars for letters and underscores for spaces
 */
export function initPuzzle(phrase: string[]): string[] {
  return phrase.map((tile) => tile.replace(/[a-z]/, "*").replace(" ", "_"));
}

/**
 * Turns over the tiles for one letter.
 * @param board gets changed wherever the phrase has the letter
 * @param pick the letter to show
 * @param phrase the characters of the answer
 */
export function updatePuzzle(board: string[], pick: string, phrase: string[]): void {
  phrase.forEach((tile, spot) => {
    if (tile === pick) {
      board[spot] = tile;
    }
  });
}

/** Lets me try letters on a random phrase. */
function main(): void {
  const phrase = choosePhrase();
  const board = initPuzzle(phrase);
  const showBoard = () => console.log("Puzzle: ", makePhraseString(board));

  console.log("Answer: ", makePhraseString(phrase));
  showBoard();
  let pick: string;
  do {
    console.log("");
    pick = input("Enter a letter (type ENTER to quit): ");
    updatePuzzle(board, pick, phrase);
    showBoard();
  } while (pick.length > 0);
}

if (isMain(import.meta.url)) {
  main();
}
