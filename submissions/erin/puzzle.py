"""Wheel of Fortune, step 2: hiding a phrase, and revealing it letter by letter."""

from wheeloffortune_utils import *


def initPuzzle(answer: list[str]) -> list[str]:
    """Return a new list like the answer, but with "*" for each letter and "_" for each space."""
    puzzle: list[str] = []
    for char in answer:
        if "a" <= char <= "z":
            puzzle.append("*")
        elif char == " ":
            puzzle.append("_")
        else:
            puzzle.append(char)
    return puzzle


def updatePuzzle(puzzle: list[str], letter: str, answer: list[str]) -> None:
    """Change the puzzle to show the letter wherever the answer has it."""
    for index in range(len(answer)):
        if answer[index] == letter:
            puzzle[index] = letter


def main() -> None:
    """Show a phrase and its puzzle, then reveal the letters that the user types until an empty line."""
    answer = choosePhrase()
    puzzle = initPuzzle(answer)
    print(f"Answer:  {makePhraseString(answer)}")
    print(f"Puzzle:  {makePhraseString(puzzle)}")

    done = False
    while not done:
        print()
        letter = input("Enter a letter (type ENTER to quit): ")
        updatePuzzle(puzzle, letter, answer)
        print(f"Puzzle:  {makePhraseString(puzzle)}")
        done = letter == ""


if __name__ == "__main__":
    main()
