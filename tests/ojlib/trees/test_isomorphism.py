from tests.ojlib.random_graphs import forms, random_tree
from tests.ojlib.random_inputs import cases

from ojlib import subtree_shapes


def spell(lists, vertex, parent, shapes):
    below = [spell(lists, v, vertex, shapes) for v in lists[vertex] if v != parent]
    shapes[vertex] = f"({''.join(sorted(below))})"
    return shapes[vertex]


def test_against_sorted_brackets():
    for rng, n in cases(20, 5):
        lists, flat = forms(n, random_tree(rng, n))
        root, shapes = rng.randrange(n or 1), [""] * n
        if n:
            spell(lists, root, -1, shapes)
        for tree in lists, flat:
            count, labels = subtree_shapes(tree, root)
            assert set(labels) == set(range(count))
            assert count == len(set(shapes)) == len(set(zip(shapes, labels)))
