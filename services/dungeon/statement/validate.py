"""The dungeon's rules. Export puts strict.py in place of the import."""
from strict import Lines


def validate(lines: Lines, _number: int) -> None:
    value = (1, 10**6)
    rooms, _ = lines.numbers((1, 123456), value)
    for _ in range(rooms):
        kind, _, _ = lines.numbers((1, 2), value, value)
    if kind != 1:
        lines.refuse("the last room must hold a monster")
