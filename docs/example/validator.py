"""Fails unless the statement allows the input."""
import sys

first, *lines = sys.stdin.read().splitlines()
assert 1 <= int(first) == len(lines) <= 100_000
for line in lines:
    start, end = map(int, line.split(" "))
    assert 0 <= start < end <= 1_000_000
