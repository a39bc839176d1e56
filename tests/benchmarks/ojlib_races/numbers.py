"""Races of number theory, polynomials and matrices."""

from itertools import compress
from math import isqrt
from operator import mul

import atcoder.convolution
import atcoder.math
from pyrival.algebra import factors
from pyrival.algebra.chinese_remainder import composite_crt
from pyrival.algebra.gcd import extended_gcd as rival_extended_gcd
from pyrival.algebra.is_prime import is_prime as rival_is_prime
from pyrival.algebra.mod_sqrt import mod_sqrt
from pyrival.algebra.ntt import ntt_conv
from pyrival.algebra.phi import phi
from pyrival.algebra.sieve import prime_list
from pyrival.combinatorics.nCr_mod import make_nCr_mod
from pyrival.linear_algebra.matrix import mat_mul, mat_pow
from tests.benchmarks.ojlib_races.race import MOD, Race, integers

from ojlib import modular_sqrt, totients
from ojlib.numbers.binomials import Binomials
from ojlib.numbers.chinese_remainder import chinese_remainder
from ojlib.numbers.convolution import convolve
from ojlib.numbers.determinant import determinant
from ojlib.numbers.euclid import extended_gcd
from ojlib.numbers.factoring import divisors, prime_factors
from ojlib.numbers.floor_sum import floor_sum
from ojlib.numbers.matrices import matrix_power, matrix_product
from ojlib.numbers.primality import is_prime
from ojlib.numbers.sieve import primes_below, smallest_factors


