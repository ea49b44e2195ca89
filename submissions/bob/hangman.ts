// Hangman game for lab 5
// Bob

import { input } from "./io";
import { getRandomWord } from "./words";

// Asks for a letter until it is a good one and returns it
function getLetter(): string {
  const alphabet = "abcdefghijklmnopqrstuvwxyz";
  let answer = input("Enter letter: ");
  while (!(answer.length === 1 && alphabet.includes(answer))) {
    answer = input("Illegal choice; enter letter: ");
  }
  return answer;
}

// Prints the visible word and the whammies that are left
function printStatus(visibleWord: string[], whammiesLeft: number): void {
  let text = "";
  for (const letter of visibleWord) {
    text = text + letter;
  }
  console.log("Current guess:");
  console.log(text);
  console.log("");
  console.log("You have " + whammiesLeft + " whammies remaining");
}

// Puts the letter in visibleWord, returns true if it was in the secret word
function scoreLetter(letter: string, secretWord: string, visibleWord: string[]): boolean {
  let count = 0;
  for (let i = 0; i < secretWord.length; i++) {
    if (letter === secretWord[i]) {
      visibleWord[i] = letter;
      count = count + 1;
    }
  }
  return count > 0;
}

// Runs the game
function main(): void {
  const secretWord = getRandomWord();
  console.log("Welcome to hangman.  Choose letters to uncover the secret word.");
  console.log("Beware: 6 incorrect choices means you lose!");
  console.log("");
  console.log("There are " + secretWord.length + " letters in the word");
  console.log("");

  const visibleWord: string[] = [];
  for (let i = 0; i < secretWord.length; i++) {
    visibleWord.push("-");
  }

  let whammiesLeft = 6;
  while (whammiesLeft > 0 && visibleWord.join("") !== secretWord) {
    console.log("********************");
    printStatus(visibleWord, whammiesLeft);
    const letter = getLetter();
    if (scoreLetter(letter, secretWord, visibleWord) === false) {
      console.log("Whammy! " + letter + " is not in the word");
      whammiesLeft = whammiesLeft - 1;
    }
    console.log("");
  }

  if (whammiesLeft > 0) {
    console.log("Congratulations, you guessed " + secretWord + " with only " + (6 - whammiesLeft) + " whammies!");
  } else {
    console.log("Sorry, You lose.");
    console.log("The word is " + secretWord + ".");
  }
}

main();
