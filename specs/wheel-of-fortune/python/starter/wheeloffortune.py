"""Wheel of Fortune, the game. Replace this docstring with your own description of the program."""

from wheeloffortune_utils import *

# Import askForLetter, initPuzzle and updatePuzzle from your other two files, or copy them here.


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
    """Spin the wheel, play one letter, and return the player's new total."""
    raise NotImplementedError("doSpinWheel is not written yet")


def doGuessPuzzle(answer: list[str]) -> bool:
    """Ask for the whole phrase, and tell whether the player got it right."""
    raise NotImplementedError("doGuessPuzzle is not written yet")


def doBuyVowel(money: int, puzzle: list[str], answer: list[str]) -> int:
    """Extra credit: sell the player a vowel, and return the player's new total."""
    raise NotImplementedError("doBuyVowel is not written yet")


def main() -> None:
    """Play one game."""
    raise NotImplementedError("main is not written yet")


if __name__ == "__main__":
    main()
