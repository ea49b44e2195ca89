/** Wordle in six turns, with emoji hints. */

import assert from "node:assert";
import { fileURLToPath } from "node:url";
import readlineSync from "readline-sync";

export const author = "700000003";

const WHITE = "\u{2B1C}";
const YELLOW = "\u{1F7E8}";
const GREEN = "\u{1F7E9}";

/**
 * Searches a string for a character.
 * @param {string} text
 * @param {string} wanted
 * @returns {boolean}
 */
export function containsChar(text, wanted) {
  assert.ok(wanted.length === 1);
  let idx = text.length - 1;
  while (idx >= 0) {
    if (text[idx] === wanted) return true;
    idx--;
  }
  return false;
}

/**
 * Colors a guess.
 * @param {string} guess
 * @param {string} secret
 * @returns {string}
 */
export function emojified(guess, secret) {
  assert.ok(guess.length === secret.length);
  let colors = "";
  let idx = 0;
  while (idx < guess.length) {
    let color = WHITE;
    if (containsChar(secret, guess[idx])) color = YELLOW;
    if (guess[idx] === secret[idx]) color = GREEN;
    colors += color;
    idx++;
  }
  return colors;
}

/**
 * Reads a guess of a given length.
 * @param {number} length
 * @returns {string}
 */
export function inputGuess(length) {
  let reply = readlineSync.question(`Enter a ${length} character word: `, { keepWhitespace: true });
  while (reply.length !== length) {
    reply = readlineSync.question(`That wasn't ${length} chars! Try again: `, { keepWhitespace: true });
  }
  return reply;
}

/**
 * Plays the game.
 * @returns {void}
 */
export function main() {
  const secret = "codes";
  let guess = "";
  let turns = 0;
  while (turns < 6 && guess !== secret) {
    turns++;
    console.log(`=== Turn ${turns}/6 ===`);
    guess = inputGuess(5);
    console.log(emojified(guess, secret));
  }
  if (guess === secret) {
    console.log(`You won in ${turns}/6 turns!`);
  }
  if (turns === 6) {
    console.log("X/6 - Sorry, try again tomorrow!");
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  main();
}
