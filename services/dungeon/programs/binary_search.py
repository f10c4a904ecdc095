"""The dungeon by binary search: guess the maximum HP, and walk to try it."""
import sys

count, first_attack = map(int, sys.stdin.readline().split())
rooms = [tuple(map(int, sys.stdin.readline().split())) for _ in range(count)]


def survives(most: int) -> bool:
    hp, attack = most, first_attack
    for kind, a, h in rooms:
        if kind == 1:
            hp -= (h - 1) // attack * a
            if hp <= 0:
                return False
        else:
            hp, attack = min(hp + h, most), attack + a
    return True


# This much HP would be enough even if no potion did anything.
enough = 1 + sum((h - 1) // first_attack * a for t, a, h in rooms if t == 1)
low, high = 1, enough
while low < high:
    middle = (low + high) // 2
    if survives(middle):
        high = middle
    else:
        low = middle + 1
print(low)
