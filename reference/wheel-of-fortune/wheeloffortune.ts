/** Wheel of Fortune for one player: spin for money, then solve the puzzle. With --vowels, vowels must be bought. */

import { askForLetter } from "./askForLetter";
import { input, isMain } from "./io";
import { initPuzzle, updatePuzzle } from "./puzzle";
import { choosePhrase, makePhraseString, spinWheel } from "./wheeloffortune_utils";

const VOWELS = "aeiou";
const CONSONANTS = "bcdfghjklmnpqrstvwxyz";
const VOWELS_FOR_SALE = process.argv.includes("--vowels");
const VOWEL_PRICE = 250;
const BANKRUPT = -1;

// The numbers of the menu's options.
const SPIN = 1;
const GUESS = 2;
const BUY = 4;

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

/** Returns how many times the letter occurs in the answer. */
function countLetter(letter: string, answer: string[]): number {
  let count = 0;
  for (const char of answer) {
    if (char === letter) {
      count += 1;
    }
  }
  return count;
}

/** Spins the wheel and, unless it lands on bankrupt, plays one letter in the puzzle. Returns the player's new total. */
export function doSpinWheel(money: number, puzzle: string[], answer: string[]): number {
  const cash = spinWheel();
  if (cash === BANKRUPT) {
    console.log("The wheel spins and lands on BANKRUPT!");
    return 0;
  }

  console.log(`The wheel spins and lands on $${cash}`);
  const letter = askForLetter("Enter a letter: ", VOWELS_FOR_SALE ? CONSONANTS : CONSONANTS + VOWELS);
  if (puzzle.includes(letter)) {
    console.log(`You already choose ${letter}!`);
    return money;
  }
  if (!answer.includes(letter)) {
    console.log(`${letter} is not in phrase!`);
    return money;
  }

  updatePuzzle(puzzle, letter, answer);
  const count = countLetter(letter, answer);
  const prize = cash * count;
  console.log(`There are ${count} of ${letter} in the phrase. You win ${prize}!`);
  return money + prize;
}

/** Asks for the whole phrase, and tells whether the player typed exactly the answer. */
export function doGuessPuzzle(answer: string[]): boolean {
  return input("Enter the phrase: ") === makePhraseString(answer);
}

/** Sells the player a vowel, if they can afford one, and reveals it in the puzzle. Returns the player's new total. */
export function doBuyVowel(money: number, puzzle: string[], answer: string[]): number {
  if (money < VOWEL_PRICE) {
    console.log("You do not have enough money to buy a vowel!");
    return money;
  }

  const vowel = askForLetter("Enter a vowel: ", VOWELS);
  if (puzzle.includes(vowel)) {
    console.log(`You already picked ${vowel}!`);
  } else if (answer.includes(vowel)) {
    updatePuzzle(puzzle, vowel, answer);
    console.log(`There are ${countLetter(vowel, answer)} of ${vowel} in the phrase.`);
  } else {
    console.log(`vowel ${vowel} not in phrase!`);
  }
  // The vowel is paid for whether or not it helped.
  return money - VOWEL_PRICE;
}

/** Plays one game. */
export function main(): void {
  const answer = choosePhrase();
  const puzzle = initPuzzle(answer);
  const options = ["Spin the wheel", "Guess the phrase", "Quit"];
  if (VOWELS_FOR_SALE) {
    options.push("Buy a vowel");
  }
  let money = 0;
  let turns = 0;
  let done = false;

  console.log("Welcome to Wheel of Fortune!");
  while (!done) {
    console.log();
    console.log(`Puzzle:  ${makePhraseString(puzzle)}`);
    console.log(`You have $${money}`);
    const choice = menu(options);
    turns += 1;

    if (choice === SPIN) {
      money = doSpinWheel(money, puzzle, answer);
    } else if (choice === GUESS) {
      done = doGuessPuzzle(answer);
      if (done) {
        console.log(`You solved it on turn ${turns} and won $${money}!`);
      } else {
        console.log("Sorry, that is not the phrase.");
      }
    } else if (choice === BUY) {
      money = doBuyVowel(money, puzzle, answer);
    } else {
      // The player quit.
      done = true;
    }
  }

  console.log();
  console.log(`The answer was: ${makePhraseString(answer)}`);
  console.log("Thanks for playing!");
}

if (isMain(import.meta.url)) {
  main();
}
