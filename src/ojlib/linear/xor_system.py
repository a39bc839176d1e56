"""Linear equations modulo 2, with a whole vector in one integer."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.linear.xor_basis import XorBasis

__all__ = ["solve_xor"]


def solve_xor(values: Sequence[int], target: int) -> tuple[int, list[int]] | None:
    """`(chosen, kernel)`: the mask of some values whose xor is `target`, or None.
    O(n rank) xors.

    Bit i of a mask stands for `values[i] >= 0`. Each mask of the kernel picks values
    that cancel, and the `2 ** len(kernel)` solutions are `chosen` xor any of those.

    Also known as: Gaussian elimination mod 2, GF(2) system, subset xor, lights out.

    >>> chosen, kernel = solve_xor([6, 3, 5, 8], 11)
    >>> bin(chosen), [bin(mask) for mask in kernel]
    ('0b1010', ['0b111'])
    """
    # Below its own bits, each vector carries the mask of the values that made it.
    count = len(values)
    basis = XorBasis([values[i] << count | 1 << i for i in range(count)])
    chosen = basis.min_xor(target << count)
    if chosen >> count:
        return None
    return chosen, [mask for mask in basis if not mask >> count]
