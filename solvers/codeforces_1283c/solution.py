"""Complete a permutation so that nobody gives a gift to themselves.

There are as many undecided givers as friends with no gift. Pair the givers in
rising order with those friends in falling order. The two orders cross once, so
at most one friend is paired with themselves. That friend swaps gifts with another
undecided giver, of whom the statement promises one, and then both are right.

O(n) time. An idle PyPy takes 50 of the 64 MiB, so the numbers are read and written
in small pieces and kept in compact arrays.
"""

from array import array

from ojlib.io.readers import read_int_array
from ojlib.io.writers import write_ints


def solve(gifts: array) -> array:
    """Fill in the zeros of `gifts`, where gifts[i] is for friend i + 1."""
    has_gift = bytearray(len(gifts) + 1)
    for friend in gifts:
        has_gift[friend] = 1

    first = gifts.index(0)
    taker = len(has_gift)
    lonely = None
    for giver, friend in enumerate(gifts):
        if not friend:
            taker -= 1
            while has_gift[taker]:
                taker -= 1
            gifts[giver] = taker
            last = giver
            if taker == giver + 1:
                lonely = giver

    if lonely is not None:
        other = last if lonely == first else first
        gifts[lonely], gifts[other] = gifts[other], gifts[lonely]
    return gifts


def main() -> None:
    gifts = read_int_array("i")
    gifts.pop(0)  # The count. On PyPy `del` would copy the array into a list.
    write_ints(solve(gifts))


if __name__ == "__main__":
    main()
