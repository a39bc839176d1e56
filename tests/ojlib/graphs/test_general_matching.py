from functools import lru_cache

from tests.ojlib.random_graphs import forms
from tests.ojlib.random_inputs import cases, random_edges

from ojlib import general_matching


def largest_matching(lists):
    @lru_cache(None)
    def best(free):
        if not free:
            return 0
        u = min(free)
        partners = (free - {u}) & set(lists[u])
        return max([best(free - {u})] + [1 + best(free - {u, v}) for v in partners])

    return best(frozenset(range(len(lists))))


def test_against_trying_every_partner():
    for rng, n in cases(14, 40):
        lists, graph = forms(n, random_edges(rng, n))
        partners = general_matching(graph)
        assert partners == general_matching(lists)
        matched = [(u, v) for u, v in enumerate(partners) if v >= 0]
        assert all(u != v and partners[v] == u and v in lists[u] for u, v in matched)
        assert len(matched) == 2 * largest_matching(lists)
