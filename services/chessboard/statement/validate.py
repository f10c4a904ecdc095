"""The chessboard's rules. Export puts strict.py in place of the import."""
from strict import Lines


def validate(lines: Lines, number: int) -> None:
    if number == 1018:
        rows, cols = lines.numbers((8, 50), (8, 50))
    else:
        rows, cols, size = lines.numbers((1, 2000), (1, 2000), (1, 2000))
        if size > min(rows, cols):
            lines.refuse("the window does not fit on the board")
    lines.grid(rows, cols, "BW")
