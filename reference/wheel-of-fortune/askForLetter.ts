/** Wheel of Fortune, step 1: asking the player for one character out of a given set. */

import { input, isMain } from "./io";

/** Shows the message until the player types exactly one of validChars, and returns that character. */
export function askForLetter(message: string, validChars: string): string {
  let letter = input(message);
  // The length matters: "aeiou" also includes "" and "ae".
  while (letter.length !== 1 || !validChars.includes(letter)) {
    console.log(`${letter} is not valid. Try again.`);
    letter = input(message);
  }
  return letter;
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
