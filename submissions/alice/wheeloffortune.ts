/**
 * Wheel of Fortune, part 3: the whole game, with the extra challenge.
 * By Alice
 */

import { input, isMain } from "./io";
import { choosePhrase, makePhraseString, spinWheel } from "./wheeloffortune_utils";

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";
const COST = 250;
const challengeMode = process.argv.includes("--vowels");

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

/**
 * Asks for one character until it gets an allowed one.
 * @param question the prompt
 * @param allowed all the characters that are okay
 * @returns the character that was picked
 */
export function askForLetter(question: string, allowed: string): string {
  const choices = allowed.split("");
  while (true) {
    const typed = input(question);
    if (choices.includes(typed)) {
      return typed;
    }
    console.log(typed, "is not valid. Try again.");
  }
}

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

/**
 * Plays a letter on the board.
 * @returns how many tiles it turned over, or null if it was showing already
 */
function turnOver(board: string[], pick: string, phrase: string[]): number | null {
  if (board.includes(pick)) {
    return null;
  }
  updatePuzzle(board, pick, phrase);
  return board.filter((tile) => tile === pick).length;
}

/**
 * One spin of the wheel.
 * @param bank the player's money before the spin
 * @returns the player's money after it
 */
export function doSpinWheel(bank: number, board: string[], phrase: string[]): number {
  const wedge = spinWheel();
  console.log("The wheel spins and lands on", wedge < 0 ? "BANKRUPT!" : `$${wedge}`);
  if (wedge < 0) {
    return 0;
  }

  const pick = askForLetter("Enter a letter: ", challengeMode ? ALPHABET.replace(/[aeiou]/g, "") : ALPHABET);
  const tiles = turnOver(board, pick, phrase);
  const winnings = wedge * (tiles ?? 0);
  if (tiles === null) {
    console.log(`You already choose ${pick}!`);
  } else if (tiles === 0) {
    console.log(`${pick} is not in phrase!`);
  } else {
    console.log(`There are ${tiles} of ${pick} in the phrase. You win ${winnings}!`);
  }
  return bank + winnings;
}

/**
 * Lets the player try to solve the puzzle.
 * @returns true if they did
 */
export function doGuessPuzzle(phrase: string[]): boolean {
  const attempt = input("Enter the phrase: ");
  return attempt.length === phrase.length && phrase.every((tile, spot) => tile === attempt[spot]);
}

/**
 * Extra challenge: buying a vowel.
 * @param bank the player's money before buying
 * @returns the player's money afterwards
 */
export function doBuyVowel(bank: number, board: string[], phrase: string[]): number {
  const change = bank - COST;
  if (change < 0) {
    console.log("You do not have enough money to buy a vowel!");
    return bank;
  }

  const pick = askForLetter("Enter a vowel: ", "aeiou");
  const tiles = turnOver(board, pick, phrase);
  if (tiles === null) {
    console.log(`You already picked ${pick}!`);
  } else if (tiles === 0) {
    console.log(`vowel ${pick} not in phrase!`);
  } else {
    console.log(`There are ${tiles} of ${pick} in the phrase.`);
  }
  return change;
}

/**
 * Takes turns until the player solves the puzzle or quits.
 * @param phrase the characters of the answer
 */
function takeTurns(phrase: string[]): void {
  const board = initPuzzle(phrase);
  const moves = ["Spin the wheel", "Guess the phrase", "Quit", ...(challengeMode ? ["Buy a vowel"] : [])];
  let bank = 0;

  for (let turn = 1; ; turn++) {
    console.log(`\nPuzzle:  ${makePhraseString(board)}\nYou have $${bank}`);
    switch (menu(moves)) {
      case 1:
        bank = doSpinWheel(bank, board, phrase);
        break;
      case 2:
        if (doGuessPuzzle(phrase)) {
          console.log(`You solved it on turn ${turn} and won $${bank}!`);
          return;
        }
        console.log("Sorry, that is not the phrase.");
        break;
      case 3:
        return;
      case 4:
        bank = doBuyVowel(bank, board, phrase);
        break;
    }
  }
}

/** Runs the show. */
function main(): void {
  const phrase = choosePhrase();
  console.log("Welcome to Wheel of Fortune!");
  takeTurns(phrase);
  console.log(`\nThe answer was: ${makePhraseString(phrase)}\nThanks for playing!`);
}

if (isMain(import.meta.url)) {
  main();
}
