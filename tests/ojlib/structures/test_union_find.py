from tests.ojlib.random_inputs import LONG, cases, long_path, random_edges

from ojlib.structures.union_find import UnionFind


def test_against_relabelling():
    for rng, n in cases(20):
        sets, labels = UnionFind(n), list(range(n))
        for a, b in random_edges(rng, n):
            assert sets.same(a, b) == (labels[a] == labels[b])
            assert sets.union(a, b) == (labels[a] != labels[b])
            labels = [labels[a] if label == labels[b] else label for label in labels]
            assert sets.size(b) == labels.count(labels[b])
            assert sets.find(a) == sets.find(b) and labels[sets.find(a)] == labels[a]
        groups = [[i for i in range(n) if labels[i] == k] for k in set(labels)]
        assert (sets.count, sorted(sets.groups())) == (len(groups), sorted(groups))


def test_a_long_path():
    sets = UnionFind(LONG)
    assert all(sets.union(b, a) for a, b in long_path())
    assert sets.size(0) == LONG
