"""This is wrong, since a monster can strike back after it has died."""
rooms, attack = map(int, input().split())
damage = worst = 0
for _ in range(rooms):
    kind, a, h = map(int, input().split())
    if kind == 1:
        damage += h // attack * a
        worst = max(worst, damage)
    else:
        attack += a
        damage = max(damage - h, 0)
print(worst + 1)
