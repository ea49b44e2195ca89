/** Works out the postage for a parcel. */

import { input } from "./io";

let grams = Number(input("Weight in grams: "));
while (!Number.isInteger(grams) || grams <= 0) grams = Number(input("A whole number above 0, please: "));

if (grams > 2000) console.log("That is too heavy.");
else console.log(`Postage: ${Math.ceil(grams / 100) * 2} coins`);
