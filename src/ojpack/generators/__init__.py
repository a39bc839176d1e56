"""Parts for a problem's `gen.py`. All draw from `rng`, so their results shrink.

    from ojpack.generators import lines, tree

    def generate(rng, size):
        return lines(size, tree(rng, size))

This package uses only the standard library, and runs on Python 3.8 and PyPy too.
"""

from ojpack.generators.collisions import colliding_integers
from ojpack.generators.formatting import lines, multitest
from ojpack.generators.graphs import connected_graph, dag, parents, tree, weighted
from ojpack.generators.sequences import grid, integers, permutation, string

__all__ = [
    "colliding_integers",
    "connected_graph",
    "dag",
    "grid",
    "integers",
    "lines",
    "multitest",
    "parents",
    "permutation",
    "string",
    "tree",
    "weighted",
]
