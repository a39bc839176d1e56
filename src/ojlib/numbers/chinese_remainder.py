"""Simultaneous congruences."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd

from ojlib.running.interpreter import IS_PYPY

__all__ = ["chinese_remainder"]


def chinese_remainder(
    remainders: Sequence[int], moduli: Sequence[int]
) -> tuple[int, int] | None:
    """The least x >= 0 with those remainders, and the moduli's lcm; None if no x fits.

    The moduli are positive and needn't be coprime. O(n log lcm).

    Also known as: CRT, Chinese remainder theorem, Garner.

    >>> chinese_remainder([2, 4], [6, 10]), chinese_remainder([0, 1], [2, 4])
    ((14, 30), None)
    """
    if len(remainders) != len(moduli):
        raise ValueError("each remainder needs one modulus")
    x, lcm = 0, 1
    for index in range(len(moduli)):
        modulus = moduli[index]
        if modulus < 1:
            raise ValueError(f"a modulus must be positive, not {modulus}")
        gap = (remainders[index] - x) % modulus
        step = lcm % modulus
        if IS_PYPY:
            # Euclid's algorithm, keeping `step * inverse` congruent to `common`.
            common, inverse, next_inverse = modulus, 0, 1
            while step:
                quotient = common // step
                common, step = step, common - quotient * step
                inverse, next_inverse = next_inverse, inverse - quotient * next_inverse
        else:
            common = gcd(step, modulus)
            inverse = pow(step // common, -1, modulus // common) if gap else 0
        if gap % common:
            return None
        modulus //= common
        x += gap // common * inverse % modulus * lcm
        lcm *= modulus
    return x, lcm
