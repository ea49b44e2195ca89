/**
 * Wheel of Fortune, part 1: getting a letter from the player.
 * By Alice
 */

import { input, isMain } from "./io";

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

/** Tries askForLetter twice: once for a consonant, and once for a vowel. */
function main(): void {
  const consonant = askForLetter("Enter a consonant: ", "bcdfghjklmnpqrstvwxyz");
  console.log(`You chose: ${consonant}`);
  console.log();
  const vowel = askForLetter("Enter a vowel: ", "aeiou");
  console.log(`You chose: ${vowel}`);
}

if (isMain(import.meta.url)) {
  main();
}
