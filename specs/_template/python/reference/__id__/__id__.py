"""Rolls a die for the player."""

from chance import roll_die


def main() -> None:
    """Play one game."""
    name = input("What is your name? ")
    print(f"{name} rolls a {roll_die()}.")


if __name__ == "__main__":
    main()
