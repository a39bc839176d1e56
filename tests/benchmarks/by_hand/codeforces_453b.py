"""The solver of Codeforces 453B with its tables written out, for speed alone."""

import sys

VALUES = (
    53, 49, 47, 43, 41, 37, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20,
    19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2,
)  # fmt: skip
MASKS = (
    0, 8, 0, 0, 0, 0, 1, 0, 7, 0, 9, 2, 33, 4, 3, 0, 17, 10, 5,
    0, 3, 0, 1, 6, 9, 32, 3, 16, 5, 2, 1, 8, 3, 4, 1, 2, 1,
)  # fmt: skip


def main():
    n, *a = map(int, sys.stdin.buffer.read().split())
    largest = sorted(range(n), key=a.__getitem__, reverse=True)[:16]
    best = [{0: 0}] + [{} for _ in largest]
    steps = list(zip([a[i] for i in largest], best, best[1:]))[::-1]
    for bit, needs in enumerate(MASKS):
        value = VALUES[bit]
        for target, layer, longer in steps:
            gain = target - 1 - abs(target - value)
            if gain > 0:
                # A score is the saving, above one bit for each value chosen.
                gain = gain << 37 | 1 << bit
                for mask in layer:
                    if not mask & needs:
                        score = layer[mask] + gain
                        mask |= needs
                        if mask not in longer or longer[mask] < score:
                            longer[mask] = score
    score = max([max(layer.values()) for layer in best if layer])
    b = [1] * n
    for i, bit in zip(largest, [bit for bit in range(37) if score >> bit & 1]):
        b[i] = VALUES[bit]
    print("%d " * n % tuple(b))


main()
