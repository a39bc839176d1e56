"""Finding the linear recurrence of a sequence, by Berlekamp and Massey's method.

A rule is the polynomial 1 - c[0] x - c[1] x^2..., and its product with the terms lists
its errors. A spare rule, whose error at the current term is 1, mends each miss. A run
of steps depends only on both rules' errors within the run, and turns each rule into a
mix of the two. So the run can be halved, and the mixes joined by `convolve`.
"""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.numbers.convolution import convolve

__all__ = ["find_recurrence"]


def find_recurrence(terms: Sequence[int], mod: int) -> list[int]:
    """The shortest c with `terms[i] == c[0] * terms[i - 1] + c[1] * terms[i - 2] + ...`
    for all i >= len(c), modulo a prime. O(n log^2 n).

    A recurrence of d coefficients is certain after 2d terms. `recurrence_term` goes on
    from there.

    Also known as: Berlekamp-Massey, guess a linear recurrence.

    >>> find_recurrence([0, 1, 1, 2, 3, 5], 998244353)
    [1, 1]
    """
    terms = [term % mod for term in terms]
    # The first rule is 1, and the first spare is x with an error of 1 put before it.
    order, (mix, _) = _run(terms, ([1] + terms)[:-1], 0, 0, mod)
    rule = _mixed(mix, [1], [0, 1], mod) + [0] * order
    return [-x % mod for x in rule[1 : order + 1]]


def _run(
    errors: list[int], spare_errors: list[int], start: int, order: int, mod: int
) -> tuple[int, list[list[list[int]]]]:
    """The order after these terms, and the mixes that give the new rule and spare."""
    count = len(errors)
    if count <= 32:
        return _run_by_steps(errors, spare_errors, start, order, mod)
    half = count >> 1
    order, first = _run(errors[:half], spare_errors[:half], start, order, mod)
    errors, spare_errors = [
        (_mixed(mix, errors, spare_errors, mod) + [0] * count)[half:count]
        for mix in first
    ]
    order, second = _run(errors, spare_errors, start + half, order, mod)
    return order, [
        [_mixed(mix, first[0][j], first[1][j], mod) for j in (0, 1)] for mix in second
    ]


def _run_by_steps(
    errors: list[int], spare_errors: list[int], start: int, order: int, mod: int
) -> tuple[int, list[list[list[int]]]]:
    # Each list interleaves three polynomials: the errors, and both parts of the mix.
    size = 3 * len(errors) + 3
    rule, spare = [0] * size, [0] * size
    rule[:-3:3], spare[:-3:3] = errors, spare_errors
    rule[1] = spare[2] = 1
    for i in range(len(errors)):
        if error := rule[3 * i]:
            mended = [(rule[k] - error * spare[k]) % mod for k in range(size)]
            if 2 * order <= start + i:
                order = start + i + 1 - order
                inverse = pow(error, -1, mod)
                spare = [x * inverse % mod for x in rule]
            rule = mended
        spare = [0, 0, 0] + spare[:-3]
    return order, [[rule[1::3], rule[2::3]], [spare[1::3], spare[2::3]]]


def _mixed(mix: list[list[int]], a: list[int], b: list[int], mod: int) -> list[int]:
    """`mix[0] * a + mix[1] * b`, with no zeros at the end."""
    sums, others = convolve(mix[0], a, mod), convolve(mix[1], b, mod)
    sums += [0] * (len(others) - len(sums))
    for k in range(len(others)):
        sums[k] = (sums[k] + others[k]) % mod
    while sums and not sums[-1]:
        sums.pop()
    return sums
