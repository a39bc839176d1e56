"""Square roots modulo a prime, by the method of Tonelli and Shanks."""

from __future__ import annotations

__all__ = ["modular_sqrt"]


def modular_sqrt(value: int, mod: int) -> int | None:
    """The least x >= 0 whose square is `value` modulo a prime, or None. O(log^2 mod).

    The other root is `mod - x`.

    Also known as: Tonelli-Shanks, sqrt mod, quadratic residue.

    >>> modular_sqrt(2, 7), modular_sqrt(3, 7)
    (3, None)
    """
    value %= mod
    if value < 2:
        return value
    twos = ((mod - 1) & (1 - mod)).bit_length() - 1
    odd = (mod - 1) >> twos
    # The root's square is always `value * error`, and the error's order keeps falling.
    power = pow(value, odd >> 1, mod)
    root = power * value % mod
    error = power * root % mod
    unit = 0
    while error != 1:
        order, power = 0, error
        while power != 1 and order < twos:
            order, power = order + 1, power * power % mod
        if power != 1:  # which Fermat's little theorem rules out
            raise ValueError(f"modular_sqrt needs a prime modulus, not {mod}")
        if order == twos:
            return None
        unit = unit or pow(_non_square(mod), odd, mod)
        for _ in range(twos - order - 1):
            unit = unit * unit % mod
        root = root * unit % mod
        unit = unit * unit % mod
        error = error * unit % mod
        twos = order
    return min(root, mod - root)


def _non_square(mod: int) -> int:
    candidate = 2
    while pow(candidate, mod >> 1, mod) == 1:
        candidate += 1
    return candidate
