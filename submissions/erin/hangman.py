"""Hangman: the player uncovers a secret word letter by letter, before collecting six whammies."""

import words

MAX_WHAMMIES = 6
HIDDEN = "-"
DIVIDER = "*" * 20


def getLetter() -> str:
    """Ask until the player types a single letter from a to z, and return it."""
    letter = input("Enter letter: ")
    while len(letter) != 1 or letter < "a" or letter > "z":
        letter = input("Illegal choice; enter letter: ")
    return letter


def printStatus(visibleWord: list[str], whammiesLeft: int) -> None:
    """Print the word as far as it is known, and how many whammies the player has left."""
    print("Current guess:")
    print("".join(visibleWord))
    print()
    print(f"You have {whammiesLeft} whammies remaining")


def scoreLetter(letter: str, secretWord: str, visibleWord: list[str]) -> bool:
    """Reveal every copy of the letter in visibleWord, and tell whether the secret word has any."""
    found = False
    for index in range(len(secretWord)):
        if secretWord[index] == letter:
            visibleWord[index] = letter
            found = True
    return found


def main() -> None:
    """Play one game."""
    secretWord = words.getRandomWord()
    visibleWord = [HIDDEN] * len(secretWord)
    whammies = 0

    print("Welcome to hangman.  Choose letters to uncover the secret word.")
    print(f"Beware: {MAX_WHAMMIES} incorrect choices means you lose!")
    print()
    print(f"There are {len(secretWord)} letters in the word")

    while whammies < MAX_WHAMMIES and HIDDEN in visibleWord:
        print()
        print(DIVIDER)
        printStatus(visibleWord, MAX_WHAMMIES - whammies)
        letter = getLetter()
        if not scoreLetter(letter, secretWord, visibleWord):
            print(f"Whammy! {letter} is not in the word")
            whammies += 1

    print()
    if whammies < MAX_WHAMMIES:
        print(f"Congratulations, you guessed {secretWord} with only {whammies} whammies!")
    else:
        print("Sorry, you lose.")
        print(f"The word is {secretWord}.")


if __name__ == "__main__":
    main()
