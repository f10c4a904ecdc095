"""Prints a small input, which is the same for the same seed."""
import random
import sys

random.seed(sys.argv[1])
count = random.randint(1, 20)
print(count)
for _ in range(count):
    print(*sorted(random.sample(range(30), 2)))
