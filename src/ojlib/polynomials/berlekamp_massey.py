"""Finding the linear recurrence of a sequence."""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul

from ojlib.numbers.modulus import as_constant
from ojlib.running.interpreter import IS_PYPY

__all__ = ["find_recurrence"]


def find_recurrence(terms: Sequence[int], mod: int) -> list[int]:
    """The shortest c with `terms[i] == c[0] * terms[i - 1] + c[1] * terms[i - 2] + ...`
    for all i >= len(c), modulo a prime. O(n^2).

    A recurrence of d coefficients is certain after 2d terms. `recurrence_term` goes on
    from there.

    Also known as: Berlekamp-Massey, guess a linear recurrence.

    >>> find_recurrence([0, 1, 1, 2, 3, 5], 998244353)
    [1, 1]
    """
    terms = [term % mod for term in terms]
    # A rule is 1, -c[0], -c[1]...: against the terms from i backwards, it sums to 0.
    # `spare` is the rule from before the last lengthening. It failed by `spare_error`,
    # `gap` terms ago, so a multiple of it mends the rule here and nowhere else.
    rule, spare = [1], [1]
    spare_error, gap = 1, 0
    for i in range(len(terms)):
        gap += 1
        error = _apply_rule(rule, terms, i, mod)
        if not error:
            continue
        factor = error * pow(spare_error, -1, mod) % mod
        mended = rule + [0] * (len(spare) + gap - len(rule))
        for k in range(len(spare)):
            total = mended[k + gap] - factor * spare[k]
            mended[k + gap] = total % (as_constant(mod) if IS_PYPY else mod)
        if len(mended) > len(rule):
            spare, spare_error, gap = rule, error, 0
        rule = mended
    return [-x % mod for x in rule[1:]]


def _apply_rule(rule: list[int], terms: list[int], last: int, mod: int) -> int:
    total = 0
    if IS_PYPY:
        for k in range(len(rule)):
            total += rule[k] * terms[last - k] % as_constant(mod)
    else:
        total = sum(map(mul, rule, terms[last::-1]))
    return total % mod
