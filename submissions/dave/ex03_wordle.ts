// wordle

import { input } from "./io";

export const author = "700000004";

// is c in s
function containsChar(s: string, c: string): boolean {
  return s.includes(c);
}

// guess to emojis
function emojified(g: string, s: string): string {
  let out = "";
  for (let i = 0; i < g.length; i++) {
    if (g[i] === s[i]) out += "🟩";
    else if (containsChar(s, g[i])) out += "🟨";
    else out += "⬜";
  }
  return out;
}

// get a guess with n letters
function inputGuess(n: number): string {
  let g = input(`Enter a ${n} character word: `);
  while (g.length !== n) g = input(`That wasn't ${n} chars! Try again: `);
  return g;
}

// the game
function main(): void {
  const s = "codes";
  let t = 0;
  while (t++ < 6) {
    console.log(`=== Turn ${t}/6 ===`);
    const g = inputGuess(s.length);
    console.log(emojified(g, s));
    if (g === s) {
      console.log(`You won in ${t}/6 turns!`);
      return;
    }
  }
  console.log("X/6 - Sorry, try again tomorrow!");
}

main();
