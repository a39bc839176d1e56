from tests.ojlib.random_inputs import (
    LONG,
    cases,
    check_flow,
    integers,
    long_path,
    raises,
    random_edges,
)

from ojlib.graphs.min_cost_flow import MinCostFlow


def unit_prices(n, edges):
    """What each further unit from 0 to 1 costs, by Bellman-Ford on unit edges."""
    arcs = [(u, v, cost) for u, v, capacity, cost in edges for _ in range(capacity)]
    prices = []
    while True:
        best = {0: (0, [])}
        for _ in range(n):
            for i, (u, v, cost) in enumerate(arcs):
                if u in best and (v not in best or best[u][0] + cost < best[v][0]):
                    best[v] = (best[u][0] + cost, [*best[u][1], i])
        if 1 not in best:
            return prices
        prices.append(best[1][0])
        for i in best[1][1]:
            arcs[i] = (arcs[i][1], arcs[i][0], -arcs[i][2])


def network_of(n, edges):
    network = MinCostFlow(n)
    assert [network.add_edge(*edge) for edge in edges] == list(range(len(edges)))
    return network


def test_against_one_unit_at_a_time_with_negative_costs():
    for rng, inner in cases(6, 50):
        n = inner + 2
        heights = integers(rng, n, 0, rng.choice([0, 9]))
        edges = [
            (u, v, rng.randint(0, 3), rng.randint(0, 4) + heights[u] - heights[v])
            for u, v in random_edges(rng, n) + random_edges(rng, n)
        ]
        prices = unit_prices(n, edges)
        total = len(prices)
        ends = [k for k in range(1, total) if prices[k - 1] != prices[k]]
        corners = [(k, sum(prices[:k])) for k in sorted({0, *ends, total})]
        assert network_of(n, edges).cost_curve(0, 1) == corners
        network, part = network_of(n, edges), rng.randint(0, total)
        assert network.send(0, 1, part) == (part, sum(prices[:part]))
        assert network.send(0, 1) == (total - part, sum(prices[part:]))
        check_flow(network, n, edges, 0, 1, total)
        assert sum(network.flow(i) * e[3] for i, e in enumerate(edges)) == sum(prices)


def test_a_long_path():
    assert network_of(LONG, long_path(2, 1)).send(0, LONG - 1) == (2, 2 * LONG - 2)


def test_refusals():
    raises(ValueError, network_of(2, [(0, 1, 1, -2), (1, 0, 1, 1)]).send, 0, 1)
    raises(ValueError, MinCostFlow(1).send, 0, 0)
    raises(ValueError, MinCostFlow(2).add_edge, 0, 1, -1, 0)
