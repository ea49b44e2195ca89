/** Hangman: the player uncovers a secret word letter by letter, before collecting six whammies. */

import { input, isMain } from "./io";
import { getRandomWord } from "./words";

const MAX_WHAMMIES = 6;
const HIDDEN = "-";
const DIVIDER = "*".repeat(20);

/** Asks until the player types a single letter from a to z, and returns it. */
export function getLetter(): string {
  let letter = input("Enter letter: ");
  while (letter.length !== 1 || letter < "a" || letter > "z") {
    letter = input("Illegal choice; enter letter: ");
  }
  return letter;
}

/** Prints the word as far as it is known, and how many whammies the player has left. */
export function printStatus(visibleWord: string[], whammiesLeft: number): void {
  console.log("Current guess:");
  console.log(visibleWord.join(""));
  console.log();
  console.log(`You have ${whammiesLeft} whammies remaining`);
}

/** Reveals every copy of the letter in visibleWord, and tells whether the secret word has any. */
export function scoreLetter(letter: string, secretWord: string, visibleWord: string[]): boolean {
  let found = false;
  for (let index = 0; index < secretWord.length; index += 1) {
    if (secretWord[index] === letter) {
      visibleWord[index] = letter;
      found = true;
    }
  }
  return found;
}

/** Plays one game. */
export function main(): void {
  const secretWord = getRandomWord();
  const visibleWord: string[] = new Array(secretWord.length).fill(HIDDEN);
  let whammies = 0;

  console.log("Welcome to hangman.  Choose letters to uncover the secret word.");
  console.log(`Beware: ${MAX_WHAMMIES} incorrect choices means you lose!`);
  console.log();
  console.log(`There are ${secretWord.length} letters in the word`);

  while (whammies < MAX_WHAMMIES && visibleWord.includes(HIDDEN)) {
    console.log();
    console.log(DIVIDER);
    printStatus(visibleWord, MAX_WHAMMIES - whammies);
    const letter = getLetter();
    if (!scoreLetter(letter, secretWord, visibleWord)) {
      console.log(`Whammy! ${letter} is not in the word`);
      whammies += 1;
    }
  }

  console.log();
  if (whammies < MAX_WHAMMIES) {
    console.log(`Congratulations, you guessed ${secretWord} with only ${whammies} whammies!`);
  } else {
    console.log("Sorry, you lose.");
    console.log(`The word is ${secretWord}.`);
  }
}

if (isMain(import.meta.url)) {
  main();
}
