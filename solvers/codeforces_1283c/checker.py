"""Accepts any permutation with no fixed point that keeps the known gifts."""

from __future__ import annotations


def check(given: str, output: str, answer: str | None) -> str | None:
    count, *wishes = given.split()
    n = int(count)
    gifts = output.split()
    if len(gifts) != n:
        return f"expected {n} numbers, got {len(gifts)}"
    waiting = set(map(str, range(1, n + 1)))
    for giver, (wish, gift) in enumerate(zip(wishes, gifts), 1):
        if wish not in ("0", gift):
            return f"friend {giver} must give to {wish}, not to {gift:.20}"
        if gift == str(giver):
            return f"friend {giver} gives to themselves"
        if gift not in waiting:
            return f"{gift:.20} is not a friend who still needs a gift"
        waiting.remove(gift)
    return None
