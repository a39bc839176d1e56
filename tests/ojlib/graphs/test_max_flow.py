from itertools import product

from tests.ojlib.random_inputs import (
    LONG,
    cases,
    check_flow,
    long_path,
    raises,
    random_edges,
)

from ojlib.graphs.max_flow import MaxFlow


def cut_size(edges, sides):
    return sum(capacity for u, v, capacity in edges if sides[u] and not sides[v])


def test_against_every_cut():
    for rng, inner in cases(6, 50):
        n, top = inner + 2, rng.choice([1, 6, 10**20])
        pairs = random_edges(rng, n) + random_edges(rng, n)
        edges = [(u, v, rng.randint(0, top)) for u, v in pairs]
        network = MaxFlow(n)
        assert [network.add_edge(*edge) for edge in edges] == list(range(len(edges)))
        sides = product([1], [0], *[[0, 1]] * inner)
        least, limit = min(cut_size(edges, s) for s in sides), rng.randint(0, top)
        first = network.send(0, 1, limit)
        assert first == min(limit, least)
        check_flow(network, n, edges, 0, 1, first)
        assert first + network.send(0, 1) == least
        check_flow(network, n, edges, 0, 1, least)
        cut = network.min_cut(0)
        assert cut[:2] == [True, False] and cut_size(edges, cut) == least


def test_a_long_path():
    network = MaxFlow(LONG)
    for edge in long_path(7):
        network.add_edge(*edge)
    assert network.send(0, LONG - 1) == 7


def test_refusals():
    raises(ValueError, MaxFlow(1).send, 0, 0)
    raises(ValueError, MaxFlow(2).add_edge, 0, 1, -1)
