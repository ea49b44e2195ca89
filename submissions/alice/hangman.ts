/**
 * Lab 5: hangman, with whammies instead of a gallows.
 * By Alice
 */

import { input, isMain } from "./io";
import { getRandomWord } from "./words";

const LIVES = 6;

/**
 * Gets a guess from the player.
 * @returns one lowercase letter
 */
export function getLetter(): string {
  let question = "Enter letter: ";
  while (true) {
    const typed = input(question);
    if (/^[a-z]$/.test(typed)) {
      return typed;
    }
    question = "Illegal choice; enter letter: ";
  }
}

/**
 * Shows how the game stands.
 * @param board the letters found so far, with dashes for the others
 * @param lives how many whammies are left
 */
export function printStatus(board: string[], lives: number): void {
  console.log(`Current guess:\n${board.join("")}\n\nYou have ${lives} whammies remaining`);
}

/**
 * Fills in a guess on the board.
 * @param guess the letter to look for
 * @param word the secret word
 * @param board gets changed wherever the word has the guess
 * @returns true if the word has the guess
 */
export function scoreLetter(guess: string, word: string, board: string[]): boolean {
  let spot = word.indexOf(guess);
  while (spot !== -1) {
    board[spot] = guess;
    spot = word.indexOf(guess, spot + 1);
  }
  return word.includes(guess);
}

/**
 * Plays rounds until the word is found or the whammies run out.
 * @param word the secret word
 * @returns how many whammies are left, so 0 means a loss
 */
function playRounds(word: string): number {
  const board = word.split("").map(() => "-");
  let lives = LIVES;
  do {
    console.log("\n********************");
    printStatus(board, lives);
    const guess = getLetter();
    const isHit = scoreLetter(guess, word, board);
    if (!isHit) {
      lives--;
      console.log(`Whammy! ${guess} is not in the word`);
    }
  } while (lives > 0 && board.join("") !== word);
  return lives;
}

/** Says hello, plays, and says how it went. */
function main(): void {
  const word = getRandomWord();
  console.log("\nWelcome to hangman.  Choose letters to uncover the secret word.");
  console.log(`Beware: ${LIVES} incorrect choices means you lose!\n`);
  console.log(`There are ${word.length} letters in the word`);

  const lives = playRounds(word);
  if (lives === 0) {
    console.log(`\nSorry, you lose.\nThe word is ${word}.`);
  } else {
    console.log(`\nCongratulations, you guessed ${word} with only ${LIVES - lives} whammies!`);
  }
}

if (isMain(import.meta.url)) {
  main();
}
