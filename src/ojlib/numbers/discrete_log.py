"""Discrete logarithms, by baby steps and giant steps."""

from __future__ import annotations

from math import gcd, isqrt

__all__ = ["discrete_log"]


def discrete_log(base: int, target: int, mod: int) -> int | None:
    """The least k >= 0 with `base**k` congruent to `target`, or None. O(sqrt(mod)).

    Any mod >= 1 will do, coprime to the base or not. 0**0 is 1.

    Also known as: discrete logarithm, baby-step giant-step, BSGS.

    >>> discrete_log(2, 9, 11), discrete_log(2, 3, 8)
    (6, None)
    """
    if mod < 1:
        raise ValueError(f"a modulus must be positive, not {mod}")
    base, target = base % mod, target % mod
    # After this many steps, the powers have entered their cycle.
    tail = mod.bit_length()
    power = 1 % mod
    for k in range(tail):
        if power == target:
            return k
        power = power * base % mod
    common = gcd(power, mod)
    if target % common:
        return None
    # What is left of the modulus is coprime to the base.
    mod //= common
    stride = isqrt(mod) + 1
    baby_steps = {}
    for k in range(1, stride + 1):
        target = target * base % mod
        baby_steps[target] = k
    giant_step = pow(base, stride, mod)
    for strides in range(1, stride + 1):
        power = power * giant_step % mod
        if power in baby_steps:
            return tail + strides * stride - baby_steps[power]
    return None
