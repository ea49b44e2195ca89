/** EX03 Structured Wordle */

import assert from "node:assert";
import { input, isMain } from "./io";

export const author = "700000002";

const WHITE_BOX = "\u{2B1C}";
const YELLOW_BOX = "\u{1F7E8}";
const GREEN_BOX = "\u{1F7E9}";

/** Checks if the letter is in the word */
export function containsChar(word: string, letter: string): boolean {
  assert(letter.length === 1);
  let found: boolean = false;
  let i: number = 0;
  while (i < word.length) {
    if (word[i] === letter) {
      found = true;
      break;
    }
    i = i + 1;
  }
  return found;
}

/** Makes the emoji boxes for a guess */
export function emojified(guess: string, secret: string): string {
  assert(guess.length === secret.length);
  let result: string = "";
  let i: number = 0;
  while (i < secret.length) {
    if (guess[i] === secret[i]) {
      result = result + GREEN_BOX;
    } else {
      if (containsChar(secret, guess[i]) === true) {
        result = result + YELLOW_BOX;
      } else {
        result = result + WHITE_BOX;
      }
    }
    i = i + 1;
  }
  return result;
}

/** Gets a guess with the right number of letters */
export function inputGuess(numLetters: number): string {
  let word: string = input("Enter a " + numLetters + " character word: ");
  while (word.length !== numLetters) {
    word = input("That wasn't " + numLetters + " chars! Try again: ");
  }
  return word;
}

/** Main game loop */
export function main(): void {
  const secret: string = "codes";
  let turn: number = 1;
  let winner: boolean = false;
  while (turn <= 6 && winner === false) {
    console.log("=== Turn " + turn + "/6 ===");
    const guess: string = inputGuess(secret.length);
    console.log(emojified(guess, secret));
    if (guess === secret) {
      winner = true;
    } else {
      turn = turn + 1;
    }
  }
  if (winner) {
    console.log("You won in " + turn + "/6 turns! ");
  } else {
    console.log("X/6 - Sorry, try again tomorrow!");
  }
}

if (isMain(import.meta.url)) {
  main();
}
