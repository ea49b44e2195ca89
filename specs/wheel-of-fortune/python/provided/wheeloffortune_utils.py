"""The phrases and the wheel for Wheel of Fortune. This file is provided: you do not need to change it."""

import random

__all__ = ["choosePhrase", "makePhraseString", "spinWheel"]

_PHRASES: list[str] = [
    "a blessing in disguise",
    "a penny for your thoughts",
    "a piece of cake",
    "actions speak louder than words",
    "all in a day's work",
    "are we there yet?",
    "back to the drawing board",
    "barking up the wrong tree",
    "better late than never",
    "break a leg!",
    "burning the midnight oil",
    "curiosity killed the cat",
    "don't count your chickens",
    "easy come, easy go",
    "every cloud has a silver lining",
    "first come, first served",
    "fortune favors the bold",
    "great minds think alike",
    "happy birthday to you!",
    "have you tried turning it off?",
    "hello, world!",
    "hold your horses",
    "home sweet home",
    "it's raining cats and dogs",
    "knock, knock! who's there?",
    "let's call it a day",
    "look before you leap",
    "mind the gap",
    "my brother-in-law",
    "no pain, no gain",
    "once in a blue moon",
    "out of the frying pan",
    "peanut butter and jelly",
    "practice makes perfect",
    "ready, set, go!",
    "rome wasn't built in a day",
    "slow and steady wins the race",
    "so far, so good",
    "the early bird catches the worm",
    "the quick brown fox",
    "the sky's the limit",
    "the tip of the iceberg",
    "there's no place like home",
    "time flies when you're having fun",
    "two heads are better than one",
    "under the weather",
    "what's for dinner?",
    "when pigs fly",
    "you can say that again",
    "your guess is as good as mine",
]

# The wheel's 21 equal slots. -1 is bankrupt.
_WHEEL: list[int] = [500] * 4 + [550] + [600] * 4 + [650] * 3 + [700] * 3 + [800, 900, 2500] + [-1] * 3


def choosePhrase() -> list[str]:
    """Return a random phrase as a list of characters, such as ["l", "o", "l"]. Its letters are lower case."""
    return list(random.choice(_PHRASES))


def makePhraseString(phrase: list[str]) -> str:
    """Join a list of characters into a string: ["l", "o", "l"] becomes "lol"."""
    return "".join(phrase)


def spinWheel() -> int:
    """Spin the wheel. Return the dollars that it lands on, or -1 for bankrupt."""
    return random.choice(_WHEEL)
