# 1283C. Friends and Gifts
# https://codeforces.com/problemset/problem/1283/C
# Limits: 0.5 s, 64 MiB
"""Complete a permutation so that nobody gives a gift to themselves.

There are as many undecided givers as friends with no gift. Pair the givers in
rising order with those friends in falling order. The two orders cross once, so
at most one friend is paired with themselves. That friend swaps gifts with another
undecided giver, of whom the statement promises one, and then both are right.

O(n) time. An idle PyPy takes 50 of the 64 MiB, so the numbers are read and written
in small pieces and kept in compact arrays.
"""

import sys
from array import array

# --- ojlib.running.interpreter ---

# Which Python is running, for helpers whose best method depends on it.


# For a choice of speed. A bundle made for one implementation keeps only that side, so
# both sides must be right everywhere.
IS_PYPY = sys.implementation.name == "pypy"


# --- ojlib.io.readers ---

# Readers of standard input. They mix freely with each other and with `input()`.


def _int_pieces():
    # In small pieces, since all the words at once take far more memory than ints.
    cut_word = ""
    while piece := sys.stdin.read(4096):
        words = (cut_word + piece).split()
        cut_word = "" if piece[-1].isspace() else words.pop()
        yield list(map(int, words))
    if cut_word:
        yield [int(cut_word)]


def read_int_array(typecode="q"):
    """The integers in the rest of the input, in the least memory. O(length).

    Each must fit the typecode: 64 bits for "q", 32 bits for "i".
    """
    values = array(typecode)
    for piece in _int_pieces():
        values.fromlist(piece)
    return values


# --- ojlib.io.writers ---

# Writers to standard output. They mix freely with `print`.


def write_ints(values, separator=" "):
    """Write the integers between separators, and end the line. O(n)."""
    # On CPython one `%` is faster than a `str` for each. Small pieces keep memory low.
    field = "%d" + separator.replace("%", "%%")
    for start in range(0, len(values), 1024):
        piece = values[start : start + 1024]
        sys.stdout.write(separator if start else "")
        if IS_PYPY:
            sys.stdout.write(separator.join([str(int(value)) for value in piece]))
        else:
            sys.stdout.write((field * (len(piece) - 1) + "%d") % tuple(piece))
    sys.stdout.write("\n")


# --- solution ---


def solve(gifts):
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


def main():
    gifts = read_int_array("i")
    gifts.pop(0)  # The count. On PyPy `del` would copy the array into a list.
    write_ints(solve(gifts))


if __name__ == "__main__":
    main()
