"""Simultaneous congruences."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd


def chinese_remainder(
    remainders: Sequence[int], moduli: Sequence[int]
) -> tuple[int, int] | None:
    """The least x >= 0 with those remainders, and the moduli's lcm; None if no x fits.

    The moduli are positive and needn't be coprime. O(n log lcm).

    >>> chinese_remainder([2, 4], [6, 10]), chinese_remainder([0, 1], [2, 4])
    ((14, 30), None)
    """
    if len(remainders) != len(moduli):
        raise ValueError("each remainder needs one modulus")
    x, lcm = 0, 1
    for index, modulus in enumerate(moduli):
        if modulus < 1:
            raise ValueError(f"a modulus must be positive, not {modulus}")
        gap = (remainders[index] - x) % modulus
        step = lcm % modulus
        common = gcd(step, modulus)
        if gap % common:
            return None
        if common < modulus:
            modulus //= common
            x += gap // common * pow(step // common, -1, modulus) % modulus * lcm
            lcm *= modulus
    return x, lcm
