"""All that is random in this assignment, so that a check can choose the results. You do not need to change it."""

import random


def roll_die() -> int:
    """Return a whole number from 1 to 6."""
    return random.randint(1, 6)
