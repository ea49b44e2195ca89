/** Rolls a die for the player. */

import { rollDie } from "./chance";
import { input, isMain } from "./io";

/** Plays one game. */
export function main(): void {
  const name = input("What is your name? ");
  console.log(`${name} rolls a ${rollDie()}.`);
}

if (isMain(import.meta.url)) {
  main();
}
