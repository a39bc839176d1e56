"""Formal power series, by Newton's method: each step doubles the known terms."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd

from ojlib.numbers.convolution import convolve
from ojlib.numbers.inverses import modular_inverses
from ojlib.polynomials.cyclic import CyclicRing

__all__ = ["series_exp", "series_inverse", "series_log", "series_power"]


def series_inverse(series: Sequence[int], length: int, mod: int) -> list[int]:
    """The first `length` coefficients of 1 / series. O(n log n).

    The constant term is coprime to `mod`. On PyPy, 998244353 is the fastest modulus.

    Also known as: FPS inverse, formal power series, generating function.

    >>> series_inverse([1, -1, -1], 7, 998244353)
    [1, 1, 2, 3, 5, 8, 13]
    """
    constant = series[0] if series else 0
    if gcd(constant, mod) != 1:
        raise ValueError(f"the constant term {constant} has no inverse modulo {mod}")
    inverse = [pow(constant, -1, mod)]
    while len(inverse) < length:
        _double_inverse(inverse, series, mod)
    return inverse[:length]


def series_log(series: Sequence[int], length: int, mod: int) -> list[int]:
    """The first `length` coefficients of the logarithm. O(n log n).

    The constant term is 1, and `mod` is a prime that is at least `length`.

    Also known as: FPS log, formal power series.

    >>> series_log([1, 1], 4, 7)
    [0, 1, 3, 5]
    """
    if not series or (series[0] - 1) % mod:
        raise ValueError("a series needs the constant term 1 to have a logarithm")
    reciprocals = _reciprocals(length, mod)
    inverse = series_inverse(series, length, mod)
    slopes = convolve(_times_degrees(series[:length], mod), inverse, mod)
    return [slopes[k] * reciprocals[k] % mod for k in range(length)]


def series_exp(series: Sequence[int], length: int, mod: int) -> list[int]:
    """The first `length` coefficients of the exponential. O(n log n).

    The constant term is 0, and `mod` is a prime that is at least `length`.

    Also known as: FPS exp, formal power series, exponential generating function.

    >>> series_exp([0, 1], 4, 7)
    [1, 1, 4, 6]
    """
    if series and series[0] % mod:
        raise ValueError("a series needs the constant term 0 to have an exponential")
    reciprocals = _reciprocals(length, mod)
    slopes = _times_degrees(series[:length], mod)
    power, inverse = [1 % mod], [1 % mod]
    while len(power) < length:
        known = len(power)
        if len(inverse) < known:
            _double_inverse(inverse, power, mod)
        # With f the series and g the power so far, the step adds g * (f - log g), and
        # the derivative of f - log g is (f' * g - g') / g.
        ring = CyclicRing(2 * known, mod)
        prepared = ring.prepare(power)
        error = ring.multiply(ring.prepare(slopes[: 2 * known]), prepared)[known:]
        error = ring.multiply(ring.prepare(error), ring.prepare(inverse))
        count = min(known, length - known)
        error = [error[k] * reciprocals[known + k] % mod for k in range(count)]
        power += ring.multiply(ring.prepare(error), prepared)[:count]
    return power[:length]


def series_power(
    series: Sequence[int], exponent: int, length: int, mod: int
) -> list[int]:
    """The first `length` coefficients of the series to a power. O(n log n).

    `mod` is a prime that is at least `length`. The series may start with zeros, unless
    the exponent is negative.

    Also known as: FPS pow, polynomial power.

    >>> series_power([0, 1, 1], 3, 8, 998244353)
    [0, 0, 0, 1, 3, 3, 1, 0]
    """
    if exponent == 0:
        return ([1 % mod] + [0] * length)[:length]
    zeros = 0
    while zeros < len(series) and series[zeros] % mod == 0:
        zeros += 1
    if exponent < 0 and (zeros or not series):
        raise ValueError("a series with the constant term 0 has no negative power")
    rest = length - zeros * exponent
    if zeros == len(series) or rest <= 0:
        return [0] * length
    inverse, scale = pow(series[zeros], -1, mod), pow(series[zeros], exponent, mod)
    monic = [x * inverse % mod for x in series[zeros : zeros + rest]]
    times = exponent % mod
    logarithm = [x * times % mod for x in series_log(monic, rest, mod)]
    power = [x * scale % mod for x in series_exp(logarithm, rest, mod)]
    return [0] * (length - rest) + power


def _double_inverse(inverse: list[int], series: Sequence[int], mod: int) -> None:
    """Extend an inverse whose length is a power of two."""
    known = len(inverse)
    ring = CyclicRing(2 * known, mod)
    prepared = ring.prepare(inverse)
    # What wraps around lands in the lower half, which is known to be 1, 0, 0...
    error = ring.multiply(ring.prepare(series[: 2 * known]), prepared)[known:]
    inverse += [-x % mod for x in ring.multiply(ring.prepare(error), prepared)[:known]]


def _times_degrees(series: Sequence[int], mod: int) -> list[int]:
    """The derivative, times x."""
    return [k * series[k] % mod for k in range(len(series))]


def _reciprocals(length: int, mod: int) -> list[int]:
    if length > mod:
        raise ValueError(f"{length} terms need a prime that large or more, not {mod}")
    return [0] + modular_inverses(range(1, length), mod)
