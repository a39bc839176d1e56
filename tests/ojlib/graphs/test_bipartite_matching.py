from tests.ojlib.random_inputs import LONG, cases

from ojlib.graphs.bipartite_matching import bipartite_matching


def by_single_paths(graph):
    owners = {}

    def place(left, seen):
        for right in graph[left]:
            if right not in seen:
                seen.add(right)
                if right not in owners or place(owners[right], seen):
                    owners[right] = left
                    return True
        return False

    return sum(place(left, set()) for left in range(len(graph)))


def test_against_one_augmenting_path_at_a_time():
    for rng, n in cases(40, 15):
        m = rng.choice([n, rng.randint(0, 40)])
        graph = [rng.choices(range(m), k=min(m, rng.randint(0, 4))) for _ in range(n)]
        partners = bipartite_matching(graph, m)
        used = [right for right in partners if right != -1]
        assert len(used) == len(set(used)) == by_single_paths(graph)
        assert all(partners[u] in [-1, *graph[u]] for u in range(n))


def test_one_long_augmenting_path():
    graph = [[i + 1, i] for i in range(LONG - 1)] + [[LONG - 1]]
    assert bipartite_matching(graph, LONG) == list(range(LONG))
