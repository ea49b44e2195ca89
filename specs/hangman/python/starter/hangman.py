"""Hangman. Replace this docstring with your own description of the program."""

import words


def getLetter() -> str:
    """Ask until the player types a single letter from a to z, and return it."""
    raise NotImplementedError("getLetter is not written yet")


def printStatus(visibleWord: list[str], whammiesLeft: int) -> None:
    """Print the visible word and the number of whammies left."""
    raise NotImplementedError("printStatus is not written yet")


def scoreLetter(letter: str, secretWord: str, visibleWord: list[str]) -> bool:
    """Reveal the letter in visibleWord, and tell whether the secret word has it."""
    raise NotImplementedError("scoreLetter is not written yet")


def main() -> None:
    """Play one game."""
    raise NotImplementedError("main is not written yet")


if __name__ == "__main__":
    main()
