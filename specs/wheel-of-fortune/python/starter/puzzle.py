"""Wheel of Fortune, step 2. Replace this docstring with your own description of the program."""

from wheeloffortune_utils import *


def initPuzzle(answer: list[str]) -> list[str]:
    """Return a new list like the answer, with its letters and spaces hidden."""
    raise NotImplementedError("initPuzzle is not written yet")


def updatePuzzle(puzzle: list[str], letter: str, answer: list[str]) -> None:
    """Change the puzzle to show the letter wherever the answer has it."""
    raise NotImplementedError("updatePuzzle is not written yet")


def main() -> None:
    """Show a phrase and its puzzle, then reveal the letters that the user types."""
    raise NotImplementedError("main is not written yet")


if __name__ == "__main__":
    main()
