from itertools import product

from tests.ojlib.random_inputs import LONG, cases, long_path, raises, random_edges

from ojlib.graphs.two_sat import two_sat


def satisfies(values, clauses):
    truth = [*values, *(not value for value in reversed(values))]
    return all(truth[a] or truth[b] for a, b in clauses)


def test_against_trying_every_assignment():
    for rng, n in cases(7, 60):
        clauses = [(a - n, b - n) for a, b in random_edges(rng, 2 * n)]
        values = two_sat(n, iter(clauses))
        if values is None:
            assert not any(satisfies(v, clauses) for v in product([0, 1], repeat=n))
        else:
            assert len(values) == n and satisfies(values, clauses)


def test_a_long_chain_of_implications():
    assert two_sat(LONG, [(0, 0)] + [(~a, b) for a, b in long_path()]) == [True] * LONG


def test_a_variable_out_of_range():
    raises(IndexError, two_sat, 2, [(0, 2)])
