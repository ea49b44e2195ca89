/** Wheel of Fortune, step 1. Replace this comment with your own description of the program. */

import { input, isMain } from "./io";

/** Shows the message until the player types one of validChars, and returns that character. */
export function askForLetter(message: string, validChars: string): string {
  throw new Error("askForLetter is not written yet");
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
