"""A far term of a linear recurrence."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.numbers.convolution import convolve
from ojlib.polynomials.cyclic import CyclicRing

__all__ = ["recurrence_term"]


def recurrence_term(
    terms: Sequence[int], coefficients: Sequence[int], index: int, mod: int
) -> int:
    """The term at `index >= 0`, modulo any mod >= 1, of the sequence that goes on by
    `a[i] = coefficients[0] * a[i - 1] + coefficients[1] * a[i - 2] + ...`.
    O(d log d log index) for d coefficients.

    `terms` starts the sequence at index 0, and has d items or more.

    Also known as: Bostan-Mori, Kitamasa, k-th term of a linear recurrence, Fibonacci.

    >>> recurrence_term([0, 1], [1, 1], 10**18, 10**9 + 7)
    209783453
    """
    order = len(coefficients)
    if index < 0 or len(terms) < order:
        raise ValueError(f"this needs an index >= 0 and at least {order} first terms")
    if index < len(terms):
        return terms[index] % mod
    # Only the last terms matter. From there, the sequence is the series P(x) / Q(x).
    skipped = len(terms) - order
    index -= skipped
    q = [1] + [-x % mod for x in coefficients]
    p = convolve(terms[skipped:], q, mod)[:order]
    # Times Q(-x) above and below, the denominator has only even terms. So only the
    # numerator's terms of the index's parity matter, and the index halves.
    while index and p:
        p, q = p[: index + 1], q[: index + 1]
        ring = CyclicRing(len(q) + 1, mod)
        p_even, p_odd = ring.prepare(p[::2]), ring.prepare(p[1::2])
        q_even, q_odd = ring.prepare(q[::2]), ring.prepare(q[1::2])
        if index & 1:
            p = ring.subtract_products(p_odd, q_even, p_even, q_odd, 0)[: len(q)]
        else:
            p = ring.subtract_products(p_even, q_even, p_odd, q_odd, 1)[: len(q)]
        q = ring.subtract_products(q_even, q_even, q_odd, q_odd, 1)[: len(q)]
        index >>= 1
    return p[0] if p else 0
