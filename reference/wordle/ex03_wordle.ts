/** Wordle: the player has six turns to guess a secret word, with colored boxes as clues. */

import assert from "node:assert";
import { input, isMain } from "./io";

export const author = "123456789";

const WHITE_BOX = "\u{2B1C}";
const YELLOW_BOX = "\u{1F7E8}";
const GREEN_BOX = "\u{1F7E9}";
const MAX_TURNS = 6;

/** Tells whether a single character occurs anywhere in a word. */
export function containsChar(word: string, char: string): boolean {
  assert(char.length === 1);
  let index = 0;
  while (index < word.length) {
    if (word[index] === char) {
      return true;
    }
    index += 1;
  }
  return false;
}

/** Returns a box for each letter of the guess: green in the right place, yellow elsewhere in the secret, else white. */
export function emojified(guess: string, secret: string): string {
  assert(guess.length === secret.length);
  let boxes = "";
  let index = 0;
  while (index < guess.length) {
    if (guess[index] === secret[index]) {
      boxes += GREEN_BOX;
    } else if (containsChar(secret, guess[index])) {
      boxes += YELLOW_BOX;
    } else {
      boxes += WHITE_BOX;
    }
    index += 1;
  }
  return boxes;
}

/** Asks for a guess until the player types one of the expected length, and returns it. */
export function inputGuess(expectedLength: number): string {
  let guess = input(`Enter a ${expectedLength} character word: `);
  while (guess.length !== expectedLength) {
    guess = input(`That wasn't ${expectedLength} chars! Try again: `);
  }
  return guess;
}

/** Plays one game. */
export function main(): void {
  const secret = "codes";
  let turn = 0;
  let won = false;

  while (turn < MAX_TURNS && !won) {
    turn += 1;
    console.log(`=== Turn ${turn}/${MAX_TURNS} ===`);
    const guess = inputGuess(secret.length);
    console.log(emojified(guess, secret));
    won = guess === secret;
  }

  // The turn cannot tell a win from a loss: both can end on the last one.
  if (won) {
    console.log(`You won in ${turn}/${MAX_TURNS} turns!`);
  } else {
    console.log(`X/${MAX_TURNS} - Sorry, try again tomorrow!`);
  }
}

if (isMain(import.meta.url)) {
  main();
}
