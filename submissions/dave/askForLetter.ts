// wheel of fortune step 1

import { input, isMain } from "./io";

// ask until we get one of the chars in ok
function askForLetter(msg: string, ok: string): string {
  const c = input(msg);
  if (c.length === 1 && ok.indexOf(c) >= 0) return c;
  console.log(`${c} is not valid. Try again.`);
  return askForLetter(msg, ok);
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
