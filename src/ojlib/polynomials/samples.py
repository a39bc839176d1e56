"""A polynomial's other values from those at 0 to n - 1, by Lagrange's formula."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.numbers.binomials import Binomials
from ojlib.numbers.inverses import modular_inverses
from ojlib.polynomials.cyclic import CyclicRing

__all__ = ["extrapolate", "shift_samples"]


def extrapolate(samples: Sequence[int], x: int, mod: int) -> int:
    """f(x), for the f of degree below n whose values at 0 to n - 1 are given. O(n).

    `mod` is a prime that is at least n.

    Also known as: Lagrange interpolation at consecutive points, sum of powers.

    >>> extrapolate([0, 1, 5, 14], 100, 998244353)
    338350
    """
    x %= mod
    # The fractions weight / (x - i) are added over their common denominator.
    numerator, denominator = 0, 1
    for i, weight in enumerate(_weights(samples, mod)):
        numerator = (numerator * (x - i) + weight * denominator) % mod
        denominator = denominator * (x - i) % mod
    return numerator


def shift_samples(samples: Sequence[int], start: int, stop: int, mod: int) -> list[int]:
    """`extrapolate` at each x in [start, stop). O(k log k) for k values in and out.

    `mod` is a prime that is at least the number of samples.

    Also known as: shift of sampling points.

    >>> shift_samples([0, 1, 4], 10, 13, 998244353)
    [100, 121, 144]
    """
    n, count = len(samples), stop - start
    if n == 0 or count <= 0:
        return [0] * count
    start %= mod
    # Every x - i. A zero only arises where f(x) is a sample, so 1 stands in for it.
    gaps = [gap % mod or 1 for gap in range(start - n + 1, start + count)]
    inverses = modular_inverses(gaps, mod)
    ring = CyclicRing(len(gaps), mod)
    sums = ring.multiply(ring.prepare(_weights(samples, mod)), ring.prepare(inverses))
    product = 1
    for k in range(n - 1):
        product = product * gaps[k] % mod
    values = []
    for k in range(count):
        x = (start + k) % mod
        product = product * gaps[k + n - 1] % mod
        values.append((samples[x] if x < n else sums[k + n - 1] * product) % mod)
        product = product * inverses[k] % mod
    return values


def _weights(samples: Sequence[int], mod: int) -> list[int]:
    """Each f(i), divided by the product of i - j over the other points j."""
    last = len(samples) - 1
    if last >= mod:
        raise ValueError(f"{last + 1} samples need a prime that large, not {mod}")
    inverses = Binomials(max(last, 0), mod).inverse_factorials
    weights = []
    for i in range(last + 1):
        sign = 1 - 2 * ((last - i) & 1)
        weights.append(sign * samples[i] * inverses[i] % mod * inverses[last - i] % mod)
    return weights
