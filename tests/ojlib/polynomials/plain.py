"""Polynomial arithmetic by plain loops."""

# The transform's own prime, one that needs three of them, and a small one.
PRIMES = [998244353, 10**9 + 7, 101]


def times(a, b, mod, length=None):
    if length is None:
        length = len(a) + len(b) - 1 if a and b else 0
    sums = [0] * length
    for i, x in enumerate(a[:length]):
        for k, y in enumerate(b[: length - i], i):
            sums[k] += x * y
    return [x % mod for x in sums]


def cyclic_product(a, b, size, mod):
    """Modulo `x^size - 1`."""
    sums = times(a, b, mod)
    return [sum(sums[k::size]) % mod for k in range(size)]


def value_at(polynomial, x, mod):
    value = 0
    for coefficient in reversed(polynomial):
        value = (value * x + coefficient) % mod
    return value


def extend(terms, coefficients, length, mod):
    terms = [x % mod for x in terms]
    while len(terms) < length:
        terms.append(sum(c * x for c, x in zip(coefficients, terms[::-1])) % mod)
    return terms
