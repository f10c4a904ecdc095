"""Bomberman's rules. Export puts strict.py in place of the import."""
from strict import Lines


def validate(lines: Lines, number: int) -> None:
    last_second = {16918: 200, 16919: 10**9}[number]
    rows, cols, _ = lines.numbers((1, 200), (1, 200), (1, last_second))
    lines.grid(rows, cols, ".O")
