/** Prints the running total of each day's steps. */

import { input } from "./io";

const days = Number(input(""));
let total = 0;
for (let day = 0; day < days; day++) {
  total += Number(input(""));
  console.log(total);
}
