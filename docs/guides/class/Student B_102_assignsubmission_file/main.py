"""This is wrong, since a potion can heal past the maximum."""
rooms, attack = map(int, input().split())
damage = worst = 0
for _ in range(rooms):
    kind, a, h = map(int, input().split())
    if kind == 1:
        damage += (h - 1) // attack * a
        worst = max(worst, damage)
    else:
        attack += a
        damage -= h
print(worst + 1)
