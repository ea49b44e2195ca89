"""Shortens a name."""


def initials(name: str) -> str:
    """Give the first letter of each word."""
    words = name.replace("-", " ").split()
    return "".join(f"{word[0].upper()}." for word in words)
