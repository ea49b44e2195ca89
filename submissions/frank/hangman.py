# Hangman, lab 5
# Frank

from words import getRandomWord


# keeps asking until it gets one lowercase letter, and returns it
def getLetter():
    letter = input("Enter letter: ")
    while len(letter) != 1 or letter not in "abcdefghijklmnopqrstuvwxyz":
        letter = input("Illegal choice; enter letter: ")
    return letter


# shows the word so far and the whammies that are left
def printStatus(visible, left):
    print("Current guess:")
    for ch in visible:
        print(ch, end="")
    print("\n")
    print("You have %d whammies remaining" % left)


# fills in the letter, returns True if it was in the word
def scoreLetter(letter, secret, visible):
    for i in range(len(secret)):
        if secret[i] == letter:
            visible[i] = letter
    return letter in secret


# plays the game
def main():
    secret = getRandomWord()
    visible = list("-" * len(secret))
    left = 6
    print("Welcome to hangman.  Choose letters to uncover the secret word.")
    print("Beware: 6 incorrect choices means you lose!\n")
    print("There are", len(secret), "letters in the word")
    while left > 0 and "-" in visible:
        print("\n" + "*" * 20)
        printStatus(visible, left)
        letter = getLetter()
        if scoreLetter(letter, secret, visible) == False:
            print("Whammy!", letter, "is not in the word")
            left = left - 1
    if left == 0:
        print("\nSorry, you lose.")
        print("The word is " + secret + ".")
    else:
        print("\nCongratulations, you guessed %s with only %d whammies!" % (secret, 6 - left))


main()
