"""Prints the running total of each day's steps."""

total = 0
for _ in range(int(input())):
    total += int(input())
    print(total)
