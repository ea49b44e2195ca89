/** Hangman: find the word before you get six whammies. Carol, lab 5. */

import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline/promises";
import { getRandomWord } from "./words";

const terminal = createInterface({ input: stdin, output: stdout });

/** Waits for a lowercase letter and returns it. */
async function getLetter(): Promise<string> {
  let reply = await terminal.question("Enter letter: ");
  while (!reply.match(/^[a-z]$/)) {
    reply = await terminal.question("Illegal choice; enter letter: ");
  }
  return reply;
}

/** Prints the visible word and the remaining whammies. */
function printStatus(visibleWord: string[], whammiesLeft: number): void {
  const lines = ["Current guess:", visibleWord.join(""), "", `You have ${whammiesLeft} whammies remaining`];
  console.log(lines.join("\n"));
}

/** Reveals the letter in the visible word. Returns whether the secret word has it. */
function scoreLetter(letter: string, secretWord: string, visibleWord: string[]): boolean {
  const idx = secretWord.indexOf(letter);
  if (idx === -1) return false;
  visibleWord[idx] = letter;
  return true;
}

/** Plays the game. */
async function main(): Promise<void> {
  const secretWord = getRandomWord();
  const visibleWord = [..."-".repeat(secretWord.length)];
  let misses = 0;

  console.log("Welcome to hangman.  Choose letters to uncover the secret word.");
  console.log("Beware: 6 incorrect choices means you lose!");
  console.log(`\nThere are ${secretWord.length} letters in the word`);

  while (misses < 6 && visibleWord.includes("-")) {
    console.log(`\n${"*".repeat(20)}`);
    printStatus(visibleWord, 6 - misses);
    const letter = await getLetter();
    if (scoreLetter(letter, secretWord, visibleWord)) continue;
    console.log(`Whammy! ${letter} is not in the word`);
    misses++;
  }

  if (misses === 6) {
    console.log(`\nSorry, you lose.\nThe word is ${secretWord}.`);
  } else {
    console.log(`\nCongratulations, you guessed ${secretWord} with only ${misses} whammies!`);
  }
  terminal.close();
}

await main();
