from itertools import accumulate

from tests.ojlib.random_inputs import cases, integers, raises

from ojlib import ternary_search, ternary_search_real


def test_integers_against_the_least():
    for rng, n in cases(12):
        costs = list(accumulate(sorted(integers(rng, n, -3, 3)), initial=0))
        by_x = dict(enumerate(costs, -5))
        assert ternary_search(-5, n - 4, by_x.__getitem__) == min(by_x, key=by_x.get)
    raises(ValueError, ternary_search, 3, 3, abs)


def test_reals_inside_and_at_the_ends():
    for low, high in [(0, 0), (-1, 1), (2, 5), (-7, -3), (-1e9, 1e9)]:
        for best in (-4.25, 0.0, 1 / 3, 123456.789):
            found = ternary_search_real(low, high, lambda x, best=best: abs(x - best))
            assert low <= found <= high
            assert abs(found - min(max(best, low), high)) < 1e-9
    raises(ValueError, ternary_search_real, 1, 0, abs)
