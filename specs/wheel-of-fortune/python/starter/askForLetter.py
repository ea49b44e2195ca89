"""Wheel of Fortune, step 1. Replace this docstring with your own description of the program."""


def askForLetter(message: str, validChars: str) -> str:
    """Show the message until the player types one of validChars, and return that character."""
    raise NotImplementedError("askForLetter is not written yet")


def main() -> None:
    """Try askForLetter twice: once for a consonant, and once for a vowel."""
    consonant = askForLetter("Enter a consonant: ", "bcdfghjklmnpqrstvwxyz")
    print(f"You chose: {consonant}")
    print()
    vowel = askForLetter("Enter a vowel: ", "aeiou")
    print(f"You chose: {vowel}")


if __name__ == "__main__":
    main()
