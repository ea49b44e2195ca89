/** Wheel of Fortune, the game. Replace this comment with your own description of the program. */

import { input, isMain } from "./io";
import { choosePhrase, makePhraseString, spinWheel } from "./wheeloffortune_utils";

// Import askForLetter, initPuzzle and updatePuzzle from your other two files, or copy them here.

/** Tells whether the text is one or more digits and nothing else. */
export function alldigits(text: string): boolean {
  for (const char of text) {
    if (char < "0" || char > "9") {
      return false;
    }
  }
  return text !== "";
}

/** Prints the options, numbered from 1, and asks until the player picks one. Returns its number. */
export function menu(options: string[]): number {
  for (let index = 0; index < options.length; index += 1) {
    console.log(`${index + 1}. ${options[index]}`);
  }
  let choice = input("Your choice: ");
  while (!alldigits(choice) || Number(choice) < 1 || Number(choice) > options.length) {
    console.log(`Please enter a number from 1 to ${options.length}.`);
    choice = input("Your choice: ");
  }
  return Number(choice);
}

/** Spins the wheel, plays one letter, and returns the player's new total. */
export function doSpinWheel(money: number, puzzle: string[], answer: string[]): number {
  throw new Error("doSpinWheel is not written yet");
}

/** Asks for the whole phrase, and tells whether the player got it right. */
export function doGuessPuzzle(answer: string[]): boolean {
  throw new Error("doGuessPuzzle is not written yet");
}

/** Extra credit: sells the player a vowel, and returns the player's new total. */
export function doBuyVowel(money: number, puzzle: string[], answer: string[]): number {
  throw new Error("doBuyVowel is not written yet");
}

/** Plays one game. */
export function main(): void {
  throw new Error("main is not written yet");
}

if (isMain(import.meta.url)) {
  main();
}
