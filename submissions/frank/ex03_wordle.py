"""EX03 - my wordle game."""

from turtle import color

__author__ = 700000006

WHITE_BOX: str = "\U00002B1C"
YELLOW_BOX: str = "\U0001F7E8"
GREEN_BOX: str = "\U0001F7E9"


def contains_char(word: str, letter: str) -> bool:
    """Looks for the letter in the word."""
    assert len(letter) == 1
    for i in range(len(word)):
        if word[i] == letter:
            return True
    return False


def emojified(guess: str, secret: str) -> str:
    """Makes the row of boxes."""
    assert len(guess) == len(secret)
    i: int = 0
    row: str = ""
    while i < len(secret):
        if guess[i] == secret[i]:
            row = row + GREEN_BOX
        else:
            if contains_char(secret, guess[i]):
                row = row + YELLOW_BOX
            else:
                row = row + WHITE_BOX
        i = i + 1
    return row


def input_guess(length: int) -> str:
    """Gets a guess that is the right length."""
    guess: str = input("Enter a " + str(length) + " character word:")
    while len(guess) != length:
        guess = input("That wasn't " + str(length) + " chars! Try again: ")
    return guess


def main() -> None:
    """Runs the game."""
    secret: str = "codes"
    turn: int = 1
    while turn <= 6:
        print(f"=== Turn {turn}/6 ===")
        guess: str = input_guess(len(secret))
        print(emojified(guess, secret))
        if guess == secret:
            print(f"You won in {turn}/6 turns!")
            exit()
        turn = turn + 1
    print("X/6 - Sorry, try again tomorrow!")


if __name__ == "__main__":
    main()
