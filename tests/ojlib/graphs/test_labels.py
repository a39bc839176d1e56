from tests.ojlib.random_inputs import cases, integers

from ojlib.graphs.labels import group_by_label


def test_against_a_scan_for_each_label():
    for rng, n in cases(8):
        labels = integers(rng, n, 0, n - 1)
        groups = [[v for v in range(n) if labels[v] == label] for label in range(n)]
        assert group_by_label(n, labels) == groups
