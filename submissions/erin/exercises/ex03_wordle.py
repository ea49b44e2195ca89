"""Wordle: the player has six turns to guess a secret word, with colored boxes as clues."""

__author__ = "123456789"

WHITE_BOX: str = "\U00002B1C"
YELLOW_BOX: str = "\U0001F7E8"
GREEN_BOX: str = "\U0001F7E9"
MAX_TURNS: int = 6


def contains_char(word: str, char: str) -> bool:
    """Tell whether a single character occurs anywhere in a word."""
    assert len(char) == 1
    index = 0
    while index < len(word):
        if word[index] == char:
            return True
        index += 1
    return False


def emojified(guess: str, secret: str) -> str:
    """Return a box for each letter of the guess: green in the right place, yellow elsewhere, else white."""
    assert len(guess) == len(secret)
    boxes = ""
    index = 0
    while index < len(guess):
        if guess[index] == secret[index]:
            boxes += GREEN_BOX
        elif contains_char(secret, guess[index]):
            boxes += YELLOW_BOX
        else:
            boxes += WHITE_BOX
        index += 1
    return boxes


def input_guess(expected_length: int) -> str:
    """Ask for a guess until the player types one of the expected length, and return it."""
    guess = input(f"Enter a {expected_length} character word: ")
    while len(guess) != expected_length:
        guess = input(f"That wasn't {expected_length} chars! Try again: ")
    return guess


def main() -> None:
    """Play one game."""
    secret = "codes"
    turn = 0
    won = False

    while turn < MAX_TURNS and not won:
        turn += 1
        print(f"=== Turn {turn}/{MAX_TURNS} ===")
        guess = input_guess(len(secret))
        print(emojified(guess, secret))
        won = guess == secret

    # The turn cannot tell a win from a loss: both can end on the last one.
    if won:
        print(f"You won in {turn}/{MAX_TURNS} turns!")
    else:
        print(f"X/{MAX_TURNS} - Sorry, try again tomorrow!")


if __name__ == "__main__":
    main()
