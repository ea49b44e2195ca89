/** Say here what your program does. */

import { input, isMain } from "./io";

/** Runs the program. */
export function main(): void {
  throw new Error("main is not written yet");
}

if (isMain(import.meta.url)) {
  main();
}