def random_prime(rng, stop):
    return next(filter(is_prime, range(rng.randrange(stop // 2, stop), 2 * stop)))


def random_matrix(rng, n, stop=MOD):
    return [integers(rng, n, stop) for _ in range(n)]


class Sieve(Race):
    helpers = "primes_below prime_flags"
    shapes = ("10^7", "10^6")

    def make(self, rng, shape):
        return ([10**7, 10**6][shape],)

    def ojlib(self, limit):
        return primes_below(limit)

    def pyrival(self, limit):
        return prime_list(limit - 1)

    def plain(self, limit):
        flags = bytearray(2) + b"\1" * (limit - 2)
        for p in range(2, isqrt(limit) + 1):
            if flags[p]:
                flags[p * p :: p] = bytes(len(range(p * p, limit, p)))
        return list(compress(range(limit), flags))


class Totients(Race):
    helpers = "totients"
    shapes = ("10^6", "10^5")

    def make(self, rng, shape):
        return ([10**6, 10**5][shape],)

    def ojlib(self, limit):
        return totients(limit)

    def pyrival(self, limit):
        return phi(limit - 1)


class SmallestFactors(Race):
    helpers = "smallest_factors"
    shapes = ("2 * 10^6", "2 * 10^5")

    def make(self, rng, shape):
        return ([2_000_000, 200_000][shape],)

    def ojlib(self, limit):
        return smallest_factors(limit)[-1]


class Primality(Race):
    helpers = "is_prime"
    shapes = ("50k random below 10^18", "10k primes below 10^18")

    def make(self, rng, shape):
        if shape:
            return ([random_prime(rng, 10**18) for _ in range(10_000)],)
        return (integers(rng, 50_000, 10**18),)

    def ojlib(self, numbers):
        return [is_prime(n) for n in numbers]

    def pyrival(self, numbers):
        return [rival_is_prime(n) for n in numbers]


class Factoring(Race):
    helpers = "prime_factors"
    shapes = ("20 semiprimes of 18 digits", "5k random below 10^9")

    def make(self, rng, shape):
        if shape:
            return ([1 + n for n in integers(rng, 5000)],)
        return (
            [random_prime(rng, 10**9) * random_prime(rng, 10**9) for _ in range(20)],
        )

    def prepare(self, _):
        """PyRival keeps its answers, and would only look them up in a repeat."""
        factors.prime_factors.__self__.clear()

    def ojlib(self, numbers):
        return [prime_factors(n) for n in numbers]

    def pyrival(self, numbers):
        return [factors.prime_factors(n) for n in numbers]

    def from_pyrival(self, counters, _):
        return [sorted(counter.elements()) for counter in counters]


class Divisors(Race):
    helpers = "divisors"
    shapes = ("3k random below 10^12", "50 with thousands of divisors")
    prepare = Factoring.prepare

    def make(self, rng, shape):
        if shape:
            return ([963761198400 * k for k in range(1, 51)],)
        return ([1 + n for n in integers(rng, 3000, 10**12)],)

    def ojlib(self, numbers):
        return [divisors(n) for n in numbers]

    def pyrival(self, numbers):
        return [factors.distinct_factors(n) for n in numbers]

    def from_pyrival(self, found, _):
        return list(map(sorted, found))


class SquareRoots(Race):
    helpers = "modular_sqrt"
    shapes = ("10k modulo random primes", "5k modulo 998244353")

    def make(self, rng, shape):
        primes = (
            [MOD] * 5000 if shape else [random_prime(rng, MOD) for _ in range(10**4)]
        )
        return ([(rng.randrange(p) ** 2 % p, p) for p in primes],)

    def ojlib(self, cases):
        return [modular_sqrt(square, p) for square, p in cases]

    def pyrival(self, cases):
        return [mod_sqrt(square, p) for square, p in cases]

    def answer(self, roots, cases):
        return [min(root, p - root) for root, (_, p) in zip(roots, cases)]


class Euclid(Race):
    helpers = "extended_gcd"
    shapes = ("100k pairs below 10^9", "50k below 10^18")

    def make(self, rng, shape):
        count, stop = [(100_000, 10**9), (50_000, 10**18)][shape]
        return ([(rng.randrange(stop), rng.randrange(1, stop)) for _ in range(count)],)

    def ojlib(self, pairs):
        return [extended_gcd(a, b) for a, b in pairs]

    def pyrival(self, pairs):
        return [rival_extended_gcd(a, b) for a, b in pairs]

    def answer(self, result, pairs):
        return [(g, a * x + b * y) for (g, x, y), (a, b) in zip(result, pairs)]


class Congruences(Race):
    helpers = "chinese_remainder"
    shapes = ("50k pairs below 10^9", "10k systems of 10 below 40")

    def make(self, rng, shape):
        count, size, stop = [(50_000, 2, 10**9), (10_000, 10, 40)][shape]
        moduli = [[rng.randrange(1, stop) for _ in range(size)] for _ in range(count)]
        hidden = integers(rng, count, 10**18)
        return ([([x % m for m in row], row) for x, row in zip(hidden, moduli)],)

    def ojlib(self, systems):
        return [chinese_remainder(r, m)[0] for r, m in systems]

    def pyrival(self, systems):
        return [composite_crt(r, m) for r, m in systems]

    def acl(self, systems):
        return [atcoder.math.crt(r, m)[0] for r, m in systems]


class Choosing(Race):
    helpers = "Binomials"
    shapes = ("n to 10^6, 100k queries", "n to 2,000, 300k queries")

    def make(self, rng, shape):
        limit, count = [(10**6, 100_000), (2000, 300_000)][shape]
        return limit, [(n, rng.randint(0, n)) for n in integers(rng, count, limit)]

    def ojlib(self, limit, queries):
        choose = Binomials(limit, MOD).choose
        return [choose(n, k) for n, k in queries]

    def pyrival(self, limit, queries):
        choose = make_nCr_mod(limit, MOD)
        return [choose(n, k) for n, k in queries]


class FloorSums(Race):
    helpers = "floor_sum"
    shapes = ("50k below 10^9", "100k below 1,000")

    def make(self, rng, shape):
        count, stop = [(50_000, 10**9), (100_000, 1000)][shape]
        divisors = [1 + m for m in integers(rng, count, stop)]
        return ([(rng.randrange(1, stop), m, *integers(rng, 2, m)) for m in divisors],)

    def ojlib(self, cases):
        return [floor_sum(n, m, a, b) for n, m, a, b in cases]

    def acl(self, cases):
        return [atcoder.math.floor_sum(n, m, a, b) for n, m, a, b in cases]


class Convolution(Race):
    helpers = "convolve"
    shapes = ("32,768 terms each", "100 pairs of 256 terms")

    def make(self, rng, shape):
        count, n = [(1, 32_768), (100, 256)][shape]
        return ([(integers(rng, n, MOD), integers(rng, n, MOD)) for _ in range(count)],)

    def ojlib(self, pairs):
        return [convolve(a, b, MOD) for a, b in pairs]

    def for_pyrival(self, pairs):
        return ([(list(map(float, a)), list(map(float, b))) for a, b in pairs],)

    def pyrival(self, pairs):
        return [ntt_conv(a, b) or a for a, b in pairs]

    def from_pyrival(self, products, _):
        return [[int(x) % MOD for x in product] for product in products]

    def acl(self, pairs):
        return [atcoder.convolution.convolution(MOD, a, b) for a, b in pairs]


class Products(Race):
    helpers = "matrix_product"
    shapes = ("200 by 200, modulo a prime", "20k of 3 by 3")

    def make(self, rng, shape):
        count, n = [(1, 200), (20_000, 3)][shape]
        return ([(random_matrix(rng, n), random_matrix(rng, n)) for _ in range(count)],)

    def ojlib(self, pairs):
        return [matrix_product(a, b, MOD) for a, b in pairs]

    def pyrival(self, pairs):
        return [[[x % MOD for x in row] for row in mat_mul(a, b)] for a, b in pairs]

    def plain(self, pairs):
        products = []
        for a, b in pairs:
            columns = list(zip(*b))
            products.append([[sum(map(mul, r, c)) % MOD for c in columns] for r in a])
        return products


class Powers(Race):
    """Exact, since PyRival's power takes no modulus."""

    helpers = "matrix_power"
    shapes = ("100 by 100 to the 9th, exact", "3k of 2 by 2 to the 50th")

    def make(self, rng, shape):
        count, n, exponent = [(1, 100, 9), (3000, 2, 50)][shape]
        return [random_matrix(rng, n, 2) for _ in range(count)], exponent

    def ojlib(self, matrices, exponent):
        return [matrix_power(matrix, exponent) for matrix in matrices]

    def pyrival(self, matrices, exponent):
        return [mat_pow(matrix, exponent) for matrix in matrices]


class Determinants(Race):
    helpers = "determinant"
    shapes = ("300 by 300, modulo a prime", "100 by 100, modulo 10^9")

    def make(self, rng, shape):
        return random_matrix(rng, [300, 100][shape]), [MOD, 10**9][shape]

    def ojlib(self, matrix, mod):
        return determinant(matrix, mod)
