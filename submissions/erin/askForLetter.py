"""Wheel of Fortune, step 1: asking the player for one character out of a given set."""


def askForLetter(message: str, validChars: str) -> str:
    """Show the message until the player types exactly one of validChars, and return that character."""
    letter = input(message)
    # The length matters: "" and "ae" are also in "aeiou".
    while len(letter) != 1 or letter not in validChars:
        print(f"{letter} is not valid. Try again.")
        letter = input(message)
    return letter


def main() -> None:
    """Try askForLetter twice: once for a consonant, and once for a vowel."""
    consonant = askForLetter("Enter a consonant: ", "bcdfghjklmnpqrstvwxyz")
    print(f"You chose: {consonant}")
    print()
    vowel = askForLetter("Enter a vowel: ", "aeiou")
    print(f"You chose: {vowel}")


if __name__ == "__main__":
    main()
