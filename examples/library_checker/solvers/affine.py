"""Maps x -> ax + b modulo a prime, each one integer, which is quicker than a pair."""

MOD = 998244353
LOW = (1 << 30) - 1
UNCHANGED = 1 << 30  # x -> x


def affine(a: int, b: int) -> int:
    return a << 30 | b


def after(later: int, earlier: int) -> int:
    a = later >> 30
    return a * (earlier >> 30) % MOD << 30 | (a * (earlier & LOW) + (later & LOW)) % MOD


def then(earlier: int, later: int) -> int:
    return after(later, earlier)


def map_sum(function: int, total: int, count: int) -> int:
    """The sum of `count` values after the map, from their sum before it."""
    return ((function >> 30) * total + (function & LOW) * count) % MOD
