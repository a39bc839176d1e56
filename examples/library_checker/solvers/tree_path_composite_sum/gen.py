from random import Random

from graph_inputs import affine_maps, numbers, text, tree_edges, with_columns


def generate(rng, n, shape="random"):
    edges = with_columns(tree_edges(rng, n, shape), *affine_maps(rng, n - 1))
    return text([[n], numbers(rng, n, 998244353)], edges)


def worst_cases():
    for shape in "random", "path":
        yield shape, generate(Random(1), 200_000, shape)
