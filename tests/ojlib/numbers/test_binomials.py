from math import comb, perm

from ojlib.numbers.binomials import Binomials


def test_against_exact_counts_also_past_the_modulus():
    for mod in (1, 2, 3, 7, 31, 998244353, 2**61 - 1, 2**89 - 1):
        for limit in (0, 1, 2, 40):
            binomials = Binomials(limit, mod)
            for n in range(-2, limit + 1):
                for k in range(-2, n + 3):
                    ways = (comb(n, k), perm(n, k)) if min(n, k) >= 0 else (0, 0)
                    assert binomials.choose(n, k) == ways[0] % mod
                    assert binomials.arrange(n, k) == ways[1] % mod


def test_a_huge_limit_with_a_small_prime():
    assert Binomials(10**18, 13).choose(10**18, 20) == comb(10**18, 20) % 13


def test_the_documented_keywords():
    assert Binomials(limit=6, mod=13).choose(n=6, k=2) == 2
