from tests.ojlib.random_inputs import cases

from ojlib import PotentialUnionFind


def test_against_shifting_whole_sets():
    for rng, n in cases(16, 6):
        mod = rng.choice([None, 1, 2, 7])
        sets, labels, x = PotentialUnionFind(n, mod), list(range(n)), [0] * n
        for _ in range(4 * n):
            a, b, claim = rng.randrange(n), rng.randrange(n), rng.randint(-2, 2)
            known = (x[a] - x[b]) % mod if mod else x[a] - x[b]
            same = labels[a] == labels[b]
            assert sets.difference(a, b) == (known if same else None)
            assert (sets.same(a, b), sets.size(a)) == (same, labels.count(labels[a]))
            fits = not same or known == (claim % mod if mod else claim)
            assert sets.union(a, b, claim) == fits
            if not same:
                for item in [i for i in range(n) if labels[i] == labels[a]]:
                    labels[item] = labels[b]
                    x[item] += claim - known
        assert sets.count == len(set(labels))
