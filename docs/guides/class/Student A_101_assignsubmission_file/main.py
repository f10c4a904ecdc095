"""Finds the least maximum HP that survives the dungeon."""
rooms, attack = map(int, input().split())
damage = worst = 0
for _ in range(rooms):
    kind, a, h = map(int, input().split())
    if kind == 1:
        damage += (h - 1) // attack * a
        worst = max(worst, damage)
    else:
        attack += a
        damage = max(damage - h, 0)
print(worst + 1)
