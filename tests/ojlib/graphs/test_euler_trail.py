from tests.ojlib.random_graphs import check_walk, forms
from tests.ojlib.random_inputs import cases, raises, random_edges

from ojlib import euler_trail


def can_walk(vertex, edges, directed):
    return not edges or any(
        can_walk(v, edges[:i] + edges[i + 1 :], directed)
        for i, edge in enumerate(edges)
        for u, v in ([edge] if directed else {edge, edge[::-1]})
        if u == vertex
    )


def test_against_trying_every_walk():
    assert euler_trail([]) == ([], [])
    for rng, size in cases(4, 30):
        n = size + 1
        edges = random_edges(rng, n)[:6]
        for directed in False, True:
            lists, graph = forms(n, edges, directed)
            starts = [v for v in range(n) if can_walk(v, edges, directed)]
            for start in [None, *range(n)]:
                exists = bool(starts) if start is None else start in starts
                assert bool(euler_trail(lists, start, directed=directed)) == exists
                trail = euler_trail(graph, start)
                assert bool(trail) == exists
                if trail:
                    assert len(trail[1]) == len(edges) and start in (None, trail[0][0])
                    check_walk(edges, directed, *trail)


def test_a_start_outside_the_graph_is_refused():
    raises(IndexError, euler_trail, [[0]], 1)
