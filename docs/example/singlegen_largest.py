"""Prints the largest input, which fails a slow program."""
print(100_000)
for start in range(100_000, 0, -1):
    print(start, start + 2)
