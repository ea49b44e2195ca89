// wheel of fortune game

import { input } from "./io";
import { choosePhrase, makePhraseString, spinWheel } from "./wheeloffortune_utils";

const ABC = "abcdefghijklmnopqrstuvwxyz";

/** Tells whether the text is one or more digits and nothing else. */
export function alldigits(text: string): boolean {
  for (const char of text) {
    if (char < "0" || char > "9") {
      return false;
    }
  }
  return text !== "";
}

/** Prints the options, numbered from 1, and asks until the player picks one. Returns its number. */
export function menu(options: string[]): number {
  for (let index = 0; index < options.length; index += 1) {
    console.log(`${index + 1}. ${options[index]}`);
  }
  let choice = input("Your choice: ");
  while (!alldigits(choice) || Number(choice) < 1 || Number(choice) > options.length) {
    console.log(`Please enter a number from 1 to ${options.length}.`);
    choice = input("Your choice: ");
  }
  return Number(choice);
}

// ask until we get one of the chars in ok
function askForLetter(msg: string, ok: string): string {
  const c = input(msg);
  if (c.length === 1 && ok.indexOf(c) >= 0) return c;
  console.log(`${c} is not valid. Try again.`);
  return askForLetter(msg, ok);
}

// hide the answer
function initPuzzle(ans: string[]): string[] {
  const p = ans.slice();
  for (let i = 0; i < p.length; i++) {
    if (ABC.includes(p[i])) p[i] = "*";
    if (p[i] === " ") p[i] = "_";
  }
  return p;
}

// show letter c
function updatePuzzle(p: string[], c: string, ans: string[]): void {
  for (let i = 0; i < p.length; i++) if (ans[i] === c) p[i] = c;
}

// spin, gives back the new total
function doSpinWheel(money: number, p: string[], ans: string[]): number {
  const spin = spinWheel();
  if (spin === -1) {
    console.log("The wheel spins and lands on BANKRUPT!");
  } else {
    console.log(`The wheel spins and lands on $${spin}`);
    const c = askForLetter("Enter a letter: ", ABC);
    const n = ans.filter((x) => x === c).length;
    if (n === 0) {
      console.log(`${c} is not in phrase!`);
    } else if (p.includes(c)) {
      console.log(`You already choose ${c}!`);
    } else {
      updatePuzzle(p, c, ans);
      console.log(`There are ${n} of ${c} in the phrase. You win ${n * spin}!`);
      money += n * spin;
    }
  }
  return money;
}

// true if they guess it
function doGuessPuzzle(ans: string[]): boolean {
  const g = input("Enter the phrase: ");
  return g === ans.join("");
}

// the game
function main(): void {
  const ans = choosePhrase();
  const p = initPuzzle(ans);
  let money = 0;
  let t = 0;
  console.log("Welcome to Wheel of Fortune!");
  while (true) {
    t++;
    console.log();
    console.log(`Puzzle:  ${makePhraseString(p)}`);
    console.log(`You have $${money}`);
    const pick = menu(["Spin the wheel", "Guess the phrase", "Quit"]);
    if (pick === 3) break;
    if (pick === 1) {
      money = doSpinWheel(money, p, ans);
    } else if (doGuessPuzzle(ans)) {
      console.log(`You solved it on turn ${t} and won $${money}!`);
      break;
    } else {
      console.log("Sorry, that is not the phrase.");
    }
  }
  console.log();
  console.log(`The answer was: ${makePhraseString(ans)}`);
  console.log("Thanks for playing!");
}

main();
