"""Wordle. Replace this docstring with your own description of the program."""

# Put your 9-digit student number between the quotes.
__author__ = ""

WHITE_BOX: str = "\U00002B1C"
YELLOW_BOX: str = "\U0001F7E8"
GREEN_BOX: str = "\U0001F7E9"


def contains_char(word: str, char: str) -> bool:
    """Tell whether a single character occurs in a word."""
    raise NotImplementedError("contains_char is not written yet")


def emojified(guess: str, secret: str) -> str:
    """Return a colored box for each letter of the guess."""
    raise NotImplementedError("emojified is not written yet")


def input_guess(expected_length: int) -> str:
    """Ask until the player types a guess of the expected length, and return it."""
    raise NotImplementedError("input_guess is not written yet")


def main() -> None:
    """Play one game."""
    raise NotImplementedError("main is not written yet")


if __name__ == "__main__":
    main()
