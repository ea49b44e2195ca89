"""Wheel of Fortune for one player: spin for money, then solve the puzzle. With --vowels, vowels must be bought."""

import sys

from askForLetter import askForLetter
from puzzle import initPuzzle, updatePuzzle
from wheeloffortune_utils import *

VOWELS = "aeiou"
CONSONANTS = "bcdfghjklmnpqrstvwxyz"
VOWELS_FOR_SALE = "--vowels" in sys.argv
VOWEL_PRICE = 250
BANKRUPT = -1

# The numbers of the menu's options.
SPIN = 1
GUESS = 2
BUY = 4


def alldigits(text: str) -> bool:
    """Tell whether the text is one or more digits and nothing else."""
    for char in text:
        if char < "0" or char > "9":
            return False
    return text != ""


def menu(options: list[str]) -> int:
    """Print the options, numbered from 1, and ask until the player picks one. Return its number."""
    for index in range(len(options)):
        print(f"{index + 1}. {options[index]}")
    choice = input("Your choice: ")
    while not alldigits(choice) or int(choice) < 1 or int(choice) > len(options):
        print(f"Please enter a number from 1 to {len(options)}.")
        choice = input("Your choice: ")
    return int(choice)


def doSpinWheel(money: int, puzzle: list[str], answer: list[str]) -> int:
    """Spin the wheel and, unless it lands on bankrupt, play one letter. Return the player's new total."""
    cash = spinWheel()
    if cash == BANKRUPT:
        print("The wheel spins and lands on BANKRUPT!")
        return 0

    print(f"The wheel spins and lands on ${cash}")
    letter = askForLetter("Enter a letter: ", CONSONANTS if VOWELS_FOR_SALE else CONSONANTS + VOWELS)
    if letter in puzzle:
        print(f"You already choose {letter}!")
        return money
    if letter not in answer:
        print(f"{letter} is not in phrase!")
        return money

    updatePuzzle(puzzle, letter, answer)
    count = answer.count(letter)
    prize = cash * count
    print(f"There are {count} of {letter} in the phrase. You win {prize}!")
    return money + prize


def doGuessPuzzle(answer: list[str]) -> bool:
    """Ask for the whole phrase, and tell whether the player typed exactly the answer."""
    return input("Enter the phrase: ") == makePhraseString(answer)


def doBuyVowel(money: int, puzzle: list[str], answer: list[str]) -> int:
    """Sell the player a vowel, if they can afford one, and reveal it. Return the player's new total."""
    if money < VOWEL_PRICE:
        print("You do not have enough money to buy a vowel!")
        return money

    vowel = askForLetter("Enter a vowel: ", VOWELS)
    if vowel in puzzle:
        print(f"You already picked {vowel}!")
    elif vowel in answer:
        updatePuzzle(puzzle, vowel, answer)
        print(f"There are {answer.count(vowel)} of {vowel} in the phrase.")
    else:
        print(f"vowel {vowel} not in phrase!")
    # The vowel is paid for whether or not it helped.
    return money - VOWEL_PRICE


def main() -> None:
    """Play one game."""
    answer = choosePhrase()
    puzzle = initPuzzle(answer)
    options = ["Spin the wheel", "Guess the phrase", "Quit"]
    if VOWELS_FOR_SALE:
        options.append("Buy a vowel")
    money = 0
    turns = 0
    done = False

    print("Welcome to Wheel of Fortune!")
    while not done:
        print()
        print(f"Puzzle:  {makePhraseString(puzzle)}")
        print(f"You have ${money}")
        choice = menu(options)
        turns += 1

        if choice == SPIN:
            money = doSpinWheel(money, puzzle, answer)
        elif choice == GUESS:
            done = doGuessPuzzle(answer)
            if done:
                print(f"You solved it on turn {turns} and won ${money}!")
            else:
                print("Sorry, that is not the phrase.")
        elif choice == BUY:
            money = doBuyVowel(money, puzzle, answer)
        else:
            # The player quit.
            done = True

    print()
    print(f"The answer was: {makePhraseString(answer)}")
    print("Thanks for playing!")


if __name__ == "__main__":
    main()
