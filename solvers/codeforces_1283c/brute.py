"""Deals the missing gifts out at random until nobody gets their own.

At least a third of all deals are right.
"""

import random
import sys


def solve(wishes: list) -> list:
    rng = random.Random(0)
    takers = sorted(set(range(1, len(wishes) + 1)) - set(wishes))
    while True:
        rng.shuffle(takers)
        deal = iter(takers)
        gifts = [wish or next(deal) for wish in wishes]
        if all(gift != giver for giver, gift in enumerate(gifts, 1)):
            return gifts


if __name__ == "__main__":
    print(*solve(list(map(int, sys.stdin.read().split()))[1:]))
