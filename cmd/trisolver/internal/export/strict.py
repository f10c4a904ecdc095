#!/usr/bin/env python3
"""Validate standard input: exit status 42 accepts it, and 43 refuses it."""
import re
import sys
from typing import Callable, NoReturn

# One space parts two numbers, and none has a sign or a leading zero.
NUMBERS = re.compile(rb"(0|[1-9][0-9]{0,17})( (0|[1-9][0-9]{0,17}))*")


class Lines:
    """Reads an input line by line, and refuses it at the first fault."""

    def __init__(self, content: bytes) -> None:
        # Only a line feed ends a line, so a carriage return is a fault.
        *self.lines, self.unfinished = content.split(b"\n")
        self.at = 0

    def refuse(self, reason: str) -> NoReturn:
        print(f"line {self.at}: {reason}", file=sys.stderr)
        sys.exit(43)

    def take(self) -> bytes:
        self.at += 1
        if self.at > len(self.lines):
            self.refuse("the line is missing, or has no line feed at its end")
        return self.lines[self.at - 1]

    def numbers(self, *ranges: tuple[int, int]) -> list[int]:
        """Read a line that has one number in each range, ends included."""
        line = self.take()
        words = line.split(b" ")
        if len(words) != len(ranges) or not NUMBERS.fullmatch(line):
            self.refuse(f"expected {len(ranges)} numbers, one space apart")
        values = list(map(int, words))
        for value, (low, high) in zip(values, ranges):
            if not low <= value <= high:
                self.refuse(f"{value} is not from {low} to {high}")
        return values

    def grid(self, rows: int, cols: int, alphabet: str) -> list[bytes]:
        """Read the rows of a grid, and return them."""
        for _ in range(rows):
            line = self.take()
            if len(line) != cols or line.translate(None, alphabet.encode()):
                self.refuse(f"expected {cols} characters out of {alphabet}")
        return self.lines[self.at - rows:self.at]

    def end(self) -> None:
        if self.at < len(self.lines) or self.unfinished:
            self.at += 1
            self.refuse("the input should have ended")


def run(rules: Callable[[Lines, int], None], number: int) -> NoReturn:
    """Hold standard input to the rules of the problem with that number."""
    lines = Lines(sys.stdin.buffer.read())
    rules(lines, number)
    lines.end()
    sys.exit(42)
