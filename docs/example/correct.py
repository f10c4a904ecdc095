"""Takes the band that ends first, again and again."""
count = int(input())
bands = [tuple(map(int, input().split())) for _ in range(count)]
taken = free_from = 0
for start, end in sorted(bands, key=lambda band: band[1]):
    if start >= free_from:
        taken += 1
        free_from = end
print(taken)
