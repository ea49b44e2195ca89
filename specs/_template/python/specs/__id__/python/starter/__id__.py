"""Say here what your program does."""


def main() -> None:
    """Run the program."""
    raise NotImplementedError("main is not written yet")


if __name__ == "__main__":
    main()
