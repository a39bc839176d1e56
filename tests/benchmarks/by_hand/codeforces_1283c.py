"""The solver of Codeforces 1283C with every helper written in line, for speed alone."""

import sys
from array import array


def main():
    n = int(sys.stdin.buffer.readline())
    gifts = array("i", [0])
    cut_word = b""
    while piece := sys.stdin.buffer.read(4096):
        words = (cut_word + piece).split()
        cut_word = words.pop() if piece[-1] > 32 else b""
        gifts.fromlist(list(map(int, words)))
    if cut_word:
        gifts.append(int(cut_word))
    has_gift = bytearray(n + 1)
    for friend in gifts:
        has_gift[friend] = 1
    gifts[0] = -1
    first = gifts.index(0)
    taker = n + 1
    lonely = 0
    for giver, friend in enumerate(gifts):
        if not friend:
            taker -= 1
            while has_gift[taker]:
                taker -= 1
            gifts[giver] = taker
            last = giver
            if taker == giver:
                lonely = giver
    if lonely:
        other = last if lonely == first else first
        gifts[lonely], gifts[other] = gifts[other], lonely
    for start in range(1, n + 1, 1024):
        piece = tuple(gifts[start : start + 1024])
        sys.stdout.write("%d " * len(piece) % piece)


main()
